#include "job/job_commands.hpp"

#include "job/line_commands.hpp"

namespace pipefit {
namespace {

void add_file_commands(CommandTable& table, Job& job) {
  table.add("generate", "[MODEL] [PIPES] [POINTS] [SEED] [bore|outside]", "Generate a lot, and plan it",
            Effect::loses_work, [&](const Arguments& arguments) {
              LotRecipe recipe;
              if (!arguments.empty()) recipe.model = parse_model(arguments[0].text);
              if (arguments.size() > 1) recipe.pipes = arguments[1].count();
              if (arguments.size() > 2) recipe.points = arguments[2].count();
              if (arguments.size() > 3)
                recipe.seed = arguments[3].whole(0, std::numeric_limits<std::uint64_t>::max());
              constexpr std::array<std::string_view, 2> surfaces{"bore", "outside"};
              recipe.has_outside = arguments.size() > 4 && arguments[4].choice<std::size_t>(surfaces) == 1;
              job.generate(recipe);
            });
  table.add("open", "INPUT...", "Open scans, folders of them or a project", Effect::loses_work,
            [&](const Arguments& arguments) { job.open(arguments.paths()); });
  table.add("reopen", "", "Read the last inputs again, under the present settings", Effect::loses_work,
            [&](const Arguments&) {
              if (job.state().inputs.empty()) throw InputError("no files have been opened");
              job.open(std::vector(job.state().inputs));
            });
  table.add("preview-scans", "[INPUT...]",
            "Look at how scans, or the last inputs, would be read, and choose their columns",
            [&](const Arguments& arguments) {
              job.preview(arguments.empty() ? std::vector(job.state().inputs) : arguments.paths());
            });
  table.add("remeasure", "INPUT...", "Replace ends of the open lot with new scans",
            [&](const Arguments& arguments) { job.remeasure(arguments.paths()); });
  table.add("save", "FILE",
            "Write the project (.pipefit), the marking sheet (.pdf) or the plan (.csv, .xlsx, .json)",
            [&](const Arguments& arguments) { job.save(arguments.paths().front()); });
  table.add("recover", "", "Open the unsaved work of a window that crashed", Effect::loses_work,
            [&](const Arguments&) { job.recover(); });
  table.add("discard-recovery", "", "Delete that work instead",
            [&](const Arguments&) { job.recovery().discard_orphan(); });
}

void add_list_commands(CommandTable& table, Job& job) {
  const JobState& state = job.state();
  table.add(
      "save-ends", "FILE", "Write each end's figures, and those out of tolerance (.csv, .xlsx)",
      [&](const Arguments& arguments) {
        job.save_list(
            arguments.paths().front(),
            [&] { return inspection_table(*state.need_project().prepared, state.settings.tolerances()); },
            "Ends");
      });
  table.add("save-families", "FILE", "Write the families at the limit (.csv, .xlsx)",
            [&](const Arguments& arguments) {
              const auto families = [&] {
                const Lot& lot = state.need_project().scanned();
                return families_table(lot, find_families(lot, state.limit_mm()));
              };
              job.save_list(arguments.paths().front(), families, "Families");
            });
  table.add("save-counterbores", "FILE", "Write the machinist's list (.csv, .xlsx)",
            [&](const Arguments& arguments) {
              const auto cuts = [&] { return counterbore_table(state.need_report()); };
              job.save_list(arguments.paths().front(), cuts, "Counterbores");
            });
}

}  // namespace

void add_job_commands(CommandTable& table, Job& job) {
  add_file_commands(table, job);
  add_list_commands(table, job);
  table.add("set", "NAME VALUE",
            "Set an option of the command line, such as 'set limit 0.4' or 'set ring on'",
            [&](const Arguments& arguments) {
              const Setting& setting = find_setting(arguments[0].text);
              job.set({{&setting, std::string(arguments[1].text), std::string(setting.name)}});
            });
  for (const auto& [name, entry, usage] :
       {std::tuple{"zones", "zone", "[ZONE...]"}, {"pins", "pin", "[PIN...]"}})
    table.add(name, usage, fmt::format("Replace all the {}; 'set {}' adds one", name, entry),
              [&job, &setting = find_setting(entry)](const Arguments& arguments) {
                Patch patch{{&setting, "none"}};
                for (std::size_t at = 0; at < arguments.size(); ++at)
                  patch.push_back({&setting, std::string(arguments[at].text), std::string(setting.name)});
                job.set(patch);
              });
  table.add("compare-reach", "", "Say what a reach of 1, 5, 10 and 20 would give",
            [&](const Arguments&) { job.compare_reaches(); });
  table.add("compute", "", "Compute the matrix with the chosen engine",
            [&](const Arguments&) { job.compute(); });
  table.add("race", "", "Run every engine in turn on the open lot",
            [&](const Arguments&) { job.race({}, true); });
  table.add("sort", "", "Order the pipes, leaving made welds and rejected pipes as they are",
            Effect::reorders, [&](const Arguments&) { job.sort(); });
  add_line_commands(table, job);
  table.add("cancel", "", "Stop the work in the background", [&](const Arguments&) { job.cancel(); });
  table.add("undo", "", "Undo the last change to the plan", Effect::steps_history,
            [&](const Arguments&) { job.undo(); });
  table.add("redo", "", "Redo what was undone", Effect::steps_history, [&](const Arguments&) { job.redo(); });
}

}  // namespace pipefit
