#include "workflow/pairs.hpp"

#include <utility>

#include "match/spot_check.hpp"
#include "opencl/error.hpp"
#include "plan/mend.hpp"

namespace pipefit {

PairSource& Pairs::of(const Project& project, const PlanOptions& options, const std::stop_token& stop) {
  if (!partners_ || !partners_->suit(project, options)) {
    walled_.reset();
    source_.reset();
    const PairRule rule = PairRule::of(project.scanned(), options);
    partners_ = std::make_shared<const FoundPartners>(
        FoundPartners{project.prepared, rule, matcher_.find_partners(project.scanned(), rule, stop)});
  }
  if (!source_) source_.emplace(project.scanned(), partners_->lists, partners_->rule);
  if (!options.wall_limits().any()) return *source_;
  if (std::exchange(wall_limits_, options.wall_limits()) != options.wall_limits() || !walled_)
    walled_.emplace(*source_, project.scanned(), wall_limits_).find_nearest(matcher_.searching(stop));
  return *walled_;
}

PairSource& Pairs::for_mending(const Project& project, const std::stop_token& stop) {
  const Lot& lot = project.lot();
  const PlanOptions& options = project.plan->options;
  if (!mends_without_partners(lot) && project.plan->string.cut_ends() == 0) return of(project, options, stop);
  no_partners_ = PartnerLists(lot.ends());
  bare_source_.emplace(lot, no_partners_, project.rule().pair_rule());
  if (!options.wall_limits().any()) return *bare_source_;
  return bare_walled_.emplace(*bare_source_, lot, options.wall_limits());
}

Bound Pairs::bound(const Project& project, const std::stop_token& stop) {
  const Plan& plan = *project.plan;
  const auto find = [&](PairSource& source) {
    return Solution{plan.string, bound_string(*plan.bound.rules, source, plan.string, plan.bound, stop)};
  };
  return checked(project, plan.options, stop, find).bound;
}

Solution Pairs::checked(const Project& project, const PlanOptions& options, const std::stop_token& stop,
                        const std::function<Solution(PairSource&)>& make) {
  PairSource& source = of(project, options, stop);
  if (before_planning) before_planning(project, options);
  Solution solution = make(source);
  try {
    check_welds(solution.string.welds, partners_->lists, *source_);
    return solution;
  } catch (const opencl::Error& error) {
    matcher_.fall_back(error);
  }
  partners_.reset();
  return checked(project, options, stop, make);
}

}  // namespace pipefit
