#include "scene/lift_mesh.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {
namespace {

/// What a node has round it, as in kernels/lift_mesh.cl.
enum class Collar : cl_uchar { none, weld_bead, strap, back_end, front_end };

/// In spacings. Those beyond count for clearance, but are not drawn.
constexpr double farthest_neighbour = 4.5;

constexpr Rgba idle_timber = rgb(0x5E4F3E);
constexpr Rgba sling = rgb(0xE8BE3A);
constexpr Rgba slack_sling = rgb(0x7D7040);
constexpr Rgba clamp = rgb(0x3FA899);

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
    : sharing_(sharing), extrude_stalk_(scene_program(sharing.device), "extrude_stalk"), props_(sharing) {}

std::vector<Prop> LiftMesh::arrange_props(const lift::Simulation& simulation, const lift::Setup& setup,
                                          const lift::Statics& statics) {
  const double ground = lift::ground_level(setup) * scale_.y;
  std::vector<Prop> props;
  owners_.clear();
  for (std::size_t index = 0; index < setup.supports.size(); ++index) {
    const lift::Support& support = setup.supports[index];
    const bool bears = statics.supports[index].bears;
    const glm::dvec3 at = glm::dvec3(support.at_m, support.height_m, 0) * scale_;
    const auto stand = [&](double top, glm::vec2 size, Rgba colour, Surface surface) {
      props.push_back(
          Prop::beam({at.x, std::min(ground, top - 0.1), 0}, {at.x, top, 0}, size, colour, surface));
    };
    if (support.kind == lift::SupportKind::hook) {
      const glm::dvec3 head = at + glm::dvec3(0, setup.sling_length_m * scale_.y, 0);
      props.push_back(Prop::rod({0, 0.9, 0}, head, 0.16, bears ? sling : slack_sling));
      props.back().node = node_at(simulation, support.at_m);
      props.push_back(Prop::beam(head, head + glm::dvec3(0, 1.7, 0), {0.8, 1.3}, sling, Surface::paint));
    } else if (support.kind == lift::SupportKind::skid) {
      const glm::dvec3 seat = at - glm::dvec3(0, 1.4, 0);
      props.push_back(Prop::beam(seat - glm::dvec3(0, 0, 2.2), seat + glm::dvec3(0, 0, 2.2), {1, 0.8},
                                 bears ? colours::timber : idle_timber, Surface::timber));
      stand(seat.y - 0.4, {2.6, 1.4}, idle_timber, Surface::timber);
    } else {
      props.push_back(Prop::rod(at - glm::dvec3(0.6, 0, 0), at + glm::dvec3(0.6, 0, 0), 1.45, clamp));
      stand(at.y - 1.1, {1.6, 1}, clamp, Surface::paint);
    }
    owners_.resize(props.size(), index);
  }

  footprints_ = {{{}, {lift::length_of(setup) * scale_.x, 0, 0}}};
  double spacing = std::numeric_limits<double>::infinity();
  for (const lift::Neighbour& other : setup.neighbours) spacing = std::min(spacing, std::abs(other.offset_m));
  for (const lift::Neighbour& other : setup.neighbours) {
    if (std::abs(other.offset_m) > farthest_neighbour * spacing) continue;
    const glm::dvec3 end = glm::dvec3(other.length_m, 0, other.offset_m) * scale_;
    props.push_back({{0, 0, end.z}, end, {}, 1, 0, bore_, colours::steel, Surface::mill_scale});
    footprints_.push_back({{0, 0, end.z}, end});
    constexpr int blocks = 6;
    for (int block = 0; block < blocks && ground < -1.1; ++block) {
      const double x = (block + 0.5) * end.x / blocks;
      props.push_back(Prop::beam({x, ground, end.z}, {x, -1, end.z}, {2.2, 1}, idle_timber, Surface::timber));
    }
  }
  owners_.resize(props.size());
  return props;
}

void LiftMesh::update(const lift::Simulation& simulation, const lift::Setup& setup,
                      const lift::Statics& statics, const glm::dvec3& scale, float palette_mpa) {
  nodes_ = simulation.nodes();
  scale_ = scale;
  bore_ = static_cast<float>(1 - 2 * setup.wall_m / setup.outside_diameter_m);
  palette_mpa_ = palette_mpa;
  props_.set(arrange_props(simulation, setup, statics), nodes_, scale);

  std::vector<Collar> collars(simulation.positions_m().size());
  for (const lift::WeldStress& weld : statics.welds)
    collars[node_at(simulation, weld.at_m)] = Collar::weld_bead;
  for (const lift::Support& support : setup.supports)
    if (support.kind == lift::SupportKind::hook) collars[node_at(simulation, support.at_m)] = Collar::strap;
  collars.front() = Collar::back_end;
  collars.back() = Collar::front_end;
  if (std::exchange(count_, static_cast<std::uint32_t>(collars.size())) != collars.size())
    collars_ = opencl::make_buffer<Collar>(sharing_.device, count_);
  opencl::write<Collar>(sharing_.queue, collars_, collars);
  is_stale_ = true;
}

std::vector<const SharedMesh*> LiftMesh::meshes(double tolerance) {
  const std::uint32_t segments =
      std::min(segments_for(1, tolerance), std::max(std::bit_floor(65536 / count_), 32U));
  if (!stalk_ || stalk_->tubes != count_ || stalk_->shape.segments != segments) {
    stalk_.emplace(sharing_, TubeShape::of_runs(segments, {2, 2, 3}), count_, count_);
    is_stale_ = true;
  }
  if (std::exchange(is_stale_, false)) {
    launch_with(sharing_, {stalk_->vertices.memory()}, extrude_stalk_, std::size_t{count_} * (segments + 1),
                nodes_, collars_, count_, segments, to_cl(scale_), bore_, palette_mpa_, colours::steel, sling,
                stalk_->vertices.memory());
    stalk_->publish({0, count_});
  }
  std::vector<const SharedMesh*> meshes{&*stalk_};
  if (const SharedMesh* props = props_.mesh(tolerance)) meshes.push_back(props);
  return meshes;
}

}  // namespace pipefit
