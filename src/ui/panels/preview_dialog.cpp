#include <algorithm>
#include <cmath>

#include "core/column_choice.hpp"
#include "io/export/inspection.hpp"
#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

constexpr std::string_view ignored = "ignore";

std::string_view use_of(const ScanPreview& preview, std::size_t place) {
  const auto found = std::ranges::find(preview.uses, place + 1, &ColumnUse::number);
  if (found == preview.uses.end())
    return std::ranges::count(preview.uses, "radii", &ColumnUse::use) > 0 ? "radii" : ignored;
  return found->use.empty()                                         ? ignored
         : found->use == "pipe" && preview.kind == TableKind::tally ? "joint"
                                                                    : std::string_view(found->use);
}

void pick(Ui& ui, const ScanPreview& preview, std::size_t place, std::string_view use) {
  std::vector<ColumnChoice> choices = parse_column_choices(ui.job.settings.scan.columns);
  const std::string number = std::to_string(place + 1);
  const std::string_view old = use_of(preview, place);
  const auto is_sample = [](std::string_view word) { return word == "angle" || word == "radius"; };
  const auto is_point = [](std::string_view word) { return word == "x" || word == "y"; };
  const ColumnChoice picked{std::string(use), number};
  std::erase_if(choices, [&](const ColumnChoice& choice) {
    return role_of_use(choice.use, preview.kind) != Role::other &&
           ((choice.use == use && (!picked.may_repeat() || choice.column == "none")) || choice.use == old ||
            choice.column == number || (is_sample(use) && is_point(choice.use)) ||
            (is_point(use) && is_sample(choice.use)));
  });
  choices.push_back(use == ignored && is_a_use(old) ? ColumnChoice{std::string(old), "none"} : picked);
  ui.issue("set", "columns", choices.empty() ? "none" : spelt(choices));
}

