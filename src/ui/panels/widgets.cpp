#include "ui/panels/widgets.hpp"

#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "ui/commands/keys.hpp"

namespace pipefit {

Region::Region(const char* name, const Rect& rect, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(rect.low));
  ImGui::SetNextWindowSize(im(glm::max(rect.size(), 1.0F)));
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

glm::vec2 room() {
  return vec(ImGui::GetContentRegionAvail());
}

glm::vec2 mouse() {
  return vec(ImGui::GetMousePos());
}

Rect last_item() {
  return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
}

Rect surface(Ui& ui, const std::string& name, glm::vec2 size) {
  ImGui::InvisibleButton(("##" + name).c_str(), im(glm::max(glm::floor(size), 1.0F)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  return ui.places[name] = last_item();
}

bool was_tapped() {
  return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < px(4) * px(4);
}

void label(std::string_view text, Rgba colour, Face face) {
  const Font font(face);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  if (text.empty()) text = "";  // ImGui takes no null pointer.
  ImGui::TextUnformatted(text.begin(), text.end());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, Rgba colour, Face face) {
  ImGui::PushTextWrapPos(0);
  label(text, colour, face);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view title) {
  if (ImGui::GetCursorPosY() > px(20)) {
    ImGui::Dummy({0, px(1)});
    ImGui::Separator();
  }
  label(title, theme::text, Face::strong);
}

void tooltip(std::string_view text) {
  if (text.empty()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(text.size() < 80 ? 600 : 320));
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void hint(std::string_view text) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) tooltip(text);
}

void caption(std::string_view text, std::string_view term) {
  const float start = ImGui::GetCursorPosX(), width = std::clamp(0.46F * room().x, px(104), px(140));
  ImGui::AlignTextToFramePadding();
  label(text, theme::dim);
  explain(term);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + width);
  ImGui::SetNextItemWidth(-1);
}

bool button(Ui& ui, const std::string& title, const Words& command, float width, Weight weight) {
  ImGui::PushStyleColor(ImGuiCol_Button, weight == Weight::primary ? theme::accent : theme::control);
  for (const ImGuiCol part : {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
    ImGui::PushStyleColor(part, weight == Weight::primary ? rgb(0x2B73C6) : theme::hover);
  ImGui::PushStyleColor(ImGuiCol_Text, weight == Weight::primary ? theme::white : theme::text);
  const bool pressed = ImGui::Button(title.c_str(), {width, 0});
  ImGui::PopStyleColor(4);
  ui.places[title] = last_item();
  if (command.empty()) return pressed;
  if (ImGui::IsItemHovered() && command.front() != "dialog" && command.front() != "tab" &&
      command.front() != "pane") {
    std::string_view key = key_for(fmt::format("{}", fmt::join(command, " ")));
    if (key.empty()) key = key_for(command.front());
    hint(ui.commands.find(command.front()).help + (key.empty() ? "" : fmt::format(" ({})", key)));
  }
  if (pressed) ui.requests.push_back({command});
  return pressed;
}

void button_row(Ui& ui, std::initializer_list<RowButton> buttons) {
  const float width = share_of_row(static_cast<int>(buttons.size()));
  for (const RowButton& each : buttons) {
    if (&each != buttons.begin()) ImGui::SameLine();
    ImGui::BeginDisabled(!each.enabled);
    button(ui, each.title, each.command, width, each.weight);
    ImGui::EndDisabled();
  }
}

bool slider(Ui& ui, const std::string& name, float& value, glm::vec2 range, const std::string& text,
            bool is_logarithmic) {
  const auto spread = [&](float number) { return is_logarithmic ? std::log(number) : number; };
  const Rect bar = surface(ui, name, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  const float before = value;
  if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0)) {
    const float place =
        glm::mix(spread(range.x), spread(range.y), std::clamp(bar.share_of(mouse()).x, 0.0F, 1.0F));
    value = std::clamp(is_logarithmic ? std::exp(place) : place, range.x, range.y);
  }
  const float share =
      std::clamp((spread(value) - spread(range.x)) / (spread(range.y) - spread(range.x)), 0.0F, 1.0F);
  draw::box(bar, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), 4);
  draw::box({bar.low, bar.at(share, 1)}, ImGui::GetColorU32(ImGuiCol_TextSelectedBg), 4);
  draw::text(bar.centre(), {0.5F, 0.5F}, text, ImGui::GetColorU32(ImGuiCol_Text), Face::body);
  return value != before;
}

void corner_button(Ui& ui, Pane pane) {
  const ImVec2 start = ImGui::GetCursorPos();
  const bool is_maximised = ui.view.maximised == pane;
  if (!is_maximised &&
      !Rect::sized(vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize())).contains(mouse()))
    return;
  ImGui::SetCursorPos(
      {start.x + room().x - px(pane == Pane::view ? 28 : 18), pane == Pane::view ? px(9) : start.y});
  const Rect box = surface(ui, fmt::format("maximise {}", name_in(pane_names, pane)), px(18, 18));
  const Rgba colour = ImGui::IsItemHovered() ? theme::strong : theme::dim;
  draw::outline(box.inset(px(3, 4)), colour);
  if (is_maximised) draw::box(box.inset(px(6, 7)), colour);
  hint(is_maximised ? "Show the other panes again (Escape)" : "Give this pane the whole window");
  if (was_tapped()) ui.issue("maximise", is_maximised ? "none" : name_in(pane_names, pane));
  ImGui::SetCursorPos(start);
}

