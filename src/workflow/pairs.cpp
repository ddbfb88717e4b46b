#include "workflow/pairs.hpp"

#include "match/spot_check.hpp"
#include "opencl/error.hpp"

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
