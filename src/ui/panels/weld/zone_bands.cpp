#include <algorithm>
#include <cmath>

#include "project/settings.hpp"
#include "ui/panels/weld/weld_strip.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

Rect ZoneBands::rect_of(Run run, const Rect& lane) const {
  const auto welds = static_cast<float>(metres_.size());
  return {lane.at(static_cast<float>(run.first) / welds, 0),
          lane.at(static_cast<float>(run.last) / welds, 1)};
}

std::optional<ZoneBands::Grip> ZoneBands::grip_at(const Rect& lane) const {
  for (std::size_t zone = runs_.size(); zone-- > 0;) {
    const Rect band = rect_of(runs_[zone], lane);
    const float edge = std::min(px(7), band.width() / 4);
    if (band.inset({-px(4), 0}).contains(mouse()))
      return Grip{zone, mouse().x<band.high.x - edge, mouse().x> band.low.x + edge};
  }
  return std::nullopt;
}

ZoneBands::Run ZoneBands::dragged(const Rect& lane) const {
  const auto welds = static_cast<int>(metres_.size());
  const Run run = runs_[grip_->zone];
  const float pixels = mouse().x - ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].x;
  const auto shift = static_cast<int>(
      std::round(std::clamp(pixels / lane.width(), -1.0F, 1.0F) * static_cast<float>(welds)));
  if (run.first == run.last) return run;
  const int by = std::clamp(shift, grip_->first ? -run.first : run.first + 1 - run.last,
                            grip_->last ? welds - run.last : run.last - 1 - run.first);
  return {run.first + (grip_->first ? by : 0), run.last + (grip_->last ? by : 0)};
}

void ZoneBands::drop(Ui& ui, Run run) const {
  std::vector<Zone> zones = ui.job.plan()->options.zones;
  Zone& zone = zones[grip_->zone];
  if (grip_->first) zone.from = zone.in_metres ? std::floor(10 * metres_[run.first]) / 10 : run.first + 1;
  if (grip_->last) zone.to = zone.in_metres ? std::ceil(10 * metres_[run.last - 1]) / 10 : run.last;
  Words words{"zones"};
  for (const Zone& each : zones) words.push_back(spelt(each));
  ui.requests.push_back({words});
}

void ZoneBands::find_runs(const Ui& ui) {
  const Plan& plan = *ui.job.plan();
  const std::vector<Zone>& zones = plan.options.zones;
  metres_ = plan.string.weld_metres(*ui.job.lot());
  runs_.clear();
  for (const Zone& zone : zones) {
    Run& run = runs_.emplace_back();
    const auto holds = [&](int weld) { return zone.holds(weld + 1, metres_[weld]); };
    while (std::cmp_less(run.first, metres_.size()) && !holds(run.first)) ++run.first;
    for (run.last = run.first; std::cmp_less(run.last, metres_.size()) && holds(run.last);) ++run.last;
  }
}

void ZoneBands::draw(Ui& ui, glm::vec2 across, float margin) {
  if (std::exchange(report_, ui.job.report) != ui.job.report) find_runs(ui);
  const std::vector<Zone>& zones = ui.job.plan()->options.zones;

  const Rect box = surface(ui, "zones", {room().x, px(16)});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  const Rect lane{{across.x, box.low.y}, {across.y, box.high.y}};
  if (ImGui::IsItemClicked()) grip_ = grip_at(lane);
  if (grip_ && grip_->zone >= zones.size()) grip_.reset();
  if (grip_) {
    const Run run = dragged(lane);
    report_.reset();  // The dragged run is for this frame only.
    if (std::exchange(runs_[grip_->zone], run) != run && !ImGui::IsItemActive()) drop(ui, run);
    if (ImGui::IsItemActive()) tooltip(fmt::format("Welds {} to {}", run.first + 1, run.last));
  }
  const auto held = grip_ ? grip_ : ImGui::IsItemHovered() ? grip_at(lane) : std::nullopt;
  const std::size_t lit = held ? held->zone : zones.size();
  if (held) {
    ImGui::SetMouseCursor(held->first && held->last ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeEW);
    hint(fmt::format("{}: {} mm. Drag to move it, or drag an edge.", zones[held->zone].title(),
                     zones[held->zone].limit_mm));
  }
  if (!ImGui::IsItemActive()) grip_.reset();

  for (std::size_t at = 0; at < zones.size(); ++at) {
    const Rect band = ui.places[fmt::format("zone {}", at + 1)] = {
        glm::max(rect_of(runs_[at], lane).low, box.low + glm::vec2(margin, 0)),
        glm::min(rect_of(runs_[at], lane).high, box.high)};
    if (band.is_empty()) continue;
    draw::box(band, at == lit ? theme::strong : theme::limit, 3);
    ImGui::PushClipRect(im(band.low), im(band.high), true);
    draw::text(band.at(0, 0.5F) + px(4, 0), {0, 0.5F},
               fmt::format("{} mm  {}", zones[at].limit_mm, zones[at].name), theme::well);
    ImGui::PopClipRect();
  }
}

void ZoneBands::shade(const Rect& plot) const {
  for (const Run run : runs_) draw::box(rect_of(run, plot), theme::faded(theme::limit, 34));
}

}  // namespace pipefit
