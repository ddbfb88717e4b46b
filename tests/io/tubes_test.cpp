// Scans that run some way into the pipe, and are judged at its face.

#include "core/random.hpp"
#include "support/known_bores.hpp"

namespace pipefit::testing {
namespace {

/// 1.5 mm deep at the face, and gone 12 mm behind it.
double dented(int end, double degrees, double depth) {
  return true_bore(end, degrees) -
         (depth < 12 && end == 0 ? 1.5 * std::exp(-std::pow((degrees - 100) / 12, 2)) : 0);
}

TEST(Tubes, RingsAtDepthsAreJudgedAtTheFaceInAnyLayout) {
  const Bores at_face = [](int end, double degrees) { return dented(end, degrees, 0); };
  const auto rings = [](const std::string& header, const auto& ring) {
    return [=](int end) {
      std::string text = header;
      for (const double depth : {90, 60, 30, 15, 0}) text += ring(end, depth);
      return text;
    };
  };
  const auto polar = [](double sign) {
    return [=](int end, double depth) {
      return each_angle(
          [&](double a) { return fmt::format("{},{},{}\n", sign * depth, a, dented(end, a, depth)); });
    };
  };
  const auto grid = [](int end, double depth) {
    return fmt::format("{}{}\n", depth,
                       each_angle([&](double a) { return fmt::format(",{}", dented(end, a, depth)); }));
  };
  const std::string angles = each_angle([](double a) { return fmt::format(",{}", a); }) + '\n';
  for (const EndText& text : std::vector<EndText>{
           rings("depth_mm,angle,radius\n", polar(1)), rings("Depth,angle,radius\n", polar(-1)),
           rings("z,angle,radius\n", polar(-1)), rings(angles, grid), rings("Depth (mm)" + angles, grid),
           rings("x,y,z\n",
                 [](int end, double depth) {
                   return each_angle([&](double a) {
                     return fmt::format("{},{}\n", xy(dented(end, a, depth), a), -depth);
                   });
                 }),
           [](int end) {
             return "angle,0,15,30\n" + each_angle([&](double a) {
                      return fmt::format("{},{},{},{}\n", a, dented(end, a, 0), dented(end, a, 15),
                                         dented(end, a, 30));
                    });
           }}) {
    SCOPED_TRACE(text(0).substr(0, 40));
    expect_profiles(from_files(text), at_face, 0.01);
    expect_profiles(from_files(text, {}, {.depth_mm = 30}), true_bore, 0.01);
  }
  expect_profiles(from_files(rings("Tiefe,angle,radius\n", polar(1)), {"to read it"}), at_face, 0.01);
  expect_profiles(from_files(rings("Tiefe" + angles, grid), {"to read it"}), at_face, 0.01);
}

TEST(Tubes, AFaceThatIsNotKnownStopsTheReadWhereItMatters) {
  const Bores at_face = [](int end, double degrees) { return dented(end, degrees, 0); };
  // `way` says which way along z each face looks, from `z`.
  const auto cloud = [](const std::function<double(int)>& z, const std::function<double(int)>& way) {
    return [=](int end) {
      std::string text = "x,y,z\n";
      for (const double depth : {0, 20, 40})
        text += each_angle([&](double a) {
          return fmt::format("{},{}\n", xy(dented(end, a, depth), way(end) * a), z(end) - way(end) * depth);
        });
      return text;
    };
  };
  const auto always = [](double value) { return [=](int) { return value; }; };
  expect_profiles(from_files(cloud(always(400), always(1)), {"if the faces look"}), at_face, 0.01);
  expect_words(error_of([&] { from_files(cloud(always(0), always(-1))); }), {"--clockwise both"});
  expect_profiles(
      from_files(cloud(always(400), always(-1)), {}, {.clockwise = Clockwise::both, .depth_mm = 4}), at_face,
      0.01);
  // In one frame, whichever end of a pipe comes first.
  const auto is_far = [](int end) { return end == 0 || end == 3; };
  expect_profiles(from_files(cloud([&](int end) { return is_far(end) ? 12'200 : 0; },
                                   [&](int end) { return is_far(end) ? 1 : -1; })),
                  at_face, 0.01);
  const EndText flat = [](int end) {
    return "x,y,z\n" + each_angle([&](double a) {
             return fmt::format("{},{}\n", xy(true_bore(end, a), end % 2 == 0 ? a : -a),
                                end % 2 == 0 ? 12'200 : 0);
           });
  };
  expect_profiles(from_files(flat));
  expect_profiles(from_files(flat, {}, {.clockwise = Clockwise::south}));
}

TEST(Tubes, AShallowDentNeitherTiltsAShortOneNorIsLostAmongScatteredPoints) {
  const Bores at_face = [](int end, double degrees) { return dented(end, degrees, 0); };
  expect_profiles(from_files([](int end) {
                    std::string text = "x,y,z\n";
                    for (const double depth : {0, 1, 2})
                      text += each_angle([&](double a) {
                        return fmt::format("{},{}\n", xy(dented(end, a, 20 * depth), a), -depth);
                      });
                    return text;
                  }),
                  at_face, 0.01);
  expect_profiles(from_files([](int end) {
                    std::string text = "depth,angle,radius\n";
                    for (const double depth : {0, 5, 10, 15, 20})
                      text += each_angle([&](double a) {
                        return fmt::format("{},{},{}\n", depth, a, dented(end, a, depth == 5 ? 0 : 20));
                      });
                    return text;
                  }),
                  at_face, 0.01);
  Random random(2);
  expect_profiles(from_files([&](int end) {
                    std::string text = "x,y,z\n";
                    for (int k = 0; k < 6000; ++k) {
                      const double a = random.uniform(0, 360), depth = random.uniform(0, 40);
                      text += fmt::format("{},{}\n", xy(dented(end, a, 4 * depth), a), -depth);
                    }
                    return text;
                  }),
                  at_face, 0.06);
}

TEST(Tubes, ARootFaceIsLeftOut) {
  Random random(8);
  expect_profiles(from_files([&](int end) {
                    std::string text = "x,y,z\n";
                    for (int k = 0; k < 2200; ++k) {
                      const double a = random.uniform(0, 360);
                      text += fmt::format("{},{}\n",
                                          xy(true_bore(end, a) + (k < 140 ? random.uniform(0, 1.6) : 0), a),
                                          k < 140 ? 0 : random.uniform(-40, 0));
                    }
                    return text;
                  }),
                  true_bore, 0.02);
}

}  // namespace
}  // namespace pipefit::testing
