#pragma once

#include "job/lift_job.hpp"
#include "scene/lift_mesh.hpp"

namespace pipefit {

/// The moving stalk on the screen: a simulation that follows the lift's set-up, and its meshes.
class LiftDisplay {
 public:
  struct Motion {
    bool paused = false;
    bool warped = true;
    std::optional<std::size_t> mode;                    ///< Shown by itself.
    std::optional<std::pair<double, glm::dvec3>> pull;  ///< Where along the pipe, and towards what.
  };

  explicit LiftDisplay(Sharing& sharing) : sharing_(sharing), mesh_(sharing) {}

  /// Follows the set-up and rewrites the meshes if need be. Says whether it did.
  bool update(const LiftJob& lift, double shortening, bool to_yield);
  /// Steps unless paused or at rest, and says whether there is more motion to come.
  bool advance(double seconds);
  void step(double seconds);
  void set_motion(const Motion& motion);
  void reset();

  bool ready() const { return simulation_.has_value(); }
  const Motion& motion() const { return motion_; }
  // These need ready().
  const lift::Setup& setup() const { return setup_; }
  const lift::Clearance& clearance() const { return clearance_; }
  LiftMesh& mesh() { return mesh_; }
  const LiftMesh& mesh() const { return mesh_; }
  const glm::dvec3& scale() const { return scale_; }
  float palette_mpa() const { return palette_mpa_; }

 private:
  void follow(const LiftJob& lift);
  void apply_motion();

  Sharing& sharing_;
  LiftMesh mesh_;
  std::shared_ptr<const lift::Analysis> analysis_;
  std::optional<lift::Simulation> simulation_;
  std::uint64_t revision_ = 0;
  lift::Setup setup_;
  lift::Statics statics_;
  lift::Clearance clearance_;
  glm::dvec3 scale_{1};
  float palette_mpa_ = 1;
  Motion motion_;
  double swinging_s_ = 0;  ///< Until a swing will have died away.
  bool stale_ = true;
  bool to_yield_ = false;
};

}  // namespace pipefit
