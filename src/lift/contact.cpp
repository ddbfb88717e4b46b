// Which props bear. The loads minimise the complementary energy among all that are in equilibrium and
// never pull down, so this is Lawson and Hanson's active-set method for non-negative least squares: prop the
// beam where it sinks in, then let go of props whose loads would turn negative. The energy falls with every
// round, so no set comes round twice.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "lift/beam.hpp"

namespace pipefit::lift {
namespace {

constexpr double negligible_depth_m = 1e-9;
constexpr double negligible_share = 1e-9;

class Contact {
 public:
  Contact(const Section& section, double length_m, std::span<const Prop> props)
      : section_(section),
        length_m_(length_m),
        negligible_n_(negligible_share * section.weight_n_m * length_m),
        props_(props),
        loads_n_(props.size()) {
    for (std::size_t i = 0; i < props.size(); ++i)
      if (props[i].clamped) held_.push_back(i);
    if (held_.empty()) hold_outermost();
  }

  std::vector<Prop> solve() {
    release_pulling();
    // Only rounding can undo a round or use up the rounds, and then the answer is as good as it gets.
    for (std::size_t round = 0; round < 10 * props_.size(); ++round) {
      const auto before = held_;
      const auto sunk = deepest_in_each_span(held_);
      if (sunk.empty()) break;
      held_.insert(held_.end(), sunk.begin(), sunk.end());
      std::ranges::sort(held_);
      release_pulling();
      if (held_ == before) break;
    }
    level_if_balanced();
    return chosen(held_);
  }

 private:
  std::vector<Prop> chosen(const std::vector<std::size_t>& indices) const {
    std::vector<Prop> props;
    props.reserve(indices.size());
    for (const std::size_t i : indices) props.push_back(props_[i]);
    return props;
  }

  void hold_outermost() {
    const double middle = length_m_ / 2;
    const double slack = negligible_share * length_m_ / 1e3;
    if (props_.front().at_m > middle + slack || props_.back().at_m < middle - slack)
      throw InputError(fmt::format(
          "the stalk would tip over, as it is unsupported {} its middle at {:g} m: add a skid or hook there, "
          "or a clamp",
          props_.front().at_m > middle ? "before" : "beyond", middle));
    held_.push_back(0);
    if (props_.size() > 1) held_.push_back(props_.size() - 1);
  }

  std::vector<std::size_t> deepest_in_each_span(const std::vector<std::size_t>& held) const {
    const Beam beam(section_, length_m_, chosen(held));
    std::vector<std::size_t> sunk;
    for (std::size_t span = 0; span <= held.size(); ++span) {
      const std::size_t end = span < held.size() ? held[span] : props_.size();
      std::size_t deepest = end;
      double most = negligible_depth_m;
      for (std::size_t i = span > 0 ? held[span - 1] + 1 : 0; i < end; ++i) {
        const double depth = props_[i].height_m - beam.cut(beam.pieces()[span], props_[i].at_m).height_m;
        if (depth <= most) continue;
        most = depth;
        deepest = i;
      }
      if (deepest != end) sunk.push_back(deepest);
    }
    return sunk;
  }

  /// Moves the loads towards those of the held props, letting go of each prop as its load reaches zero.
  void release_pulling() {
    for (double step = 0; step < 1;) {
      const Beam beam(section_, length_m_, chosen(held_));
      std::vector<double> reach(held_.size(), 1.0);
      for (std::size_t k = 0; k < held_.size(); ++k) {
        const double load = std::max(loads_n_[held_[k]], 0.0);
        if (!props_[held_[k]].clamped && beam.load_n(k) < -negligible_n_)
          reach[k] = load / (load - beam.load_n(k));
      }
      step = std::ranges::min(reach);
      std::vector<std::size_t> kept;
      for (std::size_t k = 0; k < held_.size(); ++k) {
        double& load = loads_n_[held_[k]];
        const bool stays = step == 1 || reach[k] > step;
        load = stays ? std::lerp(load, beam.load_n(k), step) : 0;
        if (stays) kept.push_back(held_[k]);
      }
      held_ = std::move(kept);
    }
  }

  /// A beam that hangs by its very middle is at rest at any tilt. Level is the one that users expect.
  void level_if_balanced() {
    auto loaded = held_;
    std::erase_if(loaded, [&](std::size_t i) { return !props_[i].clamped && loads_n_[i] <= negligible_n_; });
    if (loaded.size() == 1 && deepest_in_each_span(loaded).empty()) held_ = loaded;
  }

  Section section_;
  double length_m_;
  double negligible_n_;
  std::span<const Prop> props_;
  std::vector<double> loads_n_;
  std::vector<std::size_t> held_;
};

}  // namespace

std::vector<Prop> bearing_props(const Section& section, double length_m, std::span<const Prop> props) {
  return Contact(section, length_m, props).solve();
}

}  // namespace pipefit::lift
