#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lift/report.hpp"
#include "lift/stalks.hpp"

namespace pipefit::lift {
namespace {

using ::testing::HasSubstr;

TEST(Report, GivesTheFiguresAsTextJsonAndCsv) {
  lift::Setup setup = stalk(3, {clamp(0), hook(30, -5)});
  setup.neighbours = neighbours_in_row(std::vector{20.0, 36.6}, 1, 1.0);
  const Analysis analysis = analyse(setup);
  const std::vector<std::optional<float>> hilo{0.25F, 0.5F};
  const std::string text = text_report(analysis, {hilo, 7});
  for (const char* expected : {"1872.167 mm", "352.7 MPa at 0.00 m", "0.4528, ", "slack by",
                               "390.4 mm at 0.00 m", "7          12.20       156.8     0.250",
                               "would reach the ground at 36.60 m", "not a lifting certificate"})
    EXPECT_THAT(text, HasSubstr(expected));
  const std::string json = json_report(analysis, {hilo, 7}).dump(2);
  for (const char* expected :
       {R"("sag_mm": 1872.167)", R"("max_stress_mpa": 352.7)", "\"frequencies_hz\": [\n    0.4528",
        "\"support_loads_n\": [\n    671", R"("hilo_mm": 0.25)", R"("contact": true)"})
    EXPECT_THAT(json, HasSubstr(expected));
  const std::string csv = centre_line_csv(analysis.statics);
  EXPECT_THAT(csv, ::testing::StartsWith("x_m,y_m,slope,stress_mpa\n0.0000,0.000000,0.000000,352.7"));
  EXPECT_THAT(csv, HasSubstr("\n36.6000,-1.872167,"));
}

}  // namespace
}  // namespace pipefit::lift
