#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "io/export/writers.hpp"

namespace pipefit {

int run_lift(const Invocation& call) {
  if (call.lift.length_m && !call.inputs.empty())
    throw InputError("--length is for a plain pipe: give it, or an INPUT, not both");
  Steps steps(call);
  auto files = steps.open_outputs(open_centre_line_file);
  const std::optional<Project> project =
      call.inputs.empty() ? std::nullopt : std::optional(steps.plan_inputs().project);
  const PlannedLift planned = plan_lift(call.lift, project ? &*project : nullptr);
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
