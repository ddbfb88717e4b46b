#include "ui/view/display.hpp"

#include "opencl/error.hpp"
#include "ui/view/drawn_pipes.hpp"
#include "ui/view/framing.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {
namespace {

const PlanOptions& options_of(const JobState& job) {
  return job.plan() != nullptr ? job.plan()->options : job.settings.plan;
}

bool has_seams(const JobState& job) {
  return options_of(job).has_seam_rule() || (job.lot() != nullptr && !job.lot()->seams_deg.empty()) ||
         (job.recipe && job.recipe->model == Model::welded);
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
  parts_.reset();
  has_scene_ = false;
  ++stage_.place_revision;
}

Display::Display(opencl::Device& device, bool shared) : sharing_(device, shared) {
  retry();
}

void Display::retry() {
  if (!parts_) guarded([&] { parts_.emplace(sharing_); });
}

void Display::update(const JobState& job, const LiftJob& lift, const LiveJob& live, const View& view) {
  const Showing showing{job.report,
                        kept_report(job, view),
                        view.selected.back(),
                        view.pipe,
                        view.assembled,

                        view.fade.done,
                        view.gap,
                        view.scale,
                        view.joint,
                        view.folded,
                        has_seams(job),
                        view.trial.has_value()};
  // A trial is two pipes, and is judged by settings that have no report.
  if (std::exchange(showing_, showing) != showing || showing.is_trial) {
    shown_ = shown_string(job, view);
    is_meshed_ = false;
    ++layouts_;
  }
  // A turn that the plan refuses is taken back in the same way.
  if (shown_.report != nullptr && !view.assembled) {
    const Step step = view.scrubbed.value_or(shown_.report->string().welds[shown_.lead].step);
    is_turned_ |= step != shown_.weld().step;
    if (step != shown_.weld().step) shown_.turn(*job.project, step);
  }
  stage_ = {.camera = view.camera,
            .ground_y = yard_ground_y,
            .mesh_revision = stage_.mesh_revision,
            .place_revision = stage_.place_revision};
  const bool had_scene = std::exchange(has_scene_, false);
  const Subject subject = view.layout == Layout::live ? Subject::live
                          : view.mode == Mode::lift   ? Subject::lift
                                                      : Subject::string;
  if (parts_ && parts_->live && parts_->live->lot() != live.lot()) parts_->live.reset();
  if (parts_ && subject == Subject::lift) guarded([&] { update_lift(lift, view); });
  if (parts_ && subject == Subject::string) guarded([&] { update_string(job, view); });
  if (parts_ && subject == Subject::live && live.lot()) guarded([&] { update_live(live); });
  if (std::exchange(subject_, subject) != subject || had_scene != has_scene_) ++stage_.place_revision;
}

/// A tally that brings heats changes the survey, and not the lot.
void Display::stencil(const Project& project) {
  if (std::exchange(stencilled_, project.survey) != project.survey)
    renderer_.set_stencils(stencils_of(project));
}

void Display::update_live(const LiveJob& live) {
  if (!parts_->live) parts_->live.emplace(sharing_, live.lot());
  stencil(live.lot()->project());
  parts_->live->update(live, stage_);
  has_scene_ = true;
}

void Display::update_string(const JobState& job, const View& view) {
  if (shown_.welds.empty()) return;
  if (std::exchange(lot_revision_, job.lot_revision) != job.lot_revision || !parts_->string) {
    parts_->string.emplace(sharing_, job.project->scanned(), view.scale);
    is_meshed_ = false;
  }
  stencil(*job.project);
  if (!std::exchange(is_meshed_, true)) parts_->string->show(shown_, view, shows_seams(), stage_);
  if (std::exchange(is_turned_, false)) parts_->string->turn(shown_, stage_);
  parts_->string->follow(shown_, view.scale, stage_);

  const PlanOptions& options = options_of(job);
  if (options.seam_within && !view.trial) stage_.sector_deg = options.degrees(*options.seam_within);
  stage_.wholeness = 1 - glm::smoothstep(0.8, 1.0, view.fade.done);
  has_scene_ = true;
}

void Display::update_lift(const LiftJob& lift, const View& view) {
  LiftDisplay& stalk = parts_->lift;
  if (stalk.update(lift, view.lift_shortening, view.stress_to_yield)) ++stage_.place_revision;
  if (!stalk.ready()) return;
  stage_.ground_y = lift::ground_level(stalk.setup()) * stalk.scale().y;
  stage_.bounds = lift_bounds(stalk.setup(), view.lift_shortening).grown({0, 2, 12});
  for (const Bounds& footprint : stalk.mesh().footprints()) stage_.bounds = stage_.bounds.with(footprint);
  if (!lift_footprints_ || *lift_footprints_ != stalk.mesh().footprints())
    lift_footprints_ = std::make_shared<const std::vector<Bounds>>(stalk.mesh().footprints());
  stage_.footprints = lift_footprints_;
  stage_.palette = &stress_palette();
  has_scene_ = true;
}

bool Display::advance(double seconds) {
  bool moving = false;
  if (parts_ && subject_ == Subject::lift) guarded([&] { moving = parts_->lift.advance(seconds); });
  return moving;
}

/// The stalk has one level of detail, which suits the nearest that it can be.
std::vector<const SharedMesh*> Display::lift_meshes(const Sight& sight) {
  return parts_->lift.mesh().meshes(sight.tolerance_at(0.5 * stage_.camera.distance));
}

std::vector<Batch> Display::batches(const Sight& sight) {
  std::vector<Batch> batches;
  if (has_scene_ && subject_ == Subject::string)
    guarded([&] { batches = parts_->string->batches(sight, stage_.camera); });
  if (has_scene_ && subject_ == Subject::lift)
    guarded([&] {
      for (const SharedMesh* mesh : lift_meshes(sight)) batches.push_back(mesh->whole());
    });
  if (has_scene_ && subject_ == Subject::live)
    guarded([&] { batches = parts_->live->batches(sight, stage_.camera); });
  sharing_.hand_back();
  return batches;
}

const Canvas& Display::draw(glm::ivec2 size, bool hurried) {
  renderer_.draw(stage_, [this](const Sight& sight) { return batches(sight); }, size, hurried);
  return renderer_.picture();
}

const Canvas& Display::draw_finished(glm::ivec2 size, bool is_transparent) {
  stage_.is_transparent = is_transparent;
  do draw(size, false);
  while (is_rough());
  return renderer_.picture();
}

std::optional<Pick> Display::pick(const glm::dvec2& screen) {
  const Ray ray = stage_.camera.ray(screen);
  std::optional<Pick> pick;
  if (has_scene_)
    guarded([&] {
      pick = subject_ == Subject::lift   ? pick_lift(ray)
             : subject_ == Subject::live ? pick_live(ray)
                                         : pick_string(ray);
    });
  return pick;
}

std::optional<Pick> Display::pick_live(const Ray& ray) {
  StringMesh& mesh = parts_->live->pipes();
  const std::optional<Hit> hit = parts_->picker.cast(ray, mesh.targets(renderer_.sight(stage_.camera), ray));
  if (!hit) return std::nullopt;
  return Pick{.point = ray.at(hit->distance),
              .live_pipe = End{mesh.tubes().ends[std::size_t{2} * hit->tube].end}.pipe()};
}

std::optional<Pick> Display::pick_lift(const Ray& ray) {
  const LiftDisplay& stalk = parts_->lift;
  std::vector<Targets> targets;
  for (const SharedMesh* mesh : lift_meshes(renderer_.sight(stage_.camera)))
    targets.push_back(Targets::all_of(*mesh, targets.empty() ? 0 : targets.front().mesh->tubes));
  const std::optional<Hit> hit = parts_->picker.cast(ray, targets);
  if (!hit) return std::nullopt;
  Pick pick{.point = ray.at(hit->distance)};
  if (const std::uint32_t nodes = targets.front().mesh->tubes; hit->tube < nodes)
    pick.at_m = std::clamp(pick.point.x / stalk.scale().x, 0.0, lift::length_of(stalk.setup()));
  else
    pick.support = stalk.mesh().support_of(hit->tube - nodes);
  return pick;
}

std::optional<Pick> Display::pick_string(const Ray& ray) {
  StringMesh& mesh = parts_->string->pipes();
  const std::optional<Hit> hit = parts_->picker.cast({ray.origin - stage_.anchor, ray.direction},
                                                     mesh.targets(renderer_.sight(stage_.camera), ray));
  const std::vector<PipePose>& pipes = shown_.layout.pipes;
  if (!hit || mesh.tubes().pipe_of(hit->tube) >= pipes.size()) return std::nullopt;
  Pick pick{.point = ray.at(hit->distance),
            .position = mesh.tubes().pipe_of(hit->tube),
            .in_bore = hit->surface == Surface::bore};
  const PipePose& pipe = pipes[pick.position];
  const glm::dvec3 offset = pick.point - pipe.middle();
  const bool behind = glm::dot(offset, pipe.axis) < 0 || pick.position + 1 == pipes.size();
  pick.weld = behind && pick.position > 0 ? pick.position - 1 : pick.position;
  pick.clock_deg = glm::mod(pipe.angle_of(offset) - pipes[pick.weld].roll_deg, 360.0);
  return pick;
}

bool Display::hides(const glm::dvec3& point) const {
  const Camera& camera = stage_.camera;
  return has_scene_ && subject_ == Subject::string && shown_.is_yard &&
         parts_->string->pipes().hides(
             point, camera.orthographic ? point + camera.distance * camera.backward() : camera.eye());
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
        is_behind_ |= parts_->passing.count(
            request.matrix, static_cast<std::uint32_t>(request.order->size()),
            {request.window.range_mm.x, request.window.range_mm.y, request.window.limit_mm});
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
    guarded([&] { cell = parts_->heatmaps.at(HeatmapRequest::main).best_cell(share); });
  return cell;
}

}  // namespace pipefit
