#include "cli/planning.hpp"
#include "cli/steps.hpp"
#include "io/writers.hpp"

namespace pipefit {

int run_lift(const Invocation& call) {
  if (call.lift.length_m && !call.inputs.empty())
    throw InputError("--length is for a plain pipe: give it, or an INPUT, not both");
  auto files = open_outputs(call, open_centre_line_file);
  const std::optional<Project> project =
      call.inputs.empty() ? std::nullopt : std::optional(plan_inputs(call, false).project);
  const PlannedLift planned =
      plan_lift(call.lift, project ? &project->lot() : nullptr, project ? &*project->plan : nullptr);
  const lift::Analysis analysis = lift::analyse(planned.setup);
  for (OutputFile& file : files) {
    file.write(lift::centre_line_csv(analysis.statics));
    file.commit();
  }
  fmt::print("{}", call.json ? lift::json_report(analysis, planned.welds())
                             : lift::text_report(analysis, planned.welds()));
  return 0;
}

}  // namespace pipefit
