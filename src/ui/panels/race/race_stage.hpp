#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

inline constexpr Rgba also_ran = rgb(0x748296);

/// It goes before the time of a lap that was estimated.
inline std::string about(const Lap& lap) {
  return lap.share < 1 ? "about " : "";
}

/// How many times as fast a lap was as another; to two figures if either was estimated.
std::string speed_up_text(const Lap& lap, const Lap& other);

/// What the OpenCL case study, whose kernels are the textbook's, published for its own hardware.
struct PublishedLap {
  static constexpr std::uint32_t pipes = 400;

  std::string_view title;
  double seconds;
};
inline constexpr std::array<PublishedLap, 3> published_laps{
    {{"No OpenCL", 496}, {"CPU by OpenCL", 8.8}, {"GPU", 2.7}}};

/// The race for a room: a lane to an engine, and text that scales with the window. `unit` is a hundredth of
/// the stage's height.
class RaceStage {
 public:
  void draw(Ui& ui, const Rect& area);

 private:
  /// With the pairs that the lane has reached by the replay's clock, or else by now. Gives their share.
  double draw_map(Ui& ui, std::size_t lane, const Rect& map, std::optional<double> clock_ms);
  void draw_lane(Ui& ui, std::size_t lane, const Rect& box, float unit, std::optional<double> clock_ms);
  void draw_lanes(Ui& ui, const Rect& stage, float unit);

  std::vector<End> order_;
  std::shared_ptr<const PreparedLot> ordered_for_;
  float top_mm_ = 1;
};

/// A finished race as bars, with the published ones beside them. Gives a place for each lane's heatmap.
std::vector<Rect> draw_race_result(Ui& ui, const Rect& stage, float unit);
void draw_race_sizes(Ui& ui, const Rect& stage, float unit);

}  // namespace pipefit
