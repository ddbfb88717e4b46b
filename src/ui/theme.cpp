#include "ui/theme.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <cmath>

#include "embedded/embedded.hpp"

namespace pipefit::theme {
namespace {

constexpr float body_size = 15;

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

  paint(style, text, {ImGuiCol_Text, ImGuiCol_CheckMark});
  paint(style, dim, {ImGuiCol_TextDisabled});
  paint(style, panel, {ImGuiCol_WindowBg});
  paint(style, rgb(0x21262F), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  paint(style, well, {ImGuiCol_MenuBarBg});
  paint(style, 0, {ImGuiCol_ScrollbarBg});
  paint(style, control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(style, rgb(0x3A4351),
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_ScrollbarGrab});
  paint(style, rule,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(style, accent,
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
         ImGuiCol_PlotHistogram});
  paint(style, faded(accent, 130), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
  paint(style, rgb(0xFFFFFF, 6), {ImGuiCol_TableRowBgAlt});
  paint(style, rgb(0x000000, 130), {ImGuiCol_ModalWindowDimBg});
}

void add_font(std::string_view file, float size) {
  // Latin, Greek and Cyrillic, for pipes' names, and punctuation.
  static constexpr std::array<ImWchar, 11> glyphs{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF,
                                                  0x2010, 0x2030, 0x2212, 0x2265, 0};
  const std::string_view bytes = embedded_file(file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             std::round(size), &config, glyphs.data());
}

float current_scale = 0;

}  // namespace

void apply(float scale) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  if (scale == current_scale && !fonts.Fonts.empty()) return;
  current_scale = scale;
  set_style(scale);
  ImGui_ImplOpenGL3_Shutdown();  // Only a restart makes every version of the back end take new fonts.
  fonts.Clear();
  add_font("Roboto-Regular.ttf", body_size * scale);  // In the order of Face.
  add_font("Roboto-Regular.ttf", 13 * scale);
  add_font("Roboto-Medium.ttf", body_size * scale);
  add_font("Roboto-Medium.ttf", 21 * scale);
  ImGui_ImplOpenGL3_Init();
}

ImFont* font(Face face) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)];
}

float px(float length) {
  return length * current_scale;
}

}  // namespace pipefit::theme
