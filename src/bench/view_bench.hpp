#pragma once

#include <string>
#include <vector>

#include "core/generate.hpp"
#include "ui/viewer_options.hpp"

namespace pipefit {

/// Frames of one scripted activity, each finished by the GPU, with vsync off.
struct FrameTimes {
  std::string activity;
  std::vector<double> ms;        ///< From the commands until glFinish returns.
  std::vector<double> swap_ms;   ///< Then handing the frame to the display: a slow copy on a virtual one.
  std::uint64_t host_bytes = 0;  ///< Of vertices and texels.
};

struct ViewBench {
  std::string device;
  std::string renderer;
  bool shared = false;
  glm::ivec2 size{};
  std::uint32_t pipes = 0;
  std::vector<FrameTimes> activities;
};

/// Orbit, scrub, heatmap zoom, and frames during a matrix and a plan. `recipe` serves if there are no inputs.
/// Throws MachineError if the frames did not show what was asked for.
ViewBench bench_view(ViewerOptions options, const LotRecipe& recipe);
/// Dragging a lifted stalk of each of these numbers of pipes.
ViewBench bench_lift_view(ViewerOptions options, const std::vector<std::uint32_t>& stalks);

}  // namespace pipefit
