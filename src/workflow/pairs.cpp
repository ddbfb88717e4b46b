#include "workflow/pairs.hpp"

#include <utility>

#include "match/spot_check.hpp"
#include "opencl/error.hpp"
#include "plan/mend.hpp"
#include "plan/replan.hpp"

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
    walled_.emplace(*source_, project.scanned(), wall_limits_);
  return *walled_;
}

PairSource& Pairs::for_mending(const Project& project, const std::stop_token& stop) {
  const Lot& lot = project.lot();
  const PlanOptions& options = project.plan->options;
  if (!mends_without_partners(lot) && project.plan->cut_ends() == 0) return of(project, options, stop);
  no_partners_ = PartnerLists(lot.ends());
  bare_source_.emplace(lot, no_partners_, project.rule().pair_rule());
  if (!options.wall_limits().any()) return *bare_source_;
  return bare_walled_.emplace(*bare_source_, lot, options.wall_limits());
}

void Pairs::bound(Project& project, const std::stop_token& stop) {
  if (project.plan->options.counterbore) return;
  project.plan = checked_plan(project, project.plan->options, stop, [&](PairSource& source) {
    Plan plan = *project.plan;
    bound_remainder(plan, project.scanned(), source, stop);
    return plan;
  });
}

Plan Pairs::checked_plan(const Project& project, const PlanOptions& options, const std::stop_token& stop,
                         const std::function<Plan(PairSource&)>& make) {
  PairSource& source = of(project, options, stop);
  if (before_planning_) before_planning_(project, options);
  Plan plan = make(source);
  try {
    check_welds(plan.welds, partners_->lists, *source_);
    return plan;
  } catch (const opencl::Error& error) {
    matcher_.fall_back(error);
  }
  partners_.reset();
  return checked_plan(project, options, stop, make);
}

}  // namespace pipefit
