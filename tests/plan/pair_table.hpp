#pragma once

// A pair source with every fit at hand.

#include <algorithm>
#include <cmath>

#include <vector>

#include "core/generate.hpp"
#include "core/pair_source.hpp"
#include "core/weld_rule.hpp"

namespace pipefit::testing {

class PairTable final : public PairSource {
 public:
  /// `fit_of` is asked once for each pair, lower end first.
  template <typename FitOf>
  PairTable(std::uint32_t pipes, FitOf fit_of)
      : ends_(std::size_t{2} * pipes), fits_(ends_ * ends_), lists_(ends_) {
    for (End a; a.index < ends_; ++a.index) {
      for (End b{a.index + 1}; b.index < ends_; ++b.index) {
        if (a.pipe() == b.pipe()) continue;
        const Fit fit = fits_[a.index * ends_ + b.index] = fits_[b.index * ends_ + a.index] = fit_of(a, b);
        lists_[a.index].push_back({fit.hilo, b});
        lists_[b.index].push_back({fit.hilo, a});
      }
      std::sort(lists_[a.index].begin(), lists_[a.index].end());
    }
  }

  explicit PairTable(const Lot& lot, const PlanOptions& options = {})
      : PairTable(lot.pipes(), [&](End a, End b) { return WeldRule(lot, options).best(a, b); }) {
    rule_.emplace(lot, options);
  }

  std::unique_ptr<PairSource> twin() const override { return std::make_unique<PairTable>(*this); }
  std::span<const Partner> nearest(End end, std::size_t count) override {
    return std::span(lists_[end.index]).first(std::min(count, ends_ - 2));
  }
  Fit fit(End a, End b) override { return fits_[a.index * ends_ + b.index]; }
  float judged_at(End a, End b, Step step) override {
    return step == fit(a, b).step ? hilo(a, b) : rule_.value().judged_mm({a, b, step});
  }
  void curve(End a, End b, std::span<float> hilos) override {
    std::ranges::copy(rule_.value().judged_curve(rule_->measured_curve(a, b)), hilos.begin());
    for (std::size_t step = 0; step < hilos.size(); ++step)
      if (!rule_->allows(a, b, static_cast<Step>(step))) hilos[step] = INFINITY;
  }
  float hilo(End a, End b) const { return fits_[a.index * ends_ + b.index].hilo; }

 private:
  std::optional<WeldRule> rule_;
  std::size_t ends_;
  std::vector<Fit> fits_;
  std::vector<std::vector<Partner>> lists_;
};

inline Lot small_lot(std::uint32_t pipes, std::uint64_t seed = 1, Model model = Model::seamless) {
  return generate_lot({model, pipes, 16, seed});
}

/// Pipes whose ends all differ by the distance between their numbers.
inline PairTable ladder(const std::vector<float>& sizes) {
  return {static_cast<std::uint32_t>(sizes.size()),
          [&](End a, End b) { return Fit{std::abs(sizes[a.pipe()] - sizes[b.pipe()]), 0}; }};
}

}  // namespace pipefit::testing
