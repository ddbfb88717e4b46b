#include "scene/string_mesh.hpp"

#include <algorithm>
#include <numeric>

namespace pipefit {
namespace {

constexpr std::uint32_t most_detailed_segments = 256;
constexpr std::uint32_t most_plain_segments = 12;

cl_ushort in_16_bits(double degrees) {
  return static_cast<cl_ushort>(std::lround(degrees / 360 * 65536));
}

}  // namespace

StringMesh::StringMesh(Sharing& sharing, const Lot& lot, std::uint32_t detailed_pipes)
    : sharing_(sharing),
      points_(lot.points),
      detailed_pipes_(detailed_pipes),
      measure_welds_(scene_program(sharing.device), "measure_welds"),
      extrude_bodies_(scene_program(sharing.device), "extrude_bodies"),
      radii_(opencl::upload(sharing.device, sharing.queue, lot.radii)),
      outsides_(lot.outside.empty() ? radii_ : opencl::upload(sharing.device, sharing.queue, lot.outside)),
      palette_(upload_palette(sharing, weld_palette())) {}

StringMesh::Tube StringMesh::tube_of(const StringPicture& picture, std::size_t pipe) {
  const PipePose& pose = picture.layout->pipes[pipe];
  Tube tube{.start = pose.start - picture.anchor,
            .length = static_cast<float>(pose.length),
            .roll = static_cast<float>(glm::radians(pose.roll_deg)),
            .steel = picture.steel[pipe],
            .pose = {in_16_bits(pose.roll_deg), in_16_bits(pose.seam_deg)},
            .end = {pose.front.other().index, pose.front.index}};
  const auto join = [&](std::size_t side, std::size_t at) {
    const Weld& weld = picture.welds[at];
    if (!picture.shares.empty()) tube.whole_share.at(side) = picture.shares[at] / weld_palette_span;
    tube.partner.at(side) = (side == 0 ? weld.fixed : weld.loose).index;
    tube.step.at(side) = weld.step;
    tube.cut_mm.at(side) = weld.cuts.at(1 - side).pending_mm();
    tube.partner_cut_mm.at(side) = weld.cuts.at(side).pending_mm();
    tube.palette_mm.at(side) =
        weld_palette_span * (picture.limits_mm.empty() ? picture.limit_mm : picture.limits_mm[at]);
  };
  if (pipe > 0) join(0, pipe - 1);
  if (pipe + 1 < picture.layout->pipes.size()) join(1, pipe);
  return tube;
}

void StringMesh::choose_detailed(const StringPicture& picture) {
  const std::vector<PipePose>& pipes = picture.layout->pipes;
  detailed_.resize(pipes.size());
  std::iota(detailed_.begin(), detailed_.end(), 0);
  const std::size_t count = std::min<std::size_t>(detailed_pipes_, pipes.size());
  std::ranges::partial_sort(
      detailed_, detailed_.begin() + static_cast<std::ptrdiff_t>(count), {}, [&](std::size_t pipe) {
        const glm::dvec3 offset =
            glm::clamp(picture.focus, pipes[pipe].start, pipes[pipe].finish()) - picture.focus;
        return std::pair(glm::dot(offset, offset), pipe);
      });
  detailed_.resize(count);
  std::ranges::sort(detailed_);
}

bool StringMesh::update(const StringPicture& picture) {
  choose_detailed(picture);
  // There is room for the whole string even while only part of it is laid out.
  std::vector<Tube> plain(picture.welds.size() + 1);
  for (std::size_t pipe = 0; pipe < picture.layout->pipes.size(); ++pipe)
    plain[pipe] = tube_of(picture, pipe);
  std::vector<Tube> detailed(std::min<std::size_t>(detailed_pipes_, plain.size()));
  for (std::size_t slot = 0; slot < detailed_.size(); ++slot)
    std::swap(detailed[slot], plain[detailed_[slot]]);

  const auto look = [&](cl_uint strips, cl_uint most_segments, float wholeness) {
    return Look{points_,
                strips,
                std::min(points_, most_segments),
                static_cast<float>(picture.scale.radius_mm),
                static_cast<float>(picture.scale.exaggeration),
                static_cast<float>(least_drawn_radius),
                static_cast<float>(greatest_drawn_radius),
                static_cast<float>(picture.scale.drawn_wall()),
                picture.shares.empty() ? 0 : wholeness,
                picture.is_afar ? 0.22F : 0,
                outsides_ == radii_ ? 0 : static_cast<float>(picture.scale.wall_mm)};
  };
  const bool near_changed =
      write(levels_[0], std::move(detailed), look(8, most_detailed_segments, picture.wholeness));
  return write(levels_[1], std::move(plain), look(3, most_plain_segments, 1)) || near_changed;
}

bool StringMesh::write(Level& level, std::vector<Tube> tubes, const Look& look) {
  const TubeShape shape{static_cast<std::uint32_t>(tubes.size()), look.strips, look.segments};
  if (!level.mesh || level.mesh->shape != shape) {
    level.tubes.clear();
    level.tube_buffer = opencl::make_buffer<Tube>(sharing_.device, tubes.size());
    level.mesh.emplace(sharing_, shape);
  }
  cl_uint first = 0;
  cl_uint last = shape.tubes;
  if (look == level.look && !level.tubes.empty()) {
    while (first < last && tubes[first] == level.tubes[first]) ++first;
    while (first < last && tubes[last - 1] == level.tubes[last - 1]) --last;
  }
  const cl_uint count = last - first;
  if (count == 0) return false;

  SharedMesh& mesh = *level.mesh;
  opencl::write<Tube>(sharing_.queue, level.tube_buffer, std::span(tubes).subspan(first, count), first);
  {
    const Acquired acquired(sharing_, {mesh.vertices.memory()});
    const std::size_t columns = std::size_t{count} * (shape.segments + 1);
    opencl::launch_items(sharing_.device, sharing_.queue, measure_welds_, 2 * columns, radii_, outsides_,
                         level.tube_buffer, first, count, look, palette_, mesh.vertices.memory());
    opencl::launch_items(sharing_.device, sharing_.queue, extrude_bodies_, columns, radii_, outsides_,
                         level.tube_buffer, first, count, look, mesh.vertices.memory(), mesh.spheres);
  }
  mesh.publish(first, count);
  level.tubes = std::move(tubes);
  level.look = look;
  return true;
}

}  // namespace pipefit
