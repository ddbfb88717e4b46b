#include "job/job_state.hpp"

namespace pipefit {

const Lot& JobState::need_lot() const {
  if (lot() == nullptr) throw InputError("there are no pipes yet: generate a lot, or open scans");
  return *lot();
}

const Plan& JobState::need_plan() const {
  if (plan() == nullptr) throw InputError("there is no plan yet: sort the pipes first");
  return *plan();
}

}  // namespace pipefit
