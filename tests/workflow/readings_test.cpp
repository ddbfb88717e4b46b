// Simulated jobs, gauged on steel that may differ from its scans.

#include <gmock/gmock.h>

#include "core/random.hpp"
#include "io/scan/read_survey.hpp"
#include "report/gauging.hpp"
#include "support/error_of.hpp"
#include "support/line_job.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr int ring_points = 120;
constexpr Pipe pipes = 24;
constexpr Pipe second_delivery = 12;

/// How a job goes wrong.
struct Slip {
  std::optional<Side> mirrored;  ///< These ends of the second delivery.
  int mark_sign = 1;
  int mark_offset = 0;  ///< In steps.
  double bias_mm = 0;
  double gauge_step_mm = 1e-4;
  int place_sign = 1;
  bool counts_from_top = false;
};

class GaugedJob {
 public:
  GaugedJob(std::uint64_t seed, const Slip& slip)
      : slip_(slip),
        steel_(generate_lot({seed % 2 == 0 ? Model::seamless : Model::welded, pipes, ring_points, seed})),
        random_(seed),
        job_(scanned()) {
    job_.sort({.limit_mm = 0.8F});
  }

  bool is_mirrored(End end) const { return end.pipe() >= second_delivery && end.side() == slip_.mirrored; }
  const String& string() const { return job_.string(); }

  /// Eight readings of the weld, and the warnings after them.
  std::vector<std::string> gauge(std::size_t at) {
    const Weld& weld = string().welds[at];
    const auto mark = static_cast<int>(std::lround(mark_deg(weld.step, ring_points) * ring_points / 360));
    const int landed = slip_.mark_sign * mark + slip_.mark_offset;
    const int top = slip_.counts_from_top ? static_cast<int>(random_.below(ring_points)) : 0;
    Edit edit(job_.project);
    for (int place = 0; place < ring_points; place += ring_points / 8) {
      const float step = steel_.profile(weld.fixed)[place] -
                         steel_.profile(weld.loose)[(landed - place + 3 * ring_points) % ring_points];
      const double reading = std::abs(std::abs(step) + slip_.bias_mm + random_.normal(0.05));
      act({"reading", std::to_string(at + 1),
           fmt::format("{:.4f}", slip_.gauge_step_mm * std::round(reading / slip_.gauge_step_mm)),
           std::to_string(360 * ((slip_.place_sign * place + top + ring_points) % ring_points) /
                          ring_points)})(edit);
    }
    job_.project = edit.project;
    return evaluate(job_.project).findings->warnings;
  }

 private:
  Project scanned() const {
    Lot scans = steel_;
    for (const End end : ends_of_pipes(0, pipes))
      if (const auto first = scans.radii.begin() + std::ptrdiff_t{end.index} * ring_points; is_mirrored(end))
        std::reverse(first + 1, first + ring_points);
    const TempDir folder;
    const std::array files{
        folder.write("first.csv", scan_file_of(scans, ends_of_pipes(0, second_delivery))),
        folder.write("second.csv", scan_file_of(scans, ends_of_pipes(second_delivery, pipes)))};
    const ScanOptions options{.as_measured = true};
    return new_project(read_survey(files, options), options);
  }

  Slip slip_;
  Lot steel_;
  Random random_;
  LineJob job_;
};

TEST(Readings, NameAMirroredDeliveryByTheFifthWeldOnItsEnds) {
  int named = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    GaugedJob job(seed, {.mirrored = seed % 4 < 2 ? Side::south : Side::north});
    std::vector<std::string> warnings;
    for (std::size_t at = 0, witnesses = 0; witnesses < 5; ++at) {
      warnings = job.gauge(at);
      witnesses +=
          job.is_mirrored(job.string().welds[at].fixed) || job.is_mirrored(job.string().welds[at].loose) ? 1
                                                                                                         : 0;
    }
    named +=
        ::testing::Value(warnings, Contains(::testing::ContainsRegex("ends of [^ ]*second.csv are mirrored")))
            ? 1
            : 0;
  }
  EXPECT_GE(named, 95);
  RecordProperty("named", named);
}

TEST(Readings, OfARightJobRaiseNoAlarmAtAnyWeld) {
  int alarms = 0;
  for (std::uint64_t seed = 101; seed <= 200; ++seed) {
    GaugedJob job(seed, {});
    bool alarmed = false;
    for (std::size_t at = 0; at + 1 < pipes; ++at) alarmed = !job.gauge(at).empty() || alarmed;
    alarms += alarmed ? 1 : 0;
  }
  EXPECT_LE(alarms, 2);
  RecordProperty("alarms", alarms);
}

TEST(Readings, NameTheOtherUsualCauses) {
  for (const auto& [slip, phrase] : {std::pair{Slip{.mark_sign = -1}, "taped the other way"},
                                     {Slip{.mark_offset = 10}, "datum offset"},
                                     {Slip{.bias_mm = 0.12}, "drift"}})
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      GaugedJob job(seed, slip);
      for (std::size_t at = 0; at < 7; ++at) job.gauge(at);
      EXPECT_THAT(job.gauge(7), Contains(HasSubstr(phrase))) << seed;
    }
}

