// Scans that could be misread, or cleaned of their metal. Each refusal's advice is followed to the right
// profile.

#include "core/generate.hpp"
#include "core/random.hpp"
#include "io/export/writers.hpp"
#include "support/known_bores.hpp"

namespace pipefit::testing {
namespace {

/// A file for each end, with `row` at every other degree under the header.
EndText rows_under(const std::string& header,
                   const std::function<std::string(double radius, double degrees)>& row) {
  return [=](int end) {
    return header + each_angle([&](double degrees) { return row(true_bore(end, degrees), degrees) + '\n'; });
  };
}

TEST(ScanColumns, OneThatMayBeOfTheSamplesStopsTheRead) {
  const auto tilted = [](double radius, double degrees) {
    const double x = radius * std::cos(radians(degrees));
    return fmt::format("{:.4f},{:.4f},{:.4f}", x * std::cos(0.1), radius * std::sin(radians(degrees)),
                       x * std::sin(0.1));
  };
  for (const char* header : {"X,Y,Height\n", "x,y,Höhe\n"})
    expect_profiles(from_files(rows_under(header, tilted), {"to read it"}));
  expect_profiles(from_files(rows_under("x,y,z,theta,r\n",
                                        [](double radius, double degrees) {
                                          return fmt::format("{},60,{},{}", xy(radius, degrees), degrees,
                                                             std::hypot(radius, 60));
                                        }),
                             {"to read x and y"}));
  const auto beside_nominal = [](double radius, double degrees) {
    return fmt::format("{},140,{}", degrees, radius);
  };
  expect_profiles(
      from_files(rows_under("angle,Radius,Radius inside\n", beside_nominal), {"to read this one$"}));
  expect_profiles(from_files(rows_under("angle,Radius,Ist\n", beside_nominal), {"to read it"}));
  const auto nominal_first = [](double radius, double degrees) {
    return xy(140, degrees) + ',' + xy(radius, degrees);
  };
  expect_profiles(from_files(rows_under("X,Y,Act X,Act Y\n", nominal_first), {"to read it", "to read it"}));
  for (const char* header : {"Nom X,Nom Y,Act X,Act Y\n", "U1,V1,U2,V2\n"})
    expect_profiles(from_files(rows_under(header, nominal_first), {"would serve"}));
  expect_words(error_of([&] { from_files(rows_under("angle,Start angle,radius\n", beside_nominal)); }),
               {"'Start angle'", "add it to the angles"});
  expect_profiles(from_files(rows_under("angle,radius,Status\n",
                                        [](double radius, double degrees) {
                                          return fmt::format("{},{},Rejected", degrees, radius);
                                        }),
                             {"to leave it unread"}));
}

TEST(ScanColumns, ThoseOfNoConsequenceStaySilent) {
  expect_profiles(from_files(
      rows_under("No,x,y,angle,radius,Intensity,Time,Nx,Status,Serial\n", [](double radius, double degrees) {
        return fmt::format("{},{},{},{},{},{},{},OK,SN7", degrees / 2, xy(radius, degrees), degrees, radius,
                           3 * radius, degrees / 9, std::cos(degrees));
      })));
  expect_profiles(from_files(rows_under("x,y,Nx,Signal\n", [](double radius, double degrees) {
    return fmt::format("{},{},{}", xy(radius, degrees), std::cos(degrees), 50 + 20 * std::sin(degrees));
  })));
}

TEST(ScanUnits, AStatedOneIsKeptAndAnImplausibleBoreStopsTheRead) {
  const auto in = [](double scale, const char* tail = "") {
    return [=](double radius, double degrees) {
      return fmt::format("{},{:.7f}{}", degrees, radius / scale, tail);
    };
  };
  for (const auto& [scale, unit] :
       {std::pair{25.4, "inches"}, {1000.0, "metres"}, {10.0, "centimetres"}, {0.001, "microns"}})
    expect_profiles(
        from_files(rows_under("angle,radius\n", in(scale)), {std::string("to read it in ") + unit}));
  expect_profiles(
      from_files(rows_under("", [](double radius, double degrees) { return xy(radius / 25.4, degrees); }),
                 {"to read it in inches"}));
  expect_profiles(from_files(rows_under("# Units: inch\nangle,radius\n", in(25.4))));
  expect_profiles(from_files(rows_under("angle,radius,unit\n", in(25.4, ",in"))));
  expect_profiles(from_files(rows_under("angle,Radius (0.01 mm)\n", in(0.01))));
  expect_refusal(wide_lot(72, [](double degrees) { return lopsided(degrees) / 25.4; }),
                 {"A N", "no line pipe", "--skip-bad"});
  expect_words(error_of([] {
                 from_bores([](int end, double degrees) { return true_bore(end, degrees) / 14; }, 72, {},
                            {.as_measured = true});
               }),
               {"--units in"});
}

TEST(ScanUnits, WhatIsGeneratedAlwaysPlans) {
  const TempDir folder;
  for (const Model model : {Model::ellipse, Model::random, Model::seamless, Model::welded})
    for (const auto& [pipes, points] :
         {std::pair{2U, 8U}, {3U, 361U}, {model == Model::ellipse ? 20'000U : 300U, 9U}, {40U, 200U}}) {
      write_scans(open_scan_file(folder / "lot.csv"), generate_lot({model, pipes, points, 5}));
      EXPECT_EQ(prepare_lot(read_survey(std::array{folder / "lot.csv"}, {}), {}).lot.pipes(), pipes);
    }
}

TEST(ScanAngles, AnArcOrACountIsNotTakenForATurn) {
  const auto arc = [](const std::string& name) {
    std::string text =
        "pipe,end" +
        each_angle([&](double degrees) { return ',' + fmt::format(fmt::runtime(name), degrees); }, 299, 1);
    for (int end = 0; end < 4; ++end)
      text += fmt::format("\n{},{}", "AB"[end / 2], "NS"[end % 2]) +
              each_angle([&](double degrees) { return fmt::format(",{}", true_bore(end, degrees)); }, 299, 1);
    return text;
  };
  for (const char* name : {"{}°", "r{}deg", "{}"}) expect_refusal(arc(name), {"gap of 61"});
  expect_words(error_of([] {
                 from_files([](int) {
                   return each_angle(
                       [](double a) {
                         return fmt::format("{} {} 5.5\n", 400 + 140 * std::cos(radians(a)),
                                            300 + 140 * std::sin(radians(a)));
                       },
                       208);
                 });
               }),
               {"gap of 152.0°"});
  for (const auto& [header, step] : {std::pair{"", 0.5}, {"", 1.8}, {"Index,Radius\n", 0.5}}) {
    const auto counted_rows = [header = std::string(header), step = step](int end) {
      return header +
             each_angle(
                 [&](double degrees) {
                   return fmt::format("{},{}\n", std::lround(degrees / step) + 1, true_bore(end, degrees));
                 },
                 359.9, step);
    };
    expect_profiles(from_files(counted_rows, {*header == '\0' ? "to spread them" : "would serve"}));
  }
  const EndText in_degrees =
      rows_under("", [](double radius, double degrees) { return fmt::format("{},{}", degrees, radius); });
  expect_words(error_of([&] { from_files(in_degrees, {}, {.columns = "angle=1:count,radius=2"}); }),
               {"do not count", "angle=1:deg"});
}

TEST(ScanAngles, ADirectionThatTheFileStatesStopsTheRead) {
  const auto backwards = [](double radius, double degrees) {
    return fmt::format("{},{},CW", -degrees, radius);
  };
  for (const char* header : {"# Direction: clockwise\nangle,radius,x\n", "angle,radius,Direction\n"})
    expect_profiles(from_files(rows_under(header, backwards), {"to mirror all ends"}));
  expect_profiles(from_files(
      rows_under("# Counter-clockwise; depth in cm\nangle,radius\n",
                 [](double radius, double degrees) { return fmt::format("{},{}", degrees, radius); })));
}

TEST(ScanValues, ACodeForNoReadingIsADropout) {
  for (const double code : {9999.0, 999.999, -1.0, -999.0, 65535.0, 32.767})
    expect_profiles(from_bores(
                        [&](int end, double degrees) {
                          return degrees >= 104 && degrees <= 106 ? code : true_bore(end, degrees);
                        },
                        360),
                    true_bore, 0.01);
}

/// How far the end's profile lies inside the plain bore at that angle.
double bead_on(const PreparedLot& prepared, End end, double degrees) {
  return true_bore(static_cast<int>(end.index), degrees) -
         prepared.lot.profile(end)[std::lround(degrees / 360 * prepared.lot.points)];
}

Bores with_beads(const std::function<double(int end)>& place) {
  return [=](int end, double degrees) { return true_bore(end, degrees) - (degrees == place(end) ? 1.5 : 0); };
}

TEST(Metal, WhatRecursOrLiesAtTheSeamIsNoSpike) {
  const Bores on_one = with_beads([](int end) { return end == 1 ? 270 : -1; });
  EXPECT_NEAR(bead_on(from_bores(on_one, 180), {1}, 270), 0, 0.05);
  const TempDir folder;
  EXPECT_NEAR(
      bead_on(from_bores(on_one, 180, {}, {.tally = folder.write("t.csv", "pipe,seam\nA,3:00\n")}), {1}, 270),
      0, 0.05);
  EXPECT_NEAR(
      bead_on(from_bores(on_one, 180, {}, {.tally = folder.write("t.csv", "pipe,seam\nA,9:00\n")}), {1}, 270),
      1.5, 0.05);
  EXPECT_NEAR(bead_on(from_bores(with_beads([](int end) { return 88 + 2 * end; }), 180), {0}, 88), 1.5, 0.05);
  EXPECT_NEAR(bead_on(from_bores(with_beads([](int) { return 40; }), 180, {}, {}, 8), {5}, 40), 1.5, 0.05);
  EXPECT_NEAR(bead_on(from_bores(with_beads([](int end) { return end == 2   ? 50
                                                                 : end == 3 ? 310
                                                                            : -1; }), 180,
                                 {}, {}, 8),
                      {3}, 310),
              1.5, 0.05);
  for (const char* format : {"{1},{2}\n", "{1},{2},{0}\n"}) {  // In a second turn, and in a second ring.
    const PreparedLot twice = from_files([&](int end) {
      std::string text = format[7] == '\n' ? "angle,radius\n" : "angle,radius,depth\n";
      for (const int depth : {0, 5})
        text +=
            each_angle([&](double a) { return fmt::format(fmt::runtime(format), depth, a, on_one(end, a)); });
      return text;
    });
    EXPECT_NEAR(bead_on(twice, {1}, 270), 1.5, 0.05) << format;
  }
}

TEST(Metal, AGapOverASeamIsABadEnd) {
  const TempDir folder;
  const Bores gapped = [](int end, double degrees) {
    return end == 0 && std::abs(degrees - 90) < 5 ? 0 : true_bore(end, degrees);
  };
  EXPECT_EQ(from_bores(gapped, 360, {}, {.tally = folder.write("t.csv", "pipe,seam\nA,180\n")}).lot.pipes(),
            2);
  const ScanOptions seamed{.tally = folder.write("t.csv", "pipe,seam\nA,90\n")};
  const std::string refusal = error_of([&] { from_bores(gapped, 360, {}, seamed); });
  expect_words(refusal, {"A N", "85.0° to 95.0°", "--ignore-bead 10", "--accept A:N"});
  expect_words(
      joined(from_bores(gapped, 360, {}, {.tally = seamed.tally, .accepted = {"A:N"}}).ends[0].doubts),
      {"may hide a bead"});
  EXPECT_EQ(from_bores(gapped, 360, {}, {.tally = seamed.tally, .ignore_bead = {10}}).lot.pipes(), 2);
}

TEST(Metal, FewerPointsMayNotHideIt) {
  Random random(5);
  const Bores noisy = [&](int end, double degrees) { return true_bore(end, degrees) + random.normal(0.03); };
  const Bores seamed = [&](int end, double degrees) {
    return noisy(end, degrees) - 0.8 * std::exp(-std::pow(degrees - 92.5, 2) / 2);
  };
  EXPECT_EQ(from_bores(noisy, 1440, {}, {.points = 72}).lot.points, 72);
  expect_words(error_of([&] { from_bores(seamed, 1440, {}, {.points = 72}); }),
               {"72 points hide 0.", "--scan-error 0."});
  for (const ScanOptions& options :
       {ScanOptions{.points = 720}, {.points = 72, .filter_upr = 15}, {.points = 72, .scan_error_mm = 0.8F}})
    EXPECT_EQ(from_bores(seamed, 1440, {}, options).lot.points, options.points);
}

TEST(Contradictions, CopiesAreBadEndsUnlessTheyAreRound) {
  const Bores copied = [](int end, double degrees) {
    return end == 4 ? std::round(true_bore(3, degrees) * 1e2) / 1e2 : true_bore(end, degrees);
  };
  for (const Clockwise clockwise : {Clockwise::none, Clockwise::south})
    expect_words(error_of([&] { from_bores(copied, 72, {}, {.clockwise = clockwise}, 4); }),
                 {"2 ends", "B S", "C N", "a copy"});
  EXPECT_EQ(from_bores(copied, 72, {}, {.skip_bad = true}, 4).lot.names,
            (std::vector<std::string>{"A", "D"}));
  EXPECT_EQ(from_bores(copied, 72, {}, {.as_measured = true}, 4).lot.pipes(), 4);
  expect_words(joined(from_bores(copied, 72, {"or --as-measured"}, {}, 4).ends[4].warnings()),
               {"duplicate of B S"});
  EXPECT_EQ(from_bores([](int, double) { return 140; }, 72).lot.pipes(), 2);
}

TEST(Contradictions, TurnsThatDifferAreABadEnd) {
  // The second turn comes after the first, or each of its readings beside the first's.
  const auto two_turns = [](const Shape& change, bool in_pairs) {
    return [=](int end) {
      const auto row = [&](double a, bool later) {
        return fmt::format("{},{}\n", a, true_bore(end, a) + (later && end == 2 ? change(a) : 0));
      };
      return in_pairs ? each_angle([&](double a) { return row(a, false) + row(a, true); })
                      : each_angle([&](double a) { return row(a, false); }) +
                            each_angle([&](double a) { return row(a, true); });
    };
  };
  const Shape moved = [](double a) { return a > 100 && a < 130 ? 0.4 : 0; };
  for (const bool in_pairs : {false, true}) {
    expect_words(error_of([&] { from_files(two_turns(moved, in_pairs)); }),
                 {"1 end", "B N", "contradict each other by 0.40 mm", "--accept B:N"});
    EXPECT_EQ(from_files(two_turns([](double) { return 0.15; }, in_pairs)).lot.pipes(), 2);
  }
  expect_profiles(from_files(two_turns(moved, false), {}, {.accepted = {"B:N"}}));
  expect_profiles(from_files(two_turns([](double a) { return a == 50 ? 4 : 0; }, false)));
}

TEST(OtherFormats, AreRefusedByTheirName) {
  const TempDir folder;
  for (const auto& [file, start, name] : {std::tuple{"A_N.txt", "# .PCD v0.7\n", "PCD"},
                                          {"A_N.las", "LASF\xFF", "LAS"},
                                          {"a.bin", "ASTM-E57\xFF", "E57"},
                                          {"A_N.STL", "\xFF", "STL"},
                                          {"a.txt", "solid pipe\n facet normal 0 0 1\n", "STL"}})
    expect_words(error_of([&, path = folder.write(file, start)] { read_survey(std::array{path}, {}); }),
                 {name, "export"});
  expect_words(error_of([&] { prepare_lot(read_survey(std::array{folder.path()}, {}), {}); }), {"export"});
}

}  // namespace
}  // namespace pipefit::testing
