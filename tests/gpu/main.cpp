// Runs the engine, scene and lift tests on a GPU that shares with OpenGL. Without one it skips and says
// why; with --require-gpu that is a failure.

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"
#include "scene/viewer_device.hpp"
#include "support/awkward_lots.hpp"
#include "ui/kit/window.hpp"

namespace pipefit {
namespace {

TEST(Gpu, LargeAwkwardLotsEqualTheCpuEngine) {
  opencl::Device device(opencl::choose_device());
  OpenclEngine gpu(device);
  CpuEngine cpu;
  for (const auto& [pipes, points] :
       {std::pair{1500U, 200U}, {300U, 383U}, {200U, 385U}, {100U, 1399U}, {60U, 2803U}, {30U, 4096U}}) {
    const Lot lot = testing::awkward_lot(pipes, points, points);
    EXPECT_TRUE(testing::same_fits(testing::matrix_of(gpu, lot), testing::matrix_of(cpu, lot)))
        << points << " points";
  }
}

TEST(Gpu, TheLargestLotGivesTheCpuEnginesPartners) {
  opencl::Device device(opencl::choose_device());
  const Lot lot = generate_lot({Model::seamless, 20'000, 9, 1});
  EXPECT_TRUE(OpenclEngine(device).match(lot, {.partners = true}).partners ==
              CpuEngine().match(lot, {.partners = true}).partners);
}

/// Empty if there is none.
std::string obstacle() {
  try {
    if (!opencl::is_gpu(opencl::choose_device())) return "no OpenCL device is a GPU";
    const Window window({64, 64});
    std::cout << "Sharing on " << open_viewer_device(std::nullopt, Interop::shared).device->name() << '\n';
    return "";
  } catch (const std::exception& error) {
    return opencl::explain(error);
  }
}

}  // namespace
}  // namespace pipefit

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const std::string obstacle = pipefit::obstacle();
  if (obstacle.empty()) return RUN_ALL_TESTS();
  const bool required = std::find(argv, argv + argc, std::string_view("--require-gpu")) != argv + argc;
  std::cout << (required ? "FAILED: " : "SKIPPED: ") << obstacle << '\n';
  return required ? 1 : 77;
}
