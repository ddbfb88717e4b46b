#include <algorithm>
#include <array>
#include <filesystem>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

ScanOptions as_measured() {
  return {.as_measured = true};
}

/// Twelve samples of one end, each as `format` prints the angle and the radius.
std::string samples(std::string_view format, int variety, double angle_unit = 1, double length_unit = 1) {
  std::string text;
  for (int angle = 0; angle < 360; angle += 30)
    text += fmt::format(fmt::runtime(format), angle / angle_unit,
                        std::round(lopsided(angle, variety) * 1e4) / 1e4 / length_unit);
  return text;
}

/// The same lot as wide_lot(12), one row per sample. In `format`, PIPE and END stand for the names.
std::string long_lot(std::string text, const std::string& format = "PIPE,END,{},{}\n", double angle_unit = 1,
                     double length_unit = 1) {
  for (int end = 0; end < 4; ++end)
    text += samples(replaced(replaced(format, "PIPE", end < 2 ? "A" : "B"), "END", end % 2 == 0 ? "N" : "S"),
                    end, angle_unit, length_unit);
  return text;
}

void expect_clean_lot(const Lot& lot, float tolerance = 0) {
  const Lot clean = prepared_from(wide_lot(12), as_measured()).lot;
  EXPECT_EQ(lot.names, clean.names);
  ASSERT_EQ(lot.radii.size(), 48);
  for (std::size_t k = 0; k < 48; ++k) ASSERT_NEAR(lot.radii[k], clean.radii[k], tolerance) << "radius " << k;
}

std::string as_utf16(std::u16string_view text) {
  return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

TEST(Reading, EvenRadiiComeThroughBitForBit) {
  const Lot lot = prepared_from(wide_lot(12), as_measured()).lot;
  EXPECT_EQ(lot.names, (std::vector<std::string>{"A", "B"}));
  EXPECT_EQ(lot.points, 12);
  EXPECT_EQ(lot.radii[0], 140.6545F);
  EXPECT_EQ(lot.lengths_m, (std::vector{12.2, 12.2}));
}

TEST(Reading, EveryDialectGivesTheCleanResult) {
  for (const std::string& clean : {wide_lot(12), long_lot("pipe,end,angle_deg,radius_mm\n")}) {
    const std::string semicolons = replaced(clean, ",", ";");
    const std::u16string wide(clean.begin(), clean.end());
    for (const std::string& text : std::vector<std::string>{
             clean, semicolons, replaced(semicolons, ".", ","), replaced(clean, ",", "\t"),
             replaced(clean, ",", "   "), replaced(replaced(clean, ",", " "), ".", ","),
             replaced(clean, ",", " , "), replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
             replaced(clean, "\n", ",\n\n,,\n"), clean.substr(0, clean.size() - 1), "\xEF\xBB\xBF" + clean,
             as_utf16(u"\uFEFF" + wide), "12\" line, yard 3\n\n# by laser\n" + clean,
             '"' + replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\"") + '"',
             replaced(replaced(clean, ",N,", ",north,"), ",S,", ",SOUTH,"),
             replaced(replaced(clean, ",N,", ",1,"), ",S,", ",b,"),
             replaced(clean, "pipe,end", "Pipe No.,END"), replaced(clean, "\n", ",remark\n")}) {
      SCOPED_TRACE(text.substr(0, 120));
      expect_clean_lot(prepared_from(text, as_measured()).lot);
    }
  }
}

TEST(Reading, HeadersGiveOrderAndUnits) {
  const auto lot = [](const std::string& text, std::optional<Unit> units = {}) {
    return prepared_from(text, {.units = units, .as_measured = true}).lot;
  };
  expect_clean_lot(
      lot(long_lot("Radius (in),Note,End,Angle [rad],Pipe\n", "{1},ok,END,{0},PIPE\n", 1 / radians(1), 25.4)),
      1e-4F);
  expect_clean_lot(lot(long_lot("pipe end θ (°) R (µm)\n", "PIPE END {} {}\n", 1, 0.001)), 1e-4F);
  expect_clean_lot(lot(long_lot("pipe,end,angle,radius\n,,deg,m\n", "PIPE,END,{},{}\n", 1, 1000)), 1e-4F);
  const std::string inches = long_lot("pipe,end,angle_deg,radius_mm\n", "PIPE,END,{},{}\n", 1, 25.4);
  expect_clean_lot(lot(inches, Unit::in), 1e-4F);
  expect_words(joined(survey_of(inches, {.units = Unit::in}).notes), {"--units in overruled"});
  expect_words(joined(prepared_from(inches).notes), {"11.02 mm", "--units"});

  const std::string swapped = replaced(wide_lot(12), ",r0,r1,", ",r1,r0,");
  EXPECT_EQ(lot(swapped).radii[1], 140.6545F);
}