/// What stops the read at this column, with a button for each way to settle it.
void draw_doubts(Ui& ui, const ScanPreview& preview, std::size_t place, bool appearing) {
  if (std::ranges::count(preview.doubts, place, &Doubt::place) == 0) return;
  ImGui::SameLine();
  if (appearing && place == preview.doubts.front().place) ImGui::SetScrollHereX(0.5F);
  ImGui::PushStyleColor(ImGuiCol_Border, theme::fail);
  ImGui::BeginChild(fmt::format("doubts {}", place).c_str(), {px(196), 0}, true);
  for (const Doubt& doubt : preview.doubts) {
    if (doubt.place != place) continue;
    ImGui::PushID(doubt.why.c_str());
    paragraph(
        fmt::format("{} {}.", preview.names[place].empty() ? "This column" : quote(preview.names[place]),
                    doubt.why),
        theme::fail);
    for (const auto& [deed, setting, value] : doubt.remedies) {
      const std::string& given = ui.job.settings.scan.columns;
      std::string title = deed;
      title.front() = static_cast<char>(std::toupper(title.front()));
      if (button(ui, title,
                 {"set", setting,
                  setting == "columns" && !given.empty() ? fmt::format("{},{}", given, value) : value},
                 -1))
        ui.issue("dismiss");
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void draw_cells(Ui& ui, const ScanPreview& preview, float height) {
  constexpr std::array<std::span<const std::string_view>, 4> uses_by_kind{scan_uses, tally_uses, reading_uses,
                                                                          zone_uses};
  const std::span known = uses_by_kind.at(static_cast<std::size_t>(preview.kind));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
  ImGui::BeginChild("cells", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar);
  // Each new doubt is scrolled to once, when the table has had a frame to find its width.
  ImGuiStorage& kept = *ImGui::GetStateStorage();
  int& frames = *kept.GetIntRef(ImGui::GetID(preview.fault.c_str()));
  const bool is_new = frames < 2;
  frames += is_new ? 1 : 0;
  for (std::size_t place = 0; place < preview.names.size(); ++place) {
    const bool is_in_doubt = std::ranges::count(preview.doubts, place, &Doubt::place) > 0;
    if (place >= ScanPreview::usual_columns && !is_in_doubt) continue;
    std::vector<std::string_view> uses{ignored};
    uses.insert(uses.end(), known.begin(), known.end());
    const std::string_view use = use_of(preview, place);
    if (std::ranges::count(uses, use) == 0) uses.push_back(use);
    if (place > 0) ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(px(86));
    const auto picked = choice(ui, fmt::format("column {}", place + 1), uses,
                               static_cast<std::size_t>(std::ranges::find(uses, use) - uses.begin()));
    if (picked && *picked != use) pick(ui, preview, place, *picked);
    const std::string& name = preview.names[place];

    label(name.empty() ? fmt::format("Column {}", place + 1) : name, is_in_doubt      ? theme::fail
                                                                     : use == ignored ? theme::dim
                                                                                      : theme::fixed_end);
    for (const std::vector<std::string>& row : preview.rows)
      label(row[place], use == ignored ? theme::dim : theme::text, Face::small);
    ImGui::EndGroup();
    draw_doubts(ui, preview, place, is_new);
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void draw_options(Ui& ui, const ScanPreview& preview) {
  if (preview.sheets.size() > 1) {
    std::vector<std::string_view> sheets{"choose…"};
    sheets.insert(sheets.end(), preview.sheets.begin(), preview.sheets.end());
    const auto at = std::ranges::find(preview.sheets, preview.sheet);
    caption("Sheet");
    if (const auto sheet = choice(
            ui, "sheet", sheets,
            at == preview.sheets.end() ? 0 : static_cast<std::size_t>(at - preview.sheets.begin()) + 1))
      ui.issue("set", "sheet", sheet->data() == sheets[0].data() ? "none" : *sheet);
  }
  draw_encodings(ui);
  if (preview.kind != TableKind::scans) return;
  for (const char* name : {"units", "clockwise", "nominal-diameter", "depth"}) setting_row(ui, name);
}

/// The end as its viewer sees it, with its departure from the circle magnified.
void draw_end(Ui& ui, const ScanPreview& preview, glm::vec2 size) {
  const Rect box = surface(ui, "first end", size);
  draw::box(box, theme::well, 4);
  if (preview.samples.empty())
    return draw::text(box.centre(), {0.5F, 0.5F}, "No end can be read yet", theme::dim);
  const double radius = preview.diameter_mm / 2;
  double farthest = 1e-3;
  for (const Sample& sample : preview.samples)
    farthest = std::max(farthest, std::abs(sample.radius - radius));
  const double magnified = std::max(1.0, round_up_tidily(0.06 * radius / farthest));
  const float reach = 0.34F * std::min(box.width(), box.height());
  const auto place = [&](double degrees, double share) {
    return box.centre() + reach * static_cast<float>(std::min(share, 1.4)) *
                              glm::vec2(std::cos(glm::radians(degrees)), -std::sin(glm::radians(degrees)));
  };
  std::vector<glm::vec2> circle, outline;
  for (int degrees = 0; degrees < 360; degrees += 4) circle.push_back(place(degrees, 1));
  for (std::size_t k = 0; k < preview.samples.size(); k += preview.samples.size() / 1000 + 1)
    outline.push_back(
        place(preview.samples[k].angle, 1 + magnified * (preview.samples[k].radius / radius - 1)));
  draw::curve(circle, theme::faded(theme::dim, 110), 1, true);
  draw::curve(outline, theme::fixed_end, 2, true);
  draw::dashes(box.centre(), place(0, 1.25), theme::dim);
  draw::text(place(0, 0.55) - px(0, 2), {0.5F, 1}, "datum", theme::dim);
  draw::arrow(place(8, 1.3), place(24, 1.3), theme::dim);
  draw::text(box.low + px(8, 5), {0, 0}, preview.end, theme::text, Face::body);
  draw::text(box.at(1, 0) + px(-8, 6), {1, 0}, fmt::format("Shape × {:g}", magnified), theme::dim);
  draw::text(box.at(0.5F, 1) - px(0, 5), {0.5F, 1},
             fmt::format("Diameter {:.6g} mm, {} samples", preview.diameter_mm, preview.samples.size()),
             theme::text);
}

void draw_verdict(Ui& ui, const ScanPreview& preview) {
  ImGui::BeginChild("verdict", {0, -ImGui::GetFrameHeightWithSpacing()});
  const bool shows_doubts = !preview.doubts.empty() && preview.doubts.front().place < preview.names.size();
  if (!preview.fault.empty())
    paragraph(
        shows_doubts ? "Settle what is marked in red, so that nothing has to be guessed." : preview.fault,
        shows_doubts ? theme::text : theme::fail);
  if (preview.fault.empty())
    paragraph(layout_phrase({printable(preview.file.filename().string()), 1, preview.uses}), theme::text);
  if (!preview.samples.empty() && (preview.diameter_mm < 50 || preview.diameter_mm > 5000))
    paragraph("That diameter is unlikely: check the units, or give the nominal bore.", theme::fail);
  for (const std::string& note : preview.notes) paragraph("Note: " + note);
  if (ui.view.message.is_error && preview.fault.empty() && preview.doubts.empty() &&
      ui.job.settings.scan.columns.empty())
    paragraph(ui.view.message.text, theme::fail);
  ImGui::EndChild();
}

}  // namespace

void draw_preview(Ui& ui) {
  const auto& [inputs, again, preview] = *ui.job.preview;
  label("How to read " + printable(preview.file.filename().string()), theme::text, Face::large);
  const float height = std::max(0.72F * room().y, px(120));
  const bool has_plot =
      preview.kind == TableKind::scans && (preview.doubts.empty() || !preview.samples.empty());
  const float plot = has_plot ? std::min(height, 0.4F * room().x) : -ImGui::GetStyle().ItemSpacing.x;
  ImGui::BeginChild("choices", {room().x - plot - ImGui::GetStyle().ItemSpacing.x, height});
  const float options =
      ((preview.sheets.size() > 1 ? 2.0F : 1.0F) + (preview.kind == TableKind::scans ? 4.0F : 0.0F)) *
      ImGui::GetFrameHeightWithSpacing();
  draw_cells(ui, preview, std::max(height - options, px(70)));
  draw_options(ui, preview);
  ImGui::EndChild();
  if (has_plot) {
    ImGui::SameLine();
    draw_end(ui, preview, {plot, height});
  }
  draw_verdict(ui, preview);

  ImGui::BeginDisabled(!preview.fault.empty());
  if (button(ui,
             again.front() == "open"        ? "Open"
             : again.front() == "remeasure" ? "Add"
                                            : "Read",
             {}, px(90), preview.fault.empty() ? Weight::primary : Weight::plain)) {
    ui.issue("dialog", "none");
    ui.issue("dismiss");
    ui.requests.push_back({again});
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(90));
  if (!preview.probable_columns.empty() && preview.probable_columns != ui.job.settings.scan.columns) {
    ImGui::SameLine();
    button(ui, "Use the likely columns", {"set", "columns", preview.probable_columns}, 0, Weight::primary);
  }
  if (!ui.job.settings.scan.columns.empty()) {
    ImGui::SameLine();
    button(ui, "Clear the choices", {"set", "columns", "none"});
  }
}

}  // namespace pipefit
