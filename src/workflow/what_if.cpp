#include "workflow/what_if.hpp"

#include <algorithm>
#include <cmath>

#include "clean/roundness_filter.hpp"
#include "workflow/pairs.hpp"

namespace pipefit {
namespace {

std::shared_ptr<const Shapes> shapes_of(const std::shared_ptr<const PreparedLot>& prepared) {
  return std::make_shared<const Shapes>(std::shared_ptr<const Lot>(prepared, &prepared->lot));
}

std::shared_ptr<const PreparedLot> without_filter(const Project& project, const std::stop_token& stop) {
  ScanOptions options = project.scan_options;
  options.filter_upr.reset();
  options.points = project.scanned().points;
  auto prepared = std::make_shared<const PreparedLot>(prepare_lot(*project.survey, options, stop));
  if (prepared->surveyed != project.prepared->surveyed)
    throw InputError(
        "without this job's filter, its scans give other pipes: open them with no filter for Live");
  return prepared;
}

}  // namespace

double WhatIf::of(Slider slider) const {
  return std::array<double, 5>{ovality, scatter, filter_upr, mark_error_deg, static_cast<double>(pipes)}.at(
      static_cast<std::size_t>(slider));
}

WhatIf WhatIf::with(Slider slider, double value) const {
  const auto chosen = [&](Slider one) { return one == slider ? value : of(one); };
  return {chosen(Slider::ovality), chosen(Slider::scatter), chosen(Slider::filter),
          chosen(Slider::mark_error), static_cast<std::uint32_t>(chosen(Slider::pipes))};
}

SliderScale::SliderScale(Slider its_slider, std::uint32_t pipes, std::uint32_t points) : slider(its_slider) {
  if (slider == Slider::mark_error) most = 10;
  if (slider == Slider::filter || slider == Slider::pipes) least = 2;
  if (slider == Slider::filter) most = points;
  if (slider == Slider::pipes) most = pipes;
}

double SliderScale::value_at(double share) const {
  if (slider != Slider::filter)
    return rounded(std::lerp(least, most, share), slider == Slider::pipes        ? 1
                                                  : slider == Slider::mark_error ? 10
                                                                                 : 100);
  const double cut_off = least * std::pow(most / least, share);
  return share >= 1 ? WhatIf::no_filter : rounded(cut_off, cut_off < 20 ? 10 : 1);
}

double SliderScale::share_of(double value) const {
  if (value >= most) return 1;
  return slider == Slider::filter ? std::log(value / least) / std::log(most / least)
                                  : (value - least) / (most - least);
}

std::uint32_t BestString::failing(float limit_mm) const {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(judged_mm, [&](float mm) { return !passes(mm, limit_mm); }));
}

PlanOptions WhatIfLot::pair_options(const PlanOptions& options) {
  return {.mark_error = {options.degrees(options.mark_error)},
          .scan_error_mm = options.scan_error_mm,
          .seam_apart = {options.degrees(options.seam_apart)}};
}

WhatIf WhatIfLot::as_it_is(const Project& project, const PlanOptions& options) {
  return {.filter_upr = project.scan_options.filter_upr.value_or(WhatIf::no_filter),
          .mark_error_deg = options.degrees(options.mark_error),
          .pipes = project.scanned().pipes()};
}

WhatIfLot::WhatIfLot(Project project, const PlanOptions& options, const std::stop_token& stop)
    : project_(std::move(project)),
      options_(pair_options(options)),
      shapes_(shapes_of(project_.prepared)),
      unfiltered_(project_.scan_options.filter_upr ? shapes_of(without_filter(project_, stop)) : shapes_) {}

PlanOptions WhatIfLot::options_for(const WhatIf& what_if) const {
  PlanOptions options = options_;
  options.mark_error = {what_if.mark_error_deg};
  return options;
}

Reshaping WhatIfLot::reshaping(const WhatIf& what_if) const {
  Reshaping reshaping{
      shapes_, {}, static_cast<float>(what_if.ovality - 1), static_cast<float>(what_if.scatter - 1)};
  if (what_if.filter_upr == as_it_is(project_, options_).filter_upr) return reshaping;
  reshaping.shapes = unfiltered_;
  if (what_if.filter_upr == WhatIf::no_filter) return reshaping;
  const RoundnessFilter filter(what_if.filter_upr, lot().points);
  reshaping.weights.assign(filter.weights().begin(), filter.weights().end());
  // What is added to the ovality has been through the filter too.
  reshaping.ovality_gain *= static_cast<float>(RoundnessFilter::transmission(2, what_if.filter_upr));
  return reshaping;
}

BestString WhatIfLot::best_string(const WhatIf& what_if, Matcher& matcher,
                                  const std::stop_token& stop) const {
  const auto in_stock = [&]<typename T>(const std::vector<T>& all) {
    return all.empty() ? all : std::vector<T>(all.begin(), all.begin() + what_if.pipes);
  };
  Lot stock{lot().points, in_stock(lot().names), in_stock(lot().lengths_m),
            reshaping(what_if).radii_of(first_ends(2 * what_if.pipes)), in_stock(lot().seams_deg)};
  for (const Pipe item : lot().items)
    if (item < what_if.pipes && stock.items.size() + 2 < what_if.pipes) stock.items.push_back(item);
  const Project reshaped{.prepared = std::make_shared<const PreparedLot>(PreparedLot{std::move(stock)})};
  const Rules rules = reshaped.rules(options_for(what_if));
  Pairs pairs(matcher);
  Solution solution = pairs.checked(reshaped, rules.options(), stop, [&](PairSource& source) {
    return sort_string(rules, source, {}, {stop});
  });
  BestString best{what_if, std::move(solution.string.welds)};
  const WeldRule rule = rules.weld_rule();
  for (const Weld& weld : best.welds) best.judged_mm.push_back(rule.judged_mm(weld));
  best.is_proved = best.worst_mm() <= solution.bound.worst_mm;
  return best;
}

Sweep::Sweep(const SliderScale& its_scale, const WhatIf& held) : scale(its_scale) {
  const int gaps = scale.slider == Slider::ovality || scale.slider == Slider::scatter ? 12 : 10;
  for (int step = 0; step <= gaps; ++step)
    steps.push_back(held.with(scale.slider, scale.value_at(static_cast<double>(step) / gaps)));
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
}

OutputTable Sweep::table(const std::string& lot, float limit_mm) const {
  OutputTable table{{"ovality", "scatter", "filter_upr", "mark_error_deg", "pipes", "limit_mm", "worst_mm",
                     "failing_welds", "proved_optimal", "lot"}};
  for (const BestString& string : strings) {
    const WhatIf& at = string.what_if;
    table.rows.push_back({at.ovality, at.scatter,
                          at.filter_upr == WhatIf::no_filter ? Cell() : Cell(at.filter_upr),
                          at.mark_error_deg, at.pipes, limit_mm, string.worst_mm(), string.failing(limit_mm),
                          string.is_proved, lot});
  }
  return table;
}

}  // namespace pipefit
