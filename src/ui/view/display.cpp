#include "ui/view/display.hpp"

#include "opencl/error.hpp"
#include "render/gl_context.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {
namespace {

constexpr double afar =
    45;  ///< Radii from the camera, at which places on a ring can no longer be told apart.
constexpr double anchor_grid = 256;  ///< Floats this near their anchor resolve a 30,000th of a radius.

std::vector<Rgba> steel_colours(const JobState& job, const View& view, const ShownString& shown,
                                bool is_afar) {
  const std::vector<bool> made = view.trial ? std::vector<bool>(job.lot()->pipes()) : shown.report->is_built;
  std::vector<Rgba> colours(shown.layout.pipes.size());
  for (std::size_t at = 0; at < colours.size(); ++at) {
    colours[at] = made[shown.layout.pipes[at].front.pipe()] ? rgb(0x9A8C7C)
                  : at % 2 == 0                             ? rgb(0xB4BAC4)
                                                            : rgb(0xA3AAB5);
    if (is_afar)
      colours[at] = made[shown.layout.pipes[at].front.pipe()] ? rgb(0x6B5F50)
                                                              : rgb(0x666C76);  // The rings are to stand out.
    if (shown.layout.pipes[at].front.pipe() == view.pipe) colours[at] = rgb(0x8DB7EA);
  }
  return colours;
}

}  // namespace

template <typename Work>
void Display::guarded(const Work& work) {
  try {
    work();
    return;
  } catch (const cl::Error& error) {
    failure_ = opencl::cause_of(error);
  } catch (const std::runtime_error& error) {
    failure_ = opencl::explain(error);
  }
  meshes_.reset();
  parts_.reset();
  yard_ = {};
  ++stage_.mesh_revision;
}

Display::Display(opencl::Device& device, bool shared) : sharing_(device, shared) {
  retry();
}

void Display::retry() {
  if (!parts_) guarded([&] { parts_.emplace(sharing_); });
}

void Display::update(const JobState& job, const LiftJob& lift, const View& view) {
  const bool had_meshes = std::exchange(meshes_, std::nullopt).has_value();
  const bool had_rods = !std::exchange(yard_, {}).rods.empty();
  shown_ = shown_string(job, view);
  stage_ = {.camera = view.camera, .ground_y = -1.9, .mesh_revision = stage_.mesh_revision};
  if (parts_ && view.mode == Mode::lift) guarded([&] { update_lift(lift, view); });
  if (parts_ && view.mode == Mode::fit_up) guarded([&] { update_string(job, view); });
  if (std::exchange(mode_, view.mode) != view.mode || had_meshes != meshes_.has_value() ||
      had_rods == yard_.rods.empty())
    ++stage_.mesh_revision;
}

void Display::update_string(const JobState& job, const View& view) {
  if (shown_.welds.empty()) return;
  if (std::exchange(lot_revision_, job.lot_revision) != job.lot_revision || !parts_->string)
    parts_->string.emplace(sharing_, job.project->scanned(),
                           gl::is_software() || !sharing_.device.is_gpu() ? 6 : 64);

  stage_.anchor = glm::round(view.camera.target / anchor_grid) * anchor_grid;
  for (const Bounds& row : shown_.layout.rows)
    stage_.shadows.push_back({row.low.x, row.high.x, (row.low.z + row.high.z) / 2});
  if (view.joint == Joint::cut && !view.assembled) {
    const glm::dvec3 centre = shown_.layout.weld_centre(shown_.lead);
    const glm::dvec3 normal = radial(view.cut_deg + 90);
    stage_.cutaway = {centre, glm::dot(normal, view.camera.eye() - centre) < 0 ? -normal : normal, 1.9};
  }

  const PlanOptions& options = job.plan() != nullptr ? job.plan()->options : job.settings.plan;
  stage_.shows_seams = options.has_seam_rule() || !job.lot()->seams_deg.empty();
  if (options.seam_within && !view.trial) stage_.sector_deg = options.degrees(*options.seam_within);
  const bool is_afar = view.camera.distance > afar;
  const std::vector<Rgba> steel = steel_colours(job, view, shown_, is_afar);
  if (parts_->string->update({shown_.welds, &shown_.layout, view.scale, job.limit_mm(), steel,
                              view.camera.target, stage_.anchor, shown_.limits_mm, shown_.shares,
                              is_afar ? 1 : static_cast<float>(1 - view.fade.done), is_afar}))
    ++stage_.mesh_revision;
  meshes_ = parts_->string->meshes();
  if (!view.folded || view.trial) return;
  yard_ = yard_of(shown_, job, view.scale);
  for (Rod& rod : yard_.rods) {
    rod.from -= stage_.anchor;
    rod.to -= stage_.anchor;
  }
  if (parts_->rods.update(yard_.rods)) ++stage_.mesh_revision;
}

