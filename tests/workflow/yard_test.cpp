// Small lots under random mixes of the yard's rules, against every string that there is.

#include <map>
#include <ranges>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "support/line_job.hpp"
#include "support/yard_model.hpp"

namespace pipefit::testing {
namespace {

struct YardCase {
  Lot lot;
  PlanOptions options;
};

YardCase random_yard(std::uint64_t seed) {
  Random random(seed);
  const auto sometimes = [&] { return random.below(3) == 0; };
  const bool sector = sometimes();
  const std::uint32_t pipes = 2 + random.below(sector ? 3 : 5);
  YardCase yard{generate_lot({Model::seamless, pipes, 8 + random.below(2), seed})};
  auto& [lot, options] = yard;
  const std::uint32_t seams = random.below(3);
  for (Pipe pipe = 0; pipe < pipes; ++pipe) {
    lot.lengths_m[pipe] = 8 + random.below(6);
    if (seams > 0)
      lot.seams_deg.push_back(seams == 1 ? 360.0 * random.below(8) / lot.points : random.below(360) + 0.25);
    lot.racked.insert(lot.racked.begin() + random.below(pipe + 1), pipe);
  }
  options.limit_mm = static_cast<float>(random.uniform(0.3, 1.2));
  if (random.below(2) == 0) options.goal = PlanGoal::passing;
  if (sometimes()) options.keep = 2 + random.below(pipes - 1);
  if (sometimes()) options.mark_error = {30};
  if (sometimes()) options.scan_error_mm = 0.05F;
  if (sometimes()) options.seam_apart = {22.5 * (1 + random.below(5))};
  if (sector) options.seam_within = Angle{22.5 * (1 + random.below(6))};
  if (sometimes()) options.reach = 1 + random.below(3);
  if (sometimes()) options.max_turns = random.below(3);
  while (sometimes())
    options.pins.push_back({lot.names[random.below(pipes)], 1 + random.below(options.keep.value_or(pipes))});
  while (sometimes()) {
    const bool metres = random.below(2) == 0;
    const double from = metres ? random.below(40) : 1 + random.below(4);
    options.zones.push_back(
        {from, from + random.below(metres ? 25 : 3), metres, static_cast<float>(random.uniform(0.2, 1.4))});
  }
  return yard;
}

/// With the lot's own rack, seams and lengths.
Project project_of(const Lot& lot) {
  Project project = new_project(lot, "a lot");
  PreparedLot prepared = *project.prepared;
  prepared.lot = lot;
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  return project;
}

/// The least of each figure over all strings that keep the rules, and the made welds in their places.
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
  double worst_share = INFINITY;  ///< These two are of the welds still to be made.
  double worst_mm = INFINITY;

 private:
  struct Partial {
    std::vector<Pipe> rack;
    std::uint32_t laid = 0, turns = 0, failing = 0;
    End free;
    double metres = 0, datum = 0, seam = 0, worst_share = 0, worst_mm = 0;
    std::vector<double> seams;
  };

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
      failing = std::min(failing, before.failing);
      worst_share = std::min(worst_share, before.worst_share);
      worst_mm = std::min(worst_mm, before.worst_mm);
      return;
    }
    std::vector<End> entries;
    if (const std::optional<Weld>& into = made_[before.laid]) {
      entries = {into->loose};
    } else if (const std::optional<Weld>& out_of = made_[before.laid + 1]) {
      entries = {out_of->fixed.other()};
    } else {
      for (const Pipe pipe : before.rack | std::views::take(options_.reach.value_or(99)))
        entries.insert(entries.end(), {End::of(pipe, Side::north), End::of(pipe, Side::south)});
    }
    for (const End entered : entries) {
      const auto is_broken = [&](const Pin& pin) {
        return (pin.place == before.laid + 1) != (pin.pipe == lot_.names[entered.pipe()]);
      };
      if (std::ranges::none_of(options_.pins, is_broken)) lay(before, entered);
    }
  }

  void lay(const Partial& before, End entered) {
    if (before.turns + entered.index % 2 > options_.max_turns.value_or(99)) return;
    const std::optional<Weld>& made = made_[before.laid];
    const double asked_deg = options_.seam_apart.value;
    const double gap_deg = asked_deg > 0 ? std::min(asked_deg + options_.mark_error.value, 180.0) : 0;
    std::optional<std::pair<double, Partial>> best;
    for (std::uint32_t step = 0; step < (before.laid == 0 ? 1 : lot_.points); ++step) {
      if (made && step != made->step) continue;
      const double mark = mark_deg(static_cast<Step>(step), lot_.points);
      const double seam = LaidPipe(entered.other(), before.datum + mark).seam_roll(lot_);
      if (before.laid > 0 && apart_deg(seam, before.seam) < gap_deg - 1e-6) continue;
      const auto [known, is_new] = judged_.try_emplace({before.free, entered, step});
      if (is_new) known->second = judged_in_3d(lot_, options_, before.free, entered, mark);
      const double hilo = before.laid == 0 ? 0 : known->second;
      if (best && hilo >= best->first) continue;
      const float limit = made ? made_limits_[before.laid] : limit_of(options_, before.laid, before.metres);
      Partial next{before.rack,
                   before.laid + 1,
                   before.turns + entered.index % 2,
                   before.failing + (hilo > limit ? 1 : 0),
                   entered.other(),
                   before.metres + lot_.lengths_m[entered.pipe()],
                   before.datum + mark,
                   seam,
                   std::max(before.worst_share, made ? 0 : hilo / limit),
                   std::max(before.worst_mm, made ? 0 : hilo),
                   before.seams};
      std::erase(next.rack, entered.pipe());
      next.seams.push_back(seam);
      if (!options_.seam_within)
        best.emplace(hilo, std::move(next));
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
};

/// Says whether the plan is the best there is.
bool expect_honest(const Report& report) {
  expect_rules_kept(report);
  const Verdict& verdict = report.verdict;
  const EveryString all(report.lot(), report.options(), report.string().size(), &report);
  const bool is_best = report.options().goal == PlanGoal::passing
                           ? verdict.failing == all.failing
                           : verdict.worst_remaining_share == all.worst_share;
  EXPECT_TRUE(all.exists());
  EXPECT_LE(report.bound().worst_mm, all.worst_mm);
  EXPECT_LE(verdict.share_bound, all.worst_share);
  EXPECT_LE(verdict.failing_bound, all.failing);
  EXPECT_TRUE(is_best || !verdict.proved_optimal);
  return is_best;
}

/// Seams between steps may fit a sector at a roll that the search does not try.
bool is_searched_exactly(const YardCase& yard) {
  return !yard.options.seam_within || yard.lot.seams_deg.empty() ||
         std::fmod(yard.lot.seams_deg[0], 0.5) == 0;
}

TEST(Yard, PlansKeepEveryRuleAndClaimOnlyWhatIsTrue) {
  int planned = 0, refused = 0;
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const YardCase yard = random_yard(seed);
    const auto& [lot, options] = yard;
    try {
      LineJob job(project_of(lot)), again(job.project);
      job.sort(options);
      EXPECT_EQ(job.string().size(), options.keep.value_or(lot.pipes()));
      EXPECT_TRUE((expect_honest(job.report()) && job.verdict().proved_optimal) ||
                  !is_searched_exactly(yard));
      again.sort(options);
      EXPECT_EQ(again.plan(), job.plan());
      ++planned;
    } catch (const InputError& error) {
      EXPECT_FALSE(error.option.empty());
      EXPECT_TRUE(!EveryString(lot, options, options.keep.value_or(lot.pipes())).exists() ||
                  !is_searched_exactly(yard))
          << error.what();
      ++refused;
    }
  }
  EXPECT_GT(planned, 260);
  EXPECT_GT(refused, 20);
}

