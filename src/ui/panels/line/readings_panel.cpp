#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_dots = 4000;

void draw_chart(Ui& ui, float size) {
  const Report& report = *ui.job.report;
  const std::vector<Comparison>& readings = ui.job.report->findings->readings;
  float top = report.options().greatest_limit();
  for (const Comparison& reading : readings) top = std::max({top, reading.measured_mm, reading.predicted_mm});
  top *= 1.08F;
  const Plot plot(surface(ui, "readings chart", {1.2F * size, size}), "Measured against predicted, mm",
                  {0, top}, {0, top});
  draw::line(plot.place(0, 0), plot.place(top, top), theme::faded(theme::pass, 140));
  plot.level(report.options().limit_mm, theme::limit);
  const Comparison* nearest = nullptr;
  float least = px(10);
  for (const bool selected : {false, true})
    for (const Comparison& reading :
         std::span(readings).last(selected ? readings.size() : std::min(readings.size(), most_dots))) {
      if (ui.view.is_selected(reading.weld) != selected) continue;
      const glm::vec2 at = plot.place(reading.predicted_mm, reading.measured_mm);
      draw::dot(at, selected ? 3.5F : 2,
                selected                                                           ? theme::strong
                : passes(reading.measured_mm, report.welds[reading.weld].limit_mm) ? theme::bar
                                                                                   : theme::fail);
      if (glm::distance(at, mouse()) < least)
        std::tie(least, nearest) = std::pair(glm::distance(at, mouse()), &reading);
    }
  if (nearest == nullptr || !(ImGui::IsItemHovered() || was_tapped())) return;
  tooltip(fmt::format("Weld {}: measured {:.2f} mm, predicted {:.2f} mm",
                      report.welds[nearest->weld].tag.text(), nearest->measured_mm, nearest->predicted_mm));
  if (was_tapped()) click_weld(ui, nearest->weld);
}

}  // namespace

void draw_readings_panel(Ui& ui) {
  if (ui.job.plan() == nullptr) return label("Sort the pipes to record readings here.", theme::dim);
  draw_chart(ui, std::min(room().y, room().x / 3));
  ImGui::SameLine();
  ImGui::BeginChild("readings");
  button_row(ui, {{"Type them in the table", {"tab", "table"}}, {"From a file…", {"dialog", "readings"}}});
  const Findings& line = *ui.job.report->findings;
  for (const std::string& warning : line.warnings) paragraph(warning, theme::fail, Face::body);
  if (line.warnings.empty())
    paragraph(line.readings.empty() ? "No readings yet." : "The readings agree with the scans.",
              line.readings.empty() ? theme::dim : theme::pass, Face::body);
  hint("Readings are checked against the scans, which shows a mirrored delivery within a few welds.");
  std::vector<std::string> own;
  for (const Comparison& reading :
       std::ranges::equal_range(line.readings, ui.view.selected.back(), {}, &Comparison::weld))
    own.push_back(fmt::format("{:.2f}{} (predicted {:.2f})", reading.measured_mm,
                              reading.at_deg ? fmt::format(" at {:.0f}°", *reading.at_deg) : "",
                              reading.predicted_mm));
  if (!own.empty()) paragraph("This weld: " + listed(own, 24));
  ImGui::EndChild();
}

}  // namespace pipefit