void close_on_escape(Ui& ui) {
  ui.has_open_list = true;
  if (ui.escaped) ImGui::CloseCurrentPopup();
}

void linked_paragraph(Ui& ui, std::string_view text, Rgba colour) {
  const Rect box = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x, 0});
  const glm::vec2 space = draw::measure(" ");
  glm::vec2 at = box.low;
  for (const auto part : std::views::split(text, ' ')) {
    const std::string_view word(part.begin(), part.end());
    const std::string_view name = word.substr(0, word.find_last_not_of(".,;:") + 1);
    const float width = draw::measure(word).x;
    if (at.x > box.low.x && at.x + width > box.high.x) at = {box.low.x, at.y + space.y};
    auto& known = ui.pipe_names.of(ui.job.lot_revision, [] { return std::map<std::string, bool>(); });
    const auto [entry, is_new] = known.try_emplace(std::string(name));
    // A bare number is a count, whatever the pipes are called.
    if (is_new)
      entry->second =
          name.find_first_not_of("0123456789") != std::string_view::npos && ui.job.lot()->find(name);
    const bool is_link = entry->second;
    draw::text(at, {0, 0}, word, is_link ? theme::fixed_end : colour);
    if (const Rect link = Rect::sized(at, draw::measure(name)); is_link) {
      ui.places[fmt::format("link {}", name)] = link;
      if (ImGui::IsWindowHovered() && link.contains(mouse())) {
        draw::line(link.at(0, 1), link.high, theme::fixed_end);
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ui.issue("find", name);
      }
    }
    at.x += width + space.x;
  }
  ImGui::Dummy({box.width(), at.y + space.y - box.low.y});
}

void menu_item(Ui& ui, const char* title, const Words& command, bool enabled, bool ticked) {
  if (ImGui::MenuItem(title, std::string(key_for(fmt::format("{}", fmt::join(command, " ")))).c_str(), ticked,
                      enabled))
    ui.requests.push_back({command});
  ui.places[title] = last_item();
}

void menu_button(Ui& ui, const std::string& title, const std::function<void()>& fill, float width) {
  if (button(ui, title, {}, width)) ImGui::OpenPopup(title.c_str());
  ImGui::SetNextWindowPos(im(last_item().at(0, 1) + px(0, 2)));
  if (!ImGui::BeginPopup(title.c_str())) return;
  close_on_escape(ui);
  fill();
  ImGui::EndPopup();
}

