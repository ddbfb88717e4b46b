#include "ui/panels/scans_panel.hpp"

#include <algorithm>
#include <utility>

#include "io/export/inspection.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void ScansPanel::draw_list(const Ui& ui) {
  const PreparedLot& prepared = *ui.job.project->prepared;
  ImGui::BeginChild("ends", {px(150), 0});
  rows_in_sight(listed_.size(), [&](std::size_t row) {
    const End end = listed_[row];
    const EndReport& report = prepared.ends[end.index];
    const std::string_view state = !report.warnings().empty() ? "  warning"
                                   : !report.repairs.empty()  ? "  repaired"
                                                              : "";
    const Rgba colour = !report.warnings().empty() ? theme::fail
                        : !report.repairs.empty()  ? theme::limit
                                                   : theme::text;
    if (!selectable(
            static_cast<int>(row),
            fmt::format("{}{}",
                        draw::fitted(prepared.lot.short_label(end), px(state.empty() ? 136 : 76), Face::body),
                        state),
            end == end_, colour))
      return;
    end_ = end;
    raw_.reset();
  });
  ImGui::EndChild();
}

void ScansPanel::draw_overlay(Ui& ui) {
  const Project& project = *ui.job.project;
  if (!raw_) raw_ = raw_samples(*project.survey, project.scan_options, *project.prepared, end_);
  const Profile profile = project.lot().profile(end_);
  const Rect box = surface(ui, "scan", {room().x, std::max(0.6F * ImGui::GetWindowHeight(), px(80))});
  auto [least, most] = std::ranges::minmax(profile);
  const float margin = std::max(0.15F * (most - least), 1e-3F);
  least -= margin;
  most += margin;
  const Plot plot(box, "Radius, mm: raw grey, cleaned blue, spikes red", Axis::round_a_weld(), {least, most});
  const auto place = [&, low = least, high = most](float turns, float radius) {
    return plot.place(360 * turns, std::clamp(radius, low, high));
  };
  const std::size_t stride = raw_->size() / 4000 + 1;
  for (std::size_t at = 0; at < raw_->size(); ++at) {
    const RawSample& sample = (*raw_)[at];
    const glm::vec2 point = place(sample.angle_deg / 360, sample.radius_mm);
    if (sample.spike) draw::dot(point, 3, theme::fail);
    if (!sample.spike && at % stride == 0) draw::box(Rect{point, point}.inset(-px(1.2F, 1.2F)), theme::dim);
  }
  std::vector<glm::vec2> line(profile.size());
  for (std::size_t k = 0; k < line.size(); ++k)
    line[k] = place(static_cast<float>(k) / static_cast<float>(line.size()), profile[k]);
  draw::curve(line, theme::fixed_end, 1);
  if (const auto degrees = plot.pointed()) {
    plot.cursor(*degrees);
    plot.note(
        fmt::format("{:.3f} mm at {:.0f}°",
                    profile[std::lround(*degrees / 360 * project.lot().points) % profile.size()], *degrees),
        theme::text);
  }
}

void ScansPanel::draw(Ui& ui) {
  if (!ui.job.project) return;
  const PreparedLot& prepared = *ui.job.project->prepared;
  if (std::exchange(lot_revision_, ui.job.lot_revision) != ui.job.lot_revision) {
    listed_ = prepared.by_need_of_a_look();
    end_ = listed_.front();
    raw_.reset();
  }
  draw_list(ui);
  ImGui::SameLine();
  ImGui::BeginChild("end");
  draw_overlay(ui);
  const EndReport& report = prepared.ends[end_.index];
  paragraph(
      fmt::format("Diameter {:.3f} mm, out of round by {:.3f} mm, centre at ({:.3f}, {:.3f}) mm, {} samples",
                  report.diameter_mm, report.out_of_roundness_mm, report.centre_x_mm, report.centre_y_mm,
                  report.samples),
      theme::text);
  for (const std::string& warning : report.warnings()) paragraph("Warning: " + warning, theme::fail);
  for (const std::string& repair : report.repairs) paragraph("Repair: " + repair, theme::limit);
  for (const std::string& note : prepared.notes) paragraph("Lot: " + note);
  for (const FileLayout& layout : ui.job.project->survey->layouts) paragraph(layout_phrase(layout));
  ImGui::EndChild();
}

}  // namespace pipefit
