#include <fmt/ranges.h>

#include <algorithm>

#include "text/phrases.hpp"
#include "ui/panels/live/live_panels.hpp"

namespace pipefit {
namespace {

constexpr std::array<std::string_view, 5> slider_hints{
    "Each end's two-lobe part, this many times as large",
    "Each end's mean radius, this many times as far from the lot's",
    "The roundness filter's cut-off, in undulations per revolution",
    "How far the crew may miss a mark. It counts in whole samples, rounded up.",
    "Only the first so many are in stock"};

/// A title and a value over a bar, with a notch where the lot is as it was scanned.
void draw_live_slider(Ui& ui, Slider slider, const Rect& row, float letters) {
  const std::string name(name_in(slider_names, slider));
  const SliderScale scale = ui.live.scale_of(slider);
  const double value = ui.live.what_if().of(slider), own = ui.live.as_it_is().of(slider);
  const float grip = 0.42F * letters;
  const Rect reach{{row.low.x + grip, row.low.y + 1.1F * letters}, {row.high.x - grip, row.high.y}};
  ImGui::SetCursorScreenPos(im(reach.low - glm::vec2(grip, 0)));
  surface(ui, "live " + name, reach.size() + glm::vec2(2 * grip, 0));
  ui.places["live " + name] = reach;
  // Over the bar, a tooltip would hide the figures that the hand has come to move.
  if (ImGui::IsWindowHovered() && Rect{row.low, {row.high.x, reach.low.y}}.contains(mouse()))
    tooltip(slider_hints.at(static_cast<std::size_t>(slider)));
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0)) {
    const double pointed = scale.value_at(std::clamp(reach.share_of(mouse()).x, 0.0F, 1.0F));
    if (pointed != value || ImGui::IsItemActivated())
      ui.issue("live", name, pointed == WhatIf::no_filter ? "none" : fmt::format("{}", pointed));
  }

  const float used = draw::lettering(row.at(1, 0), {1, 0}, row.width() / 2, 1.1F * letters,
                                     slider_text(slider, value), value == own ? theme::text : theme::limit);
  draw::lettering(row.low, {0, 0}, row.width() - used - grip, 1.1F * letters, slider_title(slider),
                  theme::text);
  const Rect track = reach.inset({0, reach.height() / 2 - 0.14F * letters});
  const auto place = [&](double of) { return track.at(static_cast<float>(scale.share_of(of)), 0.5F); };
  draw::box(track, theme::rule, 3);
  draw::box({track.low, {place(value).x, track.high.y}}, theme::accent, 3);
  draw::line(place(own) - glm::vec2(0, grip), place(own) + glm::vec2(0, grip), theme::dim, 1.5F);
  draw::dot(place(value), grip / px(1), is_lit ? theme::strong : theme::fixed_end);
}

void draw_engine_row(Ui& ui, LiveEngine engine, const Rect& row, float letters) {
  const std::string name(name_in(live_engine_names, engine));
  ImGui::SetCursorScreenPos(im(row.low));
  surface(ui, "engine " + name, row.size());
  if (was_tapped()) ui.issue("live", "engine", name);
  const bool is_chosen = ui.live.engine() == engine;
  draw::box(row, is_chosen ? theme::accent : ImGui::IsItemHovered() ? theme::hover : theme::control, 4);
  draw::dot(row.at(0, 0.5F) + glm::vec2(0.8F * letters, 0), 0.28F * letters / px(1), engine_colour(engine));
  draw::lettering(row.at(0, 0.5F) + glm::vec2(1.5F * letters, 0), {0, 0.5F}, row.width() - 2 * letters,
                  letters, engine_title(ui.live, engine), is_chosen ? theme::white : theme::text);
}

