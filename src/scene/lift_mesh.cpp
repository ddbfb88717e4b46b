#include "scene/lift_mesh.hpp"

#include <algorithm>

namespace pipefit {
namespace {

constexpr std::uint32_t strips = 3;
constexpr std::uint32_t segments = 20;
/// In spacings. Those beyond count for clearance, but are not drawn.
constexpr double farthest_neighbour = 4.5;

constexpr Rgba timber = rgb(0xB08A5A, 0);
constexpr Rgba idle_timber = rgb(0x63533F, 0);
constexpr Rgba sling = rgb(0xFFD84D, 0);
constexpr Rgba slack_sling = rgb(0x7D7040, 0);
constexpr Rgba clamp = rgb(0x58C9B9, 0);
constexpr Rgba other_steel = rgb(0x7F8894);

cl_uint node_at(const lift::Simulation& simulation, double at_m) {
  const std::vector<double>& nodes = simulation.positions_m();
  return static_cast<cl_uint>(std::lower_bound(nodes.begin(), nodes.end() - 1, at_m - lift::min_gap_m / 2) -
                              nodes.begin());
}

}  // namespace

glm::dvec3 lift_scale(const lift::Setup& setup, double shortening) {
  return glm::dvec3(1 / shortening, 1, 1) * (2 / setup.outside_diameter_m);
}

LiftMesh::LiftMesh(Sharing& sharing)
    : sharing_(sharing),
      extrude_stalk_(scene_program(sharing.device), "extrude_stalk"),

      palette_(upload_palette(sharing, stress_palette())),
      rods_(sharing, segments) {}

std::vector<Rod> LiftMesh::arrange_rods(const lift::Simulation& simulation, const lift::Setup& setup,
                                        const lift::Statics& statics, const glm::dvec3& scale) {
  const double ground = lift::ground_level(setup) * scale.y;
  std::vector<Rod> rods;
  owners_.clear();
  for (std::size_t index = 0; index < setup.supports.size(); ++index) {
    const lift::Support& support = setup.supports[index];
    const bool bears = statics.supports[index].bears;
    const glm::dvec3 at = glm::dvec3(support.at_m, support.height_m, 0) * scale;
    if (support.kind == lift::SupportKind::hook) {
      const glm::dvec3 head = at + glm::dvec3(0, setup.sling_length_m * scale.y, 0);
      rods.push_back({{}, head, 0.2F, bears ? sling : slack_sling, node_at(simulation, support.at_m)});
      rods.push_back({head, head + glm::dvec3(0, 1.6, 0), 0.8F, sling});
    } else if (support.kind == lift::SupportKind::skid) {
      const glm::dvec3 seat = at - glm::dvec3(0, 1.5, 0);
      rods.push_back(
          {seat - glm::dvec3(0, 0, 2), seat + glm::dvec3(0, 0, 2), 0.5F, bears ? timber : idle_timber});
      rods.push_back({{at.x, std::min(ground, seat.y - 0.1), 0}, seat, 0.45F, idle_timber});
    } else {
      rods.push_back({at - glm::dvec3(0.6, 0, 0), at + glm::dvec3(0.6, 0, 0), 1.45F, clamp});
      rods.push_back({{at.x, std::min(ground, at.y - 0.1), 0}, at - glm::dvec3(0, 1.1, 0), 0.5F, clamp});
    }
    owners_.resize(rods.size(), index);
  }

  shadows_ = {{0, lift::length_of(setup) * scale.x, 0}};
  double spacing = std::numeric_limits<double>::infinity();
  for (const lift::Neighbour& other : setup.neighbours) spacing = std::min(spacing, std::abs(other.offset_m));
  for (const lift::Neighbour& other : setup.neighbours) {
    if (std::abs(other.offset_m) > farthest_neighbour * spacing) continue;
    const glm::dvec3 end = glm::dvec3(other.length_m, 0, other.offset_m) * scale;
    rods.push_back({{0, 0, end.z}, end, 1, other_steel});
    shadows_.push_back({0, end.x, end.z});
  }
  owners_.resize(rods.size());
  return rods;
}

void LiftMesh::update(const lift::Simulation& simulation, const lift::Setup& setup,
                      const lift::Statics& statics, const glm::dvec3& scale, float palette_mpa) {
  rods_.update(arrange_rods(simulation, setup, statics, scale), simulation.nodes(), scale);
  std::vector<cl_uchar> is_weld(simulation.positions_m().size());
  for (const lift::WeldStress& weld : statics.welds) is_weld[node_at(simulation, weld.at_m)] = 1;

  const auto tubes = static_cast<cl_uint>(is_weld.size() - 1);
  if (!stalk_ || stalk_->shape.tubes != tubes) {
    weld_flags_ = opencl::make_buffer<cl_uchar>(sharing_.device, is_weld.size());
    stalk_.emplace(sharing_, TubeShape{tubes, strips, segments});
  }
  opencl::write<cl_uchar>(sharing_.queue, weld_flags_, is_weld);
  launch_with(sharing_, {stalk_->vertices.memory()}, extrude_stalk_, std::size_t{tubes} * (segments + 1),
              simulation.nodes(), weld_flags_, tubes, segments, to_cl(scale), palette_mpa, palette_,
              stalk_->vertices.memory(), stalk_->spheres);
  stalk_->publish(0, tubes);
}

}  // namespace pipefit
