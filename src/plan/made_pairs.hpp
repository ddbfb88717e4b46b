#pragma once

#include <vector>

#include "core/pair_source.hpp"
#include "core/plan.hpp"

namespace pipefit::planning {

/// Pairs as a search must see them where welds are made ahead of the run: such a weld costs nothing at its
/// mark, and its ends fit nothing else.
class MadePairs final : public PairSource {
 public:
  MadePairs(PairSource& pairs, const Plan& plan, const Lot& lot) : pairs_(pairs), made_(lot.ends()) {
    for (const Weld& weld : plan.welds)
      if (weld.made_ahead) {
        made_[weld.fixed.index] = {weld.loose, weld.fit.step};
        made_[weld.loose.index] = {weld.fixed, weld.fit.step};
      }
  }

  /// A partner that is taken stands as the end's own pipe, which nothing joins, so the list reaches as far.
  std::span<const Partner> nearest(End end, std::size_t count) override {
    const std::span<const Partner> all = pairs_.nearest(end, count);
    list_.assign(all.begin(), all.end());
    for (Partner& partner : list_) {
      if (made_[end.index]) partner.hilo = never;
      if (made_[end.index] || made_[partner.end.index]) partner.end = end.other();
    }
    if (made_[end.index] && !list_.empty()) list_.front() = {0, made_[end.index]->mate};
    return list_;
  }

  Fit fit(End a, End b) override {
    if (!made_[a.index] && !made_[b.index]) return pairs_.fit(a, b);
    return made_[a.index] && made_[a.index]->mate == b ? Fit{0, made_[a.index]->step} : Fit{never};
  }

  std::vector<float> fit_within(End end, std::span<const End> others, float limit) override {
    std::vector<float> hilos = pairs_.fit_within(end, others, limit);
    for (std::size_t k = 0; k < others.size(); ++k)
      if (made_[end.index] || made_[others[k].index]) hilos[k] = fit(end, others[k]).hilo;
    return hilos;
  }

  void curve(End a, End b, std::span<float> hilos) override {
    if (!made_[a.index] && !made_[b.index]) return pairs_.curve(a, b, hilos);
    std::ranges::fill(hilos, INFINITY);
    if (const Fit only = fit(a, b); only.hilo == 0) hilos[only.step] = 0;
  }

 private:
  static constexpr float never = 1e8F;

  struct Made {
    End mate;
    Step step;
  };

  PairSource& pairs_;
  std::vector<std::optional<Made>> made_;
  std::vector<Partner> list_;
};

}  // namespace pipefit::planning