TEST(Reading, NumbersMayBeSpeltInSeveralWays) {
  const Survey survey = survey_of("pipe;end;x;y\nA;N;−1,5;+2\nA;N;-1,5e2;\" 3 \"\n");
  std::vector<double> numbers;
  for (const auto& [x, y] : survey.scan({0}).points) numbers.insert(numbers.end(), {x, y});
  EXPECT_EQ(numbers, (std::vector<double>{-1.5, 2, -150, 3}));
}

TEST(Reading, NamesStayText) {
  const std::string text =
      replaced(replaced(wide_lot(12), "\nA,", "\n007,"), "\nB,", "\n\"Rør \"\"7\"\", B\",");
  EXPECT_EQ(prepared_from(text).lot.names, (std::vector<std::string>{"007", "Rør \"7\", B"}));
  const std::string two_spellings = replaced(replaced(wide_lot(12), "A,N", "Å,N"), "A,S", "A\u030A,S");
  EXPECT_EQ(prepared_from(two_spellings).lot.names[0], "Å");
  EXPECT_EQ(prepared_from(replaced(wide_lot(12), "\nA,", "\n#7,")).lot.names[0], "#7");
}

TEST(Reading, TextThatIsNotUtf8NeedsItsEncodingNamed) {
  const std::string polish = replaced(wide_lot(12), "\nB,",
                                      "\nZ\xB3\xB9"
                                      "cze,");
  for (const char* line_end : {"\n", "\r\n", "\r"})
    expect_refusal(replaced(polish, "\n", line_end),
                   {"scans.csv, row 4", "not UTF-8", "--encoding windows-1252"});
  const Survey told = survey_of(polish, {.encoding = "windows-1250"});
  EXPECT_EQ(told.pipes[1].name, "Złącze");
  EXPECT_TRUE(told.notes.empty());
  expect_refusal(polish, {"cannot decode 'runes'"}, {.encoding = "runes"});
  expect_refusal(replaced(polish, "Z", "\x81"), {"row 4", "not windows-1252"}, {.encoding = "windows-1252"});
  expect_refusal(as_utf16(u"Angle (°),Radius"), {"row 1", "--encoding UTF-16LE"});
  expect_clean_lot(
      prepared_from(long_lot("pipe,end,Angle (\xB0),Radius (\xB5m)\n", "PIPE,END,{},{}\n", 1, 0.001),
                    {.encoding = "windows-1252", .as_measured = true})
          .lot,
      1e-4F);
}

TEST(Reading, AByteOrderMarkOutranksTheNamedEncoding) {
  const std::string ascii = wide_lot(12);
  std::u16string little = u"\uFEFF" + std::u16string(ascii.begin(), ascii.end());
  for (char16_t& letter : little)
    if (letter == u'A') letter = u'ł';
  std::u16string big = little;
  for (char16_t& letter : big) letter = static_cast<char16_t>(letter << 8 | letter >> 8);
  const std::u32string wide(little.begin(), little.end());
  for (const std::string& text : {"\xEF\xBB\xBF" + replaced(ascii, "A", "ł"), as_utf16(little), as_utf16(big),
                                  std::string(reinterpret_cast<const char*>(wide.data()), 4 * wide.size())})
    for (const char* encoding : {"", "windows-1252"})
      EXPECT_EQ(survey_of(text, {.encoding = encoding}).pipes[0].name, "ł");
  expect_refusal("\xEF\xBB\xBF" + ascii + "\xF8", {"row 6", "damaged"}, {.encoding = "windows-1252"});
}

TEST(Reading, ACharacterMayStraddleThePiecesOfALongFile) {
  for (const std::size_t shift : {1, 2}) {
    const std::string lot = replaced(wide_lot(12), "\nA,", "\n€,");
    const std::size_t header = lot.find('\n') + 1;
    std::string padding((std::size_t{4} << 20) - header - shift, ' ');
    for (std::size_t at = 0; at < padding.size(); at += 1000) padding[at] = '\n';
    padding.back() = '\n';
    EXPECT_EQ(survey_of(lot.substr(0, header) + padding + lot.substr(header)).pipes[0].name, "€");
  }
}

