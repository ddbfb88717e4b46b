#include "io/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "io/cells.hpp"
#include "io/checksum.hpp"

namespace pipefit {
namespace {

/// Cleaning goes through sines and cosines, whose last bits may differ on another machine.
constexpr float hilo_slack_mm = 1e-3F;

std::optional<std::string> welds_misfit(const Plan& plan, const Lot& lot) {
  for (std::size_t i = 0; i < plan.welds.size(); ++i) {
    const Weld& weld = plan.welds[i];
    if (weld.fixed.index >= lot.ends() || weld.loose.index >= lot.ends() || weld.fit.step >= lot.points)
      return fmt::format("weld {} has an end or a rotation that the lot lacks", i + 1);
    const Weld& before = plan.welds[(i + plan.welds.size() - 1) % plan.welds.size()];
    if ((i > 0 || plan.options.ring) && weld.fixed != before.loose.other())
      return fmt::format("weld {} does not start at the string's free end", i + 1);
    const float measured = hilo_at(lot.profile(weld.fixed), lot.profile(weld.loose), weld.fit.step);
    if (!(std::abs(measured - weld.fit.hilo) <= hilo_slack_mm))
      return fmt::format("weld {} measures {:.3f} mm, not {:.3f} mm", i + 1, measured, weld.fit.hilo);
  }
  return std::nullopt;
}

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
    weld.fit =
        i < plan.welded || weld.by_hand ? Fit{hilo_at(fixed, loose, step), step} : best_fit(fixed, loose);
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

std::string_view name_of(Paper paper) {
  return paper_names.at(static_cast<std::size_t>(paper));
}

Paper parse_paper(std::string_view name) {
  return parse_name<Paper>(keyword(printable(name)), paper_names, "paper size");
}

Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop) {
  auto prepared = std::make_shared<const PreparedLot>(prepare_lot(survey, options, stop));
  return {std::make_shared<const Survey>(std::move(survey)), options, std::move(prepared)};
}

Project new_project(const Lot& lot, const std::string& origin) {
  Checksum checksum;
  checksum.add({reinterpret_cast<const char*>(lot.radii.data()), lot.radii.size() * sizeof(float)});
  Survey survey{.inputs = {{origin, checksum.finish()}}};
  for (End end; end.index < lot.ends(); ++end.index) {
    if (end.side() == Side::north) survey.pipes.push_back({lot.names[end.pipe()], lot.lengths_m[end.pipe()]});
    const Profile profile = lot.profile(end);
    survey.pipes.back().scans.at(end.index % 2) = {
        Scan::Form::even, {}, {profile.begin(), profile.end()}, origin};
  }
  return new_project(std::move(survey), {.as_measured = true});
}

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

std::optional<std::string> plan_misfit(const Plan& plan, const Lot& lot) {
  if (plan.welds.empty() || plan.welded > plan.welds.size()) return "it has too few welds";
  if (auto misfit = welds_misfit(plan, lot)) return misfit;
  std::vector<Pipe> pipes = plan.string();
  std::size_t covered = 0;
  for (const Stalk& stalk : plan.stalks) {
    if (stalk.first != covered || stalk.count == 0) return "its stalks do not follow one another";
    covered += stalk.count;
  }
  if (covered != pipes.size()) return "its stalks do not add up to its string";
  pipes.insert(pipes.end(), plan.spares.begin(), plan.spares.end());
  pipes.insert(pipes.end(), plan.rejected.begin(), plan.rejected.end());
  std::ranges::sort(pipes);
  if (pipes.size() != lot.pipes() || pipes.back() >= lot.pipes() ||
      std::ranges::adjacent_find(pipes) != pipes.end())
    return "its string, spares and rejected pipes do not add up to the lot";
  if (std::ranges::any_of(plan.limiting_ends, [&](End end) { return end.index >= lot.ends(); }))
    return "its bound names an end that the lot lacks";
  return std::nullopt;
}

}  // namespace pipefit
