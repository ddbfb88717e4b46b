#include "scene/string_mesh.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {
namespace {

/// An end's deviation is gone this far along the pipe: under two diameters.
constexpr float fade_length = 3.6F;

/// About 300 MB. A picture that would need more, such as a poster of a large yard, gets less detail.
constexpr std::size_t most_vertices = 6'000'000;

/// Those of `next` from the first that differs to the last.
template <typename T>
TubeRun changed_run(const std::vector<T>& before, const std::vector<T>& next) {
  auto last = static_cast<std::uint32_t>(next.size());
  const auto first = static_cast<std::uint32_t>(std::ranges::mismatch(before, next).in2 - next.begin());
  while (first < last && last <= before.size() && before[last - 1] == next[last - 1]) --last;
  return {first, last - first};
}

}  // namespace

StringMesh::StringMesh(Sharing& sharing, const Lot& lot, const Scale& scale)
    : sharing_(sharing),
      rims_(sharing, lot, static_cast<float>(scale.wall_mm)),
      find_worst_steps_(scene_program(sharing.device), "find_worst_steps"),
      extrude_pipes_(scene_program(sharing.device), "extrude_pipes"),
      look_{.points = lot.points,
            .rim_points = rims_.rim_points,
            .radius_mm = static_cast<float>(scale.radius_mm),
            .least_radius = static_cast<float>(least_drawn_radius),
            .greatest_radius = static_cast<float>(greatest_drawn_radius),

            .fade_length = fade_length,
            .has_outside = rims_.outsides != rims_.bores} {
  constexpr std::array<Detail, 6> details{
      {{6, 0, 0, 64}, {12, 1, 0, 16}, {24, 1, 1, 4}, {48, 4, 2, 1}, {96, 8, 3, 1}, {192, 15, 4, 1}}};
  std::vector<std::uint32_t> sides;
  for (const Detail& detail : details) {
    const std::uint32_t wall = detail.stations + 2, crown = detail.crown + 1;
    levels_.push_back(
        {detail,
         {sharing,
          TubeShape::of_runs(detail.segments, detail.crown == 0 ? std::vector{2U, wall, wall, 2U}
                                                                : std::vector{wall, 2U, 2U, crown, wall, wall,
                                                                              crown, 2U, 2U, wall}),
          detail.page}});
    sides.push_back(detail.segments);
  }
  sides.push_back(0);
  const std::vector<float> strays = rims_.strays_mm(sharing, sides);
  for (std::size_t at = 0; at < levels_.size(); ++at) levels_[at].stray_mm = strays[at];
  out_of_round_mm_ = strays.back();
}

void StringMesh::expect_reshaping(float factor) {
  look_.free_sizes = 1;
  const auto [least, most] = std::ranges::minmax(rims_.means_mm);
  out_of_round_mm_ = factor * (out_of_round_mm_ + std::max(most - look_.radius_mm, look_.radius_mm - least));
  for (Level& level : levels_) level.stray_mm *= factor;
}

void StringMesh::set_look(const Look& look) {
  if (std::exchange(look_, look) == look) return;
  for (Level& level : levels_) level.pool.forget({0, static_cast<std::uint32_t>(room_)});
}

void StringMesh::weigh_levels() {
  float widest_mm = 0;
  for (const TubeEnd& end : tubes_.ends)
    if (end.partner < rims_.ends)
      widest_mm =
          std::max(widest_mm, std::max(rims_.means_mm[end.end], end.cut_mm) - rims_.means_mm[end.partner]);
  reach_mm_ = out_of_round_mm_ + widest_mm / 2;
  const Look& look = look_;
  const double magnified = look.exaggeration / look.radius_mm;
  const double reach = std::min(magnified * reach_mm_, greatest_drawn_radius - 1);
  for (Level& level : levels_) {
    const Detail& detail = level.detail;
    // Chords cut the circle and the rim's own bends, and the straight pieces of the fade cut its smooth step.
    const double round = (1 + look.wall + reach) * (1 - std::cos(std::numbers::pi / detail.segments)) +
                         std::min(magnified * level.stray_mm, 2 * reach);
    const double along =
        reach * (detail.stations == 0 ? 0.4 : std::min(0.1, 0.75 / (detail.stations * detail.stations)));
    const double bevel = detail.crown == 0 ? 0.75 * look.wall : 0;
    level.error = std::max(std::hypot(round, along), bevel);
  }
}

StringMesh::Change StringMesh::set(Tubes tubes, const Scale& scale) {
  Look look = look_;
  look.exaggeration = static_cast<float>(scale.exaggeration);
  look.wall = static_cast<float>(scale.drawn_wall());
  bool has_moved = look != look_ || !std::ranges::equal(tubes.tubes, tubes_.tubes, &Tube::lies_as);
  set_look(look);
  if (tubes.tubes.size() > room_) {
    room_ = std::bit_ceil(tubes.tubes.size());
    tube_buffer_ = opencl::make_buffer<Tube>(sharing_.device, room_);
    end_buffer_ = opencl::make_buffer<TubeEnd>(sharing_.device, 2 * room_);
    worst_steps_ = opencl::make_buffer<glm::vec3>(sharing_.device, 2 * room_);
    page_buffer_ = opencl::make_buffer<glm::uvec2>(sharing_.device, room_);
    tubes_ = {};
  }
  const TubeRun poses = changed_run(tubes_.tubes, tubes.tubes), ends = changed_run(tubes_.ends, tubes.ends);
  tubes_ = std::move(tubes);
  send(poses, ends);
  const float reach_before = reach_mm_;
  if (has_moved || ends.count > 0) weigh_levels();
  has_moved |= reach_mm_ != reach_before;
  if (has_moved) plant_tree();
  return has_moved ? Change::places : poses.count + ends.count > 0 ? Change::looks : Change::none;
}

