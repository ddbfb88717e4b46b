#include "workflow/pairs.hpp"

#include "match/spot_check.hpp"
#include "opencl/error.hpp"
#include "plan/mend.hpp"
#include "plan/replan.hpp"

namespace pipefit {

PairSource& Pairs::of(const Project& project, const PlanOptions& options, const std::stop_token& stop) {
  if (!partners_ || !partners_->suit(project, options)) {
    source_.reset();
    const PairRule rule = PairRule::of(project.lot(), options);
    partners_ = std::make_shared<const FoundPartners>(
        FoundPartners{project.prepared, rule, matcher_.find_partners(project.lot(), rule, stop)});
  }
  return source_ ? *source_ : source_.emplace(project.lot(), partners_->lists, partners_->rule);
}

PairSource& Pairs::for_mending(const Project& project, const std::stop_token& stop) {
  if (!mends_without_partners(project.lot())) return of(project, project.plan->options, stop);
  no_partners_ = PartnerLists(project.lot().ends());
  return bare_source_.emplace(project.lot(), no_partners_, project.rule().pair_rule());
}

void Pairs::bound(Project& project, const std::stop_token& stop) {
  project.plan = checked_plan(project, project.plan->options, stop, [&](PairSource& source) {
    Plan plan = *project.plan;
    bound_remainder(plan, project.lot(), source, stop);
    return plan;
  });
}

Plan Pairs::checked_plan(const Project& project, const PlanOptions& options, const std::stop_token& stop,
                         const std::function<Plan(PairSource&)>& make) {
  Plan plan = make(of(project, options, stop));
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
