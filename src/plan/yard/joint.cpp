#include "plan/yard/joint.hpp"

#include <algorithm>
#include <bit>

namespace pipefit::planning {
namespace {

/// From steps to marks, or back: mark k is step (p/2 - k) mod p.
template <typename Figure>
void swap_steps_and_marks(std::vector<Figure>& figures) {
  const auto past_half = figures.begin() + std::ssize(figures) / 2 + 1;
  std::reverse(figures.begin(), past_half);
  std::reverse(past_half, figures.end());
}

}  // namespace

float Gauge::hilo(Node fixed, Node loose) {
  work_ += lot_.points;
  return pairs_->fit(stock_.end_of(loose), stock_.end_of(fixed)).hilo;
}

void Gauge::measure_marks(Node fixed, Node loose, std::vector<float>& hilos) {
  work_ += lot_.points * lot_.points / 64;
  hilos.resize(lot_.points);
  pairs_->curve(stock_.end_of(loose), stock_.end_of(fixed), hilos);
  swap_steps_and_marks(hilos);
}

Cutter& Gauge::cutter(float limit) {
  if (!cutter_) cutter_.emplace(lot_, options_, cutting_);
  cutter_->set_limit(limit);
  return *cutter_;
}

Need Gauge::need(Node fixed, Node loose, float limit) {
  work_ += Work{20} * lot_.points;
  return cutter(limit).need(stock_.end_of(loose), stock_.end_of(fixed));
}

std::vector<Need> Gauge::needs_by_mark(Node fixed, Node loose, float limit) {
  work_ += Work{lot_.points} * lot_.points;
  std::vector<float> hilos(lot_.points);
  pairs_->curve(stock_.end_of(loose), stock_.end_of(fixed), hilos);
  std::vector<Need> needs(hilos.size());
  std::ranges::transform(hilos, needs.begin(),
                         [&](float hilo) { return passes(hilo, limit) ? Need::nothing : Need::failure; });
  cutter(limit).lower_needs(stock_.end_of(loose), stock_.end_of(fixed), needs);
  swap_steps_and_marks(needs);
  return needs;
}

CutBook::Entry& CutBook::entry(Node fixed, Node loose, float limit) {
  return rows_[loose][std::uint64_t{fixed} << 32 | std::bit_cast<std::uint32_t>(limit)];
}

Need CutBook::need(Gauge& gauge, Node fixed, Node loose, float limit) {
  gauge.add_work(8);
  std::optional<Need>& least = entry(fixed, loose, limit).least;
  if (!least) least = gauge.need(fixed, loose, limit);
  return *least;
}

std::span<const Need> CutBook::needs_by_mark(Gauge& gauge, Node fixed, Node loose, float limit) {
  std::vector<Need>& needs = entry(fixed, loose, limit).by_mark;
  if (needs.empty()) needs = gauge.needs_by_mark(fixed, loose, limit);
  return needs;
}

}  // namespace pipefit::planning
