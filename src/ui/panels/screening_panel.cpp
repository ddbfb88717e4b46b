#include "ui/panels/screening_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/export/inspection.hpp"
#include "text/phrases.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

/// Until both ends are given, the other is the lot's own.
void ScreeningPanel::draw_range(Ui& ui, const std::string& name, const std::optional<Range>& range) const {
  if (values_.empty()) return;
  const Range now = range.value_or(Range{std::floor(values_.front().first), std::ceil(values_.back().first)});
  for (const bool is_most : {false, true}) {
    caption(is_most ? "At most, mm" : "At least, mm", name);
    const auto typed = field(ui, name + (is_most ? " most" : " least"),
                             range ? fmt::format("{}", is_most ? now.most : now.least) : "", "any");
    if (typed)
      ui.issue("set", name,
               typed == "none" ? *typed
               : is_most       ? fmt::format("{}:{}", now.least, *typed)
                               : fmt::format("{}:{}", *typed, now.most));
  }
}

void ScreeningPanel::draw_choices(Ui& ui) {
  const bool has_outside = !ui.job.lot()->outside.empty();
  std::vector<std::string_view> titles;
  for (const EndFigure& figure : end_figures())
    if (has_outside || !figure.needs_outside) titles.push_back(figure.title);
  if (figure_ >= titles.size()) figure_ = 0;
  caption("Figure");
  if (const auto title = choice(ui, "figure", titles, figure_))
    figure_ = static_cast<std::size_t>(std::ranges::find(titles, *title) - titles.begin());
  const std::string_view key = end_figures()[figure_].key;
  if (key == "diameter_mm") draw_range(ui, "bore-range", ui.job.settings.plan.bore_range_mm);
  if (key == "out_of_roundness_mm") setting_row(ui, "max-out-of-roundness");
  if (key == "outside_diameter_mm") draw_range(ui, "outside-range", ui.job.settings.plan.outside_range_mm);
  if (key == "outside_out_of_roundness_mm") setting_row(ui, "max-outside-out-of-roundness");
  if (key == "wall_min_mm") setting_row(ui, "min-wall");
  if (key == "wall_max_mm") setting_row(ui, "max-wall");
  button_row(ui, {{"Save ends…", {"dialog", "ends"}}, {"Save families…", {"dialog", "families"}}});
  if (!failing_.empty())
    linked_paragraph(
        ui, fmt::format("{} out of tolerance: {}.", counted(failing_.size(), "end"), listed(failing_, 12)),
        theme::fail);
  paragraph(families_phrase(families_, ui.job.limit_mm()));
  explain("families");
}

void ScreeningPanel::draw_histogram(Ui& ui, const EndFigure& figure) {
  const Rect box = surface(ui, "histogram", glm::max(room(), px(60, 50)));
  if (values_.empty()) return;
  const Range limits = figure.limits(ui.job.settings.tolerances());
  double low = values_.front().first, high = values_.back().first;
  for (const double limit : {limits.least, limits.most})
    if (std::isfinite(limit)) std::tie(low, high) = std::pair(std::min(low, limit), std::max(high, limit));
  const double margin = std::max(0.03 * (high - low), 1e-3);
  low -= margin;
  high += margin;
  const auto x_of = [&](double value) { return static_cast<float>((value - low) / (high - low)); };
  const auto bars = std::clamp<std::size_t>(static_cast<std::size_t>(2 * std::sqrt(values_.size())), 8, 80);
  std::vector<std::array<float, 2>> counts(bars);  // All, and those that fail.
  for (const auto& [value, end] : values_) {
    std::array<float, 2>& bar =
        counts[std::min(static_cast<std::size_t>(x_of(value) * static_cast<float>(bars)), bars - 1)];
    bar = {bar[0] + 1, bar[1] + (value < limits.least || value > limits.most ? 1.0F : 0.0F)};
  }
  const float tallest = std::ranges::max(counts)[0];
  const Plot chart(box, fmt::format("Ends; across: {}, mm", figure.title), {low, high}, {0, tallest, "", 1});
  const Rect& plot = chart.plot();
  for (std::size_t bar = 0; bar < bars; ++bar)
    for (const std::size_t kind : {0, 1})
      if (const float count = counts[bar].at(kind); count > 0)
        draw::box({plot.at(static_cast<float>(bar) / static_cast<float>(bars),
                           1 - std::max(count / tallest, 0.03F)),
                   plot.at(static_cast<float>(bar + 1) / static_cast<float>(bars), 1) - px(1, 0)},
                  kind == 0 ? theme::fixed_end : theme::fail);
  for (const double limit : {limits.least, limits.most})
    if (std::isfinite(limit)) draw::dashes(plot.at(x_of(limit), 0), plot.at(x_of(limit), 1), theme::limit);
  if (const auto value = chart.pointed()) {
    const auto& [nearest, end] =
        std::ranges::min(values_, {}, [&](const auto& entry) { return std::abs(entry.first - *value); });
    chart.cursor(nearest);
    chart.note(fmt::format("{}: {:.3f} mm", ui.job.lot()->short_label(end), nearest), theme::text);
  }
}

void ScreeningPanel::draw(Ui& ui) {
  if (!ui.job.project) return;
  const PreparedLot& prepared = *ui.job.project->prepared;
  if (end_figures()[figure_].needs_outside && prepared.lot.outside.empty()) figure_ = 0;
  const EndFigure& figure = end_figures()[figure_];
  const Tolerances tolerances = ui.job.settings.tolerances();
  if (const std::tuple wanted(ui.job.lot_revision, figure_, ui.job.limit_mm(), tolerances);
      std::exchange(known_for_, wanted) != wanted) {
    values_.clear();
    failing_.clear();
    for (End end; end.index < prepared.lot.ends(); ++end.index) {
      if (figure.is_known(prepared.lot, end) && prepared.ends[end.index].is_scanned())
        values_.emplace_back(figure.of(prepared, end), end);
      if (!out_of_tolerance(prepared, end, tolerances).empty()) failing_.push_back(prepared.lot.label(end));
    }
    std::ranges::sort(values_);
    families_ = find_families(prepared.lot, ui.job.limit_mm());
  }
  ImGui::BeginChild("choices", {std::min(px(270), room().x / 2), 0});
  draw_choices(ui);
  ImGui::EndChild();
  ImGui::SameLine();
  draw_histogram(ui, figure);
}

}  // namespace pipefit
