// Random weeks on the line, against a model of the steel and of a crew that knows only its papers.

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/random.hpp"
#include "io/export/tables.hpp"
#include "support/assembly.hpp"
#include "support/line_job.hpp"
#include "support/open_job.hpp"
#include "support/thinning.hpp"

namespace pipefit::testing {
namespace {

constexpr std::uint32_t points = 24;

using Row = std::map<std::string, std::string>;

std::vector<Row> rows_of(const OutputTable& table) {
  std::vector<Row> rows(table.rows.size());
  for (std::size_t at = 0; at < rows.size(); ++at)
    for (std::size_t column = 0; column < table.header.size(); ++column)
      rows[at][table.header[column]] = cell_text(table.rows[at][column]);
  return rows;
}

struct Joint {
  End fixed;
  End loose;
  std::string mark_deg;  ///< Empty if none may be painted.

  friend bool operator==(const Joint&, const Joint&) = default;
};

/// What a crew knows.
struct CrewPapers {
  std::map<std::string, Joint> joints;  ///< By tag.
  std::map<Pipe, int> stalks;

  CrewPapers(const Lot& lot, const std::vector<Row>& sheet) {
    for (const Row& row : sheet) {
      const Joint joint = joints[row.at("tag")] = joint_in(lot, row);
      EXPECT_EQ(row.at("result") == "awaiting", joint.mark_deg.empty());
      stalks[joint.fixed.pipe()] = std::stoi(row.at("stalk"));
      stalks[joint.loose.pipe()] = stalks[joint.fixed.pipe()] + (row.at("tie_in") == "true" ? 1 : 0);
    }
  }

  void follow(const Lot& lot, const std::vector<Row>& changes) {
    for (const Row& row : changes) {
      if (row.at("change") == "moved")
        stalks.at(*lot.find(row.at("pipe"))) = std::stoi(row.at("stalk"));
      else if (row.at("change") == "removed")
        joints.erase(row.at("tag"));
      else
        joints[row.at("tag")] = joint_in(lot, row);
    }
  }

  static Joint joint_in(const Lot& lot, const Row& row) {
    const auto end = [&](const std::string& role) {
      return End::of(*lot.find(row.at(role + "_pipe")),
                     row.at(role + "_end") == "N" ? Side::north : Side::south);
    };
    return {end("fixed"), end("loose"), row.at("mark_deg")};
  }
};

struct SteelWeld {
  Joint joint;
  std::string tag;
  std::pair<int, int> stalks;
  bool is_gauged = false;
};

class Weeks {
 public:
  explicit Weeks(std::uint64_t seed)
      : random_(seed),
        steel_(generate_lot({Model::seamless, 4 + random_.below(17), points, seed})),
        delivered_(steel_.pipes() - 2 * random_.below(steel_.pipes() / 6 + 1)) {
    constexpr std::array rules{"set limit 0.8",
                               "set limit 0.6\nset no-flip on",
                               "set limit 1\nset seams-on-datum on\nset seam-apart 40\nset mark-error 10",
                               "set limit 1\nset reach 6",
                               "set limit 1\nset seams-on-datum on\nset seam-within 100",
                               "set limit 0.5\nset max-turns 1",
                               "set limit 0.5"};
    const Pipe kept = delivered_ - random_.below(delivered_ / 3 + 1);
    std::string settings = fmt::format("set as-measured on\n{}\n", rules.at(seed % rules.size()));
    if (kept < delivered_) settings += fmt::format("set keep {}\n", kept);
    const std::array<std::string, 3> stalks{"", fmt::format("set stalks {}\n", std::min(kept / 2, 3U)),
                                            "set stalk-length 50\n"};
    settings += stalks.at(random_.below(stalks.size()));
    // The pipe is within reach of its place.
    if (const Pipe place = random_.below(kept); random_.below(2) == 0)
      settings += fmt::format("set pin {}@{}\n",
                              steel_.names[std::min(place + random_.below(3), delivered_ - 1)], place + 1);
    open_->run_all(settings + "open " + scan(ends_of_pipes(0, delivered_)));
    issue();
  }

  /// The kind of thing that happened; empty if nothing did.
  std::string pass_a_day() try {
    const Pipe pipe = random_.below(delivered_);
    switch (random_.below(18)) {
      case 0:
        return deliver();
      case 1:
      case 2:
        return weld(1);
      case 3:
        return weld(2 + random_.below(8));
      case 4:
        return tell_of(pipe,
                       fmt::format("{} {}", random_.below(2) == 0 ? "reject" : "hold", steel_.names[pipe]));
      case 5:
        return tell(report().held.empty() ? "mend" : "restore " + steel_.names[report().held.front()]);
      case 6:
        return cut_back(End{2 * pipe + random_.below(2)});
      case 7:
        return cut_out();
      case 8:
        return rescan(cut_.empty() ? End{2 * pipe} : *cut_.begin());
      case 9:
        return tell("remeasure " + files_[random_.below(files_.size())]);
      case 10:
        return issue();
      case 11:
        return reopen();
      case 12:
        return undo();
      case 13:
        return tell("sort");
      case 14: {
        const Pipe tip = report().string().entry_at(random_.below(2) * report().welds.size()).pipe();
        return tell_of(tip, "reject " + steel_.names[tip]);
      }
      default:
        return tell_of(pipe, fmt::format("took n{}:{}:{}", next_to_make() + 1, steel_.names[pipe],
                                         "NNS"[random_.below(3)]));
    }
  } catch (const InputError&) {
    return "";
  }

