#include <algorithm>
#include <numbers>

#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "ui/commands/view_commands.hpp"
#include "ui/view/framing.hpp"
#include "ui/view/shown_string.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

std::uint32_t weld_number(const JobState& job, Value value) {
  job.need_plan();
  return find_weld(*job.project, value.text);
}

void select(View& view, const JobState& job, std::uint32_t weld) {
  const bool was_riding = view.glide == Glide::ride;
  view.selected = {std::min(weld, static_cast<std::uint32_t>(job.report->welds.size() - 1))};
  view.trial.reset();
  view.pipe.reset();
  view.come_to_rest();
  aim_at_weld(view, job, was_riding);
}

/// Gives each selected weld, or the trial, the step that `step_for(weld, lead)` returns.
template <typename Function>
void turn_selection(View& view, Job& job, bool scrubbing, const Function& step_for) {
  const WeldRule rule = job.state().need_project().rule();
  view.assembled.reset();
  if (view.trial) {
    view.trial = turned(*view.trial, step_for(*view.trial, *view.trial), rule);
    return;
  }
  job.state().need_plan();
  const std::vector<Weld>& welds =
      (job.is_asking() ? job.state().tried_report() : job.state().report)->string().welds;
  if (view.ordering)
    throw InputError("this is a preview of another order: go back to the plan to turn a weld");
  std::vector<std::pair<std::uint32_t, Step>> steps;
  steps.reserve(view.selected.size());
  for (const std::uint32_t weld : view.selected)
    steps.emplace_back(weld, step_for(welds[weld], welds[view.selected.back()]));
  job.turn(turn_welds(steps), scrubbing);
}

void add_turning_commands(CommandTable& table, View& view, Job& job) {
  const auto rotate = [&](Value degrees, bool scrubbing) {
    const std::uint32_t points = job.state().need_lot().points;
    const Step step = step_for_rotation(degrees.number(), points);
    turn_selection(view, job, scrubbing, [&](const Weld& weld, const Weld& lead) {
      return static_cast<Step>((weld.step + points + step - lead.step) % points);
    });
  };
  table.add("rotate", "DEGREES", "Set the weld's rotation; other selected welds turn as far",
            [rotate](const Arguments& arguments) { rotate(arguments[0], false); });
  table.add("scrub", "DEGREES|end", "The same, undone as one change until 'scrub end'",
            [&, rotate](const Arguments& arguments) {
              if (arguments[0].text == "end")
                job.end_scrub();
              else
                rotate(arguments[0], true);
            });
  table.add("mark", "MM", "Set the weld's mark, as a distance along the tape",
            [&, rotate](const Arguments& arguments) {
              const ShownString shown = shown_string(job.state(), view);
              if (shown.welds.empty()) job.state().need_plan();
              const double round_mm = job.state().project->need_tape(shown.weld().fixed).round_mm();
              rotate({"mark", fmt::format("{}", 180 - 360 * arguments[0].number(0, round_mm) / round_mm)},
                     false);
            });
  table.add("turn", "STEPS", "Turn the selected welds by this many samples", [&](const Arguments& arguments) {
    const std::uint32_t points = job.state().need_lot().points;
    const auto steps =
        static_cast<std::uint32_t>(glm::mod(std::round(arguments[0].number()), static_cast<double>(points)));
    turn_selection(view, job, false, [&](const Weld& weld, const Weld&) {
      return static_cast<Step>((weld.step + steps) % points);
    });
  });
  table.add("best-fit", "", "Turn the selected welds to their least hi-lo", [&](const Arguments&) {
    turn_selection(view, job, false, [&](const Weld& weld, const Weld&) {
      return job.state().project->rule().best(weld.fixed, weld.loose).step;
    });
  });
}

void add_pair_commands(CommandTable& table, View& view, const JobState& job) {
  table.add("pair", "PIPE END PIPE END",
            "Try a fixed and a loose end together; if the plan welds them, select that weld",
            [&](const Arguments& arguments) {
              const Lot& lot = job.need_lot();
              const End fixed = find_end(lot, arguments[0].text, arguments[1].text);
              const End loose = find_end(lot, arguments[2].text, arguments[3].text);
              if (fixed.pipe() == loose.pipe())
                throw InputError("a pipe cannot be welded to itself: choose ends of two pipes");
              const Report* report = shown_report(job, view);
              for (std::uint32_t at = 0; report != nullptr && at < report->welds.size(); ++at) {
                const WeldRow& weld = report->welds[at];
                if (std::minmax(weld.fixed, weld.loose) == std::minmax(fixed, loose))
                  return select(view, job, at);
              }
              const bool was_trial = view.trial.has_value();
              view.trial = job.project->rule().best_weld(fixed, loose);
              view.come_to_rest();
              aim_at_weld(view, job, !was_trial);
              if (!was_trial) view.camera = view.goal;
            });
  table.add("trial", "", "Try the selected weld by itself, so that turning it leaves the plan as it is",
            [&](const Arguments&) {
              job.need_plan();
              view.come_to_rest();
              view.trial = shown_string(job, view).weld();
              aim_at_weld(view, job, true);
              view.camera = view.goal;
            });
}

