#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void draw_scan_options(Ui& ui) {
  const ScanOptions& options = ui.job.settings.scan;
  draw_units_and_direction(ui);
  setting_row(ui, "Points", "points", "as scanned");
  setting_row(ui, "Filter, upr", "filter-upr", "off");
  setting_row(ui, "Ignore bead, °", "ignore-bead", "off");
  setting_row(ui, "Encoding", "encoding", "UTF-8");
  setting_row(ui, "Sheet", "sheet", "the one that fits");
  setting_row(ui, "Columns", "columns", "by their names");
  setting_row(ui, "Nominal Ø, mm", "nominal-diameter", "none");
  setting_row(ui, "Depth, mm", "depth", "at the face");
  setting_row(ui, "Accept", "accept", "no end in doubt");
  setting_row(ui, "Tally", "tally", "none");
  setting_switch(ui, "As measured", "as-measured", options.as_measured);
  ImGui::SameLine();
  setting_switch(ui, "Skip bad", "skip-bad", options.skip_bad);
  const float width = share_of_row(2);
  button(ui, "Choose tally…", {"dialog", "tally"}, width);
  ImGui::SameLine();
  ImGui::BeginDisabled(ui.job.inputs.empty());
  button(ui, "Read again", {"reopen"}, width);
  button(ui, "Preview…", {"preview-scans"}, width);
  ImGui::EndDisabled();
}

}  // namespace

void draw_units_and_direction(Ui& ui) {
  constexpr std::array<std::string_view, 6> unit_titles{"from header", "mm", "in", "m", "um", "cm"};
  const ScanOptions& options = ui.job.settings.scan;
  caption("Units", "units");
  if (const auto unit =
          choice(ui, "units", unit_titles, options.units ? static_cast<std::size_t>(*options.units) + 1 : 0))
    ui.issue("set", "units", *unit == unit_titles[0] ? "none" : *unit);
  setting_choice(ui, "Clockwise", "clockwise", clockwise_names,
                 static_cast<std::size_t>(options.clockwise.value_or(Clockwise::none)));
}

void draw_scan_section(Ui& ui) {
  if (section(ui, "How scans are read", "scan options")) draw_scan_options(ui);
}

}  // namespace pipefit
