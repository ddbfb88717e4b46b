#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/steps.hpp"
#include "io/export/writers.hpp"

namespace pipefit {

int run_lift(const Invocation& call) {
  if (call.lift && call.lift->length_m && !call.inputs.empty())
    throw InputError("--length is for a plain pipe: give it, or an INPUT, not both");
  Steps steps(call);
  auto files = steps.open_outputs(open_centre_line_file);
  const std::optional<Project> project =
      call.inputs.empty() ? std::nullopt : std::optional(steps.plan_inputs().project);
  const bool takes_stored = project && !project->lift.empty() && !call.lift;
  if (takes_stored)
    tell("this is the lift that the project holds; any option of the lift starts from the defaults instead");
  const PlannedLift planned =
      plan_lift(takes_stored ? lift_settings_of(project->lift) : call.lift.value_or(LiftSettings{}),
                project ? &*project : nullptr);
  const lift::Analysis analysis = lift::analyse(planned.setup);
  for (OutputFile& file : files) {
    file.write(lift::centre_line_csv(analysis.statics));
    file.commit();
  }
  if (call.json)
    print_json(lift::json_report(analysis, planned.welds()));
  else
    fmt::print("{}", lift::text_report(analysis, planned.welds()));
  return 0;
}

}  // namespace pipefit
