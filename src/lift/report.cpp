#include "lift/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <nlohmann/json.hpp>

namespace pipefit::lift {
namespace {

using Json = nlohmann::ordered_json;

std::vector<std::string> warnings_of(const Analysis& analysis) {
  auto warnings = analysis.statics.warnings;
  const Clearance& clearance = analysis.clearance;
  if (clearance.ground.distance_m < -contact_m && !analysis.setup.ground_bears)
    warnings.push_back(
        fmt::format("the stalk would reach the ground at {:.2f} m, and these figures take no support from it",
                    clearance.ground.at_m));
  if (clearance.stalks && clearance.stalks->contact())
    warnings.push_back(fmt::format("the stalk touches another at {:.2f} m", clearance.stalks->at_m));
  return warnings;
}

std::string gap_text(const Gap& gap) {
  return fmt::format("{:.1f} mm at {:.2f} m{}", gap.distance_m * 1e3, gap.at_m,
                     gap.contact() ? ", CONTACT" : "");
}

std::string summary_text(const Analysis& analysis) {
  const auto& [setup, statics, clearance, modes] = analysis;
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<18}{}\n", label, value);
  };
  add("Stalk", fmt::format("{:.2f} m of {:g} x {:g} mm pipe, {:.2f} kN", length_of(setup),
                           setup.outside_diameter_m * 1e3, setup.wall_m * 1e3, statics.weight_n / 1e3));
  add("Sag", fmt::format("{:.3f} mm at {:.2f} m", statics.sag_m.value * 1e3, statics.sag_m.at_m));
  add("Greatest stress",
      fmt::format("{:.1f} MPa at {:.2f} m, {:.0f}% of yield", statics.stress_pa.value / 1e6,
                  statics.stress_pa.at_m, 100 * statics.stress_pa.value / setup.steel.yield_pa));
  add("Vertical modes",
      fmt::format("{:.4f} Hz", fmt::join(frequencies_hz(analysis, Plane::vertical, 4), ", ")));
  add("Sideways modes",
      fmt::format("{:.4f} Hz", fmt::join(frequencies_hz(analysis, Plane::sideways, 4), ", ")));
  if (!statics.lift_off_m.empty())
    add("Lifts off at", fmt::format("{:.2f} m", fmt::join(statics.lift_off_m, ", ")));
  if (statics.ground_load_n > 0)
    add("The ground bears", fmt::format("{:.2f} kN", statics.ground_load_n / 1e3));
  add("To the ground", gap_text(clearance.ground));
  if (clearance.stalks) add("To other stalks", gap_text(*clearance.stalks));
  return text;
}

std::string supports_text(const Analysis& analysis) {
  std::string text = "\nSupport     at m  height m    load kN\n";
  for (std::size_t i = 0; i < analysis.setup.supports.size(); ++i) {
    const auto& [kind, at, height] = analysis.setup.supports[i];
    const SupportState& state = analysis.statics.supports[i];
    text += fmt::format("{:<7}{:9.2f}{:10.3f} {:10.2f}", name_of(kind), at, height, state.load_n / 1e3);
    if (kind == SupportKind::clamp) text += fmt::format("  and {:.2f} kN m", state.moment_nm / 1e3);
    if (!state.bears)
      text += fmt::format("  {} by {:.1f} mm", kind == SupportKind::hook ? "slack" : "lifted off",
                          state.gap_m * 1e3);
    text += '\n';
  }
  return text;
}

std::string welds_text(const std::vector<WeldStress>& welds, const PlannedWelds& planned) {
  if (welds.empty()) return "";
  std::string text =
      fmt::format("\nWeld        at m  stress MPa{}\n", planned.hilo_mm.empty() ? "" : "  hi-lo mm");
  for (std::size_t i = 0; i < welds.size(); ++i) {
    text += fmt::format("{:<7}{:9.2f} {:11.1f}",
                        planned.tags.empty() ? std::to_string(planned.first_number + i) : planned.tags[i],
                        welds[i].at_m, welds[i].stress_pa / 1e6);
    if (!planned.hilo_mm.empty() && planned.hilo_mm[i]) text += fmt::format("{:10.3f}", *planned.hilo_mm[i]);
    text += welds[i].yields ? "  YIELDS\n" : "\n";
  }
  return text;
}

