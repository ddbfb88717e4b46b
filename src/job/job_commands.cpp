#include "job/job.hpp"
#include "workflow/actions.hpp"

namespace pipefit {
namespace {

void add_opening_commands(CommandTable& table, Job& job) {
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
  table.add(
      "save-counterbores", "FILE", "Write the machinist's list (.csv, .xlsx)",
      [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::counterbores}); });
}

void add_line_commands(CommandTable& table, Job& job) {
  for (const Action& action : all_actions())
    table.add(std::string(action.name), std::string(action.usage), std::string(action.help),
              [&](const Arguments& arguments) { job.act(arguments.words()); });
  table.add("choices", "[reject|hold|took] [WHAT] [WHY...]",
            "Offer up to five mends for that command, or for 'mend', and change nothing",
            [&](const Arguments& arguments) {
              constexpr std::array<std::string_view, 3> kinds{"reject", "hold", "took"};
              if (arguments.empty()) return job.offer({"mend"});
              const std::string_view kind = kinds.at(arguments[0].choice<std::size_t>(kinds));
              if (arguments.size() == 1) throw InputError(fmt::format("{} needs a pipe", kind));
              job.offer({arguments.words().begin() + 1, arguments.words().end()});
            });
  table.add("take", "N|none [WHY...]", "Apply one of the mends on offer, or none", Effect::agreed,
            [&](const Arguments& arguments) {
              const std::optional<Offer>& offer = job.state().offer;
              if (arguments[0].is_none()) return job.withdraw_offer();
              if (!offer) throw InputError("no mends are on offer: ask for 'choices' first");
              Words words = offer->asked;
              if (arguments.size() > 1) words.resize(2);
              words.insert(words.end(), arguments.words().begin() + 2, arguments.words().end());
              job.act(words, arguments[0].count(1, static_cast<std::uint32_t>(offer->choices.size())));
            });
  table.add("job", "NAME", "Give the job a title", [&](const Arguments& arguments) {
    job.set({{&find_setting("job"), std::string(arguments[0].text), "job"}});
  });
  table.add("tally", "FILE", "Take lengths, heats, holds and the rest from a tally",
            [&](const Arguments& arguments) {
              job.set({{&find_setting("tally"), std::string(arguments[0].text), "tally"}});
              job.remeasure({});
            });
}

void add_paper_commands(CommandTable& table, Job& job) {
  table.add(
      "changes", "FILE", "Write what differs from the last revision (.pdf, .csv, .xlsx, .json)",
      [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::changes}); });
  table.add("stalk", "N FILE", "Write one stalk's sheet", [&](const Arguments& arguments) {
    const auto stalks = static_cast<std::uint32_t>(job.state().need_plan().string.stalks.size());
    job.save(arguments.paths().back(), {.stalk = arguments[0].count(1, stalks)});
  });
  table.add("report", "FILE", "Write the engineer's report (.pdf)",
            [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::report}); });
  table.add("log", "FILE", "Write the hand-over record (.pdf, .csv, .xlsx, .json)",
            [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::log}); });
}

}  // namespace

std::vector<Words> commands_for_dropped(const JobState& job, std::span<const std::filesystem::path> files) {
  if (std::ranges::any_of(files, is_project_path)) return {command_for("open", files)};
  std::vector<Words> commands;
  Words scans{"open"};
  for (const std::filesystem::path& file : files) {
    const TableKind kind = kind_of_input(file, job.settings.scan);
    if (extension_of(file) == ".toml")
      commands.push_back({"spec", file.string()});
    else if (kind == TableKind::scans)
      scans.push_back(file.string());
    else if (kind == TableKind::zones)
      commands.push_back({"set", "zones", file.string()});
    else
      commands.push_back({kind == TableKind::tally ? "tally" : "record", file.string()});
  }
  if (scans.size() == 1) return commands;
  if (commands.size() > 1 || (!commands.empty() && commands[0][0] != "tally"))
    throw InputError("only a tally can be dropped together with scans: drop the other files afterwards");
  if (!commands.empty()) commands[0].insert(commands[0].begin(), "set");
  commands.push_back(scans);
  return commands;
}

void add_window_commands(CommandTable& table, Job& job) {
  add_opening_commands(table, job);
  table.add("compute", "[ENGINE]", "Compute the matrix with the chosen engine, or with this one for once",
            [&](const Arguments& arguments) {
              job.compute(arguments.empty() ? std::nullopt
                                            : std::optional(arguments[0].choice<EngineKind>(engine_names)));
            });
  table.add("race", "", "Run every engine in turn on the open lot",
            [&](const Arguments&) { job.race({}, true); });
  table.add("issue-and-save", "NAME PROJECT SHEET",
            "Issue a revision, and save the project and its marking sheet: all three, or none",
            [&](const Arguments& arguments) {
              job.issue(std::string(arguments[0].text), arguments[1].text, arguments[2].text);
            });
  table.add("keep", "", "Make the change that waits for an answer",
            [&](const Arguments&) { job.keep_proposal(); });
  table.add("discard", "", "Leave the plan as the crew holds it", [&](const Arguments&) {
    if (job.state().proposal && job.state().proposal->is_record)
      job.tell({"nothing was recorded, and the plan is as it was"});
    job.discard_proposal();
  });
  table.add("revert-rules", "", "Take back the rules that wait for a sort",
            [&](const Arguments&) { job.revert_rules(); });
  table.add("cancel", "", "Stop the work in the background", [&](const Arguments&) { job.cancel(); });
}

void add_job_commands(CommandTable& table, Job& job) {
  table.add("remeasure", "INPUT...", "Replace ends of the open lot with new scans",
            [&](const Arguments& arguments) { job.remeasure(arguments.paths()); });
  table.add(
      "save", "FILE",
      "Write the project (.pipefit), the sheet (.pdf), the plan (.csv, .xlsx, .json) or its settings (.toml)",
      [&](const Arguments& arguments) { job.save(arguments.paths().front()); });
  add_list_commands(table, job);
  table.add("set", "NAME VALUE",
            "Set an option of the command line, such as 'set limit 0.4' or 'set ring on'",
            [&](const Arguments& arguments) {
              const Setting& setting = find_setting(arguments[0].text);
              job.set({{&setting, std::string(arguments[1].text), std::string(setting.name)}});
            });
  table.add("spec", "FILE", "Set the options that a specification holds",
            [&](const Arguments& arguments) { job.set_by_spec(arguments.paths().front()); });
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

  table.add("sort", "", "Order the pipes, leaving made welds and rejected pipes as they are",
            [&](const Arguments&) { job.sort(); });
  add_line_commands(table, job);
  add_paper_commands(table, job);

  table.add("undo", "", "Undo the last change to the plan", Effect::steps_history,
            [&](const Arguments&) { job.step_history(History::Way::back); });
  table.add("redo", "", "Redo what was undone", Effect::steps_history,
            [&](const Arguments&) { job.step_history(History::Way::forth); });
}

}  // namespace pipefit
