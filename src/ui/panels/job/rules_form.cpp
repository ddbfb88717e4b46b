// The rules of a job as a form. Each field acts when it is left.

#include <algorithm>

#include "ui/panels/job/job_pane.hpp"

namespace pipefit {
namespace {

/// The next cell of a table of rules. Gives what was just typed in it, or else `text`.
std::string rule_cell(Ui& ui, const std::string& name, const std::string& text,
                      const char* placeholder = "") {
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-1);
  return field(ui, name, text, placeholder).value_or(text);
}

/// Each row gives its entry as it is to be spelt now, or nothing to take it out. So does `draw_new`, for
/// another.
template <typename Entry>
void draw_rule_table(Ui& ui, const char* command, const std::vector<Entry>& entries,
                     std::initializer_list<const char*> titles, std::span<const float> widths,
                     const std::function<std::string(const Entry&, const std::string&)>& draw_row,
                     const std::function<std::string()>& draw_new) {
  Words words{command};
  for (const Entry& entry : entries) words.push_back(spelt(entry));
  const Words before = words;
  if (!entries.empty())
    titled_table(
        command, titles, ImGuiTableFlags_SizingStretchProp, 0, entries.size(),
        [&](std::size_t at) {
          const std::string name = fmt::format("{} {}", command, at + 1);
          words[at + 1] = draw_row(entries[at], name);
          ImGui::TableNextColumn();
          if (button(ui, "×##" + name, {}, -1)) words[at + 1].clear();
        },
        widths);
  words.push_back(draw_new());
  std::erase(words, "");
  if (words != before) ui.requests.push_back({words});
}

std::string draw_zone_row(Ui& ui, const Zone& zone, const std::string& place) {
  constexpr std::array<std::string_view, 2> units{"welds", "metres"};
  const std::string name = rule_cell(ui, place + " name", zone.name, "its name");
  const std::string from = rule_cell(ui, place + " from", fmt::format("{}", zone.from));
  // A zone is moved on by its start first, which would then lie beyond its end.
  const bool overtakes = std::strtod(from.c_str(), nullptr) > zone.to;
  const std::string to = rule_cell(ui, place + " to", fmt::format("{}", zone.to));
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-1);
  const bool in_metres =
      choice(ui, place + " unit", units, zone.in_metres ? 1 : 0).value_or(units.at(zone.in_metres ? 1 : 0)) ==
      units[1];
  const std::string limit = rule_cell(ui, place + " limit", fmt::format("{}", zone.limit_mm));
  return fmt::format("{0}{2}-{1}{2}:{3}{4}", from, overtakes ? from : to, in_metres ? "m" : "", limit,
                     name.empty() || name == "none" ? "" : ":" + name);
}

void draw_zones(Ui& ui) {
  const PlanOptions& options = ui.job.settings.plan;
  draw_rule_table<Zone>(
      ui, "zones", options.zones, {"Name", "From", "To", "In", "Limit, mm", ""},
      std::array{4.0F, 2.0F, 2.0F, 3.0F, 2.6F, 1.0F},
      [&](const Zone& zone, const std::string& place) { return draw_zone_row(ui, zone, place); },
      [&] {
        const bool adds = button(ui, "Add a zone", {});
        ImGui::SameLine();
        button(ui, "From a table…", {"dialog", "zones"});
        const Zone last = options.zones.empty() ? Zone{} : options.zones.back();
        return adds ? spelt(Zone{last.to + 1, last.to + 10, last.in_metres, options.limit_mm}) : "";
      });
}

void draw_pin_table(Ui& ui) {
  const Lot& lot = *ui.job.lot();
  const std::vector<Pin>& pins = ui.job.settings.plan.pins;
  const auto pick_pipe = [&](const std::string& place, const std::string& shown) {
    const auto pipe = pick_name(ui, place, shown, theme::text, lot.pipes(), [&](Pipe each) {
      return lot.is_item(each) || std::ranges::count(pins, lot.names[each], &Pin::pipe) > 0 ? ""
                                                                                            : lot.names[each];
    });
    return pipe ? lot.names[*pipe] : "";
  };
  draw_rule_table<Pin>(
      ui, "pins", pins, {"Pipe", "Place in the string, or last", ""}, std::array{4.0F, 4.0F, 1.0F},
      [&](const Pin& pin, const std::string& place) {
        ImGui::TableNextColumn();
        ImGui::SetNextItemWidth(-1);
        const std::string pipe = pick_pipe(place + " pipe", pin.pipe);
        return (pipe.empty() ? pin.pipe : pipe) + '@' +
               rule_cell(ui, place + " place", pin.place == Pin::last ? "last" : std::to_string(pin.place));
      },
      [&] {
        ImGui::SetNextItemWidth(px(140));
        Pin pin{pick_pipe("Pin a pipe", "Pin a pipe"), 1};
        while (std::ranges::count(pins, pin.place, &Pin::place) > 0) ++pin.place;
        return pin.pipe.empty() ? "" : spelt(pin);
      });
}

void draw_rules_footer(Ui& ui) {
  button(ui, "Load a specification…", {"dialog", "spec"});
  ImGui::SameLine();
  ImGui::BeginDisabled(ui.job.plan() == nullptr || ui.job.is_out_of_date);
  button(ui, "Save as a specification…", {"dialog", "own-spec"});
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ui.job.is_out_of_date) label("The plan needs a sort to follow these rules.", theme::limit);
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(206));
  if (button(ui, "Sort and close", {"sort"}, px(110),
             ui.job.is_out_of_date ? Weight::primary : Weight::plain))
    ui.issue("dialog", "none");
  ImGui::SameLine();
  button(ui, "Close", {"dialog", "none"}, -1, ui.job.is_out_of_date ? Weight::plain : Weight::primary);
}

}  // namespace

void draw_rules_form(Ui& ui) {
  using enum SettingWords::Part;
  const auto column = [](const char* title) {
    ImGui::TableNextColumn();
    label(title, theme::text, Face::strong);
  };
  label("Rules", theme::text, Face::large);
  ImGui::BeginChild("rules", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (ImGui::BeginTable("figures", 3, ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
    column("Each weld");
    setting_rows(ui, weld);
    label("The papers", theme::text, Face::strong);
    setting_field(ui, "Title", "job", ui.job.settings.sheet.job, "on every page");
    setting_rows(ui, papers);
    if (bool in_bore = ui.job.settings.sheet.tapes_bore;
        ImGui::Checkbox("The tape lies in the bore", &in_bore))
      ui.issue("set", "tape-diameter", in_bore ? "bore" : "none");
    column("The string");
    setting_rows(ui, string);
    column("The wall");
    setting_rows(ui, wall);
    if (ui.job.settings.plan.counterbore) setting_rows(ui, cut);
    label("End items", theme::text, Face::strong);
    setting_rows(ui, ends);
    ImGui::EndTable();
  }
  ImGui::Separator();
  if (ImGui::BeginTable("lists", 2, ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
    column("Zones with a limit of their own");
    draw_zones(ui);
    column("Pipes that have a place");
    if (ui.job.lot() != nullptr) draw_pin_table(ui);
    ImGui::EndTable();
  }
  ImGui::EndChild();
  draw_rules_footer(ui);
}

}  // namespace pipefit
