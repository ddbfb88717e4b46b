#pragma once

#include <optional>

#include "scene/shared_mesh.hpp"

namespace pipefit {

/// The twin of Prop in kernels/props.cl, which describes the fields.
struct Prop {
  glm::vec3 from{};
  glm::vec3 to{};
  glm::vec3 bow{};
  float radius = 0;
  float half_width = 0;
  float bore = 0;
  Rgba colour = 0;
  Surface surface = Surface::paint;
  cl_uint node = CL_UINT_MAX;

  static Prop rod(const glm::dvec3& from, const glm::dvec3& to, double radius, Rgba colour) {
    return {from, to, {}, static_cast<float>(radius), 0, 0, colour};
  }
  /// A level one has the size (width, height).
  static Prop beam(const glm::dvec3& from, const glm::dvec3& to, glm::vec2 size, Rgba colour,
                   Surface surface) {
    return {from, to, {}, size.y / 2, size.x / 2, 0, colour, surface};
  }
  bool operator==(const Prop&) const = default;
};

/// What stands about the pipes: skids, racks, slings and other stalks.
class PropMesh {
 public:
  explicit PropMesh(Sharing& sharing)
      : sharing_(sharing), kernel_(scene_program(sharing.device), "extrude_props") {}

  /// Says whether they changed.
  bool set(std::vector<Prop> props);
  /// The same for props that may hang on the nodes of a lifted stalk, which have moved.
  void set(std::vector<Prop> props, const cl::Buffer& nodes, const glm::dvec3& scale);
  /// Writes them if need be, finely enough for this tolerance. Null if there are none.
  const SharedMesh* mesh(double tolerance);

 private:
  Sharing& sharing_;
  cl::Kernel kernel_;
  std::vector<Prop> props_;
  cl::Buffer buffer_;
  cl::Buffer nodes_;
  glm::dvec3 scale_{};
  double roundest_ = 0;  ///< The greatest radius of any but a beam.
  double widest_bow_ = 0;
  std::optional<SharedMesh> mesh_;
  bool is_stale_ = true;
};

}  // namespace pipefit
