#include "text/phrases.hpp"
#include "ui/panels/live/live_panels.hpp"

namespace pipefit {
namespace {

struct LiveFigure {
  std::string value = "…";
  std::string meaning;
  Rgba colour = theme::dim;
  bool is_current = false;
};

LiveFigure passing_figure(const LiveJob& live) {
  if (!live.counted()) return {.meaning = "of the pairs pass"};
  const LiveJob::Pass& pass = *live.counted();
  const std::uint32_t pipes = pass.lap.rows.ends / 2;
  return {fmt::format("{:.1f}%", 100.0 * pass.lap.histogram->passing / (2.0 * pipes * (pipes - 1))),
          fmt::format("of {} pairs are within {:g} mm", pairs_text(pipes), pass.request.scale.limit_mm),
          theme::fixed_end, live.is_count_current()};
}

std::array<LiveFigure, 2> string_figures(const LiveJob& live) {
  if (!live.string())
    return {{{.meaning = "the best string's worst weld"}, {.meaning = "of its welds fail"}}};
  const BestString& string = *live.string();
  const std::uint32_t failing = string.failing(live.colours().limit_mm);
  const Rgba colour = failing == 0 ? theme::pass : theme::fail;
  return {
      {{fmt::format("{:.3f} mm", string.worst_mm()),
        string.is_proved ? "the best string's worst weld, proved" : "the worst weld of the best string found",
        colour, live.is_string_current()},
       {grouped(failing),
        fmt::format("of its {} {}", counted(string.welds.size(), "weld"), failing == 1 ? "fails" : "fail"),
        colour, live.is_string_current()}}};
}

}  // namespace

void draw_live_figures(Ui& ui, const Rect& area) {
  const LiveJob& live = ui.live;
  const float unit = area.height() / 100;
  if (!live.lot()) {
    draw::headline(area.at(0.5F, 0.35F), area.width(), 26 * unit,
                   ui.job.lot() == nullptr ? "Generate a lot, or open scans"
                   : live.is_opening()     ? "Building the kernels…"
                                           : "Stopped",
                   theme::dim);
    ImGui::SetCursorScreenPos(im(area.at(0.5F, 0.68F) - px(45, 0)));
    if (live.is_stopped()) button(ui, "Try again", {"live-lot", "own"}, px(90));
    return;
  }
  const auto [worst, failing] = string_figures(live);
  float left = 0;
  for (const auto& [figure, width] :
       {std::pair{passing_figure(live), 0.42F}, {worst, 0.34F}, {failing, 0.24F}}) {
    const Rect box{area.at(left, 0), area.at(left + width, 1)};
    left += width;
    const bool is_stale = !figure.is_current && figure.value != LiveFigure().value;
    const std::string meaning = is_stale ? figure.meaning + ", for earlier values" : figure.meaning;
    draw::headline(box.at(0.5F, 0.04F), 0.94F * box.width(), 62 * unit, figure.value,
                   figure.is_current ? figure.colour : theme::dim);
    draw::headline(box.at(0.5F, 0.66F), 0.96F * box.width(), 15 * unit, figure.meaning, theme::dim);
    if (is_stale)
      draw::headline(box.at(0.5F, 0.83F), box.width(), 14 * unit, "for earlier values", theme::limit);
    ui.labels.push_back({fmt::format("{} {}", figure.value, meaning), box});
  }
}

}  // namespace pipefit
