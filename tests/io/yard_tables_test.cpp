// Tallies and zones as a yard types them.

#include "io/scan/tally.hpp"
#include "io/scan/zone_file.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

/// The pipes A and B, after each tally in turn.
Survey tallied(std::initializer_list<std::string> tallies) {
  const TempDir folder;
  Survey survey = survey_of(wide_lot(12));
  for (const std::string& tally : tallies) apply_tally(survey, {.tally = folder.write("tally.csv", tally)});
  return survey;
}

std::string with_status(std::string_view status) {
  return fmt::format("pipe,length,status\nA,12,\"{}\"\nB,12,OK\n", status);
}

TEST(Tally, KeepsOutEveryPipeThatItsStatusBars) {
  for (const char* status :
       {"HOLD", "On hold", "Hold pending release", "Quarantined - not released", "Nonconforming, held",
        "NOK / hold", "Held until released", "Hold lifted, then rejected", "Released, on hold again",
        "Rejected", "Scrapped", "DO NOT USE", "Not released"}) {
    EXPECT_TRUE(tallied({with_status(status)}).pipes[0].is_on_hold) << status;
    EXPECT_TRUE(tallied({with_status("Hold"), with_status(status)}).pipes[0].is_on_hold) << status;
  }
  for (const char* status :
       {"", "-", "OK", "Accepted", "Released", "Released from hold", "Hold released 3 May",
        "Quarantine lifted", "Not on hold", "No hold", "Not rejected"}) {
    const Survey survey = tallied({with_status("Hold"), with_status(status)});
    EXPECT_FALSE(survey.pipes[0].is_on_hold) << status;
    EXPECT_EQ(notes_of(survey), "") << status;
  }
}

TEST(Tally, HoldsAPipeThatHasNeitherScansNorLengthYet) {
  const Survey survey = tallied({with_status("OK") + "C,TBC,Hold\n"});
  ASSERT_EQ(survey.awaited.size(), 1U);
  EXPECT_TRUE(survey.awaited[0].is_on_hold);
}

TEST(Tally, SaysWhereARowWithoutARackLies) {
  const Survey merged = tallied({"pipe,length,rack,slot\nC,12,R1,1\nD,12,R2,1\nA,12,,2\nB,12,R3,1\n"});
  EXPECT_EQ(merged.pipes[0].rack, "R2");
  expect_words(notes_of(merged), {"1 row", "the rack above"});

  const Survey blank = tallied({"pipe,length,rack\nA,12,R1\nB,12,\n"});
  EXPECT_EQ(blank.pipes[1].rack, "");
  expect_words(notes_of(blank), {"no rack for B", "at the back"});
}

TEST(Zones, TakeTheirUnitsFromTheCellTheNameOrARowOfUnits) {
  const TempDir folder;
  const auto zone_of = [&](std::string_view text) {
    const Zone zone = read_zones(folder.write("zones.csv", text), {}).at(0);
    return fmt::format("{}:{}", zone.span(), zone.limit_mm);
  };
  for (const char* text :
       {"from,to,limit_mm\n381m,762 m,0.254\n", "from,to,limit\n381,762m,0.254 mm\n",
        "From (m),To (m),Limit (mm)\n381,762,0.254\n", "from,to,limit\nm,m,mm\n381,762,0.254\n",
        "From (m),To (m),Length (m),Limit\nm,m,m,mm\n381,762,381,0.254\n",
        "From,To,Limit\n(ft),(ft),(in)\n1250,2500,0.01\n", "from_ft,to_ft,limit_in\n1250,2500,0.01\n",
        "from;to;limit\n1250';2500 ft;254 µm\n"})
    EXPECT_EQ(zone_of(text), "381m-762m:0.254") << text;
  for (const char* text : {"from,to,limit\n3,7,0.3\n", "From weld,To weld,Limit\n-,-,mm\n3,7,0.3\n"})
    EXPECT_EQ(zone_of(text), "3-7:0.3") << text;
  expect_words(error_of([&] { zone_of("from,to,limit\n3,7 chains,0.3\n"); }),
               {"row 2", "'7 chains' under 'to'"});
}

}  // namespace
}  // namespace pipefit::testing
