#include <bit>
#include <glm/gtc/quaternion.hpp>

#include "core/random.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

using Cloud = std::vector<glm::dvec3>;

/// Along z, with the datum towards +x.
Cloud ring(int points, double z = 0, double growth = 0, double first_deg = 0) {
  Cloud cloud;
  for (int k = 0; k < points; ++k) {
    const double angle = first_deg + 360.0 * k / points, radius = lopsided(angle) + growth;
    cloud.emplace_back(radius * std::cos(radians(angle)), radius * std::sin(radians(angle)), z);
  }
  return cloud;
}

/// Turned so that z goes to `axis` and x to what lies nearest `datum`, and moved far away.
Cloud placed(Cloud cloud, glm::dvec3 axis, glm::dvec3 datum = {1, 0, 0}) {
  axis = glm::normalize(axis);
  datum = glm::normalize(datum - glm::dot(datum, axis) * axis);
  for (glm::dvec3& point : cloud)
    point = glm::dmat3(datum, glm::cross(axis, datum), axis) * point + glm::dvec3(4e6, -900, 25);
  return cloud;
}

std::string lines_of(const Cloud& cloud, const std::string& format = "{:.4f} {:.4f} {:.4f}\n") {
  std::string text;
  for (const glm::dvec3& point : cloud) text += fmt::format(fmt::runtime(format), point.x, point.y, point.z);
  return text;
}

/// Every end is that file, unless the others are given.
PreparedLot lot_of(const std::string& bytes, const std::string& extension = ".xyz", ScanOptions options = {},
                   const std::string& others = "") {
  const TempDir folder;
  folder.write("A_N" + extension, bytes);
  for (const char* end : {"A_S", "B_N", "B_S"})
    folder.write(end + extension, others.empty() ? bytes : others);
  options.points = 360;
  options.accepted = {"all"};
  return prepare_lot(read_survey(std::array{folder.path()}, options), options);
}

double error_of_north(const PreparedLot& prepared, double growth = 0, double direction = 1) {
  double largest = 0;
  for (std::uint32_t k = 0; k < 360; ++k)
    largest = std::max(largest, std::abs(prepared.lot.radii[k] - growth - lopsided(direction * k)));
  return largest;
}

TEST(Clouds, ARingInAnyPlaceAndTiltGivesItsProfile) {
  Random random(3);
  for (int round = 0; round < 12; ++round) {
    glm::dvec3 axis(random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5));
    axis[round % 3] = 1;
    Cloud cloud = placed(ring(360), axis, round % 3 == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0));
    const std::string clean = lines_of(cloud);
    if (round >= 6) cloud[77] += 3000.0 * axis + glm::dvec3(50);
    const PreparedLot prepared = lot_of(lines_of(cloud), ".xyz", {}, clean);
    EXPECT_LT(error_of_north(prepared), 0.003) << round;
    expect_words(joined(prepared.notes), {"rings", fmt::format("seen from +{}", "xyz"[round % 3])});
  }
  EXPECT_LT(
      error_of_north(
          lot_of(lines_of(placed(ring(360), {0, 1, 0.1})), ".xyz", {.clockwise = Clockwise::north}), 0, -1),
      0.002);
}

TEST(Clouds, ATubeOfAnyLengthKeepsItsOvality) {
  Random random(4);
  for (const double length : {4.0, 15.0, 100.0, 343.0, 3000.0}) {
    Cloud cloud;
    for (int k = 0; k < 4000; ++k) {
      const double angle = random.uniform(0, 360);
      // Its face is cut askew.
      cloud.push_back(ring(1, length * random.uniform(0, 1 + 0.2 * std::cos(radians(angle))),
                           random.normal(0.005), angle)[0]);
    }
    const PreparedLot prepared = lot_of(lines_of(placed(cloud, {0.3, 1, -0.2})));
    EXPECT_LT(error_of_north(prepared), 0.02) << length;
    expect_words(joined(prepared.notes), {"tubes along y", "at their face"});
  }
}

