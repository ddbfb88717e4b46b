#pragma once

#include <map>
#include <utility>

#include "job/lift_job.hpp"
#include "render/renderer.hpp"
#include "scene/heatmap.hpp"
#include "scene/passing_counts.hpp"
#include "scene/picker.hpp"
#include "scene/string_mesh.hpp"
#include "ui/view/lift_display.hpp"
#include "ui/view/shown_string.hpp"
#include "ui/view/view.hpp"
#include "ui/view/yard.hpp"

namespace pipefit {

/// What lies under a point of the 3-D view.
struct Pick {
  glm::dvec3 point{};
  // Fitting up:
  std::size_t position = 0;  ///< Of the pipe in the shown string.
  std::size_t weld = 0;      ///< The nearer of its welds.
  bool in_bore = false;
  double clock_deg = 0;  ///< From the fixed end's datum, as that weld's mark is counted.
  // Lifting:
  std::optional<double> at_m;  ///< Along the stalk.
  std::optional<std::size_t> support;
};

/// A heatmap that a panel wants painted.
struct HeatmapRequest {
  /// Each slot keeps a texture of its own. A race's lanes follow these.
  enum Slot : std::size_t { main, minimap, first_lane };

  std::size_t slot = main;
  std::shared_ptr<const KeptMatrix> matrix;
  const std::vector<End>* order = nullptr;
  HeatmapWindow window;
  bool counts_passing = false;
};

/// All that the device draws, kept in step with the job and the view. If the device fails, it keeps the cause
/// and shows nothing until retry().
class Display {
 public:
  Display(opencl::Device& device, bool shared);

  void update(const JobState& job, const LiftJob& lift, const View& view);
  /// Moves the lift on by `seconds`, and says whether it is still moving.
  bool advance(double seconds);
  const Canvas& draw(glm::ivec2 size, bool hurried);
  bool heatmap_is_behind() const { return parts_ && is_behind_; }
  /// The picture was hurried, and another draw() would smooth it.
  bool is_rough() const { return renderer_.is_rough(); }
  bool has_failed() const { return !parts_; }
  void retry();

  std::optional<Pick> pick(const glm::dvec2& screen);
  /// Whether steel lies between the eye and this point.
  bool hides(const glm::dvec3& point);
  /// Says whether that made a new texture.
  bool paint_heatmaps(std::span<const HeatmapRequest> requests);
  /// The name of the texture that was last painted, or 0.
  GLuint heatmap_texture(std::size_t slot) const;
  /// The column and row of the cell that the main heatmap shows at this share of it.
  std::optional<glm::uvec2> heatmap_cell(glm::vec2 share);
  /// See PassingCounts.
  std::span<const std::uint32_t> passing_counts() const {
    return parts_ ? parts_->passing.counts() : std::span<const std::uint32_t>();
  }

  /// Empty unless the string is folded.
  const YardProps& yard() const { return yard_; }
  const ShownString& string() const { return shown_; }
  const Stage& stage() const { return stage_; }
  const Sharing& sharing() const { return sharing_; }
  /// Null if the device has failed.
  LiftDisplay* lift() { return parts_ ? &parts_->lift : nullptr; }
  const LiftDisplay* lift() const { return parts_ ? &parts_->lift : nullptr; }
  /// What the device last threw, once.
  std::optional<std::string> take_failure() { return std::exchange(failure_, std::nullopt); }

 private:
  struct Parts {
    explicit Parts(Sharing& sharing) : picker(sharing), passing(sharing), lift(sharing), rods(sharing, 10) {}
    Picker picker;
    std::map<std::size_t, Heatmap> heatmaps;
    PassingCounts passing;
    LiftDisplay lift;
    RodMesh rods;
    std::optional<StringMesh> string;
  };

  template <typename Work>
  void guarded(const Work& work);
  void update_string(const JobState& job, const View& view);
  void update_lift(const LiftJob& lift, const View& view);
  Pick describe(const Hit& hit, const glm::dvec3& point) const;

  Sharing sharing_;
  Renderer renderer_;
  std::optional<Parts> parts_;
  std::optional<MeshPair> meshes_;
  std::optional<std::string> failure_;
  std::uint64_t lot_revision_ = 0;
  Mode mode_ = Mode::fit_up;
  bool is_behind_ = false;
  YardProps yard_;
  ShownString shown_;
  Stage stage_;
};

}  // namespace pipefit