TEST(Reading, AFolderHoldsOneFileAnEnd) {
  const TempDir folder;
  folder.write("P10_N.csv", "Angle (deg);Radius (mm)\n" + replaced(samples("{};{}\n", 2), ".", ","));
  folder.write("P10_south.TXT", "Laser 4, second shift, bay 2\n\n" + samples("{}\t{}\n", 3));
  folder.write("P9_A.csv", samples("{},{}\n", 0));
  folder.write("P9-2.dat", samples("  {}   {}\r\n", 1));
  folder.write("P9_N.png", "a photograph");
  folder.write("readme.txt", "nothing to see");
  ScanOptions options = as_measured();
  options.tally = folder.write("tally.csv", "Joint;Heat;Length (mm)\nP9;H1;11870\nP11;H2;12000\n");
  const Survey survey = read_survey(std::array{folder.path()}, options);
  Lot lot = prepare_lot(survey, options).lot;
  EXPECT_EQ(lot.names, (std::vector<std::string>{"P9", "P10"}));
  EXPECT_NEAR(lot.lengths_m[0], 11.87, 1e-12);
  EXPECT_EQ(lot.lengths_m[1], 12.2);
  lot.names = {"A", "B"};
  expect_clean_lot(lot);
  expect_words(notes_of(survey),
               {"P9_N.png, readme.txt", "no length for P10", "1 pipe with no scans: 'P11'"});
  ASSERT_EQ(survey.inputs.size(), 2);
  expect_words(survey.inputs[0].name, {"(4 files)"});

  folder.write("P9_A.csv", "0,far\n" + samples("{},{}\n", 0));
  folder.write("P10_N.csv", "Across,Up\n" + samples("{},{}\n", 0));
  expect_words(error_of([&] { prepare_lot(read_survey(std::array{folder.path()}, options), options); }),
               {"2 ends", "P9_A.csv, row 1: 'far'", "P10 N", "1 'Across', 2 'Up'"});
  folder.write("batch_2.csv", replaced(wide_lot(12), "B,S", "B,W"));
  expect_words(error_of([&] { read_survey(std::array{folder.path()}, options); }), {"batch_2.csv, row 5"});
}

TEST(Reading, ChecksumsAreThoseOfSha256sum) {
  EXPECT_EQ(survey_of("pipe,end,r0,r1\nA,N,1,2\n", {.units = Unit::mm}).inputs[0].sha256,
            "80acdcab8ab1de274d6eafb4391ab18a913f2f8d44433062203f40843fadee14");
}

TEST(Reading, RefusalsNameThePlaceAndTheCause) {
  const std::string wide = wide_lot(12);
  const std::string rows = long_lot("pipe,end,angle_deg,radius_mm\n");
  expect_refusal("", {"scans.csv", "empty"});
  expect_refusal("PK\x03\x04 and so on", {"workbook", "CSV"});
  expect_refusal("SQLite format 3\xF8", {"database", ".pipefit"});
  expect_refusal(as_utf16(u"pipe,end,r0"), {"--encoding UTF-16LE"});
  expect_refusal("one,two,three\n1,2,3\n", {"no scans found", "1 'one', 2 'two', 3 'three'"});
  expect_refusal(wide_header(12), {"row 1", "no scans below"});
  expect_refusal(samples("{},{}\n", 0), {"which end", "P0001_N.csv"});
  expect_refusal(replaced(wide, ",r", ",d"), {"row 1", "diameters", "odd lobes"});
  expect_refusal(replaced(rows, "radius", "diameter"), {"diameters"});
  expect_refusal(replaced(rows, "radius_mm", "radius_mm,R"), {"'radius_mm' means the same as 'R'"});
  expect_refusal(replaced(wide, ",r3,", ",other,"), {"r3 is missing"});
  expect_refusal(replaced(replaced(wide, "B,N", "B,W"), "\n", "\r\n\r\n"), {"row 7", "'W'"});
  expect_refusal(replaced(wide, "B,N", "\"B\tC\",N"), {"row 4", "control character"});
  expect_refusal(replaced(rows, ".", ","), {"row 2", "5 fields but the header has 4", "semicolons"});
  expect_refusal(replaced(wide, "140.6545", "\"140,654\""), {"row 2", "thousands"});
  expect_refusal(replaced(wide, "140.6545", "inf"),
                 {"A N", "row 2", "'inf' under 'r0'", "not a finite number"});
  expect_refusal(replaced(wide, "140.6545", "-0.3"), {"A N", "negative"});
  expect_refusal(replaced(wide, "140.6545", "nan"), {"A N", "1 dropout at 0.0°", "--as-measured"},
                 as_measured());
  expect_refusal(wide.substr(0, wide.size() - 30), {"B S", "row 5", "cut short"});
  expect_refusal(replaced(wide, "B,S", "B,N"),
                 {"B N", "row 5", "already scanned in", "row 4", "B S: the scan is missing"});
  expect_refusal(wide.substr(0, wide.find("B,N")), {"2 to 20000 pipes, not 1"});
  expect_refusal(wide_lot(7), {"only 7 samples"});
  expect_refusal(long_lot("pipe,end,angle,radius\n", "PIPE,END,{},{}\n", 1 / radians(1)), {"gap", "radians"});
  expect_words(error_of([] { read_survey(std::array{std::filesystem::path("no/such.csv")}, {}); }),
               {"cannot open no/such.csv"});
}