Json gap_json(const Gap& gap) {
  return {{"distance_mm", gap.distance_m * 1e3}, {"at_m", gap.at_m}, {"contact", gap.contact()}};
}

}  // namespace

std::string text_report(const Analysis& analysis, const PlannedWelds& planned) {
  assert(planned.hilo_mm.empty() || planned.hilo_mm.size() == analysis.statics.welds.size());
  std::string text =
      summary_text(analysis) + supports_text(analysis) + welds_text(analysis.statics.welds, planned) + '\n';
  for (const std::string& warning : warnings_of(analysis)) text += fmt::format("Warning: {}.\n", warning);
  return fmt::format("{}{}\n", text, disclaimer);
}

Json json_report(const Analysis& analysis, const PlannedWelds& planned) {
  const auto& [setup, statics, clearance, modes] = analysis;
  assert(planned.hilo_mm.empty() || planned.hilo_mm.size() == statics.welds.size());
  std::vector<double> loads;
  Json supports = Json::array();
  for (std::size_t i = 0; i < setup.supports.size(); ++i) {
    const SupportState& state = statics.supports[i];
    loads.push_back(state.load_n);
    supports.push_back({{"kind", name_of(setup.supports[i].kind)},
                        {"at_m", setup.supports[i].at_m},
                        {"height_m", setup.supports[i].height_m},
                        {"bears", state.bears},
                        {"load_n", state.load_n},
                        {"moment_nm", state.moment_nm},
                        {"gap_mm", state.gap_m * 1e3}});
  }
  Json welds = Json::array();
  for (std::size_t i = 0; i < statics.welds.size(); ++i)
    welds.push_back(
        {{"weld", planned.first_number + i},
         {"at_m", statics.welds[i].at_m},
         {"stress_mpa", statics.welds[i].stress_pa / 1e6},
         {"hilo_mm", planned.hilo_mm.empty() || !planned.hilo_mm[i] ? Json() : Json(*planned.hilo_mm[i])},
         {"yields", statics.welds[i].yields}});
  constexpr std::size_t listed_modes = 10;
  return {{"length_m", length_of(setup)},
          {"weight_n", statics.weight_n},
          {"sag_mm", statics.sag_m.value * 1e3},
          {"sag_at_m", statics.sag_m.at_m},
          {"max_stress_mpa", statics.stress_pa.value / 1e6},
          {"max_stress_at_m", statics.stress_pa.at_m},
          {"yields", statics.yields},
          {"max_slope", statics.slope.value},
          {"frequencies_hz", frequencies_hz(analysis, Plane::vertical, listed_modes)},
          {"sideways_frequencies_hz", frequencies_hz(analysis, Plane::sideways, listed_modes)},
          {"support_loads_n", loads},
          {"ground_load_n", statics.ground_load_n},
          {"lift_off_m", statics.lift_off_m},
          {"supports", supports},
          {"welds", welds},
          {"ground_clearance", gap_json(clearance.ground)},
          {"stalk_clearance", clearance.stalks ? gap_json(*clearance.stalks) : Json()},
          {"warnings", warnings_of(analysis)},
          {"note", disclaimer}};
}

std::string centre_line_csv(const Statics& statics) {
  std::string text = "x_m,y_m,slope,stress_mpa\n";
  for (const auto& [at, height, slope, stress] : statics.line)
    text += fmt::format("{:.4f},{:.6f},{:.6f},{:.3f}\n", at, height, slope, stress / 1e6);
  return text;
}

}  // namespace pipefit::lift
