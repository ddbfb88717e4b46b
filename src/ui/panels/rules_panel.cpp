#include "project/rule_text.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// A field for each entry, and an empty one for the next. Emptying a field takes its entry out.
template <typename Entry>
void draw_list(Ui& ui, std::string_view title, const std::string& setting, const std::vector<Entry>& entries,
               const char* example) {
  for (std::size_t edited = 0; edited <= entries.size(); ++edited) {
    caption(edited == 0 ? title : "", setting);
    const bool is_new = edited == entries.size();
    const auto typed = field(ui, is_new ? "new " + setting : fmt::format("{} field {}", setting, edited + 1),
                             is_new ? "" : spelt(entries[edited]), example);
    if (!typed) continue;
    Words words{setting + "s"};
    for (std::size_t at = 0; at <= entries.size(); ++at)
      if (at == edited ? typed != "none" : at < entries.size())
        words.push_back(at == edited ? *typed : spelt(entries[at]));
    ui.requests.push_back({words});
  }
}

}  // namespace

void draw_wall_rules(Ui& ui) {
  setting_row(ui, "Outside limit, mm", "outside-limit", "none");
  setting_row(ui, "Greatest SCF", "max-scf", "any");
  setting_switch(ui, "Counterbore", "counterbore", ui.job.settings.plan.counterbore);
  setting_row(ui, "Least wall, mm", "min-wall", "needed to cut");
  setting_row(ui, "Diameter step, mm", "diameter-step", "0.1");
  setting_row(ui, "Cut margin, mm", "counterbore-margin", "none");
  ImGui::BeginDisabled(ui.job.plan() == nullptr || !ui.job.plan()->options.counterbore);
  button(ui, "Machinist's list…", {"dialog", "counterbores"}, -1);
  ImGui::EndDisabled();
}

void draw_rules(Ui& ui) {
  const PlanOptions& options = ui.job.settings.plan;
  setting_choice(ui, "Goal", "goal", goal_names, static_cast<std::size_t>(options.goal));
  setting_row(ui, "Mark error, °", "mark-error", "none");
  setting_row(ui, "Scan error, mm", "scan-error", "none");
  setting_row(ui, "Seams apart, °", "seam-apart", "any; or 100mm");
  setting_row(ui, "Seams within, °", "seam-within", "anywhere");
  setting_row(ui, "Reach", "reach", "any pipe");
  setting_row(ui, "Most turns", "max-turns", "any");
  draw_list(ui, "Pins", "pin", options.pins, "add: P0007@1");
  draw_list(ui, "Zones", "zone", options.zones, "add: 1-30:0.3:name");
  button_row(ui, {{"Read zones…", {"dialog", "zones"}},
                  {"Compare reaches", {"compare-reach"}, ui.job.plan() != nullptr}});
}

}  // namespace pipefit
