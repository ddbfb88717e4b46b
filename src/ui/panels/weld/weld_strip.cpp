#include "ui/panels/weld/weld_strip.hpp"

#include <algorithm>

#include "report/phrases.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

WeldStrip::Chart chart_of(const Report& report, std::size_t bars) {
  const std::vector<WeldRow>& welds = report.welds;
  WeldStrip::Chart chart{std::vector<WeldStrip::Bar>(bars)};
  for (std::size_t at = 0, weld = 0; at < bars; ++at) {
    WeldStrip::Bar& bar = chart.bars[at];
    for (std::pair worst(false, -1.0); weld < (at + 1) * welds.size() / bars; ++weld) {
      const WeldRow& row = welds[weld];
      if (const std::pair badness(!row.passes(), row.share()); badness > worst)
        std::tie(worst, bar.worst) = std::tie(badness, weld);
      bar.by_hand |= row.by_hand;
      bar.changed |= row.changed;
      if (weld + 1 == welds.size() || welds[weld + 1].limit_mm != row.limit_mm)
        chart.limit_steps.push_back(weld + 1);
    }
  }
  return chart;
}

/// Over the running numbers of this share of the welds, with their tags for ticks.
Axis weld_axis(const Report& report, double from, double to) {
  const auto welds = static_cast<double>(report.welds.size());
  return {0.5 + from * welds, 0.5 + to * welds, "", 1, [&report](double number) {
            return report.welds.at(static_cast<std::size_t>(number) - 1).tag.text();
          }};
}

float top_of(const Report& report) {
  return std::max({report.verdict.worst_judged_mm, report.welds[report.verdict.worst_weld].decisive_mm(),
                   report.options().greatest_limit()});
}

/// A bar for each weld. Where welds share a bar, it shows their worst.
class Bars {
 public:
  /// `whole` is where all the string lies, of which `plot` shows a part.
  Bars(const Report& report, const WeldStrip::Chart& chart, const Rect& plot, const Rect& whole)
      : report_(report),
        chart_(chart),
        plot_(plot),
        whole_(whole),
        top_mm_(top_of(report)),
        bars_(chart.bars.size()) {}

  void draw_bars() const {
    for (std::size_t bar = bar_under(plot_.low.x); bar <= bar_under(plot_.high.x); ++bar) {
      const std::size_t weld = chart_.bars[bar].worst;
      const Rgba colour = !report_.welds[weld].passes() ? theme::fail
                          : report_.welds[weld].made    ? theme::made_bar
                                                        : theme::bar;
      draw::box(bar_of(first_in(bar), first_in(bar + 1), report_.welds[weld].decisive_mm()), colour);
    }
  }

  void draw_marks() const {
    for (const Stalk& stalk :
         std::span(report_.string().stalks)
             .first(static_cast<float>(report_.string().stalks.size()) < whole_.width() / px(6)
                        ? report_.string().stalks.size()
                        : 0))
      if (const float x = x_of(stalk.first) - x_of(1) / 2; stalk.first > 0)
        draw::line(whole_.at(x, 0), whole_.at(x, 1), theme::faded(theme::dim, 150));
    for (std::size_t at = bar_under(plot_.low.x); at <= bar_under(plot_.high.x); ++at)
      if (const WeldStrip::Bar& bar = chart_.bars[at]; bar.by_hand || bar.changed)
        draw::box(
            Rect::sized(whole_.at((x_of(first_in(at)) + x_of(first_in(at + 1))) / 2, 0) - px(2, 0), px(4, 4)),
            bar.by_hand ? theme::loose_end : theme::limit);
    for (std::size_t first = 0; const std::size_t last : chart_.limit_steps) {
      const float y = 1 - report_.welds[first].limit_mm / top_mm_;
      const glm::vec2 from = glm::max(whole_.at(x_of(first), y), plot_.low),
                      to = glm::min(whole_.at(x_of(last), y), plot_.high);
      if (from.x < to.x) draw::dashes(from, to, theme::limit);
      first = last;
    }
  }

  void draw_selected(std::size_t weld) const {
    const Rect bar = bar_of(weld, weld + 1, report_.welds[weld].decisive_mm());
    draw::box(bar.inset({std::min(bar.width() / 2 - px(1.5F), 0.0F), 0}), theme::strong);
  }

  std::size_t weld_under(glm::vec2 point) const {
    return chart_.bars[bar_under(std::clamp(point.x, plot_.low.x, plot_.high.x))].worst;
  }

