#include "ui/view/view_updater.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "platform/files.hpp"
#include "text/phrases.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/view/framing.hpp"

namespace pipefit {

namespace {

bool has_same_order(const String& a, const String& b) {
  return std::ranges::equal(a.welds, b.welds, {}, &Weld::loose, &Weld::loose);
}

}  // namespace

void ViewUpdater::follow(View& view, const JobState& job, const LiftJob& lift) {
  fonts::ask_for(job.name() + printable(job.project_path.string()));
  for (const Zone& zone : job.settings.plan.zones) fonts::ask_for(zone.name);
  follow_lot(view, job);
  follow_race(view, job.results.race);
  follow_plan(view, job);
  follow_line(view, job);
  follow_files(view, job);
  follow_preview(view, job);
  follow_stalk(view, lift);
}

void ViewUpdater::follow_lot(View& view, const JobState& job) {
  if (std::exchange(lot_revision_, job.lot_revision) == job.lot_revision) return;
  for (const std::string& name : job.lot()->names) fonts::ask_for(name);
  for (const Input& input : job.project->survey->inputs) fonts::ask_for(input.name);
  view.scale = Scale::suited_to(job.project->scanned());
  view.matrix = {
      .order = view.matrix.order, .marks = view.matrix.marks, .shows_best = view.matrix.shows_best};
  view.trial.reset();
  view.come_to_rest();
  view.folded = view.layout == Layout::string;
  view.chart = {0, 1};
  view.fade = {};
  has_looked_ = false;
  report_.reset();
  if (view.tab == Tab::scans || (!job.is_job() && view.tab > Tab::table)) view.tab = Tab::welds;
  view.shows_start &= !job.is_job();
}

void ViewUpdater::follow_race(View& view, const Race& race) {
  if (!race.is_finished()) view.replayed.reset();
  if (std::exchange(was_racing_, race.running) == race.running) return;
  if (race.is_finished() && view.layout != Layout::race) view.message = {"The Race layout has the laps"};
  if (race.is_finished() && view.is_live && view.layout == Layout::race) view.replayed = 0;
}

void ViewUpdater::follow_preview(View& view, const JobState& job) {
  if (std::exchange(previews_, job.previews_opened) != job.previews_opened) view.open(Dialog::preview);
  if (view.dialog != Dialog::preview || !job.preview) return;
  const ScanPreview& file = job.preview->file;
  fonts::ask_for(
      fmt::format("{}{}{}{}", file.fault, file.end, fmt::join(file.names, ""), fmt::join(file.sheets, "")));
  for (const std::vector<std::string>& row : file.rows) fonts::ask_for(fmt::format("{}", fmt::join(row, "")));
}

void ViewUpdater::follow_files(View& view, const JobState& job) {
  if (!job.is_job() || (job.project_path.empty() && job.inputs.empty())) return;
  if (const std::pair now(job.lot_revision, job.project_path); std::exchange(files_, now) == now) return;
  Words paths;
  for (const auto& path : job.project_path.empty() ? job.inputs : std::vector{job.project_path})
    paths.push_back(platform::real_path(path).string());
  fonts::ask_for(printable(paths.front()));
  std::erase(view.recent, paths);
  view.recent.insert(view.recent.begin(), paths);
  view.recent.resize(std::min<std::size_t>(view.recent.size(), 8));
}

void ViewUpdater::follow_plan(View& view, const JobState& job) {
  const Plan* plan = job.plan();
  bool aim = false;
  if (std::exchange(plan_revision_, job.plan_revision) != job.plan_revision) {
    view.assembled.reset();
    view.ordering.reset();
    if (view.layout != Layout::live && view.matrix.limit_mm == job.limit_mm()) view.matrix.limit_mm.reset();
    if (report_ && job.report && !view.trial && !has_same_order(report_->string(), job.report->string()))
      begin_fade(view, job, *report_);

    std::erase_if(view.selected,
                  [&](std::uint32_t weld) { return plan == nullptr || weld >= job.report->welds.size(); });
    aim = view.selected.empty();
    if (aim) view.selected = {plan == nullptr ? 0 : static_cast<std::uint32_t>(job.report->welds.size() - 1)};
  }
  report_ = job.report;
  if (std::exchange(sort_revision_, job.sort_revision) != job.sort_revision) {
    view.pipe.reset();
    if (plan != nullptr) {
      view.selected = {job.report->verdict.worst_weld};
      view.trial.reset();
      aim = true;
    }
  }
  // With no plan in sight, show the first two pipes.
  if (job.lot() != nullptr && plan == nullptr && !view.trial &&
      (job.activity.empty() || job.lot()->pipes() > 1000)) {
    view.trial = job.project->rule().best_weld({1}, {2});
    aim = true;
  }
  if (!aim || view.mode != Mode::fit_up || view.layout == Layout::live) return;
  if (!has_looked_) {
    // Look along the longer part of the string.
    view.goal.yaw_deg = plan != nullptr && view.selected.back() < job.report->welds.size() / 8
                            ? -opening_angles.x
                            : opening_angles.x;
    view.goal.pitch_deg = opening_angles.y;
  }
  aim_at_weld(view, job, !has_looked_);
  if (view.layout == Layout::string && plan != nullptr) open_on_yard(view, job);
  view.camera = view.goal;
  if (!std::exchange(has_looked_, plan != nullptr) && plan != nullptr && view.is_live && !view.folded)
    fly_in(view);
}

void ViewUpdater::follow_line(View& view, const JobState& job) {
  const void* offer = job.offer ? job.offer->choices.data() : nullptr;
  if (std::exchange(offer_, offer) != offer) {
    view.previewed = 0;
    if (offer != nullptr) view.open(Dialog::choices);
    // A mend that is taken leads on to what it changed.
    if (offer == nullptr && view.dialog == Dialog::choices)
      view.dialog = offered_revision_ != job.plan_revision ? Dialog::changes : Dialog::none;
    offered_revision_ = job.plan_revision;
  }
  if (!job.report) return;
  if (std::exchange(warnings_, job.report->findings->warnings.size()) <
          job.report->findings->warnings.size() &&
      view.tab != Tab::table)
    view.show(Tab::readings);
  if (std::exchange(events_, job.report->findings->history.size()) == job.report->findings->history.size())
    return;
  for (const Event& event : job.report->findings->history) fonts::ask_for(event.subject + event.detail);
  for (const Reading& reading : *job.project->ledger.readings) fonts::ask_for(reading.welder);
}

void ViewUpdater::follow_stalk(View& view, const LiftJob& lift) {
  const double length = lift.at_rest() ? lift::length_of(lift.at_rest()->planned.setup) : 0;
  if (std::exchange(stalk_length_m_, length) != length && length > 0 && view.mode == Mode::lift)
    suit_to_stalk(view, lift.at_rest()->planned.setup);
}

}  // namespace pipefit