void StringMesh::turn(std::size_t at, const Weld& weld, const WeldLook& look,
                      std::span<const PipePose> poses) {
  tubes_.turn(at, weld, look, poses);
  const auto count = static_cast<std::uint32_t>(tubes_.tubes.size());
  const auto first = static_cast<std::uint32_t>(at);
  send(tubes_.cut_weld ? TubeRun{0, count} : TubeRun{first, count - first}, {2 * first + 1, 2});
  if (tubes_.cut_weld) send({}, {2 * count - 4, 4});
}

void StringMesh::send(TubeRun poses, TubeRun ends) {
  opencl::write<Tube>(sharing_.queue, tube_buffer_, std::span(tubes_.tubes).subspan(poses.first, poses.count),
                      poses.first);
  opencl::write<TubeEnd>(sharing_.queue, end_buffer_, std::span(tubes_.ends).subspan(ends.first, ends.count),
                         ends.first);
  if (poses.count > 0)
    for (Level& level : levels_) level.pool.forget(poses);
  if (ends.count > 0) renew(ends);
}

void StringMesh::renew(TubeRun ends) {
  opencl::launch_items(sharing_.device, sharing_.queue, find_worst_steps_, ends.count, rims_.profiles,
                       rims_.points, end_buffer_, ends.first, ends.count, worst_steps_);
  for (Level& level : levels_) level.pool.forget({ends.first / 2, (ends.first % 2 + ends.count + 1) / 2});
}

void StringMesh::reshape(DeviceReshaper& reshaper, const Reshaping& reshaping) {
  std::vector<End> ends(tubes_.ends.size());
  std::ranges::transform(tubes_.ends, ends.begin(), [](const TubeEnd& end) { return End{end.end}; });
  if (std::exchange(listed_, ends) != ends)
    list_buffer_ = opencl::upload(sharing_.device, sharing_.queue, ends);
  const auto count = static_cast<std::uint32_t>(ends.size());
  rims_.reshape(sharing_, reshaper, reshaping, list_buffer_, count);
  renew({0, count});
}

void StringMesh::plant_tree() {
  // With room for a bead, and for a worst step that stands out of the smoothed rim.
  const double girth =
      std::min(1.1 + 1.3 * look_.exaggeration / look_.radius_mm * reach_mm_, greatest_drawn_radius) +
      look_.wall;
  std::vector<Bounds> boxes;
  boxes.reserve(tubes_.tubes.size());
  for (const Tube& tube : tubes_.tubes) {
    const glm::dvec3 middle = glm::dvec3(tube.cell) + glm::dvec3(tube.middle);
    const glm::dvec3 axis = glm::abs(glm::vec3(std::cos(tube.heading), 0, std::sin(tube.heading)));
    boxes.push_back(Bounds{middle, middle}.grown((tube.half_length + 0.01) * axis +
                                                 girth * glm::dvec3(axis.z, 1, axis.x)));
  }
  tree_.emplace(std::move(boxes));
}

void StringMesh::face(const glm::dvec3& anchor, const glm::dvec3& eye) {
  Look look = look_;
  look.anchor = anchor;
  if (tubes_.cut_weld) {
    const bool from_behind =
        glm::dot(eye - tree_->boxes()[*tubes_.cut_weld].centre(), PipePose{}.radial(90 - cut_lean_deg)) < 0;
    look.cut_turns = static_cast<float>((from_behind ? 0 : 0.5) - cut_lean_deg / 360);
  }
  set_look(look);
}

template <typename Test>
std::vector<std::vector<std::uint32_t>> StringMesh::choose(const Sight& sight, const Test& test) const {
  std::vector<std::vector<std::uint32_t>> pages(levels_.size());
  const std::size_t count = tubes_.tubes.size();
  tree_->walk([&](const BoxTree::Node& node) {
    if (!sight.sees(node.box) || !test(node.box)) return false;
    // Only the finest level has the columns and stations for a section.
    const auto holds = [&](std::size_t first) {
      return node.first < first + 2 && first < node.first + node.count;
    };
    const bool is_cut = tubes_.cut_weld && (holds(*tubes_.cut_weld) || holds(count - 2));
    const double tolerance = is_cut ? 0 : slack_ * sight.tolerance_in(node.box);
    std::size_t level = 0;
    while (level + 1 < levels_.size() && levels_[level].error > tolerance) ++level;
    // Where a page was too near, its far part is drawn at the next level, whose pages are smaller.
    const bool is_root = &node.box == &tree_->bounds();
    while (!is_root && levels_[level].detail.page > node.count) ++level;
    if (levels_[level].detail.page < node.count) return true;
    pages[level].push_back(node.first / levels_[level].detail.page);
    return false;
  });
  return pages;
}

