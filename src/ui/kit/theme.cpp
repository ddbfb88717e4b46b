#include "ui/kit/theme.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/kit/fonts.hpp"

namespace pipefit::theme {
namespace {

void paint(ImGuiStyle& style, Rgba colour, std::initializer_list<ImGuiCol> parts) {
  for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
}

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.CellPadding = {4, 2};
  style.ScrollbarSize = 10;
  style.GrabMinSize = 9;
  style.IndentSpacing = 8;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 4;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
}

void use(const Inks& chosen) {
  inks = chosen;
  ImGuiStyle& style = ImGui::GetStyle();

  paint(style, text, {ImGuiCol_Text, ImGuiCol_CheckMark});
  paint(style, dim, {ImGuiCol_TextDisabled});
  paint(style, panel, {ImGuiCol_WindowBg});
  paint(style, inks.popup, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  paint(style, well, {ImGuiCol_MenuBarBg});
  paint(style, 0, {ImGuiCol_ScrollbarBg});
  paint(
      style, control,
      {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_HeaderHovered, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(style, hover,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
  paint(style, rule,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(style, accent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  paint(style, faded(accent, 55), {ImGuiCol_Header});
  paint(style, faded(accent, 110), {ImGuiCol_TextSelectedBg});
  paint(style, faded(strong, 8), {ImGuiCol_TableRowBgAlt});
  paint(style, rgb(0x000000, 130), {ImGuiCol_ModalWindowDimBg});
}

float current_scale = 0;
float label_factor = 1;
bool is_enlarged = false;

}  // namespace

Enlarged::Enlarged() {
  fonts::use_enlarged(is_enlarged = true);
}

Enlarged::~Enlarged() {
  fonts::use_enlarged(is_enlarged = false);
}

OverPicture::OverPicture() {
  use(dark);
}

OverPicture::~OverPicture() {
  use(before_);
}

void apply(const Inks& chosen, float scale, float density, float height) {
  // In steps, since each loads the fonts again.
  label_factor = std::clamp(std::floor(height / scale / 200) / 4, 1.0F, 2.5F);
  if (std::exchange(current_scale, scale) != scale) set_style(scale);
  use(chosen);
  // Letters are drawn at the screen's own pixels, where a desktop gives the window several to a unit.
  fonts::load(scale * density, label_factor);
  ImGui::GetIO().FontGlobalScale = 1 / density;
}

float px(float length) {
  return length * current_scale * (is_enlarged ? label_factor : 1);
}

}  // namespace pipefit::theme