TEST(Reading, TallyFaultsAreRefused) {
  const TempDir folder;
  const auto error_for = [&](std::string_view tally) {
    return error_of([&] { survey_of(wide_lot(12), {.tally = folder.write("tally.csv", tally)}); });
  };
  expect_words(error_for("pipe,weight\nA,3\n"), {"tally.csv", "pipe and length"});
  expect_words(error_for("pipe,length\nA,12\nB,12200\n"), {"row 3", "12200 m", "a slip"});
  expect_words(error_for("pipe,length\nA,12\nA,11\n"), {"row 3", "keep one"});
  expect_words(error_for("pipe,length\nA,12,2\n"), {"row 2", "3 fields"});
  expect_words(error_for("pipe,length\na,12\n"), {"none of the scanned pipes", "'a'"});
}

TEST(Reading, InputPastALimitIsRefusedEvenWhenSkipping) {
  const ScanOptions skipping{.skip_bad = true};
  std::string pipes = "pipe,end,r0,r1\n", samples = "pipe,end,x,y\n", row = "A,N";
  for (std::uint32_t k = 0; k <= limits::max_pipes; ++k) pipes += std::to_string(k) + ",N,1,1\n";
  for (std::uint32_t k = 0; k <= limits::max_samples_per_end; ++k) samples += "A,N,1,1\n";
  for (std::uint32_t k = 0; k < 2 * limits::max_samples_per_end; ++k) row += ",1";
  expect_refusal(pipes, {"row 20002", "20000 pipes"}, skipping);
  expect_refusal(samples, {"row 100002", "100000 samples"}, skipping);
  expect_refusal(wide_header(12) + row, {"row 2", "100000 samples"}, skipping);
  expect_refusal(wide_header(12) + '"' + row, {"row 2", "quote"}, skipping);
  expect_refusal(wide_lot(12), {"8 to 4096 points"}, {.points = 4097});

  const TempDir folder;
  const std::array halves{folder.write("a.csv", ""), folder.write("b.csv", "")};
  for (const auto& half : halves) std::filesystem::resize_file(half, limits::max_input_bytes / 2 + 1);
  expect_words(error_of([&] { read_survey(halves, {}); }), {"b.csv", "2 GiB"});
}

// Parsing would stop at the bad end that comes first, so only skimming can name the limit.
TEST(Reading, LargeInputPastALimitIsRefusedBeforeItIsParsed) {
  const std::string remark(110, 'x');  // Makes the files large enough to be skimmed.
  const auto pipes = [&](const std::string& format, std::uint32_t first, std::uint32_t last) {
    std::string text;
    for (std::uint32_t pipe = first; pipe < last; ++pipe)
      for (const char side : {'N', 'S'}) text += fmt::format(fmt::runtime(format), pipe, side, remark);
    return text;
  };
  for (const auto& [header, format] : std::vector<std::pair<std::string, std::string>>{
           {"pipe,end,r0,r1,note\n", "{0},{1},9,9,{2}\n"},
           {"x;y;note;end;pipe\r\n", "9;9;{2};{1};\"P {0}\"\r\n"},
           {"angle radius pipe end note\r", " 0   9  P{0} {1} {2}\r"}}) {
    std::string full = header + pipes(format, 0, limits::max_pipes / 2);
    full.append(header).append(pipes(format, limits::max_pipes / 2, limits::max_pipes));
    const std::string spoilt =
        std::string(full).insert(header.size(), fmt::format(fmt::runtime(format), 0, 'W', ""));
    const std::string one_more = pipes(format, limits::max_pipes, limits::max_pipes + 1);
    EXPECT_EQ(survey_of(full, {.units = Unit::mm}).pipes.size(), limits::max_pipes);
    expect_refusal(spoilt + one_more, {"scans.csv", "20000 passes the limit of 20000 pipes"});

    const TempDir folder;
    const std::array files{folder.write("first.csv", spoilt), folder.write("second.csv", header + one_more)};
    expect_words(error_of([&] { read_survey(files, {}); }), {"second.csv", "20000 pipes"});
  }
  std::string samples = "pipe,end,x,y,note\nA,W,1,1\n";
  for (std::uint32_t k = 0; k < limits::max_samples_per_end + 10; ++k) samples += "A,S,1,1," + remark + '\n';
  expect_refusal(samples, {"A S passes the limit of 100000 samples"});
}

