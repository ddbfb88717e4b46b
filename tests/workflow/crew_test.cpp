// A crew that knows only what was printed, on a model of the steel with an outside and seams.

#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/generate.hpp"
#include "core/random.hpp"
#include "io/export/reports.hpp"
#include "io/export/tables.hpp"
#include "io/sheet/figures.hpp"
#include "support/open_job.hpp"
#include "support/thinning.hpp"

namespace pipefit::testing {
namespace {

constexpr int rim_points = 90;
constexpr double radian = 180 / std::numbers::pi;

/// A pipe's end, about the centre that it is lined up on.
struct Rim {
  std::vector<double> bore, outside;

  static double at(const std::vector<double>& radii, double degrees) {
    const double place = std::fmod(degrees + 1080, 360) * rim_points / 360;
    const auto first = static_cast<std::size_t>(place);
    return std::lerp(radii[first % rim_points], radii[(first + 1) % rim_points], place - std::floor(place));
  }

  double girth_mm() const {
    return 2 * std::numbers::pi * std::reduce(outside.begin(), outside.end()) / rim_points;
  }

  /// Where a ray from another centre meets the steel.
  static std::vector<double> about(const std::vector<double>& radii, double x, double y) {
    std::vector<double> moved(radii);
    for (int k = 0; k < rim_points; ++k)
      for (int round = 0; round < 4; ++round) {
        const double angle = 2 * std::numbers::pi * k / rim_points;
        const double px = x + moved[k] * std::cos(angle), py = y + moved[k] * std::sin(angle);
        moved[k] += at(radii, radian * std::atan2(py, px)) - std::hypot(px, py);
      }
    return moved;
  }

  /// Cuts it, and finds its centre again.
  void counterbore(double radius_mm) {
    for (double& radius : bore) radius = std::max(radius, radius_mm);
    double x = 0, y = 0;
    for (int round = 0; round < 3; ++round) {
      const std::vector<double> moved = about(bore, x, y);
      for (int k = 0; k < rim_points; ++k) {
        x += 2 * moved[k] * std::cos(2 * std::numbers::pi * k / rim_points) / rim_points;
        y += 2 * moved[k] * std::sin(2 * std::numbers::pi * k / rim_points) / rim_points;
      }
    }
    *this = {about(bore, x, y), about(outside, x, y)};
  }
};

/// A line of the sheet, or of a changes page.
struct PaperRow {
  End fixed, loose;
  std::string mark, window;  ///< Empty if the weld is not to be made.
};

struct FinishedWeld {
  double hilo_mm = 0, seam_gap_deg = 0;
  double limit_mm = 0, least_gap_deg = 0;  ///< In force when it was made.
};

class Site {
 public:
  explicit Site(std::uint64_t seed) : random_(seed), has_outside_(seed % 4 != 0), bores_(seed % 4 == 1) {
    std::string tally = "pipe,length_m,seam_deg\n";
    std::vector<End> ends;
    for (Pipe pipe = 0; pipe < pipes; ++pipe) {
      lengths_m_.push_back(11 + 0.01 * random_.below(200));
      seams_deg_.push_back(random_.below(360));
      tally += fmt::format("{},{},{}\n", name_of(pipe), lengths_m_.back(), seams_deg_.back());
      rims_.insert(rims_.end(), {fresh_rim(), fresh_rim()});
      ends.insert(ends.end(), {End::of(pipe, Side::north), End::of(pipe, Side::south)});
    }
    limit_mm_ = bores_ ? 0.45 : 0.9;
    job_.run_all(fmt::format("set tally {}\nset keep 13\nset limit {}\nset seam-apart {}",
                             folder_.write("tally.csv", tally).string(), limit_mm_, gap_deg_));
    if (bores_) job_.run_all("set counterbore on\nset min-wall 17");
    // Sorting under a zone is slow, so most jobs get theirs later.
    if (seed % 12 == 2) job_.run(zone_command());
    job_.run("open " + scan(ends));
    job_.run("issue R0");
    for (const WeldRow& row : report().welds) copy_row(row);
    take_counterbore_list();
  }

  /// The kind of thing that happened; empty if nothing did.
  std::string pass_a_day() try {
    const Pipe pipe = random_.below(pipes);
    switch (random_.below(14)) {
      case 0:
        return tell("reject " + name_of(pipe));
      case 1:
        return tell(report().held.empty() ? "hold " + name_of(pipe)
                                          : "restore " + name_of(report().held.front()));
      case 2:
        return change("limit", limit_mm_, (bores_ ? 0.35 : 0.7) + 0.1 * random_.below(4));
      case 3:
        return change("seam-apart", gap_deg_, 10.0 + 10 * random_.below(5));
      case 4:
        return bores_ ? machine_ahead() : tell(zone_command());
      case 5:
        return tell(fmt::format("set mark-error {}", 4 * random_.below(2)));
      case 6:
        return cut_back(End{2 * pipe + random_.below(2)});
      case 7:
      case 8:
      case 9:
        return issue();
      default:
        return weld();
    }
  } catch (const InputError&) {
    return "";
  }

