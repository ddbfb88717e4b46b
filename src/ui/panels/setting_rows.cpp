#include <algorithm>

#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// An angle has the choice of degrees or millimetres of tape, which may be made before there is a figure.
void setting_figure(Ui& ui, const SettingWords& words, const std::string& name, std::string figure) {
  bool& is_length = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(name.c_str()));
  if (!figure.empty()) is_length = figure.ends_with("mm");
  if (figure.ends_with("mm")) figure.resize(figure.size() - 2);
  ImGui::SetNextItemWidth(-px(56));
  if (const auto typed = field(ui, name, figure, words.if_unset))
    ui.issue("set", name, *typed + (is_length && typed != "none" && !typed->ends_with("mm") ? "mm" : ""));
  ImGui::SameLine();
  if (words.unit != "°") return label(words.unit, theme::dim);
  ImGui::SetNextItemWidth(-1);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(px(3, 3)));
  if (const auto unit =
          choice(ui, name + " unit", std::array<std::string_view, 2>{"°", "mm"}, is_length ? 1 : 0)) {
    is_length = unit == "mm";
    if (!figure.empty()) ui.issue("set", name, figure + (is_length ? "mm" : ""));
  }
  ImGui::PopStyleVar();
}

}  // namespace

void setting_field(Ui& ui, std::string_view title, const std::string& name, const std::string& text,
                   const char* placeholder, std::string_view command) {
  caption(title, name);
  if (const auto typed = field(ui, name, text, placeholder)) ui.issue(command, name, *typed);
}

void setting_switch(Ui& ui, const char* title, const std::string& name, bool on, std::string_view command) {
  if (ImGui::Checkbox(title, &on)) ui.issue(command, name, on ? "on" : "off");
  ui.places[name] = last_item();
  explain(name);
}

void setting_row(Ui& ui, std::string_view name) {
  const SettingWords& words = *words_for(name);
  const std::string own(name), value = words.setting().get(ui.job.settings);
  if (words.setting().value_name.empty())
    return setting_switch(ui, std::string(words.title).c_str(), own, value == "on");
  if (words.part == SettingWords::Part::ends)
    return setting_field(ui, words.title, own, value == "none" ? "" : value, "273.1mm or PUP1:S");
  caption(words.title, name);
  if (words.choices.empty())
    return setting_figure(ui, words, own,
                          *words.if_unset == 0 || words.setting().differs(ui.job.settings, {}) ? value : "");
  const std::vector<std::string> values = words.values();
  if (const auto title = choice(ui, own, words.choices, std::ranges::find(values, value) - values.begin()))
    ui.issue("set", name, values[std::ranges::find(words.choices, *title) - words.choices.begin()]);
}

void setting_rows(Ui& ui, SettingWords::Part part) {
  for (const SettingWords& words : all_setting_words())
    if (words.part == part) setting_row(ui, words.name);
}

}  // namespace pipefit