void StringMesh::write(Level& level, const std::vector<std::uint32_t>& pages) {
  const std::vector<glm::uvec2> unwritten = level.pool.hold(pages);
  if (unwritten.empty()) return;
  const Detail& detail = level.detail;
  SharedMesh& mesh = level.pool.mesh();
  opencl::write<glm::uvec2>(sharing_.queue, page_buffer_, unwritten);
  launch_with(sharing_, {mesh.vertices.memory()}, extrude_pipes_,
              unwritten.size() * detail.page * 2 * (detail.segments + 1), rims_.means, rims_.bores,
              rims_.outsides, tube_buffer_, end_buffer_, worst_steps_,
              static_cast<cl_uint>(tubes_.tubes.size()), page_buffer_, static_cast<cl_uint>(unwritten.size()),
              detail, look_, mesh.vertices.memory());
  for (std::uint32_t first = 0, last = 1; last <= unwritten.size(); ++last) {
    if (last < unwritten.size() && unwritten[last].x == unwritten[last - 1].x + 1) continue;
    mesh.publish({unwritten[first].x * detail.page, (last - first) * detail.page});
    first = last;
  }
}

std::vector<Batch> StringMesh::batches(const Sight& sight) {
  std::vector<std::vector<std::uint32_t>> pages;
  for (slack_ = 1;; slack_ *= 1.5) {
    pages = choose(sight, [](const Bounds&) { return true; });
    std::size_t vertices = 0;
    for (std::size_t at = 0; at < levels_.size(); ++at)
      vertices += pages[at].size() * levels_[at].pool.page_vertices();
    if (vertices <= most_vertices) break;
  }
  const auto count = static_cast<std::uint32_t>(tubes_.tubes.size());
  std::vector<Batch> batches;
  // The nearest first, so that less is shaded only to be covered.
  for (std::size_t at = levels_.size(); at-- > 0;) {
    if (pages[at].empty()) continue;
    Level& level = levels_[at];
    write(level, pages[at]);
    Batch& batch = batches.emplace_back(Batch{&level.pool.mesh().drawable});
    for (const std::uint32_t page : pages[at]) {
      const std::uint32_t first = page * level.detail.page;
      batch.runs.push_back({level.pool.place_of(first), std::min(level.detail.page, count - first)});
    }
  }
  return batches;
}

std::vector<Targets> StringMesh::targets(const Sight& sight, const Ray& ray) {
  const auto pages = choose(sight, [&](const Bounds& box) { return box.is_crossed_by(ray); });
  std::vector<Targets> all;
  for (std::size_t at = 0; at < levels_.size(); ++at) {
    if (pages[at].empty()) continue;
    Level& level = levels_[at];
    write(level, pages[at]);
    Targets& targets = all.emplace_back(Targets{&level.pool.mesh()});
    for (const std::uint32_t page : pages[at])
      for (std::uint32_t tube = page * level.detail.page;
           tube < (page + 1) * level.detail.page && tube < tubes_.tubes.size(); ++tube)
        if (tree_->boxes()[tube].is_crossed_by(ray))
          targets.tubes.emplace_back(level.pool.place_of(tube), tube);
  }
  return all;
}

bool StringMesh::hides(const glm::dvec3& point, const glm::dvec3& eye) const {
  const Ray ray{point, glm::normalize(eye - point)};
  const double range = glm::distance(point, eye), body = 1 + look_.wall;
  bool is_hidden = false;
  tree_->walk([&](const BoxTree::Node& node) {
    if (is_hidden || node.box.distance_to(point) > range || !node.box.is_crossed_by(ray)) return false;
    if (node.count > 1) return true;
    const double heading = tubes_.tubes[node.first].heading;
    const glm::dvec3 axis(std::cos(heading), 0, std::sin(heading));
    const glm::dvec3 offset = glm::cross(point - node.box.centre(), axis),
                     pace = glm::cross(ray.direction, axis);
    const double closest =
        std::clamp(-glm::dot(offset, pace) / std::max(glm::dot(pace, pace), 1e-12), 0.0, range);
    is_hidden = glm::length(offset) > 2 * body && glm::length(offset + closest * pace) < body;
    return false;
  });
  return is_hidden;
}

std::size_t StringMesh::nearest(const glm::dvec3& point, std::size_t count) const {
  // Any pipe of a box is nearer than that box's far corner, which soon rules most boxes out.
  std::pair<double, std::size_t> best(std::numeric_limits<double>::infinity(), 0);
  double within = best.first;
  tree_->walk([&](const BoxTree::Node& node) {
    const double distance = node.box.distance_to(point);
    if (node.first >= count || distance > within) return false;
    if (node.count == 1) best = std::min(best, {distance, node.first});
    within = std::min({within, best.first, distance + glm::length(node.box.size())});
    return true;
  });
  return best.second;
}

}  // namespace pipefit
