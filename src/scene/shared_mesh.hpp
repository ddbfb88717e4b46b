#pragma once

#include "opencl/launch.hpp"
#include "render/tube_mesh.hpp"
#include "scene/sharing.hpp"

namespace pipefit {

/// Tubes that kernels write, OpenGL draws and rays are cast at.
struct SharedMesh {
  SharedMesh(Sharing& sharing, const TubeShape& its_shape)
      : shape(its_shape),
        vertices(sharing, shape.vertices() * sizeof(Vertex)),
        spheres(opencl::make_buffer<cl_float4>(sharing.device, shape.tubes)),
        drawable(shape, vertices.name()) {}

  void publish(std::size_t first_tube, std::size_t tubes) {
    const std::size_t bytes = shape.vertices_per_tube() * sizeof(Vertex);
    vertices.publish(first_tube * bytes, tubes * bytes);
  }

  TubeShape shape;
  SharedBuffer vertices;
  cl::Buffer spheres;  ///< Round each tube: its centre and radius.
  TubeMesh drawable;
};

/// Every scene is two meshes.
using MeshPair = std::array<const SharedMesh*, 2>;

/// All the kernels that draw, built once.
inline cl::Program scene_program(opencl::Device& device) {
  return device.program({"hilo.cl", "tube_vertex.cl", "string_mesh.cl", "lift_node.cl", "lift_mesh.cl",
                         "pick.cl", "heatmap.cl"});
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