TEST(Yard, ReplanningKeepsTheRulesAndTheMadeWelds) {
  int mended = 0;
  for (std::uint64_t seed = 1000; seed < 1600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [lot, options] = random_yard(seed);
    Random random(seed);
    try {
      LineJob job(project_of(lot));
      job.sort(options);
      job.make(fmt::format("welded {}", random.below(job.string().welds.size())));
      expect_honest(job.report());
      const std::vector made(job.string().welds.begin(), job.string().welds.begin() + job.verdict().welded);
      job.make("reject " + lot.names[random.below(lot.pipes())]);
      if (const Report report = job.report(); !report.breaches.empty()) {
        const auto is_lost = [&](const Pin& pin) {
          return pin.pipe == lot.names[report.rejected[0]] || pin.place >= lot.pipes();
        };
        EXPECT_TRUE(std::ranges::any_of(options.pins, is_lost) ||
                    !EveryString(lot, options, job.string().size(), &report).exists());
        continue;
      }
      expect_honest(job.report());
      ++mended;
      job.sort(options);
      expect_honest(job.report());
      EXPECT_TRUE(std::ranges::equal(made, std::span(job.string().welds).first(made.size())));
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(mended, 200);
}

TEST(Yard, SortsAroundWeldsMadeOutOfTurnKeepTheRulesAndClaimOnlyWhatIsTrue) {
  int sorted = 0, best = 0;
  for (std::uint64_t seed = 2000; seed < 2400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [lot, options] = random_yard(seed);
    Random random(seed);
    LineJob job(project_of(lot));
    try {
      job.sort(options);
    } catch (const InputError&) {
      continue;
    }
    const auto welds = static_cast<std::uint32_t>(job.string().welds.size());
    if (welds < 2) continue;
    job.make(fmt::format("made {},{}", 2 + random.below(welds - 1), 1 + random.below(welds)));
    expect_honest(job.report());
    job.sort(options);
    best += expect_honest(job.report()) ? 1 : 0;
    ++sorted;
  }
  EXPECT_GT(sorted, 120);
  EXPECT_GT(best, 0.9 * sorted);
}

TEST(Yard, LotsTooLargeToExhaustKeepTheRulesToo) {
  Lot lot = generate_lot({Model::welded, 30, 24, 1});
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe) {
    lot.seams_deg.push_back(37.7 * pipe);
    lot.lengths_m[pipe] = 9 + pipe % 5;
  }
  for (const std::optional<std::uint32_t> reach : {std::optional(12U), {}}) {
    const PlanOptions options{.limit_mm = 0.9F,
                              .keep = 25,
                              .goal = PlanGoal::passing,
                              .mark_error = {10},
                              .seam_apart = {30},
                              .seam_within = Angle{80},
                              .zones = {{100, 170, true, 0.6F}},
                              .pins = {{"P0009", 1}, {"P0003", 14}},
                              .reach = reach,
                              .max_turns = 4};
    LineJob job(project_of(lot));
    job.sort(options);
    job.make("welded 8");
    expect_rules_kept(job.report());
    job.make("reject " + job.name_at(17));
    expect_rules_kept(job.report());
  }
}

}  // namespace
}  // namespace pipefit::testing