/// Says whether the pipe is in the string.
bool select_pipe(View& view, const JobState& job, Pipe pipe) {
  job.need_plan();
  const std::vector<Weld>& welds = shown_report(job, view)->string().welds;
  const auto touches = [&](const Weld& weld) {
    return weld.fixed.pipe() == pipe || weld.loose.pipe() == pipe;
  };
  const auto found = std::ranges::find_if(welds, touches);
  if (found == welds.end()) return false;
  if (view.trial || view.selected.back() >= welds.size() || !touches(welds[view.selected.back()]))
    select(view, job, static_cast<std::uint32_t>(found - welds.begin()));
  view.pipe = pipe;
  return true;
}

/// A pipe outside the string is shown with the partner that suits it best.
void find(View& view, const JobState& job, std::string_view text) {
  const Lot& lot = job.need_lot();
  if (const bool is_weld =
          !lot.find(text) && (text.starts_with('t') ? Tag::parse(text.substr(1)) : Tag::parse(text));
      is_weld) {
    view.ordering.reset();
    const std::vector<Weld>& welds = job.need_report().string().welds;
    const auto tagged = std::ranges::find(welds, text, [](const Weld& weld) { return weld.tag.text(); });
    select(view, job,
           tagged != welds.end() ? static_cast<std::uint32_t>(tagged - welds.begin())
                                 : find_weld(*job.project, text));
  } else if (const Pipe pipe = find_pipe(lot, text); !select_pipe(view, job, pipe)) {
    const End end = End::of(pipe, Side::north);
    view.trial =
        job.project->rule().best_weld(job.results.partners ? job.results.partners->lists.of(end).front().end
                                                           : End::of(pipe == 0 ? 1 : 0, Side::south),
                                      end);
    view.message = {fmt::format("{} is {}. Here it is tried with another end.", lot.names[pipe],
                                whereabouts(*job.report, end).text)};
  }
  aim_at_weld(view, job, true);
}

void add_finding_commands(CommandTable& table, View& view, const JobState& job) {
  table.add("select-pipe", "PIPE", "Select a pipe of the string, and a weld on it",
            [&](const Arguments& arguments) {
              if (!select_pipe(view, job, find_pipe(job.need_lot(), arguments[0].text)))
                throw InputError(fmt::format("pipe {} is not in the string", quote(arguments[0].text)));
            });
  table.add("find", "PIPE|WELD", "Go to a pipe, or to a weld by its tag",
            [&](const Arguments& arguments) { find(view, job, arguments[0].text); });
  table.add("next-failing", "", "Go to the next weld that fails", [&](const Arguments&) {
    job.need_plan();
    const std::vector<WeldRow>& welds = shown_report(job, view)->welds;
    for (std::size_t ahead = 1; ahead <= welds.size(); ++ahead)
      if (const std::size_t at = (view.selected.back() + ahead) % welds.size(); !welds[at].passes())
        return select(view, job, static_cast<std::uint32_t>(at));
    view.message = {"Every weld passes"};
  });
}

}  // namespace

void add_weld_commands(CommandTable& table, View& view, Job& job) {
  const JobState& state = job.state();
  table.add("select", "WELD|worst", "Select a weld", [&](const Arguments& arguments) {
    state.need_plan();
    const bool was_trial = view.trial.has_value();
    select(view, state,
           arguments[0].text == "worst" ? shown_report(state, view)->verdict.worst_weld
                                        : weld_number(state, arguments[0]));
    if (was_trial) view.camera = view.goal;
  });
  table.add("select-also", "WELD", "Add a weld to the selection, or take it out",
            [&](const Arguments& arguments) {
              const std::uint32_t weld = weld_number(state, arguments[0]);
              if (view.trial) return select(view, state, weld);
              if (std::erase(view.selected, weld) == 0 || view.selected.empty())
                view.selected.push_back(weld);
              // The camera stays where it is while the new lead is in plain view.
              view.assembled.reset();
              const ShownString shown = shown_string(state, view);
              const glm::dvec3 lead = shown.layout.weld_centre(shown.lead);
              if (glm::distance(lead, view.goal.target) > 2 * view.goal.half_height())
                aim_at_weld(view, state, false);
            });
  table.add("next", "", "Go to the next weld", [&](const Arguments&) {
    select(
        view, state,
        std::min(view.selected.back() + 1, static_cast<std::uint32_t>(state.need_report().welds.size() - 1)));
  });
  table.add("previous", "", "Go to the previous weld", [&](const Arguments&) {
    state.need_plan();
    select(view, state, std::max(view.selected.back(), 1U) - 1);
  });
  add_pair_commands(table, view, state);
  add_finding_commands(table, view, state);
  add_turning_commands(table, view, job);
}

}  // namespace pipefit
