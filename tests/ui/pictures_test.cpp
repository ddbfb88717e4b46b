// The window against the pictures in tests/ui/images. After a change that is meant, run this with
// PIPEFIT_UPDATE_IMAGES=1, and look at the new pictures before committing them.

#include <stb_image_write.h>

#include <cstdlib>

#include "ui/viewer_test.hpp"

namespace pipefit::testing {
namespace {

constexpr double tolerance = 0.01;

Image cropped(Image image, const Json& rect) {
  const int left = rect[0], top = rect[1], width = rect[2], height = rect[3];
  std::vector<unsigned char> rgb;
  for (int y = top; y < top + height; ++y) {
    const auto row = image.rgb.begin() + std::ptrdiff_t{3} * (y * image.width + left);
    rgb.insert(rgb.end(), row, row + std::ptrdiff_t{3} * width);
  }
  image.rgb = std::move(rgb);
  image.width = width;
  image.height = height;
  return image;
}

/// The share of pixels that plainly differ.
double difference(const Image& a, const Image& b, bool mirrored = false) {
  if (a.width != b.width || a.height != b.height) return 1;
  int count = 0;
  for (int y = 0; y < a.height; ++y)
    for (int x = 0; x < a.width; ++x) {
      const auto apart = [&](int channel) {
        return std::abs(a.at(x, y, channel) - b.at(mirrored ? a.width - 1 - x : x, y, channel));
      };
      count += apart(0) + apart(1) + apart(2) > 60 ? 1 : 0;
    }
  return static_cast<double>(count) / a.width / a.height;
}

using Pictures = ViewerTest;

TEST_F(Pictures, MatchTheReferencesAndNothingElse) {
  struct Scene {
    std::string name, place, script;
  };
  const std::vector<Scene> scenes{
      {"apart", "viewport",
       "generate seamless 40 200 1\npane job off\npane details off\npane matrix off\npane weld off\nselect "
       "20"},
      {"misfit", "viewport", "joint closed\nturn 50"},
      {"cut", "viewport", "joint cut"},
      {"end", "viewport", "joint closed\npair P0001 N P0002 N\nlook end\northographic on\nexaggerate 60"},
      {"folded", "viewport", "select 20\northographic off\nexaggerate 25\nfold on"},
      {"assembly", "viewport", "fold off\nassemble on\nplay 2.4"},
      {"ellipse", "viewport", "generate ellipse 2 64 1\njoint apart"},
      {"lift", "viewport", "generate welded 40 200 1\nraise 2\nmode lift\nzoom 1.5"},
      {"heatmap", "heatmap", "mode fit-up\npane matrix on\nheatmap-order plan\nheatmap-view 2 0.4 0.6"},
      {"curve", "curve", "pane matrix off\npane weld on"}};
  launch();
  state("ui-scale 0.5\nresize 360 240");
  std::optional<Image> previous;
  for (const Scene& scene : scenes) {
    // In one message: while the window waits for more script, time passes and the assembly goes on.
    const Json place = state(scene.script + "\nscreenshot shot.png")["places"][scene.place];
    const Image image = cropped(Image(folder / "shot.png"), place);
    const std::string path = source_path("tests/ui/images/") + scene.name + ".png";
    if (std::getenv("PIPEFIT_UPDATE_IMAGES") != nullptr)
      stbi_write_png(path.c_str(), image.width, image.height, 3, image.rgb.data(), 0);
    const Image reference(path);
    EXPECT_LT(difference(image, reference), tolerance) << scene.name;
    EXPECT_GT(difference(image, reference, true), 3 * tolerance) << scene.name << " would pass mirrored";
    EXPECT_GT(previous ? difference(*previous, reference) : 1, 3 * tolerance)
        << scene.name << " would pass unchanged";
    previous = image;
  }
}

TEST_F(Pictures, NamesInOtherScriptsAreNotAllQuestionMarks) {
  succeed(
      "pipefit generate --pipes 2 --points 37 -o lot.csv; sed s/P000/ბაგი/ lot.csv > a.csv; sed s/P000/მილი/ "
      "lot.csv > b.csv");
  launch("a.csv");
  const Json place = state()["places"]["fixed-end"];
  const Image first = cropped(screenshot(), place);
  state("open b.csv");
  EXPECT_GT(difference(cropped(screenshot(), place), first), tolerance);
  const auto title = [&](const std::string& name) {
    state("job " + name);
    return cropped(screenshot(), {8, 26, 80, 26});
  };
  EXPECT_GT(difference(title("Հայկ"), title("????")), tolerance);
}

}  // namespace
}  // namespace pipefit::testing