TEST(Reading, SkimmingNeverRefusesWhatIsWithinTheLimits) {
  std::string text = "pipe,end,x,y,note\n";
  for (std::uint32_t k = 0; k < limits::max_samples_per_end; ++k)
    for (const char* end : {"A,N", "A,S", "AA,N"}) text += std::string(end) + ",1,1,rows in turn\n";
  EXPECT_EQ(survey_of(text, {.units = Unit::mm}).scan({1}).size(), limits::max_samples_per_end);
}

TEST(Reading, PointsFarFromTheOriginKeepTheirPrecision) {
  const auto ring_at = [](double x, double y) {
    std::string text = "pipe,end,x,y\n";
    for (const char* end : {"A,N", "A,S", "B,N", "B,S"})
      for (int angle = 0; angle < 360; angle += 2)
        text += fmt::format("{},{:.4f},{:.4f}\n", end, x + lopsided(angle) * std::cos(radians(angle)),
                            y + lopsided(angle) * std::sin(radians(angle)));
    return prepared_from(text, {.clockwise = Clockwise::south, .accepted = {"all"}});
  };
  const PreparedLot far = ring_at(5e6, -3e6);
  EXPECT_NEAR(far.ends[0].centre_x_mm, 5e6, 1e-3);
  const Lot near = ring_at(0, 0).lot;
  for (std::size_t k = 0; k < near.radii.size(); ++k) ASSERT_NEAR(far.lot.radii[k], near.radii[k], 2e-4);
}

TEST(Reading, AnErrorNamesTheOptionThatWouldCureIt) {
  const auto option_of = [](const std::string& scans, const ScanOptions& options) -> std::string_view {
    try {
      prepared_from(scans, options);
    } catch (const InputError& error) {
      return error.option;
    }
    return "no error";
  };
  EXPECT_EQ(option_of(wide_lot(12) + "C,N\n", {}), "skip-bad");
  EXPECT_EQ(option_of(wide_lot(12) + "\xF8,N\n", {.encoding = "UTF-8"}), "encoding");
  EXPECT_EQ(option_of(wide_lot(12) + "C,--points,1,1\n", {}), "");
}

TEST(Reading, StopsWhenAsked) {
  const TempDir folder;
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(read_survey(std::array{folder.write("a.csv", wide_lot(12))}, {}, source.get_token()),
               Cancelled);
  EXPECT_THROW(prepare_lot(survey_of(wide_lot(12)), {}, source.get_token()), Cancelled);
}

TEST(Reading, MangledFilesGiveASoundLotOrAnInputError) {
  const std::array seeds{wide_lot(12), long_lot("pipe,end,angle,radius\n"), long_lot("pipe,end,x,y\n")};
  constexpr std::string_view bytes("0123456789,,,;.-e\"\n\r \tNS\0\xC3\xFF", 27);
  Random random(6);
  int sound = 0;
  for (int round = 0; round < 600; ++round) {
    std::string text = seeds.at(random.below(seeds.size()));
    for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits)
      text.replace(random.below(text.size()), random.below(3), random.below(3),
                   bytes[random.below(bytes.size())]);
    error_of([&] {
      const Lot lot = prepared_from(text, {.as_measured = round % 2 == 0}).lot;
      EXPECT_EQ(lot.radii.size(), std::size_t{lot.ends()} * lot.points);
      EXPECT_TRUE(std::ranges::all_of(lot.radii, [](float r) { return r > 0 && std::isfinite(r); })) << text;
      ++sound;
    });
  }
  EXPECT_GT(sound, 50);
  EXPECT_LT(sound, 550);
}

}  // namespace
}  // namespace pipefit::testing
