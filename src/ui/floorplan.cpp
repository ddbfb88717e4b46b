#include "ui/floorplan.hpp"

#include <algorithm>

#include "ui/kit/theme.hpp"

namespace pipefit {
namespace {

using theme::px;

/// Takes a strip off one side of `rest`, and a gutter. `side` is (-1, 0) for the left, and (0, 1) for the
/// bottom.
Rect take(Rect& rest, glm::ivec2 side, float size) {
  const int axis = side.x != 0 ? 0 : 1;
  Rect strip = rest;
  size = std::floor(size);
  if (side[axis] < 0) {
    strip.high[axis] = rest.low[axis] + size;
    rest.low[axis] += size + gutter();
  } else {
    strip.low[axis] = rest.high[axis] - size;
    rest.high[axis] -= size + gutter();
  }
  return strip;
}

void lay_out_picture(Floorplan& plan, const View& view, Rect rest) {
  const float most = rest.height() >= px(560)                            ? 0.6F
                     : view.tab == Tab::welds || view.mode == Mode::lift ? 0.21F
                                                                         : 0.4F;
  if (const PaneState& details = view.pane(Pane::details); details.shown)
    plan.details = take(rest, {0, 1}, std::min(px(details.size), most * rest.height()));
  plan.viewport = rest;
}

/// The side panes take turns, so that the picture keeps half of the window.
void lay_out_small(Floorplan& plan, const View& view, Rect rest) {
  if (view.pane(view.side).shown) {
    Rect side = take(rest, {-1, 0}, std::min(px(280), 0.4F * rest.width()));
    plan.sides = take(side, {0, -1}, px(26));
    (view.side == Pane::job                               ? plan.job
     : view.side == Pane::weld || view.mode == Mode::lift ? plan.weld
                                                          : plan.matrix) = side;
  }
  lay_out_picture(plan, view, rest);
}

void lay_out_panes(Floorplan& plan, const View& view, Rect rest) {
  const auto shows = [&](Pane pane) { return view.pane(pane).shown; };
  const auto size_of = [&](Pane pane, float most) { return std::min(px(view.pane(pane).size), most); };
  const bool fitting = view.mode == Mode::fit_up;
  const bool is_low = rest.height() < px(560);  // The weld then needs all of its side.
  if (view.layout == Layout::matrix) {
    Rect side = take(rest, {1, 0}, size_of(Pane::weld, 0.34F * rest.width()));
    plan.matrix = rest;
    if (shows(Pane::weld))
      plan.weld = take(side, {0, 1}, is_low ? side.height() : std::max(0.62F * side.height(), px(420)));
    plan.viewport = side;
    return;
  }
  if (rest.width() < px(1100) && view.layout == Layout::weld) return lay_out_small(plan, view, rest);
  if (shows(Pane::job)) plan.job = take(rest, {-1, 0}, size_of(Pane::job, 0.33F * rest.width()));
  const bool weld = view.layout == Layout::weld && shows(Pane::weld);
  const bool matrix = view.layout == Layout::weld && shows(Pane::matrix) && fitting && !(weld && is_low);
  if (matrix || weld) {
    Rect side = take(rest, {1, 0}, size_of(Pane::weld, 0.6F * rest.width()));
    if (matrix) plan.matrix = weld ? take(side, {0, -1}, view.pane(Pane::matrix).size * side.height()) : side;
    if (weld) plan.weld = side;
  }
  lay_out_picture(plan, view, rest);
}

/// The sliders, and beside them the figures over a square heatmap, the 3-D view and the meter.
void lay_out_live(Floorplan& plan, Rect rest) {
  plan.sliders = take(rest, {-1, 0}, std::min(std::max(0.19F * rest.width(), px(210)), 0.33F * rest.width()));
  plan.figures = take(rest, {0, -1}, std::min(0.155F * rest.height(), 0.11F * rest.width()));
  plan.matrix = take(rest, {-1, 0}, std::min(0.88F * rest.height(), 0.5F * rest.width()));
  plan.meter = take(rest, {0, 1}, 0.42F * rest.height());
  plan.viewport = rest;
}

}  // namespace

float gutter() {
  return std::round(px(4));
}

Floorplan floorplan(const View& view, glm::vec2 extent) {
  Floorplan plan{.whole = {{}, extent}};
  Rect rest = plan.whole;
  if (view.has_chrome) {
    rest.low.y = std::min(std::floor(px(21)), extent.y);
    rest.high.y = std::max(extent.y - std::round(px(23)), rest.low.y);
    plan.status = {rest.at(0, 1), extent};
  }
  if (!view.caption.empty())
    plan.caption = take(rest, {0, 1}, std::min(0.14F * rest.height(), 0.08F * rest.width()));
  if (view.layout == Layout::live)
    lay_out_live(plan, rest);
  else if (view.maximised)
    *std::array{&plan.job, &plan.matrix, &plan.weld, &plan.details, &plan.viewport}.at(
        static_cast<std::size_t>(*view.maximised)) = rest;
  else if (view.layout == Layout::race)
    plan.race = rest;
  else if (!view.has_chrome)
    (view.layout == Layout::matrix ? plan.matrix : plan.viewport) = rest;
  else
    lay_out_panes(plan, view, rest);
  return plan;
}

}  // namespace pipefit
