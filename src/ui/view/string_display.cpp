#include "ui/view/string_display.hpp"

#include <utility>

#include "ui/view/drawn_pipes.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {

void StringDisplay::show(const ShownString& shown, const View& view, bool shows_seams, Stage& stage) {
  const StringMesh::Change change = pipes_.set(tubes_of(shown, view, shows_seams), view.scale);
  if (change != StringMesh::Change::none) ++stage.mesh_revision;
  if (change != StringMesh::Change::places) return;
  ++stage.place_revision;
  furnished_.reset();
  std::vector<Bounds> footprints;
  for (const YardRow& row : shown.layout.folding.rows)
    if (row.first < shown.layout.pipes.size()) {
      const PipePose& last =
          shown.layout.pipes[std::min(row.first + row.count, shown.layout.pipes.size()) - 1];
      footprints.push_back(
          Bounds::between(row.start, last.start.z == row.start.z ? last.finish() : row.start));
    }
  footprints_ = std::make_shared<const std::vector<Bounds>>(std::move(footprints));
}

void StringDisplay::turn(const ShownString& shown, Stage& stage) {
  pipes_.turn(shown.lead, shown.weld(), look_of(shown, shown.lead), shown.layout.pipes);
  ++stage.mesh_revision;
}

void StringDisplay::follow(const ShownString& shown, const Scale& scale, Stage& stage) {
  const Camera& camera = stage.camera;
  const std::vector<PipePose>& pipes = shown.layout.pipes;
  stage.anchor = glm::round(camera.target / anchor_grid) * anchor_grid;
  stage.ground_y = yard_ground_y;
  stage.bounds = pipes_.bounds().with(shown.layout.folding.bounds);
  stage.footprints = footprints_;
  stage.tilt_deg = shown.layout.tilt_deg;
  pipes_.face(stage.anchor, camera.eye());
  nearest_ = pipes_.nearest(camera.target, pipes.size());

  Furnished wanted{stage.anchor};
  if (!shown.is_yard) {
    const std::size_t reach = std::bit_ceil(
        static_cast<std::size_t>(std::clamp(camera.haze_distance() / pipes.front().length, 8.0, 256.0)));
    const std::size_t middle = nearest_ / 8 * 8;
    wanted.first = middle - std::min(middle, reach);
    wanted.last = std::min(middle + reach + 8, pipes.size());
  }
  if (std::exchange(furnished_, wanted) == wanted) return;
  const bool skids_changed = props_.set(
      shown.is_yard ? yard_props(shown, stage.anchor, scale)
                    : skids_under(std::span(pipes).subspan(wanted.first, wanted.last - wanted.first),
                                  stage.anchor, scale));
  if (links_.set(fold_links(shown, stage.anchor)) || skids_changed) ++stage.place_revision;
}

std::vector<Batch> StringDisplay::batches(const Sight& sight, const Camera& camera) {
  std::vector<Batch> batches = pipes_.batches(sight);
  for (PropMesh* props : {&props_, &links_})
    if (const SharedMesh* mesh = props->mesh(sight.tolerance_at(0.6 * camera.distance)))
      batches.push_back(mesh->whole());
  return batches;
}

}  // namespace pipefit