  void expect_what_passes_to_pass() const {
    for (const WeldRow& row : report().welds) {
      if (!row.made || !row.passes()) continue;
      const FinishedWeld& weld = finished_.at(row.fixed);
      // A tape is read to half a millimetre.
      EXPECT_LE(weld.hilo_mm, weld.limit_mm + 0.005) << "weld " << row.tag.text();
      EXPECT_GE(weld.seam_gap_deg, weld.least_gap_deg - 0.25) << "weld " << row.tag.text();
    }
  }

  void expect_one_verdict() const {
    const auto plan = plan_json(report()), log = log_json(report());
    const std::array tables{plan_table(report(), {}), log_table(report())};
    std::map<std::string, std::uint32_t> counts;
    for (std::size_t at = 0; at < report().welds.size(); ++at) {
      const std::string result = plan["welds"][at]["result"];
      ++counts[result];
      EXPECT_EQ(log["welds"][at]["result"], result);
      EXPECT_EQ(plan["welds"][at]["passes"], result == "pass");
      EXPECT_EQ(result_word(report().welds[at]) == "FAIL", result == "fail");
      for (const OutputTable& table : tables)
        EXPECT_EQ(
            cell_text(table.rows[at].at(std::ranges::find(table.header, "result") - table.header.begin())),
            result);
    }
    EXPECT_EQ(plan["failing"], counts["fail"]);
    EXPECT_EQ(plan["awaiting"], counts["awaiting"]);
  }

 private:
  static constexpr Pipe pipes = 17;

  static std::string name_of(Pipe pipe) { return fmt::format("P{}", pipe + 1); }
  const Report& report() const { return job_.report(); }

  Rim fresh_rim() {
    const Lot lot = generate_lot({Model::seamless, 2, rim_points, random_.bits(), true});
    Rim rim{{lot.profile({0}).begin(), lot.profile({0}).end()},
            {lot.outside_of({0}).begin(), lot.outside_of({0}).end()}};
    rim.counterbore(0);
    return rim;
  }

  std::string scan(const std::vector<End>& ends) {
    std::string text = "pipe,end";
    for (const char letter : std::string(has_outside_ ? "ro" : "r"))
      for (int k = 0; k < rim_points; ++k) text += fmt::format(",{}{}", letter, k);
    for (const End end : ends) {
      text += fmt::format("\n{},{},{:.5f}", name_of(end.pipe()), end.letter(),
                          fmt::join(rims_[end.index].bore, ","));
      if (has_outside_) text += fmt::format(",{:.5f}", fmt::join(rims_[end.index].outside, ","));
    }
    return folder_.write(fmt::format("{}.csv", ++files_), text + '\n').string();
  }

  std::string tell(const std::string& line) {
    job_.run(line);
    return line.substr(0, line.find(' '));
  }

  std::string change(const std::string& name, double& own, double value) {
    job_.run(fmt::format("set {} {:g}", name, value));
    own = value;
    return name;
  }

  std::string zone_command() {
    zone_from_m_ = 20 + random_.below(80);
    return fmt::format("zones {}m-{}m:0.6", zone_from_m_, zone_from_m_ + 40);
  }

  void copy_row(const WeldRow& row) {
    PaperRow& paper = papers_[row.tag.text()] = {row.fixed, row.loose};
    if (!row.mark || row.fails()) return;
    paper.mark = place_text(row.tape, row.mark->mark_deg).first;
    paper.window = window_text(row.figures(), row.mark->mark_deg).first;
  }

  void take_counterbore_list() {
    cuts_mm_.clear();
    for (const Counterbore& cut : report().counterbores) cuts_mm_[cut.end] = cut.diameter_mm / 2;
  }

  std::string issue() {
    job_.run(fmt::format("issue R{}", ++files_));
    for (const Changes::OfWeld& change : changes_by_last_issue(report()).welds) {
      if (change.now)
        copy_row(report().welds[*change.now]);
      else
        papers_.erase(change.tag.text());
    }
    take_counterbore_list();
    return "issue";
  }

  bool machine(End end) {
    const auto cut = cuts_mm_.extract(end);
    if (cut) rims_[end.index].counterbore(cut.mapped());
    return !cut.empty();
  }

  std::string machine_ahead() {
    if (cuts_mm_.empty() || is_welded(cuts_mm_.begin()->first)) return "";
    const End end = cuts_mm_.begin()->first;
    machine(end);
    EXPECT_NO_THROW(job_.run("remeasure " + scan({end})));
    return "machining";
  }

  bool is_welded(End end) const {
    return std::ranges::any_of(report().welds, [&](const WeldRow& row) {
      return row.made && (row.fixed == end || row.loose == end);
    });
  }

