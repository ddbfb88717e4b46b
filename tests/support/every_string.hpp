#pragma once

// Brute force over orders, marks and cuts, with none of the planner's searches.

#include <map>
#include <ranges>

#include "support/yard_model.hpp"

namespace pipefit::testing {

/// The least of each figure over all strings of so many places that keep the rules, and the made welds where
/// they are. The lot is as it was scanned, and cuts come in bore sizes.
class EveryString {
 public:
  EveryString(const Lot& lot, const PlanOptions& options, std::size_t pipes, const Report* report = nullptr)
      : lot_(lot), options_(options), pipes_(pipes), made_(pipes + 1) {
    Partial empty{lot.rack()};
    if (report != nullptr) {
      for (const Pipe pipe : report->rejected) std::erase(empty.rack, pipe);
      std::erase_if(empty.rack, [&](Pipe pipe) -> bool { return report->is_built[pipe]; });
      for (const WeldRow& row : report->welds)
        if (row.made) {
          made_[row.number] = report->string().welds[row.number - 1];
          made_limits_[row.number] = row.limit_mm;
        }
    }
    extend(empty);
  }

  bool exists() const { return std::isfinite(worst_mm); }

  std::uint32_t failing = 1000;
  std::uint32_t cuts = 1000;      ///< With so few failing.
  double worst_share = INFINITY;  ///< These two are of the welds still to be made.
  double worst_mm = INFINITY;
  std::uint32_t failing_at_worst = 1000;  ///< With that share.

 private:
  struct Partial {
    std::vector<Pipe> rack;
    std::uint32_t laid = 0, turns = 0, failing = 0;
    End free;
    double metres = 0, datum = 0, seam = 0, worst_share = 0, worst_mm = 0;
    std::vector<double> seams;
    std::uint32_t cuts = 0;
  };

  /// The fewest ends to cut for a weld that fails, or 0 if no cuts do.
  std::uint32_t ends_to_cut(End fixed, End loose, double mark, float limit) {
    const auto [known, is_new] = ends_.try_emplace({fixed, loose, mark, limit});
    if (!is_new || !options_.counterbore) return known->second;
    const auto radii_for = [&](End end) {
      std::vector<float> radii{0};
      for (const double size : lot_.is_item(end.pipe()) ? std::vector<double>() : options_.bore_sizes_mm)
        if (const auto radius = static_cast<float>(size / 2);
            cut_figures(lot_, end, radius).wall_left_mm >= *options_.min_wall_mm)
          radii.push_back(radius);
      return radii;
    };
    for (const float first : radii_for(fixed))
      for (const float second : radii_for(loose)) {
        Lot cut = lot_;
        cut_end(cut, fixed, first, false);
        cut_end(cut, loose, second, false);
        const std::uint32_t ends = (first > 0 ? 1 : 0) + (second > 0 ? 1 : 0);
        if (judged_in_3d(cut, options_, fixed, loose, mark) <= limit - options_.counterbore_margin_mm &&
            (known->second == 0 || ends < known->second))
          known->second = ends;
      }
    return known->second;
  }

  /// Whether the string can be rolled so that all these lie in the sector.
  bool fit_the_sector(const std::vector<double>& seams) const {
    return !options_.seam_within || std::ranges::any_of(seams, [&](double edge) {
      return std::ranges::all_of(seams, [&](double seam) {
        return std::fmod(seam - edge + 720 + 1e-6, 360) <= 2 * options_.seam_within->value + 2e-6;
      });
    });
  }

  void extend(const Partial& before) {
    if (before.laid == pipes_) {
      std::tie(failing, cuts) =
          std::min<std::pair<std::uint32_t, std::uint32_t>>({failing, cuts}, {before.failing, before.cuts});
      std::tie(worst_share, failing_at_worst) = std::min<std::pair<double, std::uint32_t>>(
          {worst_share, failing_at_worst}, {before.worst_share, before.failing});
      worst_mm = std::min(worst_mm, before.worst_mm);
      return;
    }
    std::vector<End> entries;
    const auto welded_end = [&](const EndItem& item) { return End::of(*lot_.find(item.name), item.side); };
    if (options_.start_with && before.laid == 0) {
      entries = {welded_end(*options_.start_with).other()};
    } else if (options_.end_with && before.laid + 1 == pipes_) {
      entries = {welded_end(*options_.end_with)};
    } else if (const std::optional<Weld>& into = made_[before.laid]) {
      entries = {into->loose};
    } else if (const std::optional<Weld>& out_of = made_[before.laid + 1]) {
      entries = {out_of->fixed.other()};
    } else {
      for (const Pipe pipe : before.rack | std::views::take(options_.reach.value_or(99)))
        entries.insert(entries.end(), {End::of(pipe, Side::north), End::of(pipe, Side::south)});
    }
    for (const End entered : entries) {
      const auto is_broken = [&](const Pin& pin) {
        return (place_of(pin, options_, pipes_) == before.laid) != (pin.pipe == lot_.names[entered.pipe()]);
      };
      if (std::ranges::none_of(options_.pins, is_broken)) lay(before, entered);
    }
  }

