#pragma once

#include <optional>

#include "ui/panels/viewport/tags.hpp"

namespace pipefit {

/// The ring that turns the lead weld's loose pipe.
class RingHandle {
 public:
  /// None if the weld cannot be turned, or is too small to get hold of.
  static std::optional<RingHandle> of(const Ui& ui, const Rect& area);

  /// The angle of the ring's visible point under the mouse.
  std::optional<double> grab(glm::vec2 point) const;
  /// The angle near `from_deg` that comes closest to the mouse.
  double follow(glm::vec2 point, double from_deg) const;
  /// With ticks, the arcs of the marks that pass, and a notch at the best.
  void draw(const Marks& marks, bool lit) const;
  void draw_degrees(const Marks& marks, Tags& tags) const;
  glm::vec2 knob() const { return at(pipe_.roll_deg); }

 private:
  RingHandle(const Rect& area, const Camera& camera, const glm::dvec3& centre, double radius,
             const PipePose& pipe)
      : area_(area), camera_(camera), centre_(centre), radius_(radius), pipe_(pipe) {}

  glm::vec2 at(double angle_deg, double beyond = 0) const;
  void draw_arc(double from_deg, double to_deg, double beyond, Rgba colour, float thickness) const;
  bool is_behind_pipe(double angle_deg) const;

  Rect area_;
  Camera camera_;
  glm::dvec3 centre_;
  double radius_;
  PipePose pipe_;  ///< The loose one. The knob is on its datum line.
};

}  // namespace pipefit