void draw_live_buttons(Ui& ui) {
  const LiveJob& live = ui.live;
  button_row(ui, {{live.is_playing() ? "Stop" : "Play", {"live-play"}, true, Weight::primary},
                  {"Reset", {"live", "reset"}}});
  constexpr std::array<std::string_view, 6> sweeps{"Sweep…", "ovality",    "scatter",
                                                   "filter", "mark-error", "pipes"};
  ImGui::SetNextItemWidth(share_of_row(2));
  if (const auto name = choice(ui, "sweep", sweeps, 0); name && name != sweeps[0]) ui.issue("sweep", *name);
  hint("Plot the best string against one slider");
  ImGui::SameLine();
  button(ui, live.is_sample() ? "The open lot" : "A lot to suit",
         {"live-lot", live.is_sample() ? "own" : "auto"}, -1);
}

}  // namespace

float live_letters() {
  const glm::vec2 window = vec(ImGui::GetIO().DisplaySize);
  return std::max(std::min(window.y / 46, window.x / 78), 6.0F);
}

std::string engine_title(const LiveJob& live, LiveEngine engine) {
  if (engine == LiveEngine::cores) return counted(live.threads(), "CPU core") + ", SIMD";
  if (engine == LiveEngine::scalar) return "1 CPU core, plain";
  return fmt::format("{}, {}", live.has_gpu() ? "GPU" : "CPU by OpenCL",
                     engine == LiveEngine::gpu ? "pipefit" : "textbook");
}

Rgba engine_colour(LiveEngine engine) {
  return std::array{theme::pass, theme::loose_end, theme::limit, theme::fail}.at(
      static_cast<std::size_t>(engine));
}

std::string_view slider_title(Slider slider) {
  return std::array{"Ovality", "Scatter of bores", "Filter", "Mark error", "Pipes in stock"}.at(
      static_cast<std::size_t>(slider));
}

std::string slider_text(Slider slider, double value) {
  if (slider == Slider::pipes) return grouped(value);
  if (slider == Slider::filter) return value == WhatIf::no_filter ? "none" : fmt::format("{:g} upr", value);
  return slider == Slider::mark_error ? fmt::format("{:.3g}°", value) : fmt::format("×{:.2f}", value);
}

std::string values_text(const WhatIf& what_if, std::optional<Slider> but) {
  std::vector<std::string> values;
  for (const Slider slider : all_sliders)
    if (slider != but)
      values.push_back(
          fmt::format("{} {}", name_in(slider_names, slider), slider_text(slider, what_if.of(slider))));
  return fmt::format("{}", fmt::join(values, ", "));
}

void draw_live_sliders(Ui& ui, const Rect& area) {
  constexpr float lines = 30.5F;
  const float buttons = ui.view.has_chrome ? 2 * ImGui::GetFrameHeightWithSpacing() + px(10) : 0;
  const float letters = std::min(live_letters(), std::max(area.height() - buttons, 1.0F) / lines);
  const float pitch = std::min(std::max(area.height() - buttons, 1.0F) / lines, 1.3F * letters);
  const Rect column = area.inset({px(10), 0});
  float y = area.low.y + 0.6F * pitch;
  const auto next_row = [&](float height, float gap) {
    const Rect row{{column.low.x, y}, {column.high.x, y + height * pitch}};
    y += (height + gap) * pitch;
    return row;
  };
  const auto title = [&](std::string_view text) {
    draw::lettering(next_row(1.5F, 0.5F).low, {0, 0}, column.width(), 1.45F * letters, text, theme::text);
  };
  title("What if…");
  for (const Slider slider : all_sliders) draw_live_slider(ui, slider, next_row(2.5F, 0.6F), letters);
  if (ui.view.has_chrome) {
    ImGui::SetCursorScreenPos({column.low.x, y});
    draw_live_buttons(ui);
    y += buttons;
  }
  title("Matched by");
  for (const LiveEngine engine : all_live_engines)
    draw_engine_row(ui, engine, next_row(1.7F, 0.25F), letters);
  if (ui.live.has_gpu()) return;
  const bool is_smaller = ui.live.what_if().pipes < ui.live.as_it_is().pipes;
  for (const std::string_view line :
       {"This machine has no GPU,", is_smaller ? "so the lot is smaller." : "so all four use the CPU."})
    draw::lettering(next_row(1.05F, 0).low, {0, -0.2F}, column.width(), letters, line, theme::limit);
}

}  // namespace pipefit
