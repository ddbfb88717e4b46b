#include "ui/panels/line/readings_panel.hpp"

#include "text/phrases.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_dots = 4000;

void draw_chart(Ui& ui, float size) {
  const Report& report = *ui.job.report;
  const std::vector<Comparison>& readings = ui.job.report->findings->readings;
  const Rect box = surface(ui, "readings chart", {size, size});
  const Rect plot{box.low + px(8, 18), box.high - px(8, 18)};
  draw::box(box, theme::well, 4);
  float top = report.options().greatest_limit();
  for (const Comparison& reading : readings) top = std::max({top, reading.measured_mm, reading.predicted_mm});
  top *= 1.08F;
  const auto spot = [&](float predicted, float measured) {
    return plot.at(predicted / top, 1 - measured / top);
  };
  draw::line(spot(0, 0), spot(top, top), theme::faded(theme::pass, 140));
  draw::line(spot(0, 0), spot(top, 0), theme::rule);
  draw::line(spot(0, 0), spot(0, top), theme::rule);
  draw::dashes(spot(0, report.options().limit_mm), spot(top, report.options().limit_mm),
               theme::faded(theme::limit, 170));
  draw::text(box.low + px(6, 2), {0, 0}, fmt::format("measured, to {:.2f} mm", top), theme::dim);
  draw::text(box.high - px(6, 2), {1, 1}, "predicted", theme::dim);
  const Comparison* nearest = nullptr;
  float least = px(10);
  for (const bool selected : {false, true})
    for (const Comparison& reading :
         std::span(readings).last(selected ? readings.size() : std::min(readings.size(), most_dots))) {
      if (ui.view.is_selected(reading.weld) != selected) continue;
      const glm::vec2 at = spot(reading.predicted_mm, reading.measured_mm);
      draw::dot(at, selected ? 3.5F : 2,
                selected                                                           ? theme::white
                : passes(reading.measured_mm, report.welds[reading.weld].limit_mm) ? rgb(0x4C93C9)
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

void ReadingsPanel::draw_form(Ui& ui) {
  const std::uint32_t lead = ui.view.selected.back();
  label("Weld " + ui.job.report->welds[lead].tag.text());
  ImGui::SameLine();
  const float width = (room().x - px(150)) / 3;
  bool adds = false;
  for (const auto& [name, text, placeholder] : {std::tuple{"reading", &hilo_, "hi-lo, mm"},
                                                {"reading place", &place_, "at 90 or 3:00"},
                                                {"welder", &welder_, "welder"}}) {
    ImGui::SetNextItemWidth(std::max(width, px(40)));
    adds |= entry(ui, name, *text, placeholder);
    ImGui::SameLine();
  }
  adds |= button(ui, "Add", {}, px(50), Weight::primary);
  hint("Add this reading. The weld is then made.");
  if (adds && !hilo_.empty())
    ui.issue("reading", weld_word(lead), std::exchange(hilo_, ""), std::exchange(place_, ""), welder_);
  ImGui::SameLine();
  button(ui, "From file…", {"dialog", "readings"}, -1);
}

void ReadingsPanel::draw(Ui& ui) {
  if (ui.job.plan() == nullptr) return label("Sort the pipes to record readings here.", theme::dim);
  draw_chart(ui, std::min(room().y, room().x / 3));
  ImGui::SameLine();
  ImGui::BeginChild("readings");
  draw_form(ui);
  const Findings& line = *ui.job.report->findings;
  for (const std::string& warning : line.warnings) paragraph(warning, theme::fail, Face::body);
  if (line.warnings.empty())
    paragraph(line.readings.empty() ? "No readings yet. They are checked against the scans, which shows a "
                                      "mirrored delivery within a few welds."
                                    : "The readings agree with the scans.",
              line.readings.empty() ? theme::dim : theme::pass, Face::body);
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