std::optional<std::uint32_t> pick_name(Ui& ui, const std::string& name, std::string_view shown, Rgba colour,
                                       std::uint32_t count,
                                       const std::function<std::string(std::uint32_t)>& name_of) {
  const Rect box = ui.places[name] =
      Rect::sized(vec(ImGui::GetCursorScreenPos()),
                  {ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
  std::optional<std::uint32_t> chosen;
  if (ImGui::BeginCombo(("##" + name).c_str(), "", ImGuiComboFlags_HeightLargest)) {
    close_on_escape(ui);
    if (ImGui::IsWindowAppearing()) {
      ui.draft.clear();
      ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(std::max(box.width(), draw::measure(name_of(0), Face::body).x + px(30)));
    const bool entered = entry(ui, "find pipe", ui.draft, "Type to find");
    const ImGuiTextFilter filter(ui.draft.c_str());
    std::vector<std::uint32_t> found;
    for (std::uint32_t at = 0; at < count; ++at)
      if (const std::string text = name_of(at); !text.empty() && filter.PassFilter(text.c_str()))
        found.push_back(at);
    if (entered && !found.empty()) chosen = found.front();
    ImGui::BeginChild("names", {0, px(200)});
    rows_in_sight(found.size(), [&](std::size_t row) {
      if (selectable(static_cast<int>(row), name_of(found[row]), false)) chosen = found[row];
    });
    ImGui::EndChild();
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  }
  draw::text(box.at(0, 0.5F) + px(7, 0), {0, 0.5F}, draw::fitted(shown, box.width() - px(9), Face::body),
             colour, Face::body);
  return chosen;
}

float share_of_row(int count) {
  return (room().x - static_cast<float>(count - 1) * ImGui::GetStyle().ItemSpacing.x) /
         static_cast<float>(count);
}

void segments(Ui& ui, std::string_view command, std::span<const std::string_view> names, std::size_t chosen,
              std::span<const std::string_view> titles) {
  ImGui::PushID(command.begin(), command.end());
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (at > 0) ImGui::SameLine(0, px(2));
    button(ui, std::string(titles[at]), {std::string(command), std::string(names[at])}, 0,
           at == chosen ? Weight::primary : Weight::plain);
  }
  ImGui::PopID();
}

std::optional<std::string_view> choice(Ui& ui, const std::string& name,
                                       std::span<const std::string_view> names, std::size_t chosen) {
  ui.places[name] =
      Rect::sized(vec(ImGui::GetCursorScreenPos()), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  if (!ImGui::BeginCombo(("##" + name).c_str(), std::string(names[chosen]).c_str())) return std::nullopt;
  close_on_escape(ui);
  std::optional<std::string_view> result;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (selectable(static_cast<int>(at), names[at], at == chosen)) result = names[at];
    ui.places[fmt::format("{} {}", name, names[at])] = last_item();
  }
  ImGui::EndCombo();
  return result;
}

std::optional<std::string> field(Ui& ui, const std::string& name, const std::string& text,
                                 const char* placeholder) {
  std::array<char, 256> buffer{};
  text.copy(buffer.data(), buffer.size() - 1);
  const std::string before = buffer.data();
  const bool is_entered =
      ImGui::InputTextWithHint(("##" + name).c_str(), placeholder, buffer.data(), buffer.size(),
                               ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  ui.places[name] = last_item();
  // ImGui gives the text only while the field has the keyboard.
  if (is_entered || ImGui::IsItemActive() || before != buffer.data())
    fonts::ask_for(ui.typed[name] = buffer.data());
  if (!ImGui::IsItemDeactivated() || !ui.typed.contains(name)) return std::nullopt;
  const std::string typed = ui.typed.extract(name).mapped();
  if (typed == before || ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape))) return std::nullopt;
  const std::size_t first = typed.find_first_not_of(' ');
  return first == std::string::npos ? "none" : typed.substr(first, typed.find_last_not_of(' ') - first + 1);
}

bool entry(Ui& ui, const std::string& name, std::string& text, const char* placeholder) {
  std::array<char, 1024> buffer{};
  text.copy(buffer.data(), buffer.size() - 1);
  const bool entered =
      ImGui::InputTextWithHint(("##" + name).c_str(), placeholder, buffer.data(), buffer.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (text != buffer.data()) fonts::ask_for(text = buffer.data());
  ui.places[name] = last_item();
  return entered;
}

void rows_in_sight(std::size_t rows, const DrawRow& draw_row, float pitch) {
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows), pitch); clipper.Step();)
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(row);
}

void titled_table(const char* name, std::initializer_list<const char*> titles, ImGuiTableFlags flags,
                  float height, std::size_t rows, const DrawRow& draw_row, std::span<const float> widths) {
  if (!ImGui::BeginTable(name, static_cast<int>(titles.size()), flags | ImGuiTableFlags_RowBg, {0, height}))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (std::size_t at = 0; at < titles.size(); ++at)
    ImGui::TableSetupColumn(std::data(titles)[at], 0, widths.empty() ? 0 : widths[at]);
  ImGui::TableHeadersRow();
  rows_in_sight(rows, [&](std::size_t row) {
    ImGui::TableNextRow();
    draw_row(row);
  });
  ImGui::EndTable();
}

void table_cell(std::string_view text, Rgba colour, Face face) {
  ImGui::TableNextColumn();
  label(text, colour, face);
}

bool selectable(int id, std::string_view text, bool selected, Rgba colour, ImGuiSelectableFlags flags) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::PushID(id);
  const bool chosen = ImGui::Selectable("##row", selected, flags);
  ImGui::PopID();
  if (!text.empty()) ImGui::GetWindowDrawList()->AddText(im(corner), colour, text.begin(), text.end());
  return chosen;
}

}  // namespace pipefit