  void expect_papers_to_describe_the_steel() const {
    const CrewPapers planned(steel_, rows_of(plan_table(report(), {})));
    const CrewPapers crew = papers();
    EXPECT_EQ(planned.joints.size(), report().welds.size()) << "two welds share a tag";
    EXPECT_TRUE(crew.joints == planned.joints);
    for (const auto& [pipe, stalk] : planned.stalks)
      EXPECT_EQ(crew.stalks.contains(pipe) ? crew.stalks.at(pipe) : stalk, stalk);
    for (const auto& [tag, joint] : crew.joints) {
      EXPECT_EQ(joint.mark_deg.empty(), cut_.contains(joint.fixed) || cut_.contains(joint.loose));
      if (joint.mark_deg.empty()) continue;
      EXPECT_EQ(report().welds[place_of(joint)].mark->hilo_mm, true_hilo(joint)) << tag;
    }
    ASSERT_EQ(report().verdict.made, made_.size());
    for (const SteelWeld& weld : made_) {
      ASSERT_TRUE(planned.joints.contains(weld.tag) && planned.joints.at(weld.tag) == weld.joint);
      EXPECT_TRUE(report().welds[place_of(weld.joint)].made);
      EXPECT_EQ(stalks_of(planned, weld.joint), weld.stalks);
    }
    for (const Pipe pipe : report().string().pipes())
      EXPECT_EQ(std::ranges::count(report().rejected, pipe) + std::ranges::count(report().held, pipe), 0);
    for (Pipe pipe = 0; pipe < delivered_; ++pipe)
      EXPECT_NEAR(project().lot().lengths_m[pipe], steel_.lengths_m[pipe], 1e-9);
    EXPECT_EQ(project().lot().ends() + project().survey->earlier.size(), scans_);
    EXPECT_EQ(project().ledger.readings->size(), readings_);
    EXPECT_EQ(project().ledger.revisions->size(), revisions_);
  }

 private:
  /// Here made welds never move. Sections that do have tests of their own.
  std::string tell_of(Pipe pipe, const std::string& line) {
    return report().is_built[pipe] ? "" : tell(line);
  }

  const Project& project() const { return *open_->job.state().project; }
  const Report& report() const { return open_->report(); }
  std::size_t place_of(const Joint& joint) const {
    return static_cast<std::size_t>(std::ranges::find(report().welds, joint.fixed, &WeldRow::fixed) -
                                    report().welds.begin());
  }
  static std::pair<int, int> stalks_of(const CrewPapers& papers, const Joint& joint) {
    return {papers.stalks.at(joint.fixed.pipe()), papers.stalks.at(joint.loose.pipe())};
  }
  float true_hilo(const Joint& joint) const {
    return assembled_hilo(steel_.profile(joint.fixed), steel_.profile(joint.loose),
                          std::stod(joint.mark_deg));
  }
  CrewPapers papers() const {
    CrewPapers crew(steel_, sheet_);
    crew.follow(steel_, rows_of(changes_table(report(), report().changes)));
    return crew;
  }

  std::string tell(const std::string& line) {
    open_->run(line);
    return line.substr(0, line.find(' '));
  }

  /// For what has happened to the steel, which must not be refused.
  void insist(const std::string& line) { EXPECT_NO_THROW(open_->run(line)) << line; }

  std::string scan(const std::vector<End>& ends) {
    scans_ += ends.size();
    return files_.emplace_back(
        folder_.write(fmt::format("{}.csv", files_.size()), scan_file_of(steel_, ends)).string());
  }

  std::string deliver() {
    if (delivered_ == steel_.pipes()) return "";
    delivered_ += 2;
    insist("remeasure " + scan(ends_of_pipes(delivered_ - 2, delivered_)));
    return "delivery";
  }

  /// From anywhere in the string, the first weld that is not made.
  std::size_t next_to_make() {
    std::size_t at = random_.below(report().welds.size());
    while (at + 1 < report().welds.size() && report().welds[at].made) ++at;
    return at;
  }

