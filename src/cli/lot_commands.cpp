// generate, inspect, families, match, lift and view: the subcommands that are a few lines each.

#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "io/export/inspection.hpp"
#include "io/export/matrix_writer.hpp"
#include "io/export/writers.hpp"
#include "platform/desktop.hpp"
#include "text/phrases.hpp"

namespace pipefit {

int run_view(const Invocation& call) {
  const ViewerOptions options = call.viewer_options();
  if (options.script.empty() && options.screenshot.empty()) platform::leave_own_console();
  std::error_code absent;
  for (const auto& input : call.inputs)
    if (!std::filesystem::exists(input, absent))
      throw InputError(
          fmt::format("{} is neither a file nor a command: check the name, or see 'pipefit --help'",
                      printable(input.string())));
  run_viewer(options);
  return 0;
}

int run_generate(const Invocation& call) {
  if (call.outputs.empty()) throw InputError("generate needs -o FILE.csv");
  auto files = Steps(call).open_outputs(open_scan_file);
  const LotRecipe& recipe = call.recipe;
  write_scans(std::move(files.front()), generate_lot(recipe));
  if (call.json)
    print_json({{"model", name_of(recipe.model)},
                {"pipes", recipe.pipes},
                {"points", recipe.points},
                {"seed", recipe.seed}});
  return 0;
}

int run_inspect(const Invocation& call) {
  Steps steps(call);
  auto files = steps.open_outputs(open_list_file);
  const Project project = steps.read_inputs().project;
  const PreparedLot& prepared = *project.prepared;
  const Tolerances tolerances = patched(settings_of(project), call.amendment.patch).tolerances();
  check_tolerances(prepared.lot, tolerances);
  if (!files.empty()) {
    write_list(files, inspection_table(prepared, tolerances), "Ends");
    note_files_written();
  }
  if (call.json)
    print_json(inspection_json(project, tolerances));
  else
    print("{}", inspection_text(project, tolerances, files.empty()));
  if (call.strict && !tolerances.any()) tell("--strict has nothing to judge: no tolerance was given");
  for (End end; call.strict && end.index < prepared.lot.ends(); ++end.index)
    if (!out_of_tolerance(prepared, end, tolerances).empty()) return 1;
  return 0;
}

int run_families(const Invocation& call) {
  Steps steps(call);
  auto files = steps.open_outputs(open_list_file);
  const Project project = steps.read_inputs().project;
  const Lot& lot = project.scanned();
  const float limit = patched(settings_of(project), call.amendment.patch).plan.limit_mm;
  const Families families = find_families(lot, limit);
  if (!files.empty()) {
    write_list(files, families_table(lot, families), "Families");
    note_files_written();
  }
  if (call.json)
    print_json(families_json(lot, families));
  else
    print("{}", families_text(lot, families, limit));
  return 0;
}

int run_match(const Invocation& call) {
  Steps steps(call);
  auto files = steps.open_outputs(open_matrix_file);
  // A device that was asked for and is missing is named before the scans are read.
  if (call.device || call.settings().compute.engine == EngineKind::opencl) steps.matcher.engine();
  steps.matcher.open_meanwhile();
  const Project project = steps.read_inputs().project;
  const Lot& lot = project.scanned();
  std::optional<MatrixWriter> writer;
  if (!files.empty()) writer.emplace(std::move(files.front()), lot);

  MatchRequest request{.rule = steps.pair_rule(project), .totals = true};
  if (writer) request.sink = [&](FinishedBand& band) { writer->add(band.on_host()); };
  const MatchResult result = steps.matcher.match(lot, request);
  if (writer) {
    writer->commit();
    note_files_written();
  }

  const std::uint64_t pairs = pair_count(lot.ends());
  const float least = result.totals.least, most = result.totals.most;
  const double mean = result.totals.mean();
  const Engine& engine = steps.matcher.engine();
  if (call.json) {
    print_json({{"engine", engine.name()},
                {"device", engine.device_name()},
                {"pipes", lot.pipes()},
                {"points", lot.points},
                {"pairs", pairs},
                {"compute_ms", result.compute_ms},
                {"kernel_ms", result.kernel_ms},
                {"least_mm", least},
                {"mean_mm", mean},
                {"worst_mm", most}});
  } else {
    print(
        "{} pipes of {} points: {} pairs in {:.1f} ms on {} ({})\nhi-lo at the best rotation: least {:.4f} "
        "mm, mean {:.4f} mm, worst {:.4f} mm\n",
        lot.pipes(), lot.points, pairs, result.compute_ms, engine.name(), engine.device_name(), least, mean,
        most);
  }
  return 0;
}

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
    note_files_written();
  }
  const bool is_nominal =
      project && !planned.hilo_mm.empty() && evaluate_welds(*project).has_nominal_lengths();
  if (call.json) {
    Json json = lift::json_report(analysis, planned.welds());
    json["nominal_lengths"] = is_nominal;
    print_json(json);
  } else {
    print("{}{}", lift::text_report(analysis, planned.welds()),
          is_nominal ? "The pipes' lengths are nominal: no tally gives them all.\n" : "");
  }
  return 0;
}

}  // namespace pipefit