 private:
  float x_of(std::size_t weld) const {
    return static_cast<float>(weld) / static_cast<float>(report_.welds.size());
  }
  std::size_t first_in(std::size_t bar) const { return bar * report_.welds.size() / bars_; }
  std::size_t bar_under(float x) const {
    return std::min(
        static_cast<std::size_t>(std::max(whole_.share_of({x, 0}).x, 0.0F) * static_cast<float>(bars_)),
        bars_ - 1);
  }

  Rect bar_of(std::size_t first, std::size_t last, float hilo) const {
    const Rect bar{glm::floor(whole_.at(x_of(first), 1 - hilo / top_mm_)),
                   glm::floor(whole_.at(x_of(last), 1))};
    return bar.inset({bar.width() > px(4) ? std::max(bar.width() / 2 - px(30), 0.5F) : 0, 0});
  }

  const Report& report_;
  const WeldStrip::Chart& chart_;
  Rect plot_, whole_;
  float top_mm_;
  std::size_t bars_;
};

/// The wheel zooms to the cursor, and the right or middle button pans.
void move_chart(Ui& ui, const Rect& plot, std::size_t welds) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 range = ui.view.chart;
  const double span = range.y - range.x;
  const double shift = ImGui::IsItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)
                           ? -io.MouseDelta.x / plot.width() * span
                           : 0;
  if (io.MouseWheel == 0 && shift == 0) return;
  const double next =
      std::min(std::max(span / std::pow(1.4, io.MouseWheel), 8.0 / static_cast<double>(welds)), 1.0);
  const double from = std::clamp(range.x + shift + (span - next) * plot.share_of(mouse()).x, 0.0, 1 - next);
  ui.issue("chart-view", from, std::min(from + next, 1.0));
}

}  // namespace

void WeldStrip::draw(Ui& ui) {
  const Report* report = shown_report(ui.job, ui.view);
  if (report == nullptr) return label("Sort the pipes to see their welds here.", theme::dim);
  const glm::vec2 range(ui.view.chart);
  const Rect box = Rect::sized(vec(ImGui::GetCursorScreenPos()), room());
  const bool has_zones = !report->options().zones.empty();
  const Plot chart({box.low + px(0, has_zones ? 16 : 0), box.high},
                   report->options().has_errors() ? "Judged hi-lo by weld, mm" : "Hi-lo by weld, mm",
                   weld_axis(*report, range.x, range.y), {0, top_of(*report)});
  const Rect& plot = chart.plot();
  const float width = plot.width() / std::max(range.y - range.x, 1e-5F);
  const glm::vec2 across(plot.low.x - range.x * width, plot.low.x + (1 - range.x) * width);
  if (has_zones) zones_.draw(ui, across, plot.low.x - box.low.x);
  surface(ui, "strip", room());
  ui.places["strip"] = plot;

  const Rect whole{{across.x, plot.low.y}, {across.y, plot.high.y}};
  const auto bars = std::clamp<std::size_t>(static_cast<std::size_t>(whole.width()), 1, report->welds.size());
  const Bars strip(*report,
                   chart_.of(kept_report(ui.job, ui.view), bars, [&] { return chart_of(*report, bars); }),
                   plot, whole);
  ImGui::PushClipRect({plot.low.x - 1, plot.low.y - 1}, im(plot.high + 2.0F), true);
  if (!report->options().zones.empty()) zones_.shade(whole);
  strip.draw_bars();
  strip.draw_marks();
  for (const std::uint32_t weld : ui.view.selected)
    if (!ui.view.trial && weld < report->welds.size()) strip.draw_selected(weld);
  ImGui::PopClipRect();
  chart.note(fmt::format("limit {}", report->options().limit_mm), theme::limit);

  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  move_chart(ui, plot, report->welds.size());
  const std::size_t at = strip.weld_under(mouse());
  const WeldRow& weld = report->welds[at];
  tooltip(fmt::format("Weld {}: {}, {} with {}", report->welds[at].tag.text(), step_phrase(weld),
                      ui.job.lot()->label(weld.fixed), ui.job.lot()->label(weld.loose)));
  offer_menu(ui, at);
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
      (ImGui::IsItemActivated() || (!ImGui::GetIO().KeyCtrl && at != ui.view.selected.back())))
    click_weld(ui, std::min(at, ui.job.report->welds.size() - 1));
}

}  // namespace pipefit
