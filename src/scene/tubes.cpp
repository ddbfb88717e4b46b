#include "scene/tubes.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

/// Less than one either way, so that a float keeps it.
float in_turns(double degrees) {
  const double turns = degrees * (1.0 / 360);
  return static_cast<float>(turns - static_cast<int>(turns));
}

std::uint16_t in_16_bits(double degrees) {
  return static_cast<std::uint16_t>(std::min(glm::fract(degrees / 360) * 65536, Tube::none - 1.0));
}

}  // namespace

void Tubes::add(const PipePose& pose, Rgba steel, bool shows_seam) {
  const glm::dvec3 middle = pose.middle();
  const glm::dvec3 cell = glm::dvec3(glm::ivec3(middle / anchor_grid)) * anchor_grid;
  tubes.push_back({.cell = cell,
                   .middle = middle - cell,
                   .half_length = static_cast<float>(pose.length / 2),
                   .heading = std::atan2(static_cast<float>(pose.axis.z), static_cast<float>(pose.axis.x)),
                   .roll = in_turns(pose.roll_deg),
                   .steel = steel,
                   .seam = shows_seam ? in_16_bits(pose.seam_deg) : Tube::none});
  ends.push_back({pose.front.other().index});
  ends.push_back({pose.front.index});
}

void Tubes::join(std::size_t at, const Weld& weld, const WeldLook& look) {
  if (look.mark_deg) tubes[at].mark = in_16_bits(*look.mark_deg);
  for (const std::size_t side : {0, 1})
    ends[2 * at + 1 + side] = {weld.end(side).index,
                               weld.end(1 - side).index,
                               weld.step,
                               look.state,
                               weld_palette_span * look.limit_mm,
                               look.share / weld_palette_span,
                               weld.cuts.at(side).pending_mm(),
                               weld.cuts.at(1 - side).pending_mm()};
}

void Tubes::cut_open(std::size_t at) {
  cut_weld = at;
  for (const std::size_t pipe : {at, at + 1}) {
    tubes[pipe].section = pipe == at ? colours::fixed_end : colours::loose_end;
    tubes[pipe].part = Tube::Part::kept_half;
    Tube lid = tubes[pipe];
    lid.part = pipe == at ? Tube::Part::front_lid : Tube::Part::back_lid;
    tubes.push_back(lid);
    for (const TubeEnd& end : {ends[2 * pipe], ends[2 * pipe + 1]}) ends.push_back(end);
  }
}

void Tubes::turn(std::size_t at, const Weld& weld, const WeldLook& look, std::span<const PipePose> poses) {
  join(at, weld, look);
  for (std::size_t pipe = 0; pipe < poses.size(); ++pipe) tubes[pipe].roll = in_turns(poses[pipe].roll_deg);
  if (!cut_weld) return;
  tubes.resize(tubes.size() - 2);
  ends.resize(ends.size() - 4);
  cut_open(*cut_weld);
}

}  // namespace pipefit
