#pragma once

#include <map>
#include <utility>

#include "job/lift_job.hpp"
#include "render/renderer.hpp"
#include "scene/heatmap.hpp"
#include "scene/passing_counts.hpp"
#include "scene/picker.hpp"

#include "ui/view/lift_display.hpp"
#include "ui/view/live_display.hpp"
#include "ui/view/shown_string.hpp"
#include "ui/view/string_display.hpp"
#include "ui/view/view.hpp"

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
  // Live:
  std::optional<Pipe> live_pipe;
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

  void update(const JobState& job, const LiftJob& lift, const LiveJob& live, const View& view);
  /// Moves the lift on by `seconds`, and says whether it is still moving.
  bool advance(double seconds);
  const Canvas& draw(glm::ivec2 size, bool hurried);
  /// Draws until the picture is as good as it gets. Throws MachineError if the driver cannot give that size.
  const Canvas& draw_finished(glm::ivec2 size, bool is_transparent = false);
  /// Call it before OpenGL draws the heatmaps.
  void hand_back() { sharing_.hand_back(); }
  bool heatmap_is_behind() const { return parts_ && is_behind_; }
  /// Another draw() would improve the picture.
  bool is_rough() const { return renderer_.is_rough(); }
  bool has_failed() const { return !parts_; }
  void retry();

  std::optional<Pick> pick(const glm::dvec2& screen);

  /// Says whether that made a new texture.
  bool paint_heatmaps(std::span<const HeatmapRequest> requests);
  /// The name of the texture that was last painted, or 0.
  GLuint heatmap_texture(std::size_t slot) const;
  /// The column and row of the best cell under the pixel at this share of the main heatmap.
  std::optional<glm::uvec2> heatmap_cell(glm::vec2 share);
  /// Null unless they are of this matrix.
  const PassingCounts* counts_of(const std::shared_ptr<const KeptMatrix>& matrix) const {
    return parts_ && parts_->passing.is_of(matrix) && !parts_->passing.counts().empty() ? &parts_->passing
                                                                                        : nullptr;
  }

  /// The place in the string of the pipe nearest to the camera's target.
  std::size_t nearest_pipe() const { return parts_ && parts_->string ? parts_->string->nearest() : 0; }
  /// Whether another row of pipes, or a rack, lies before this point.
  bool hides(const glm::dvec3& point) const;
  bool shows_seams() const { return showing_ && showing_->seams; }
  /// How often the string has been laid out, which is work for each pipe.
  std::uint64_t layouts() const { return layouts_; }
  const ShownString& string() const { return shown_; }
  const Stage& stage() const { return stage_; }
  const Sharing& sharing() const { return sharing_; }
  /// Null if the device has failed.
  LiftDisplay* lift() { return parts_ ? &parts_->lift : nullptr; }
  const LiftDisplay* lift() const { return parts_ ? &parts_->lift : nullptr; }
  /// Null unless the Live layout has a picture.
  const LiveDisplay* live() const { return parts_ && parts_->live ? &*parts_->live : nullptr; }
  /// What the device last threw, once.
  std::optional<std::string> take_failure() { return std::exchange(failure_, std::nullopt); }

 private:
  struct Parts {
    explicit Parts(Sharing& sharing) : picker(sharing), passing(sharing), lift(sharing) {}
    Picker picker;
    std::map<std::size_t, Heatmap> heatmaps;
    PassingCounts passing;
    LiftDisplay lift;
    std::optional<StringDisplay> string;
    std::optional<LiveDisplay> live;
  };

  /// What the 3-D view shows.
  enum class Subject { string, lift, live };

  /// All that a shown plan depends on. The camera is not among it.
  struct Showing {
    std::shared_ptr<const Report> planned, shown;
    std::uint32_t lead = 0;
    std::optional<Pipe> pipe;
    std::optional<double> assembled;

    double faded = 1, gap = 0;
    Scale scale;
    Joint joint{};
    bool folded = false, seams = false, is_trial = false;

    bool operator==(const Showing&) const = default;
  };

  template <typename Work>
  void guarded(const Work& work);
  void update_string(const JobState& job, const View& view);
  void update_live(const LiveJob& live);
  void stencil(const Project& project);
  void update_lift(const LiftJob& lift, const View& view);
  std::vector<Batch> batches(const Sight& sight);
  std::vector<const SharedMesh*> lift_meshes(const Sight& sight);
  std::optional<Pick> pick_string(const Ray& ray);
  std::optional<Pick> pick_live(const Ray& ray);
  std::optional<Pick> pick_lift(const Ray& ray);

  Sharing sharing_;
  Renderer renderer_;
  std::optional<Parts> parts_;

  std::optional<std::string> failure_;
  std::uint64_t lot_revision_ = 0;
  Subject subject_ = Subject::string;
  bool is_behind_ = false;
  bool has_scene_ = false;  ///< The meshes of the subject are ready.
  bool is_meshed_ = false;  ///< They are those of `shown_`,
  bool is_turned_ = false;  ///< but for a turn of its lead weld.
  std::optional<Showing> showing_;
  std::uint64_t layouts_ = 0;
  std::shared_ptr<const Survey> stencilled_;
  std::shared_ptr<const std::vector<Bounds>> lift_footprints_;
  ShownString shown_;
  Stage stage_;
};

}  // namespace pipefit
