// A project's inputs, events and revisions as one story.

#include <algorithm>

#include "project/project.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

void add_inputs(std::vector<Event>& events, const Survey& survey) {
  std::vector<std::vector<std::string>> ends(survey.inputs.size());
  const auto add = [&](const Scan& scan, std::string label) {
    if (scan.form != Scan::Form::missing && scan.input < ends.size())
      ends[scan.input].push_back(std::move(label));
  };
  for (End end; end.pipe() < survey.pipes.size(); ++end.index) add(survey.scan(end), survey.label(end));
  for (const auto& [pipe, side, scan] : survey.earlier) add(scan, pipe + ' ' + End::of(0, side).letter());
  for (std::size_t at = 0; at < ends.size(); ++at) {
    const Input& input = survey.inputs[at];
    const std::string scans = input.is_tally ? ""
                                             : fmt::format("{} ({}), {}", counted(ends[at].size(), "end"),
                                                           listed(ends[at], 6), input.direction());
    events.push_back({input.stamp, input.is_tally ? Event::Kind::tally : Event::Kind::scans, input.name,
                      scans, input.sha256});
  }
}

}  // namespace

Stamp Project::next_stamp() const {
  std::uint32_t last = 0;
  const auto pass = [&](const auto& stamped) {
    for (const auto& one : stamped) last = std::max(last, one.stamp.order);
  };
  pass(survey->inputs);
  pass(*ledger.events);
  pass(*ledger.revisions);
  return {last + 1, today()};
}

std::vector<Event> Project::history() const {
  std::vector<Event> events;
  add_inputs(events, *survey);
  events.insert(events.end(), ledger.events->begin(), ledger.events->end());
  for (const Revision& issued : *ledger.revisions)
    events.push_back({issued.stamp, Event::Kind::revision, issued.name,
                      fmt::format("{} of {}", counted(issued.issued.marks.size(), "weld"),
                                  counted(issued.issued.stalks.size(), "pipe"))});
  std::ranges::stable_sort(events, {}, [](const Event& event) { return event.stamp.order; });
  return events;
}

}  // namespace pipefit