TEST(Clouds, DepthPicksASectionBelowTheFaceThatIsSeen) {
  Cloud cloud;
  for (int level = 0; level <= 20; ++level)
    std::ranges::copy(ring(360, -3.0 * level, level < 10 ? 1 : 0), std::back_inserter(cloud));
  const std::string text = lines_of(placed(cloud, {0.1, 0.2, 1}));
  EXPECT_LT(error_of_north(lot_of(text, ".xyz", {.depth_mm = 10}), 1), 0.002);
  EXPECT_LT(error_of_north(lot_of(text, ".xyz", {.depth_mm = 45})), 0.002);
  EXPECT_LT(error_of_north(lot_of(text, ".xyz", {.clockwise = Clockwise::none}), 1), 0.002);
  expect_words(error_of([&] { lot_of(text, ".xyz", {.depth_mm = 80}); }), {"--depth 80", "60 mm long"});
  for (int level = 0; level <= 20; ++level)
    std::ranges::copy(ring(360, -3.0 * level, 20), std::back_inserter(cloud));
  expect_words(error_of([&] { lot_of(lines_of(cloud)); }), {"not of one wall"});
}

TEST(Clouds, AFlatRingReadsAsItsXAndY) {
  const Cloud cloud = ring(360, 25);
  const std::vector<float> radii = lot_of("x,y\n" + lines_of(cloud, "{:.4f},{:.4f}\n"), ".csv").lot.radii;
  for (const auto& [extension, text] : std::vector<std::pair<std::string, std::string>>{
           {".csv", "x,y,z\n" + lines_of(cloud, "{:.4f},{:.4f},{}\n")},
           {".csv", "x,y,z\n" + lines_of(cloud, "{:.4f},{:.4f},top\n")},
           {".asc", "//X Y Z\n360\n" + lines_of(cloud)},
           {".asc", "//X Y Z\n360\n" + lines_of(cloud, "{:.4f};{:.4f};{}\n")},
           {".pts", "360\n" + lines_of(cloud, "{:.4f} {:.4f} {} -1200 9 9 9\n")},
           {".txt", "Exported by the bore scanner\n" + replaced(lines_of(cloud), ".", ",")},
           {".xy", lines_of(cloud, "{:.4f}\t{:.4f}\n")}}) {
    const PreparedLot prepared = lot_of(text, extension);
    EXPECT_EQ(prepared.lot.radii, radii) << text.substr(0, 60);
    EXPECT_EQ(joined(prepared.ends[0].repairs), "");
  }
  expect_words(error_of([&] { lot_of("500\n" + lines_of(cloud), ".pts"); }),
               {"promises 500 points and has 360"});
}

TEST(Clouds, PlyComesAsTextOrBinaryInEitherOrder) {
  const Cloud cloud = placed(ring(360), {0.2, 0, 1});
  const auto header = [](const char* format, std::size_t count) {
    return fmt::format(
        "ply\r\nformat {} 1.0\r\ncomment x\r\nelement camera 1\r\nproperty list uchar short k\r\nelement "
        "vertex {}\r\n"
        "property uchar red\r\nproperty double x\r\nproperty float64 y\r\nproperty double z\r\nelement face "
        "9\r\nend_header\r\n",
        format, count);
  };
  EXPECT_LT(
      error_of_north(lot_of(header("ascii", 360) + "2 5 5\n" + lines_of(cloud, "7 {} {} {}\n"), ".ply")),
      0.002);
  for (const bool is_big : {false, true}) {
    std::string body("\x01\x00\x00", 3);
    for (const glm::dvec3& point : cloud) {
      body += '\n';
      for (const double value : {point.x, point.y, point.z}) {
        auto bytes = std::bit_cast<std::array<char, 8>>(value);
        if (is_big) std::ranges::reverse(bytes);
        body.append(bytes.begin(), bytes.end());
      }
    }
    const char* format = is_big ? "binary_big_endian" : "binary_little_endian";
    EXPECT_LT(error_of_north(lot_of(header(format, 360) + body, ".ply")), 0.002);
    expect_words(error_of([&] { lot_of(header(format, 361) + body, ".ply"); }), {"cut short", "361"});
    expect_words(error_of([&] { lot_of(header(format, 1'000'001), ".ply"); }), {"limits are 1000000"});
  }
}

}  // namespace
}  // namespace pipefit::testing
