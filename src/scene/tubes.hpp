#pragma once

// Pipes and welds as the kernels that draw them take them.

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "render/palette.hpp"
#include "render/string_layout.hpp"

namespace pipefit {

/// Anchors, and the cells of tubes, are whole multiples of this. Floats so near resolve a 30,000th of a
/// radius.
inline constexpr double anchor_grid = 256;

/// The twin of Tube in kernels/string_mesh.cl, which describes the fields.
struct Tube {
  enum class Part : std::uint32_t { whole, kept_half, back_lid, front_lid };
  static constexpr std::uint16_t none = 0xFFFF;

  glm::vec3 cell{};
  glm::vec3 middle{};
  float half_length = 0;
  float heading = 0;
  float roll = 0;
  Rgba steel = 0;
  Rgba section = 0;
  std::uint16_t seam = none;
  std::uint16_t mark = none;
  Part part = Part::whole;

  bool lies_as(const Tube& other) const {
    return cell == other.cell && middle == other.middle && half_length == other.half_length &&
           heading == other.heading && part == other.part;
  }
  bool operator==(const Tube&) const = default;
};

/// The twin of TubeEnd in kernels/rims.cl, likewise.
struct TubeEnd {
  enum class State : std::uint32_t { apart, closed, made };

  std::uint32_t end = 0;
  std::uint32_t partner = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t step = 0;
  State state = State::apart;
  float palette_mm = 1;
  float whole_share = 0;
  float cut_mm = 0;
  float partner_cut_mm = 0;

  bool operator==(const TubeEnd&) const = default;
};

/// How a weld is drawn.
struct WeldLook {
  float limit_mm = 0.5F;
  float share = 0;  ///< Of that limit; under 1 if it passes.
  TubeEnd::State state = TubeEnd::State::closed;
  std::optional<double> mark_deg;
};

struct Tubes {
  std::vector<Tube> tubes;
  std::vector<TubeEnd> ends;            ///< Each tube's back end, then its front end.
  std::optional<std::size_t> cut_weld;  ///< The last two tubes are its lids.

  void add(const PipePose& pose, Rgba steel, bool shows_seam);
  /// Joins tube `at` to the next.
  void join(std::size_t at, const Weld& weld, const WeldLook& look);
  /// Cuts both pipes of that weld open. Call it last.
  void cut_open(std::size_t at);
  /// Gives a weld another look, and the first tubes the rolls of these poses.
  void turn(std::size_t at, const Weld& weld, const WeldLook& look, std::span<const PipePose> poses);
  /// The tube that a lid belongs to, or else the tube itself.
  std::size_t pipe_of(std::size_t tube) const {
    return cut_weld && tube + 2 >= tubes.size() ? *cut_weld + tube + 2 - tubes.size() : tube;
  }
};

}  // namespace pipefit