TEST(Readings, OfACoarseGaugeRaiseNoAlarm) {
  for (std::uint64_t seed = 1; seed <= 16; ++seed) {
    GaugedJob job(seed, {.gauge_step_mm = seed <= 8 ? 25.4 / 32 : 0.5});
    for (std::size_t at = 0; at < 12; ++at) EXPECT_THAT(job.gauge(at), ::testing::IsEmpty()) << seed;
  }
}

TEST(Readings, AtMisreadPlacesBlameTheClockAndNoScan) {
  for (const auto& [slip, phrase] :
       {std::pair{Slip{.place_sign = -1}, "from behind"}, {Slip{.counts_from_top = true}, "12 at the top"}})
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      GaugedJob job(seed, slip);
      for (std::size_t at = 0; at < 7; ++at)
        EXPECT_THAT(job.gauge(at), ::testing::Not(Contains(HasSubstr("mirrored")))) << seed;
      EXPECT_THAT(job.gauge(7), ::testing::ElementsAre(HasSubstr(phrase))) << seed;
    }
}

class ReadingsFiles : public ::testing::Test {
 protected:
  void SetUp() override {
    job.sort();
    job.project.sheet_options.tape_diameter_mm = 1000 / std::numbers::pi;
  }

  Project recorded(std::string_view text) {
    return job.tried(act({"record", folder.write("gauge.csv", text)})).project;
  }

  TempDir folder;
  LineJob job{generate_project({.pipes = 6, .points = 72})};
};

TEST_F(ReadingsFiles, MayVaryAsScansAndTalliesDo) {
  const Project clean = recorded("weld,hilo_mm,at_deg,welder\n1,0.25,90,W7\n3,0.5,180,W7\n");
  EXPECT_EQ(clean.ledger.made_along(job.string()), (std::vector{true, false, true, false, false}));
  EXPECT_EQ(evaluate(clean).welds[2].measured_mm, 0.5F);
  for (const char* text :
       {"Inspection\r\n\r\nWelder;Weld No;Hi-Lo (mm);At (deg)\r\nW7;1;0,25;90\r\nW7;2;;\r\nW7;3;0,5;180\r\n",
        "\xEF\xBB\xBFtag\thilo_um\tat_mm\twelder\n1\t250\t250\tW7\n3.0\t500\t500\tW7",
        "weld,hilo_mm,clock,welder,remark\n1,0.25 mm,9:00,W7,\n#3,0.5,6,W7,\"good, clean\"\n"}) {
    const std::vector<Reading> readings = *recorded(text).ledger.readings;
    ASSERT_EQ(readings.size(), 2) << text;
    for (std::size_t at = 0; at < readings.size(); ++at) {
      const Reading& wanted = clean.ledger.readings->at(at);
      EXPECT_EQ(std::tie(readings[at].fixed, readings[at].hilo_mm, readings[at].welder),
                std::tie(wanted.fixed, wanted.hilo_mm, wanted.welder))
          << text;
      EXPECT_NEAR(readings[at].at_deg.value(), wanted.at_deg.value(), 1e-6) << text;
    }
  }
}

TEST_F(ReadingsFiles, AreRefusedWholeWithTheRowAndTheCause) {
  for (const auto& [rows, phrase] : {std::pair{"9,0.3", "no weld"},
                                     {"2,-0.3", "no sign"},
                                     {"2,300", "is it in mm"},
                                     {"2,wide", "not a number"},
                                     {",0.3", "names no weld"}})
    EXPECT_THAT(error_of([&, bad = rows] { recorded(fmt::format("weld,hilo_mm\n1,0.2\n{}\n", bad)); }),
                ::testing::AllOf(HasSubstr("row 3"), HasSubstr(phrase)));
}

TEST_F(ReadingsFiles, TheRowOfAWeldThatWasCutOutNeverMakesTheWeldThatTakesItsTag) {
  const Project gauged = recorded("weld,hilo_mm\n3,9.5\n");
  for (const std::size_t side : {0, 1}) {
    job.project = gauged;
    const Weld weld = job.string().welds[2];
    job.make("cut-out 3");
    job.make("reject " + job.project.lot().names[weld.end(side).pipe()]);
    const std::array scans{folder.write(
        "again.csv",
        scan_file_of(generate_lot({.pipes = 6, .points = 72, .seed = 7}), {weld.end(1 - side)}))};
    job.make([&](Edit& edit) { read_new_scans(edit, scans, {}, {}); });
    // The tag may be gone, and the row is then refused.
    error_of([&] { job.project = recorded("weld,hilo_mm,remark\nt3,9.5,\n"); });
    EXPECT_EQ(job.verdict().made, 0) << side;
  }
}

TEST_F(ReadingsFiles, AListThatGrowsCountsEachRowOnce) {
  job.project = recorded("weld,hilo_mm\n1,0.2\n1,0.2\n");
  job.project = recorded("weld,hilo_mm\n1,0.2\n1,0.2\n2,0.3\n");
  job.project = recorded("weld,hilo_mm\n1,0.2\n1,0.2\n2,0.3\n");
  EXPECT_EQ(job.project.ledger.readings->size(), 3);
  EXPECT_THAT(error_of([&] { job.make("welded 1"); }), HasSubstr("weld 2 has readings"));
}

}  // namespace
}  // namespace pipefit::testing
