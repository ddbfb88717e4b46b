#include <gmock/gmock.h>

#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

constexpr std::array ends{"A,N", "A,S", "B,N", "B,S"};

double wall(double degrees) {
  return 20 + 0.8 * std::cos(radians(degrees - 50));
}

double outside(double degrees) {
  return lopsided(degrees) + wall(degrees);
}

/// Its ends are all alike.
PreparedLot alike_lot(const std::string& text, ScanOptions options = {}) {
  options.accepted = {"all"};
  return prepared_from(text, options);
}

/// Four ends of 120 rows each.
std::string long_lot(const std::string& columns, const std::function<std::string(double)>& cells) {
  std::string text = "pipe,end," + columns + '\n';
  for (const char* end : ends)
    for (int degrees = 0; degrees < 360; degrees += 3) text += fmt::format("{},{}\n", end, cells(degrees));
  return text;
}

std::string wide_lot_with(char letter, const Shape& shape) {
  std::string text = wide_header(120);
  text.pop_back();
  for (int k = 0; k < 120; ++k) text += fmt::format(",{}{}", letter, k);
  text += '\n';
  for (const char* end : ends) {
    const std::string bore = wide_row(end, 120, [](double degrees) { return lopsided(degrees); });
    text += wide_row(bore.substr(0, bore.size() - 1), 120, shape);
  }
  return text;
}

std::string polar_lot(const std::string& column, const Shape& shape) {
  return long_lot("angle_deg,radius_mm," + column, [&](double degrees) {
    return fmt::format("{},{:.4f},{:.5f}", degrees, lopsided(degrees), shape(degrees));
  });
}

void expect_the_wall(const std::string& text, const ScanOptions& options = {}, const Shape& expected = wall) {
  SCOPED_TRACE(text.substr(0, 60));
  const Lot lot = alike_lot(text, options).lot;
  ASSERT_TRUE(lot.has_outside({3}));
  for (std::uint32_t k = 0; k < lot.points; ++k)
    ASSERT_NEAR(lot.outside_of({3})[k] - lot.profile({3})[k], expected(360.0 * k / lot.points), 0.005) << k;
}

TEST(Outside, EveryLayoutGivesTheSameEccentricWall) {
  for (const std::string& text :
       {wide_lot_with('o', outside), wide_lot_with('w', wall), polar_lot("outside_radius_mm", outside),
        polar_lot("wall_mm", wall),
        polar_lot("Wall (in)", [](double degrees) { return wall(degrees) / 25.4; }),
        long_lot("x_mm,y_mm,wall_mm", [](double degrees) {
          return fmt::format("{:.4f},{:.4f},{:.4f}", 500 + lopsided(degrees) * std::cos(radians(degrees)),
                             lopsided(degrees) * std::sin(radians(degrees)), wall(degrees));
        })}) {
    expect_the_wall(text);
    expect_the_wall(text, {.clockwise = Clockwise::both}, [](double degrees) { return wall(-degrees); });
  }
}

TEST(Outside, AScannerOffTheAxisMovesBothProfilesAlike) {
  const auto seen = [](double radius, double centre, double degrees) {
    return centre * std::cos(radians(degrees)) +
           std::sqrt(radius * radius - std::pow(centre * std::sin(radians(degrees)), 2));
  };
  expect_the_wall(long_lot("angle_deg,radius_mm,outside_radius_mm",
                           [&](double degrees) {
                             return fmt::format("{},{:.4f},{:.4f}", degrees, seen(140, 4, degrees),
                                                seen(160, 4.5, degrees));
                           }),
                  {}, [&](double degrees) { return seen(160, 0.5, degrees) - 140; });
}

TEST(Outside, ASpikeAndADropoutAreRepaired) {
  expect_the_wall(polar_lot("wall_mm", [](double degrees) {
    return degrees == 90 ? 35 : degrees == 201 ? 0 : wall(degrees);
  }));
}

TEST(Outside, OneThatCannotBeRightIsDroppedWithAWarningAndTheBoreIsKept) {
  const Lot plain = alike_lot(polar_lot("other", wall)).lot;
  for (const Shape& shape :
       {Shape([](double degrees) { return outside(degrees) - 20; }),
        Shape([](double degrees) { return degrees < 180 ? std::nan("") : outside(degrees); })}) {
    const PreparedLot prepared = alike_lot(polar_lot("outside_radius_mm", shape));
    EXPECT_TRUE(prepared.lot.outside.empty());
    EXPECT_EQ(prepared.lot.radii, plain.radii);
    expect_words(joined(prepared.ends[0].warnings()), {"outside was dropped"});
  }
  expect_words(
      joined(alike_lot(polar_lot("wall_mm", [](double /*degrees*/) { return 12.7; })).ends[0].warnings()),
      {"constant", "nominal"});
}

}  // namespace
}  // namespace pipefit::testing
