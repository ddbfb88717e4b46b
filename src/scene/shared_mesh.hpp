#pragma once

#include <bit>
#include <cmath>
#include <numbers>

#include "opencl/launch.hpp"
#include "render/tube_mesh.hpp"
#include "scene/sharing.hpp"

namespace pipefit {

/// Tubes that kernels write, OpenGL draws and rays are cast at.
struct SharedMesh {
  SharedMesh(Sharing& sharing, const TubeShape& its_shape, std::uint32_t its_tubes, std::uint32_t longest_run)
      : shape(its_shape),
        tubes(its_tubes),
        vertices(sharing, tubes * shape.vertices() * sizeof(Vertex)),
        drawable(shape, longest_run, vertices.name()) {}

  void publish(TubeRun run) {
    const std::size_t bytes = shape.vertices() * sizeof(Vertex);
    vertices.publish(run.first * bytes, run.count * bytes);
  }
  Batch whole() const { return {&drawable, {{0, tubes}}}; }

  TubeShape shape;
  std::uint32_t tubes;
  SharedBuffer vertices;
  TubeMesh drawable;
};

/// The sides, a power of two from 8 to 256, that keep a circle within this tolerance.
inline std::uint32_t segments_for(double radius, double tolerance) {
  const double least = std::numbers::pi * std::sqrt(radius / 2 / std::max(tolerance, 1e-9));
  return std::bit_ceil(static_cast<std::uint32_t>(std::clamp(std::ceil(least), 8.0, 256.0)));
}

/// All the kernels that draw, built once.
inline cl::Program scene_program(opencl::Device& device) {
  return device.program({"hilo.cl", "tube_vertex.cl", "rims.cl", "string_mesh.cl", "lift_node.cl",
                         "lift_mesh.cl", "props.cl", "pick.cl", "heatmap.cl"});
}

inline cl::Buffer upload_palette(Sharing& sharing, const Palette& palette) {
  return opencl::upload(sharing.device, sharing.queue,
                        std::vector(palette.entries.begin(), palette.entries.end()));
}

inline cl_float4 to_cl(const glm::dvec3& xyz, double w = 0) {
  const glm::vec4 value(xyz, w);
  return {{value.x, value.y, value.z, value.w}};
}

}  // namespace pipefit
