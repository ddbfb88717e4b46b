#include "workflow/records.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "clean/review.hpp"
#include "project/value.hpp"
#include "report/gauging.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "workflow/naming.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

constexpr double shortest_pipe_m = 0.05;

/// Says whether the end now awaits a scan.
bool void_scan(Survey& survey, const Project& project, End end, std::span<const End> rescanned) {
  const bool awaits = std::ranges::count(rescanned, end) == 0;
  survey.scan(project.prepared->in_survey(end)).is_void = awaits;
  return awaits;
}

}  // namespace

std::string set_made(Project& project, const std::vector<bool>& made) {
  Plan& plan = *project.plan;
  Report taken_back = evaluate(project);
  for (std::size_t at = 0; at < made.size(); ++at) {
    taken_back.welds[at].made = plan.is_made(at) && !made[at];
    if (!made[at] && taken_back.welds[at].measured_mm)
      throw InputError(
          fmt::format("weld {} has readings, so it stays made: give --cut-out {} if it has been cut out",
                      weld_name(plan, at), at + 1));
    if (made[at] && plan.welds[at].awaiting_scan)
      throw InputError(
          fmt::format("weld {} awaits a scan and has no mark, so it cannot be made: give the scan first, or "
                      "name the other welds with --made",
                      weld_name(plan, at)));
  }
  plan.set_made(made);
  return made_ranges(taken_back).empty()
             ? ""
             : fmt::format("welds {} were recorded as made, and no longer are", made_ranges(taken_back));
}

std::string cut_back(Project& project, const CutBack& cut, std::span<const End> rescanned) {
  Plan& plan = *project.plan;
  const std::string label = project.lot().label(cut.end);
  for (std::size_t at = 0; at < plan.welds.size(); ++at)
    if (plan.is_made(at) && (plan.welds[at].fixed == cut.end || plan.welds[at].loose == cut.end))
      throw InputError(fmt::format("{} is in the made weld {}: give --cut-out {} first", label,
                                   weld_name(plan, at), at + 1));
  const double left_m = project.lot().lengths_m[cut.end.pipe()] - cut.mm / 1000;
  if (left_m < shortest_pipe_m)
    throw InputError(fmt::format("{} cannot be cut back by {:g} mm: the pipe is {:g} m long", label, cut.mm,
                                 project.lot().lengths_m[cut.end.pipe()]));

  Survey survey = *project.survey;
  const bool awaits = void_scan(survey, project, cut.end, rescanned);
  survey.pipes[project.prepared->surveyed[cut.end.pipe()]].cut_mm += cut.mm;
  PreparedLot prepared = *project.prepared;
  review_lot(prepared, survey, project.scan_options);
  Journal journal = *project.journal;
  journal.events.push_back({project.next_stamp(), Event::Kind::cut_back, label,
                            fmt::format("{:g} mm, leaving {:g} m", cut.mm, left_m)});
  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  project.journal = std::make_shared<const Journal>(std::move(journal));
  follow_lengths(plan, project.lot());
  return fmt::format("cut {} back by {:g} mm, leaving {:g} m{}", label, cut.mm, left_m,
                     awaits ? "; that end needs a new scan" : "");
}

std::string cut_out(Project& project, std::uint32_t weld, std::span<const End> rescanned) {
  Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  Weld& cut = plan.welds[weld];
  if (!plan.is_made(weld))
    throw InputError(fmt::format("weld {} is not made, so it cannot be cut out", weld_name(plan, weld)));
  Survey survey = *project.survey;
  std::vector<std::string> awaited;
  for (const End end : {cut.fixed, cut.loose})
    if (void_scan(survey, project, end, rescanned)) awaited.push_back(lot.label(end));
  Journal journal = *project.journal;
  std::string detail = fmt::format("{} to {}", lot.label(cut.fixed), lot.label(cut.loose));
  if (const auto measured = evaluate(project).welds[weld].measured_mm)
    detail += fmt::format(", which measured {:g} mm", *measured);
  for (Reading& reading : journal.readings) reading.is_cut_out |= reading.fixed == cut.fixed;
  journal.events.push_back({project.next_stamp(), Event::Kind::cut_out, "weld " + cut.tag.text(), detail});
  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.journal = std::make_shared<const Journal>(std::move(journal));

  std::vector<bool> made = plan.made();
  made[weld] = false;
  plan.set_made(made);
  if (awaited.empty() && !plan.options.seam_within)
    cut = project.rule().at(cut, project.rule().best(cut.fixed, cut.loose).step);
  cut.by_hand = false;
  return fmt::format("cut out weld {}{}", weld_name(plan, weld),
                     awaited.empty() ? "" : fmt::format("; scan {} again", fmt::join(awaited, " and ")));
}

std::string issue_revision(Project& project, const std::string& name) {
  const std::string title = Value{"--issue", name}.line();
  if (title.empty()) throw InputError("a revision needs a name, such as A");
  Journal journal = *project.journal;
  if (const auto same = std::ranges::find(journal.revisions, title, &Revision::name);
      same != journal.revisions.end())
    throw InputError(fmt::format("revision {} was issued on {}: give the new one another name", quote(title),
                                 same->stamp.date));
  const std::string since =
      project.revision() == nullptr
          ? ""
          : fmt::format(": {} since {}", changes_phrase(changes_of(project)), project.revision()->name);
  journal.revisions.push_back({title, project.next_stamp(), project.plan->as_issued()});
  project.journal = std::make_shared<const Journal>(std::move(journal));
  return "issued revision " + title + since;
}

}  // namespace pipefit