  /// Welds in a row, from anywhere in the string.
  std::string weld(std::size_t count) {
    std::string kind;
    const std::size_t first = next_to_make();
    for (std::size_t at = first; at < std::min(first + count, report().welds.size()); ++at)
      kind = weld_by_tag(report().welds[at].tag.text());
    return !kind.empty() && first > report().verdict.welded ? "out of turn" : kind;
  }

  std::string weld_by_tag(const std::string& tag) {
    const Joint joint = papers().joints.at(tag);
    if (joint.mark_deg.empty() || std::ranges::count(made_, tag, &SteelWeld::tag) > 0) return "";
    if (report().welds[place_of(joint)].changed) issue();
    const bool is_gauged = random_.below(3) == 0;
    made_.push_back(
        {joint, tag, stalks_of(CrewPapers(steel_, rows_of(plan_table(report(), {}))), joint), is_gauged});
    readings_ += is_gauged ? 1 : 0;
    insist(is_gauged ? fmt::format("reading t{} {}", tag, true_hilo(joint))
                     : fmt::format("made n{}", place_of(joint) + 1));
    return is_gauged ? "reading" : "made";
  }

  void reshape(End end) {
    const Lot other = generate_lot({Model::seamless, 2, points, random_.bits()});
    std::ranges::copy(other.profile({0}), steel_.radii.begin() + std::ptrdiff_t{end.index} * points);
    cut_.insert(end);
  }

  bool is_welded(End end) const {
    return std::ranges::any_of(
        made_, [&](const SteelWeld& weld) { return weld.joint.fixed == end || weld.joint.loose == end; });
  }

  std::string cut_back(End end) {
    if (is_welded(end)) return "";
    reshape(end);
    steel_.lengths_m[end.pipe()] -= 0.15;
    insist(fmt::format("cut-back {}:{}:150", steel_.names[end.pipe()], end.letter()));
    return "cut-back";
  }

  std::string cut_out() {
    if (made_.empty() || random_.below(2) == 0) return "";
    const Joint joint = made_.back().joint;
    made_.pop_back();
    for (const End end : {joint.fixed, joint.loose}) reshape(end);
    insist(fmt::format("cut-out n{}", place_of(joint) + 1));
    return "cut-out";
  }

  std::string rescan(End end) {
    if (is_welded(end)) return "";
    reshape(end);
    cut_.erase(end);
    insist("remeasure " + scan({end}));
    return "re-scan";
  }

  std::string issue() {
    insist(fmt::format("issue R{}", ++revisions_));
    sheet_ = rows_of(plan_table(report(), {}));
    return "issue";
  }

  std::string reopen() {
    const Project before = project();
    const std::string path = (folder_ / "job.pipefit").string();
    insist("save " + path);
    open_ = std::make_unique<OpenJob>();
    insist("open " + path);
    EXPECT_TRUE(project().plan == before.plan && project().ledger == before.ledger);
    return "save";
  }

  /// A weld that undo takes back was entered by a slip, unless it has been gauged.
  std::string undo() {
    open_->run(open_->job.history().neighbour(History::Way::forth) != nullptr && random_.below(2) == 0
                   ? "redo"
                   : "undo");
    std::erase_if(made_, [](const SteelWeld& weld) { return !weld.is_gauged; });
    const CrewPapers now(steel_, rows_of(plan_table(report(), {})));
    for (const auto& [tag, joint] : now.joints)
      if (report().welds[place_of(joint)].made && !is_welded(joint.fixed))
        made_.push_back({joint, tag, stalks_of(now, joint)});
    return "undo";
  }

  TempDir folder_;
  Random random_;
  Lot steel_;
  Pipe delivered_;
  std::set<End> cut_;  ///< And not scanned since.
  std::vector<SteelWeld> made_;
  std::vector<std::string> files_;
  std::vector<Row> sheet_;
  std::size_t scans_ = 0, readings_ = 0, revisions_ = 0;
  std::unique_ptr<OpenJob> open_ = std::make_unique<OpenJob>();
};

TEST(RandomWeeks, ThePapersAlwaysDescribeTheSteel) {
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 1; seed <= 49 / thinning && !HasFailure(); ++seed) {
    Weeks weeks(seed);
    std::string story;
    for (int day = 0; day < 4 * 7 && !HasFailure(); ++day) {
      const std::string kind = weeks.pass_a_day();
      ++counts[kind];
      story += kind + ", ";
      SCOPED_TRACE(fmt::format("seed {}: {}", seed, story));
      weeks.expect_papers_to_describe_the_steel();
    }
  }
  for (const char* kind :
       {"delivery", "made", "reading", "reject", "hold", "restore", "mend", "cut-back", "cut-out", "re-scan",
        "remeasure", "issue", "save", "undo", "sort", "took", "out of turn"})
    EXPECT_GE(counts[kind], 5 / thinning) << kind;
}

}  // namespace
}  // namespace pipefit::testing