void Display::update_lift(const LiftJob& lift, const View& view) {
  LiftDisplay& stalk = parts_->lift;
  if (stalk.update(lift, view.lift_shortening, view.stress_to_yield)) ++stage_.mesh_revision;
  if (!stalk.ready()) return;
  stage_.ground_y = lift::ground_level(stalk.setup()) * stalk.scale().y;
  stage_.shadows = stalk.mesh().shadows();
  meshes_ = stalk.mesh().meshes();
}

bool Display::advance(double seconds) {
  bool moving = false;
  if (parts_ && mode_ == Mode::lift) guarded([&] { moving = parts_->lift.advance(seconds); });
  return moving;
}

const Canvas& Display::draw(glm::ivec2 size, bool hurried) {
  std::vector<const TubeMesh*> drawables;
  if (meshes_) drawables = {&(*meshes_)[0]->drawable, &(*meshes_)[1]->drawable};
  if (!yard_.rods.empty()) drawables.push_back(&parts_->rods.mesh().drawable);
  renderer_.draw(stage_, drawables, size, hurried);
  return renderer_.picture();
}

std::optional<Pick> Display::pick(const glm::dvec2& screen) {
  const Ray ray = stage_.camera.ray(screen);
  std::optional<Hit> hit;
  if (meshes_) guarded([&] { hit = parts_->picker.cast(ray, *meshes_, stage_); });
  return hit ? std::optional(describe(*hit, ray.at(hit->distance))) : std::nullopt;
}

Pick Display::describe(const Hit& hit, const glm::dvec3& point) const {
  Pick pick{.point = point};
  if (mode_ == Mode::lift) {
    const LiftDisplay& stalk = parts_->lift;
    if (hit.mesh == 0) pick.at_m = std::clamp(point.x / stalk.scale().x, 0.0, lift::length_of(stalk.setup()));
    if (hit.mesh == 1) pick.support = stalk.mesh().support_of(hit.tube);
    return pick;
  }
  pick.position = parts_->string->pipe_of(hit.mesh, hit.tube);
  const std::vector<PipePose>& pipes = shown_.layout.pipes;
  const bool behind = point.x < pipes[pick.position].middle().x || pick.position + 1 == pipes.size();
  pick.weld = behind && pick.position > 0 ? pick.position - 1 : pick.position;
  pick.in_bore = Strip(hit.strip) >= Strip::bore && Strip(hit.strip) <= Strip::front_bore_band;
  const glm::dvec3 outward = point - pipes[pick.position].start;
  pick.clock_deg =
      glm::mod(glm::degrees(std::atan2(outward.z, outward.y)) - pipes[pick.weld].roll_deg, 360.0);
  return pick;
}

bool Display::hides(const glm::dvec3& point) {
  const Camera& camera = stage_.camera;
  const auto screen = camera.project(point);
  const auto hit = screen ? pick(*screen) : std::nullopt;
  return hit && glm::distance(camera.eye(), hit->point) < glm::distance(camera.eye(), point) - 0.6;
}

bool Display::paint_heatmaps(std::span<const HeatmapRequest> requests) {
  bool is_new = is_behind_ = false;
  for (const HeatmapRequest& request : requests) {
    const GLuint before = heatmap_texture(request.slot);
    if (parts_)
      guarded([&] {
        Heatmap& heatmap = parts_->heatmaps.try_emplace(request.slot, sharing_).first->second;
        heatmap.paint(request.matrix, *request.order, request.window);
        is_behind_ |= heatmap.is_behind();
        if (!request.counts_passing) return;
        // The panels are built already, so new counts need one more frame.
        is_behind_ |= parts_->passing.count(request.matrix, static_cast<std::uint32_t>(request.order->size()),
                                            request.window.limit_mm);
        is_behind_ |= parts_->passing.is_behind();
      });
    is_new |= heatmap_texture(request.slot) != before;
  }
  return is_new;
}

GLuint Display::heatmap_texture(std::size_t slot) const {
  return parts_ && parts_->heatmaps.contains(slot) ? parts_->heatmaps.at(slot).texture().name() : 0;
}

std::optional<glm::uvec2> Display::heatmap_cell(glm::vec2 share) {
  std::optional<glm::uvec2> cell;
  if (heatmap_texture(HeatmapRequest::main) != 0)
    guarded([&] { cell = parts_->heatmaps.at(HeatmapRequest::main).shown_cell(share); });
  return cell;
}

}  // namespace pipefit
