#pragma once

#include <optional>

#include "render/box_tree.hpp"
#include "render/sight.hpp"
#include "scene/page_pool.hpp"
#include "scene/picker.hpp"
#include "scene/rims.hpp"
#include "scene/tubes.hpp"

namespace pipefit {

/// One lot's pipes on the device. Each is drawn at the coarsest level of detail that keeps its outline within
/// a sight's tolerance. Distant pipes are chosen and written a page at a time, and only when they are seen.
class StringMesh {
 public:
  /// What set() changed.
  enum class Change { none, looks, places };

  /// The lot is as it was scanned: the welds bring their cuts. Of the scale, only the factors may change
  /// later.
  StringMesh(Sharing& sharing, const Lot& lot, const Scale& scale);
  /// For a lot whose deviations reshape() may make so many times as large. Free ends then show their sizes.
  void expect_reshaping(float factor);

  /// There must be at least one tube. The rest need this first.
  Change set(Tubes tubes, const Scale& scale);
  /// See Tubes::turn().
  void turn(std::size_t at, const Weld& weld, const WeldLook& look, std::span<const PipePose> poses);
  /// Gives the tubes' ends other bores. The lot must be drawn without its outside.
  void reshape(DeviceReshaper& reshaper, const Reshaping& reshaping);
  /// Vertices are relative to the anchor, and a cut is open towards the eye.
  void face(const glm::dvec3& anchor, const glm::dvec3& eye);
  /// Writes what is seen and not yet written.
  std::vector<Batch> batches(const Sight& sight);
  /// The same, for the tubes that a ray may hit. They are numbered as Tubes has them.
  std::vector<Targets> targets(const Sight& sight, const Ray& ray);

  const Tubes& tubes() const { return tubes_; }
  const Bounds& bounds() const { return tree_->bounds(); }
  /// Whether a pipe lies between a point and the eye, other than those in line with the point.
  bool hides(const glm::dvec3& point, const glm::dvec3& eye) const;
  /// Of the first `count` tubes.
  std::size_t nearest(const glm::dvec3& point, std::size_t count) const;

 private:
  /// The twins of those in kernels/string_mesh.cl.
  struct Look {
    glm::vec3 anchor;
    cl_uint points, rim_points;
    float radius_mm, exaggeration, least_radius, greatest_radius, wall, fade_length;
    cl_uint has_outside;
    float cut_turns, free_sizes;
    bool operator==(const Look&) const = default;
  };
  struct Detail {
    cl_uint segments, stations, crown, page;
  };

  struct Level {
    Detail detail;
    PagePool pool;
    float stray_mm = 0;  ///< Of the rims from their polygons.
    double error = 0;    ///< The most by which an outline is out, in space.
  };

  void set_look(const Look& look);
  /// Puts these of the tubes and of their ends on the device.
  void send(TubeRun poses, TubeRun ends);
  /// Finds their worst steps, and has their tubes written again.
  void renew(TubeRun ends);
  void weigh_levels();
  void plant_tree();
  /// The pages of each level that are seen, in boxes that pass the test.
  template <typename Test>
  std::vector<std::vector<std::uint32_t>> choose(const Sight& sight, const Test& test) const;
  void write(Level& level, const std::vector<std::uint32_t>& pages);

  Sharing& sharing_;
  Rims rims_;
  cl::Kernel find_worst_steps_;
  cl::Kernel extrude_pipes_;
  std::vector<Level> levels_;  ///< From the coarsest.
  float out_of_round_mm_ = 0;  ///< The greatest deviation of any rim from its circle.
  float reach_mm_ = 0;         ///< And from the body of its pipe, in this string.
  double slack_ = 1;           ///< By which the last sight's tolerance was widened.
  Look look_;
  Tubes tubes_;
  std::optional<BoxTree> tree_;
  std::size_t room_ = 0;     ///< The tubes that the buffers hold.
  std::vector<End> listed_;  ///< The ends that were last reshaped.
  cl::Buffer list_buffer_, tube_buffer_, end_buffer_, worst_steps_, page_buffer_;
};

}  // namespace pipefit
