#include <fmt/ranges.h>

#include <utility>

#include "job/file_names.hpp"
#include "platform/desktop.hpp"
#include "ui/commands/view_commands.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/view/framing.hpp"

namespace pipefit {
namespace {

void add_paper_commands(CommandTable& table, View& view, Job& job) {
  table.add("paper", "sheet|changes|report|log [PAGE] [STALK]",
            "Show a page of the papers as it would be saved", [&](const Arguments& arguments) {
              using enum Papers::Kind;
              Papers papers{std::array{plan, changes, report, log}.at(
                  arguments[0].choice<std::size_t>(paper_kind_names))};
              const auto stalks = static_cast<std::uint32_t>(job.state().need_plan().string.stalks.size());
              if (arguments.size() > 2 && papers.kind == plan) papers.stalk = arguments[2].count(1, stalks);
              job.show_page(papers, arguments.size() > 1 ? arguments[1].count(1) - 1 : 0);
              view.open(Dialog::papers);
            });
  table.add("open-paper", "", "Open those papers in the desktop's viewer, to print them",
            [&](const Arguments&) {
              if (!job.state().page) throw InputError("no papers are shown: use 'paper' first");
              const std::filesystem::path path = path_for_a_paper_to_open();
              job.save(path, job.state().page->papers, [&view, path] {
                view.message = {};
                platform::open_on_the_desktop(path);
              });
            });
}

void add_pane_commands(CommandTable& table, View& view, const JobState& job) {
  const auto side_pane = [](Value name) { return name.choice<Pane>(std::span(pane_names).first<4>()); };
  table.add("pane", "job|matrix|weld|details [on|off]", "Show or hide a pane",
            [&, side_pane](const Arguments& arguments) {
              PaneState& pane = view.pane(side_pane(arguments[0]));
              pane.shown = arguments.size() > 1 ? arguments[1].flag() : !pane.shown;
              // A small window shows this one, or keeps its own, or else takes any that is left.
              for (const Pane side :
                   {Pane::matrix, Pane::weld, Pane::job, Pane(view.side), side_pane(arguments[0])})
                if (side != Pane::details && view.pane(side).shown) view.side = side;
            });
  table.add("pane-size", "job|matrix|weld|details SIZE",
            "Move a splitter: to a width or height, or to the matrix's share", Effect::only_looks,
            [&, side_pane](const Arguments& arguments) {
              const Pane pane = side_pane(arguments[0]);
              view.pane(pane).size = static_cast<float>(pane == Pane::matrix ? arguments[1].number(0.1, 0.9)
                                                                             : arguments[1].number(60, 4000));
            });
  table.add("maximise", "job|matrix|weld|details|view|none", "Give one pane the whole window",
            Effect::only_looks, [&](const Arguments& arguments) {
              view.maximised = arguments[0].is_none() ? std::nullopt
                                                      : std::optional(arguments[0].choice<Pane>(pane_names));
            });
  table.add("chrome", "[on|off]", "Show the menus, panes and controls, or the picture alone",
            [&](const Arguments& arguments) { view.has_chrome = arguments.toggled(view.has_chrome); });
  table.add(
      "full-screen", "[on|off]", "Fill the screen", Effect::only_looks,
      [&](const Arguments& arguments) { view.is_full_screen = arguments.toggled(view.is_full_screen); });
  table.add("tab", "welds|table|race|scans|rack|readings|history|screening",
            "Choose what the details pane shows; 'race' is the Race layout", Effect::only_looks,
            [&](const Arguments& arguments) {
              if (arguments[0].text == "race") return lay_out_for(Layout::race, view, job);
              view.show(arguments[0].choice<Tab>(tab_names));
              if (view.layout == Layout::race) lay_out_for(Layout::weld, view, job);
            });
  table.add("theme", "dark|light", "Choose the colours of the panes", Effect::only_looks,
            [&](const Arguments& arguments) {
              view.is_light =
                  arguments[0].choice<std::size_t>(std::array<std::string_view, 2>{"dark", "light"}) == 1;
            });
  table.add("show-engine", "[on|off]", "Give the device and the frame time in a job's status bar too",
            Effect::only_looks,
            [&](const Arguments& arguments) { view.shows_engine = arguments.toggled(view.shows_engine); });
  table.add("ui-scale", "FACTOR|none", "Scale text and controls, or follow the desktop",
            [&](const Arguments& arguments) {
              view.ui_scale = arguments[0].is_none()
                                  ? std::nullopt
                                  : std::optional(static_cast<float>(arguments[0].number(0.5, 4)));
            });
}

}  // namespace

void lay_out_for(Layout layout, View& view, const JobState& job) {
  const Layout before = std::exchange(view.layout, layout);
  view.maximised.reset();
  // The Live layout has a scene and a limit of its own.
  const bool changes_scene = (before == Layout::live) != (layout == Layout::live);
  if (changes_scene) {
    view.come_to_rest();
    view.matrix = {
        .order = view.matrix.order, .marks = view.matrix.marks, .shows_best = view.matrix.shows_best};
  }
  if ((layout == Layout::race && !changes_scene) || job.lot() == nullptr) return;
  const bool was_lifting = std::exchange(view.mode, Mode::fit_up) == Mode::lift;
  if (layout == Layout::string)
    open_on_yard(view, job);
  else if (was_lifting || changes_scene || (view.folded && before != layout))
    fold(view, job, false);
  if (changes_scene) view.camera = view.goal;
}

void add_layout_commands(CommandTable& table, View& view, Job& job) {
  const JobState& state = job.state();
  table.add("layout", "string|weld|matrix|race|live|lift", "Lay the window out for one use",
            Effect::only_looks, [&](const Arguments& arguments) {
              if (arguments[0].text == "lift") return table.run({"mode", "lift"});
              lay_out_for(arguments[0].choice<Layout>(layout_names), view, state);
            });
  table.add(
      "show-race", "[PIPES] [POINTS]",
      "Race four engines in the race layout, on the open lot or on a sample that leaves the job as it is",
      [&](const Arguments& arguments) {
        std::optional<LotRecipe> recipe;
        if (!arguments.empty()) recipe = {.pipes = arguments[0].count()};
        if (arguments.size() > 1) recipe->points = arguments[1].count();
        job.race(recipe, false);
        view.shows_sizes = false;
        lay_out_for(Layout::race, view, state);
      });
  table.add("replay", "", "Replay the laps of the race together", [&](const Arguments&) {
    if (!state.results.race.is_finished()) throw InputError("no race has been run to its end: start one");
    view.replayed = 0;
    view.shows_sizes = false;
  });
  table.add("race-sizes", "", "Race four engines on samples of 40 to 4,000 pipes, and plot their times",
            [&](const Arguments&) {
              job.race_sizes();
              view.shows_sizes = true;
              view.replayed.reset();
              lay_out_for(Layout::race, view, state);
            });
  add_pane_commands(table, view, state);
  add_paper_commands(table, view, job);
  table.add("dialog", "NAME",
            fmt::format("Show a dialog: {} or none", fmt::join(asked_dialog_names.subspan(1), ", ")),
            Effect::only_looks,
            [&](const Arguments& arguments) { view.open(arguments[0].choice<Dialog>(asked_dialog_names)); });
  table.add("preview", "N", "Show one of the mends on offer", Effect::only_looks,
            [&](const Arguments& arguments) { view.previewed = arguments[0].count(1, 5) - 1; });
  table.add("caption", "[TEXT]", "Show a caption in large letters, or none", Effect::only_looks,
            [&](const Arguments& arguments) {
              fonts::ask_for(view.caption = arguments.empty() ? "" : arguments[0].line());
            });
  table.add("name-revision", "NAME", "Ask where the sheet of this revision is to go, and then issue it",
            [&](const Arguments& arguments) {
              job.check_issue(view.revision = arguments[0].line());
              view.open(Dialog::issue);
            });
  table.add("dismiss", "", "Take the message off the screen", [&](const Arguments&) {
    view.message = {};
    job.forget_found_project();
  });
}

}  // namespace pipefit
