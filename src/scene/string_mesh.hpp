#pragma once

#include <optional>

#include "render/string_layout.hpp"
#include "scene/shared_mesh.hpp"

namespace pipefit {

/// The strips of a pipe's tube, as in kernels/string_mesh.cl.
enum class Strip {
  outside,
  back_band,
  front_band,
  bore,
  back_bore_band,
  front_bore_band,
  back_face,
  front_face
};

/// What the string's meshes are made from.
struct StringPicture {
  std::span<const Weld> welds;
  const StringLayout* layout = nullptr;
  Scale scale;
  float limit_mm = 0.5F;
  std::span<const Rgba> steel;  ///< One for each pipe of the layout.
  glm::dvec3 focus{};           ///< The pipes nearest to it get a wall, a bore and every sample.
  glm::dvec3 anchor{};
  std::span<const float> limits_mm;  ///< Each weld's own, in place of the other.
  /// Each weld's share of its limit. With these, distant rings take the colour of their whole weld.
  std::span<const float> shares;
  float wholeness = 0;   ///< How far near rings do so too.
  bool is_afar = false;  ///< Rings are drawn wider.
};

/// One lot's string on the device: a detailed mesh near the focus and a plain one for the rest.
class StringMesh {
 public:
  /// The lot is as it was scanned: the welds bring their cuts.
  StringMesh(Sharing& sharing, const Lot& lot, std::uint32_t detailed_pipes);

  /// Rewrites the tubes that changed, and says whether any did.
  bool update(const StringPicture& picture);
  /// Detailed, then plain. Needs an update() first.
  MeshPair meshes() const { return {&*levels_[0].mesh, &*levels_[1].mesh}; }
  /// A tube's position in the string.
  std::size_t pipe_of(std::size_t mesh, std::size_t tube) const { return mesh == 0 ? detailed_[tube] : tube; }

 private:
  struct Tube {
    glm::vec3 start{};
    float length = 0;
    float roll = 0;
    Rgba steel = 0;
    std::array<cl_ushort, 2> pose{};
    std::array<float, 2> palette_mm{};
    std::array<float, 2> whole_share{};
    std::array<cl_uint, 2> end{};
    std::array<cl_uint, 2> partner{CL_UINT_MAX, CL_UINT_MAX};
    std::array<cl_uint, 2> step{};
    std::array<float, 2> cut_mm{};
    std::array<float, 2> partner_cut_mm{};
    bool operator==(const Tube&) const = default;
  };

  struct Look {
    cl_uint points, strips, segments;
    float radius_mm, exaggeration, least_radius, greatest_radius, wall, wholeness, band, wall_mm;
    bool operator==(const Look&) const = default;
  };

  struct Level {
    std::optional<SharedMesh> mesh;
    cl::Buffer tube_buffer;
    std::vector<Tube> tubes;  ///< As last written.
    Look look{};
  };

  static Tube tube_of(const StringPicture& picture, std::size_t pipe);
  void choose_detailed(const StringPicture& picture);
  bool write(Level& level, std::vector<Tube> tubes, const Look& look);

  Sharing& sharing_;
  std::uint32_t points_;
  std::uint32_t detailed_pipes_;
  cl::Kernel measure_welds_;
  cl::Kernel extrude_bodies_;
  cl::Buffer radii_;
  cl::Buffer outsides_;
  cl::Buffer palette_;
  std::vector<std::size_t> detailed_;
  std::array<Level, 2> levels_;
};

}  // namespace pipefit
