#include "workflow/early_summary.hpp"

#include "plan/remainder.hpp"

namespace pipefit {

void EarlySummary::begin(const Project& project, const PlanOptions& options, const Pairs& pairs) {
  if (project.plan || options.keep || options.only_passing || options.wall_limits().any() ||
      planning::needs_yard_search(options))
    return;
  partners_ = pairs.partners();
  strings_ = std::async(std::launch::async | std::launch::deferred,
                        [project, options, partners = partners_, stop = stop_.get_token()] {
                          MatchedLot source(project.scanned(), partners->lists, partners->rule);
                          return simple_strings(project.scanned(), source, {.options = options}, stop);
                        });
}

Summary EarlySummary::finish(const Project& project, Pairs& pairs) {
  PairSource& source = pairs.of(project, project.plan->options, {});
  std::optional<SimpleStrings> known;
  if (strings_.valid() && partners_ == pairs.partners()) known = strings_.get();
  return summarise(project.scanned(), source, *project.plan, {}, known);
}

}  // namespace pipefit
