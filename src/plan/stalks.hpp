#pragma once

#include <span>

#include "core/plan.hpp"

namespace pipefit {

/// Throws InputError if no string of the pipes not rejected could be cut as the options ask.
void check_stalk_options(const PlanOptions& options, const Lot& lot, std::span<const Pipe> rejected = {});

/// Cuts strings that follow from one plan. The pipes of its made welds stay in their stalks.
class StalkCutter {
 public:
  enum class Aim {
    even,      ///< The longest stalk is as short as possible.
    as_before  ///< Few pipes move to another stalk, and none grows longer than it must, or than one was.
  };

  StalkCutter(const Plan& before, const Lot& lot);

  /// Sets plan.stalks from plan.options: `stalks` consecutive stalks, or the fewest within `stalk_length_m`,
  /// which only made welds may force one to exceed. Throws InputError if the string cannot be cut so.
  void cut(Plan& plan, Aim aim = Aim::even) const;

 private:
  class Bounded;

  const Lot& lot_;
  std::vector<std::optional<std::uint32_t>> stalk_of_;  ///< Each pipe's, before.
  std::vector<bool> is_built_;
  std::uint32_t count_ = 0;
  double longest_ = 0;  ///< In micrometres.
};

/// The indices of those that exceed `stalk_length_m`.
std::vector<std::uint32_t> overlong_stalks(const Plan& plan);

/// The same string anew.
inline void cut_stalks(Plan& plan, const Lot& lot) {
  StalkCutter(plan, lot).cut(plan);
}

}  // namespace pipefit
