#include "ui/view/live_display.hpp"

#include <algorithm>
#include <utility>

#include "ui/view/matrix_order.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {
namespace {

constexpr float most_reshaped = 3;
constexpr std::uint32_t in_live_layer = 6, live_layers = 3;
constexpr double live_rack_pitch = 3.3;
/// The mouth of its first pipe.
constexpr glm::dvec3 live_rack_corner{-11.5, 0, -6};
constexpr std::size_t welds_each_side = 2;

/// Less magnified than the string, to leave room for what the sliders add. A measured outside is left out,
/// since they do not reshape it.
Scale live_scale(const Lot& lot) {
  const Scale usual = Scale::suited_to(lot);
  return {usual.radius_mm, std::max(std::round(0.8 * usual.exaggeration), 1.0), usual.shortening};
}

}  // namespace

LiveDisplay::LiveDisplay(Sharing& sharing, std::shared_ptr<const WhatIfLot> lot)
    : lot_(std::move(lot)),
      scale_(live_scale(lot_->lot())),
      pipes_(sharing, lot_->lot(), scale_),
      props_(sharing),
      reshaper_(sharing.device, sharing.queue) {
  pipes_.expect_reshaping(most_reshaped);
}

void LiveDisplay::aim_camera(View& view) {
  view.goal = {.yaw_deg = 33, .pitch_deg = 11, .aspect = view.goal.aspect};
  view.frame({{-8, -1.8, -5.5}, {6, 7.5, 0}});
}

void LiveDisplay::add_string(Tubes& tubes, std::vector<Prop>& props) {
  const BestString& string = *shown_.string;
  const std::size_t worst = string.worst_weld(), first = worst - std::min(worst, welds_each_side);
  const auto welds = std::span(string.welds)
                         .subspan(first, std::min(worst + welds_each_side + 1, string.welds.size()) - first);
  std::vector<PipePose> poses =
      lay_out(lot_->lot(), welds, welds.size(), scale_, {.open_weld = worst - first, .gap = weld_gap}).pipes;
  const glm::dvec3 origin = poses[worst - first].finish();
  for (PipePose& pose : poses) {
    pose.start -= origin;
    tubes.add(pose, colours::steel, false);
  }
  const std::uint32_t points = lot_->lot().points;
  for (std::size_t at = 0; at < welds.size(); ++at) {
    const std::vector<float> radii = shown_.reshaping.radii_of(std::array{welds[at].fixed, welds[at].loose});
    const Profiles pair{points, radii};
    const float hilo = hilo_at(pair.profile({0}), pair.profile({1}), welds[at].step);
    tubes.join(at, welds[at],
               {shown_.limit_mm, hilo / shown_.limit_mm,
                first + at == worst ? TubeEnd::State::apart : TubeEnd::State::closed});
  }
  props = skids_under(poses, {}, scale_);
  const std::vector rows{Bounds::between(poses.front().start, poses.back().finish())};
  if (!footprints_ || *footprints_ != rows) footprints_ = std::make_shared<const std::vector<Bounds>>(rows);
}

/// A pipe that is in the string leaves its place empty.
void LiveDisplay::add_rack(Tubes& tubes, std::vector<Prop>& props) const {
  const double length = scale_.drawn_length(lot_->lot(), 0);
  Bounds stack{live_rack_corner, live_rack_corner};
  for (Pipe pipe = 0; pipe < std::min(shown_.pipes, in_live_layer * live_layers); ++pipe) {
    const std::uint32_t layer = pipe / in_live_layer;
    const PipePose pose{
        .front = End::of(pipe, Side::north),
        .start =
            live_rack_corner + glm::dvec3(live_rack_pitch * glm::dvec2(pipe % in_live_layer, layer), -length),
        .length = length,
        .axis = {0, 0, 1}};
    stack = stack.with(Bounds::between(pose.start, pose.finish()));
    if (std::ranges::count(tubes.ends, pose.front.index, &TubeEnd::end) == 0)
      tubes.add(pose, colours::steel, false);
  }
  add_rack_frame(props, stack, live_rack_pitch, {}, scale_);
}

void LiveDisplay::update(const LiveJob& live, Stage& stage) {
  const Shown shown{live.reshaping(), live.string(), live.what_if().pipes,
                    std::max(live.colours().limit_mm, 1e-6F)};
  if (std::exchange(shown_, shown) != shown) {
    Tubes tubes;
    std::vector<Prop> props;
    if (shown.string) add_string(tubes, props);
    add_rack(tubes, props);
    const bool has_moved = pipes_.set(std::move(tubes), scale_) == StringMesh::Change::places;
    pipes_.reshape(reshaper_, shown.reshaping);
    ++stage.mesh_revision;
    // Shadows are drawn anew with each best string, and not in every frame of a drag.
    if (props_.set(std::move(props)) || has_moved || live.is_string_current()) ++stage.place_revision;
  }
  stage.bounds = pipes_.bounds();
  stage.footprints = footprints_;
  pipes_.face({}, stage.camera.eye());
}

std::vector<Batch> LiveDisplay::batches(const Sight& sight, const Camera& camera) {
  std::vector<Batch> batches = pipes_.batches(sight);
  if (const SharedMesh* mesh = props_.mesh(sight.tolerance_at(0.6 * camera.distance)))
    batches.push_back(mesh->whole());
  return batches;
}

LiveJob::Look LiveLook::of(const WhatIfLot& lot, const MatrixView& view, float job_limit_mm) {
  const Project& project = lot.project();
  // The best string changes with every value, so it gives no order.
  const MatrixOrder order = view.order == MatrixOrder::plan ? MatrixOrder::diameter : view.order;
  const float top_mm = top_mm_.of(project.prepared, [&] { return 1.2F * usual_top(project); });
  const glm::vec2 range = view.range_mm.value_or(glm::vec2(0, std::max(top_mm, 1.5F * job_limit_mm)));
  return {order_.of(project.prepared, order,
                    [&] { return std::make_shared<const std::vector<End>>(order_ends(project, order)); }),
          {range.x, range.y, view.limit_mm.value_or(job_limit_mm)}};
}

}  // namespace pipefit
