#include "ui/panels/pipes_panel.hpp"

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
  setting_row(ui, "Depth, mm", "depth", "whole tube");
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
  constexpr std::array<std::string_view, 5> unit_titles{"from header", "mm", "in", "m", "um"};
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

void PipesPanel::draw(Ui& ui) {
  if (const auto& recipe = ui.job.recipe; recipe && lot_revision_ != ui.job.lot_revision) {
    model_ = static_cast<std::size_t>(recipe->model);
    has_outside_ = recipe->has_outside;
    numbers_ = {std::to_string(recipe->pipes), std::to_string(recipe->points), std::to_string(recipe->seed)};
  }
  lot_revision_ = ui.job.lot_revision;

  if (ui.job.recipe || !ui.job.project) heading("1  Pipes");
  if (const Lot* lot = ui.job.lot(); lot != nullptr && ui.job.recipe) {
    ImGui::SameLine();
    draw::text(vec(ImGui::GetCursorScreenPos()) + glm::vec2(room().x - px(corner_width), px(1)), {1, 0},
               fmt::format("{} pipes, {} points", grouped(lot->pipes()), grouped(lot->points)), theme::dim);
    ImGui::NewLine();
  }
  caption("Model", "model");
  if (const auto model = choice(ui, "model", model_names, model_))
    model_ = static_cast<std::size_t>(parse_model(*model));

  const float width = share_of_row(3);
  const ImVec2 corner = ImGui::GetCursorPos();
  constexpr std::array titles{"Pipes", "Points", "Seed"};
  constexpr std::array terms{"", "samples", "seed"};
  for (std::size_t at = 0; at < titles.size(); ++at) {
    ImGui::SetCursorPos(
        {corner.x + static_cast<float>(at) * (width + ImGui::GetStyle().ItemSpacing.x), corner.y});
    ImGui::BeginGroup();
    label(titles.at(at), theme::dim, Face::small);
    explain(terms.at(at));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    ImGui::SetNextItemWidth(width);
    if (const auto typed = field(ui, titles.at(at), numbers_.at(at))) numbers_.at(at) = *typed;
    ImGui::EndGroup();
  }

  ImGui::Checkbox("With an outside", &has_outside_);
  const Words generate{"generate",  std::string(model_names.at(model_)), numbers_[0], numbers_[1],
                       numbers_[2], has_outside_ ? "outside" : "bore"};
  button_row(ui, {{"Generate", generate}, {"Open scans…", {"dialog", "open"}}});
}

}  // namespace pipefit
