#include <fmt/ranges.h>

#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void figure(std::string_view title, std::string_view term, const std::string& text,
            Rgba colour = theme::text) {
  label(title, theme::dim);
  explain(term);
  ImGui::SameLine(px(110));
  paragraph(text, colour, Face::body);
}

void draw_figures(Ui& ui, const lift::Setup& setup, const lift::Statics& statics) {
  figure("Stalk", "", fmt::format("{:.1f} m, {:.1f} kN", lift::length_of(setup), statics.weight_n / 1000));
  figure("Sag", "sag", fmt::format("{:.1f} mm at {:.1f} m", statics.sag_m.value * 1000, statics.sag_m.at_m));
  figure("Stress", "stress",
         fmt::format("{:.0f} MPa at {:.1f} m: {}", statics.stress_pa.value / 1e6, statics.stress_pa.at_m,
                     statics.yields ? "YIELDS"
                                    : fmt::format("{:.0f}% of yield",
                                                  100 * statics.stress_pa.value / setup.steel.yield_pa)),
         statics.yields ? theme::fail : theme::text);
  if (!statics.lift_off_m.empty())
    figure("Lifts off at", "lift-off", fmt::format("{:.1f} m", fmt::join(statics.lift_off_m, ", ")));
  if (statics.ground_load_n > 0)
    figure("On the ground", "", fmt::format("{:.1f} kN", statics.ground_load_n / 1000));
  if (const LiftDisplay* stalk = ui.display.lift(); stalk != nullptr && stalk->ready()) {
    const auto distance = [](const lift::Gap& gap) {
      return gap.contact() ? "CONTACT" : fmt::format("{:.2f} m", gap.distance_m);
    };
    const lift::Clearance& clearance = stalk->clearance();
    figure("Clearance", "clearance",
           fmt::format("ground {}{}", distance(clearance.ground),
                       clearance.stalks ? ", stalks " + distance(*clearance.stalks) : ""),
           clearance.contact() ? theme::fail : theme::text);
  }
  std::vector<double> frequencies;
  if (ui.lift.analysis() && !ui.lift.busy())
    frequencies = lift::frequencies_hz(*ui.lift.analysis(), lift::Plane::vertical, 4);
  figure("Frequencies", "modes",
         frequencies.empty() ? "…" : fmt::format("{:.2f} Hz", fmt::join(frequencies, ", ")));
  for (const std::string& warning : statics.warnings) paragraph(warning, theme::limit);
}

void draw_support(Ui& ui, std::size_t at) {
  const lift::Support& support = ui.lift.at_rest()->planned.setup.supports[at];
  const lift::SupportState& state = ui.lift.at_rest()->statics.supports[at];
  const Rgba colour = state.bears ? theme::text : theme::dim;
  table_cell(fmt::format("{} {}", at + 1, lift::name_of(support.kind)), colour);
  for (const bool is_height : {false, true}) {
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-1);
    if (const auto typed = field(ui, fmt::format("support {} {}", at + 1, is_height ? "height" : "at"),
                                 fmt::format("{:.2f}", is_height ? support.height_m : support.at_m)))
      ui.issue("move-support", at + 1, is_height ? fmt::format("{}:{}", support.at_m, *typed) : *typed);
  }
  table_cell(state.bears ? fmt::format("{:.1f}", state.load_n / 1000) : "free", colour);
}

}  // namespace

void draw_lift_results(Ui& ui) {
  heading("At rest");
  paragraph(lift::disclaimer, theme::limit);
  if (!ui.lift.at_rest()) return;
  const PlannedLift& planned = ui.lift.at_rest()->planned;
  const lift::Statics& statics = ui.lift.at_rest()->statics;
  draw_figures(ui, planned.setup, statics);
  ImGui::Spacing();
  titled_table("supports", {"Support", "At, m", "Height, m", "Load, kN"}, ImGuiTableFlags_ScrollY,
               std::max(room().y / 2, px(60)), statics.supports.size(),
               [&](std::size_t at) { draw_support(ui, at); });
  titled_table("welds", {"Weld", "At, m", "Stress, MPa", "Hi-lo, mm"}, ImGuiTableFlags_ScrollY,
               std::max(room().y, px(60)), planned.hilo_mm.size(), [&](std::size_t at) {
                 const lift::WeldStress& weld = statics.welds[at];
                 for (const std::string& text :
                      {planned.tags[at], fmt::format("{:.1f}", weld.at_m),
                       fmt::format("{:.1f}{}", weld.stress_pa / 1e6, weld.yields ? " yields" : ""),
                       planned.hilo_mm[at] ? fmt::format("{:.3f}", *planned.hilo_mm[at]) : "awaits a scan"})
                   table_cell(text, weld.yields ? theme::fail : theme::text);
               });
}

}  // namespace pipefit
