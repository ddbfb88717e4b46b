#include "workflow/pairs.hpp"

#include "match/spot_check.hpp"
#include "opencl/error.hpp"

namespace pipefit {

PairSource& Pairs::of(const Project& project, const std::stop_token& stop) {
  if (lot_ != project.prepared || !partners_) {
    source_.reset();
    partners_ = std::make_shared<const PartnerLists>(matcher_.find_partners(project.lot(), stop));
    lot_ = project.prepared;
  }
  return source_ ? *source_ : source_.emplace(lot_->lot, *partners_);
}

Plan Pairs::checked_plan(const Project& project, const std::stop_token& stop,
                         const std::function<Plan(PairSource&)>& make) {
  Plan plan = make(of(project, stop));
  try {
    check_welds(plan.welds, *partners_, *source_);
    return plan;
  } catch (const opencl::Error& error) {
    matcher_.fall_back(error);
  }
  partners_.reset();
  return checked_plan(project, stop, make);
}

}  // namespace pipefit