  std::string cut_back(End end) {
    job_.run(fmt::format("cut-back {}:{}:400", name_of(end.pipe()), end.letter()));
    lengths_m_[end.pipe()] -= 0.4;
    rims_[end.index] = fresh_rim();
    cuts_mm_.erase(end);
    EXPECT_NO_THROW(job_.run("remeasure " + scan({end})));
    return "cut-back";
  }

  /// At either edge of the window, or anywhere in it.
  double landing_deg(const PaperRow& paper) {
    if (paper.window == "any rotation") return random_.below(360);
    const double turn = paper.mark.ends_with("°") ? 360 : rims_[paper.fixed.index].girth_mm();
    const double from = std::stod(paper.window),
                 to = std::stod(paper.window.substr(paper.window.find(" to ") + 4));
    const double share = std::clamp((random_.below(200) - 50.0) / 100, 0.0, 1.0);
    return (from + share * (to - from + (to < from ? turn : 0))) * 360 / turn;
  }

  double limit_at(std::size_t weld) const {
    double metres = 0;
    for (const WeldRow& row : std::span(report().welds).first(weld + 1))
      metres += lengths_m_[row.fixed.pipe()];
    const std::vector<Zone>& zones = report().options().zones;
    return !zones.empty() && metres >= zones[0].from && metres <= zones[0].to ? 0.6 : limit_mm_;
  }

  /// The crew reports a weld by its tag. Where the office has changed it since, that must be refused.
  std::string weld() {
    const auto next = std::ranges::find(report().welds, false, &WeldRow::made);
    if (next == report().welds.end() || !papers_.contains(next->tag.text())) return "";
    const std::string tag = next->tag.text();
    const PaperRow paper = papers_.at(tag);
    const std::size_t at = next->number - 1;
    if (paper.mark.empty()) return "";
    try {
      job_.run("made t" + tag);
    } catch (const InputError&) {
      EXPECT_TRUE(report().welds[at].changed);
      return "refusal";
    }
    EXPECT_TRUE(report().welds[at].fixed == paper.fixed && report().welds[at].loose == paper.loose);
    std::vector<End> machined;
    for (const End end : {paper.fixed, paper.loose})
      if (machine(end)) machined.push_back(end);
    const double mark = landing_deg(paper);
    const auto seam = [&](End end) { return (end.side() == Side::north ? 1 : -1) * seams_deg_[end.pipe()]; };
    FinishedWeld& weld = finished_[paper.fixed] = {
        0, std::abs(std::remainder(mark - seam(paper.loose) - seam(paper.fixed), 360)), limit_at(at),
        gap_deg_};
    for (int k = 0; k < rim_points; ++k)
      weld.hilo_mm = std::max(
          weld.hilo_mm, std::abs(rims_[paper.fixed.index].bore[k] -
                                 Rim::at(rims_[paper.loose.index].bore, mark - 360.0 * k / rim_points)));
    if (machined.empty()) return "weld";
    EXPECT_FALSE(report().welds[at].passes()) << "nothing has measured the cut";
    EXPECT_LE(weld.hilo_mm, weld.limit_mm) << "exact machining passes";
    EXPECT_NO_THROW(job_.run(random_.below(2) == 0 ? "remeasure " + scan(machined)
                                                   : fmt::format("reading t{} {:.4f}", tag, weld.hilo_mm)));
    EXPECT_NE(report().welds[at].result(), Result::awaiting);
    return "cut weld";
  }

  TempDir folder_;
  Random random_;
  bool has_outside_, bores_;
  std::vector<Rim> rims_;
  std::vector<double> lengths_m_, seams_deg_;
  double limit_mm_ = 0, gap_deg_ = 30;
  std::uint32_t zone_from_m_ = 0;
  int files_ = 0;
  std::map<std::string, PaperRow> papers_;  ///< By tag.
  std::map<End, double> cuts_mm_;           ///< The radii on the machinist's list.
  std::map<End, FinishedWeld> finished_;    ///< By fixed end.
  OpenJob job_;
};

TEST(RandomWeeks, EveryWeldThatIsCalledPassingPassesOnTheSteel) {
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 1; seed <= 24 / thinning && !HasFailure(); ++seed) {
    Site site(seed);
    std::string story;
    for (int day = 0; day < 5 * 7 && !HasFailure(); ++day) {
      SCOPED_TRACE(fmt::format("seed {}: {}", seed, story));
      const std::string kind = site.pass_a_day();
      ++counts[kind];
      story += kind + ", ";
      site.expect_what_passes_to_pass();
      site.expect_one_verdict();
    }
  }
  EXPECT_GE(counts["weld"], 100 / thinning);
  for (const char* kind : {"cut weld", "refusal", "machining", "reject", "hold", "restore", "limit",
                           "seam-apart", "zones", "set", "cut-back", "issue"})
    EXPECT_GE(counts[kind], 5 / thinning) << kind;
}

}  // namespace
}  // namespace pipefit::testing