  void lay(const Partial& before, End entered) {
    const std::uint32_t turn = lot_.is_item(entered.pipe()) ? 0 : entered.index % 2;
    if (before.turns + turn > options_.max_turns.value_or(99)) return;
    const std::optional<Weld>& made = made_[before.laid];
    const double asked_deg = options_.seam_apart.value;
    const double gap_deg = asked_deg > 0 ? std::min(asked_deg + options_.mark_error.value, 180.0) : 0;
    std::optional<std::pair<std::tuple<bool, std::uint32_t, double>, Partial>> best;
    for (std::uint32_t step = 0; step < (before.laid == 0 ? 1 : lot_.points); ++step) {
      if (made && step != made->step) continue;
      const double mark = mark_deg(static_cast<Step>(step), lot_.points);
      const double seam = LaidPipe(entered.other(), before.datum + mark).seam_roll(lot_);
      if (before.laid > 0 && apart_deg(seam, before.seam) < gap_deg - 1e-6) continue;
      const auto [known, is_new] = judged_.try_emplace({before.free, entered, step});
      if (is_new) known->second = judged_in_3d(lot_, options_, before.free, entered, mark);
      const double hilo = before.laid == 0 ? 0 : known->second;
      const float limit = made ? made_limits_[before.laid] : limit_of(options_, before.laid, before.metres);
      const std::uint32_t ends = hilo > limit && !made ? ends_to_cut(before.free, entered, mark, limit) : 0;
      const std::tuple rank(hilo > limit && ends == 0, ends, hilo);
      if (best && rank >= best->first) continue;
      Partial next{before.rack,
                   before.laid + 1,
                   before.turns + turn,
                   before.failing + (std::get<0>(rank) ? 1 : 0),
                   entered.other(),
                   before.metres + lot_.lengths_m[entered.pipe()],
                   before.datum + mark,
                   seam,
                   std::max(before.worst_share, made ? 0 : hilo / limit),
                   std::max(before.worst_mm, made ? 0 : hilo),
                   before.seams,
                   before.cuts + ends};
      std::erase(next.rack, entered.pipe());
      next.seams.push_back(seam);
      if (!options_.seam_within)
        best.emplace(rank, std::move(next));
      else if (fit_the_sector(next.seams))
        extend(next);
    }
    if (best) extend(best->second);
  }

  const Lot& lot_;
  const PlanOptions& options_;
  std::size_t pipes_;
  std::vector<std::optional<Weld>> made_;  ///< By the place that each leads into.
  std::map<std::uint32_t, float> made_limits_;
  std::map<std::tuple<End, End, std::uint32_t>, double> judged_;
  std::map<std::tuple<End, End, double, float>, std::uint32_t> ends_;
};

/// Says whether the plan is the best there is, with the fewest failing welds where the worst ties.
inline bool expect_honest(const Report& report) {
  expect_rules_kept(report);
  const Verdict& verdict = report.verdict;
  // The cuts of made welds are no longer a choice.
  Lot lot = report.project.scanned();
  std::uint32_t made_cuts = 0;
  for (const Counterbore& cut : report.counterbores)
    if (const WeldRow& row = report.welds[cut.weld]; row.made) {
      cut_end(lot, cut.end, static_cast<float>(cut.diameter_mm / 2), false);
      ++made_cuts;
    }
  const PlanOptions& options = report.options();
  const EveryString all(lot, options, report.string().size(), &report);
  const bool is_best = options.counts_failing()
                           ? verdict.failing == all.failing && verdict.cuts == all.cuts + made_cuts
                           : verdict.worst_remaining_share == all.worst_share;
  EXPECT_TRUE(all.exists());
  EXPECT_LE(report.bound().worst_mm, all.worst_mm);
  EXPECT_LE(verdict.share_bound, all.worst_share);
  EXPECT_LE(verdict.failing_bound, all.failing);
  EXPECT_LE(report.bound().cuts, all.cuts + made_cuts);
  EXPECT_TRUE(is_best || !verdict.proved_optimal);
  return is_best && (options.counts_failing() || verdict.failing == all.failing_at_worst);
}

}  // namespace pipefit::testing
