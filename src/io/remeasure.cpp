#include "io/remeasure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "io/phrases.hpp"

namespace pipefit {
namespace {

/// The lot's pipes first, so that a skipped pipe that comes good joins the lot at its end.
Survey with_lot_first(const Survey& survey, const std::vector<std::uint32_t>& surveyed) {
  Survey sorted{.inputs = survey.inputs, .notes = survey.notes};
  for (const std::uint32_t place : surveyed) sorted.pipes.push_back(survey.pipes[place]);
  for (std::uint32_t place = 0; place < survey.pipes.size(); ++place)
    if (!std::ranges::binary_search(surveyed, place)) sorted.pipes.push_back(survey.pipes[place]);
  return sorted;
}

/// Gives the ends that took a fresh scan, in order, by the survey's numbering.
std::vector<End> merge(Survey& survey, Survey fresh) {
  std::unordered_map<std::string, Pipe> places;
  for (const SurveyedPipe& pipe : survey.pipes) places.emplace(pipe.name, static_cast<Pipe>(places.size()));
  std::vector<End> ends;
  for (SurveyedPipe& pipe : fresh.pipes) {
    const auto [place, added] = places.emplace(pipe.name, static_cast<Pipe>(places.size()));
    if (added) survey.pipes.push_back({pipe.name});
    SurveyedPipe& own = survey.pipes[place->second];
    if (pipe.length_m) own.length_m = pipe.length_m;
    for (std::uint32_t side = 0; side < 2; ++side) {
      if (pipe.scans.at(side).form == Scan::Form::missing && pipe.scans.at(side).fault.empty()) continue;
      own.scans.at(side) = std::move(pipe.scans.at(side));
      ends.push_back({2 * place->second + side});
    }
  }
  survey.inputs.insert(survey.inputs.end(), fresh.inputs.begin(), fresh.inputs.end());
  survey.notes.insert(survey.notes.end(), fresh.notes.begin(), fresh.notes.end());
  std::ranges::sort(ends);
  return ends;
}

void refit(Plan& plan, const Lot& lot, const Remeasured& news) {
  for (std::size_t i = 0; i < plan.welds.size(); ++i) {
    Weld& weld = plan.welds[i];
    if (!std::ranges::binary_search(news.replaced, weld.fixed) &&
        !std::ranges::binary_search(news.replaced, weld.loose))
      continue;
    const Profile fixed = lot.profile(weld.fixed);
    const Profile loose = lot.profile(weld.loose);
    const Step step = weld.fit.step;
    weld.fit = i < plan.welded || weld.by_hand ? fit_at(fixed, loose, step) : best_fit(fixed, loose);
    weld.changed |= weld.fit.step != step;
  }
  const std::vector<Pipe> string = plan.string();
  for (Stalk& stalk : plan.stalks) {
    stalk.length_m = 0;
    for (const Pipe pipe : std::span(string).subspan(stalk.first, stalk.count))
      stalk.length_m += lot.lengths_m[pipe];
  }
  plan.spares.insert(plan.spares.end(), news.added.begin(), news.added.end());
  plan.lower_bound_mm = 0;
  plan.limiting_ends.clear();
}

std::string summary_of(const Remeasured& news) {
  const Lot& lot = news.project.lot();
  std::vector<std::string> replaced, added, parts;
  replaced.reserve(news.replaced.size());
  added.reserve(news.added.size());
  for (const End end : news.replaced) replaced.push_back(lot.label(end));
  for (const Pipe pipe : news.added) added.push_back(lot.names[pipe]);
  if (!replaced.empty())
    parts.push_back(fmt::format("replaced {} ({})", counted(replaced.size(), "scan"), listed(replaced, 20)));
  if (!added.empty())
    parts.push_back(fmt::format("added {} ({})", counted(added.size(), "pipe"), listed(added, 20)));
  return parts.empty() ? "the new scans are all of pipes that are skipped" : listed(parts, 2);
}

}  // namespace

Remeasured remeasure(const Project& project, Survey fresh, const std::stop_token& stop) {
  const Lot& old = project.lot();
  Survey survey = with_lot_first(*project.survey, project.prepared->surveyed);
  std::vector<End> scanned = merge(survey, std::move(fresh));
  ScanOptions options = project.scan_options;
  options.points = old.points;  // Marks are steps of the old count, and may be painted already.
  auto prepared = std::make_shared<const PreparedLot>(prepare_lot(survey, options, stop, old.pipes()));
  Remeasured news{{std::make_shared<const Survey>(std::move(survey)), options, std::move(prepared),
                   project.sheet_options, project.plan}};
  const Lot& lot = news.project.lot();
  std::erase_if(scanned, [&](End end) { return end.pipe() >= old.pipes(); });
  news.replaced = std::move(scanned);
  for (Pipe pipe = old.pipes(); pipe < lot.pipes(); ++pipe) news.added.push_back(pipe);
  news.summary = summary_of(news);
  if (news.project.plan) refit(*news.project.plan, lot, news);
  return news;
}

}  // namespace pipefit
