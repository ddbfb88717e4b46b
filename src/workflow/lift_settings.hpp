#pragma once

#include <optional>
#include <span>

#include "core/string.hpp"
#include "lift/report.hpp"
#include "lift/setup.hpp"
#include "project/project.hpp"
#include "project/value.hpp"

namespace pipefit {

/// A lift as the user states it. What is left out follows from the plan.
struct LiftSettings {
  std::optional<std::uint32_t> stalk;       ///< From 0.
  std::optional<std::uint32_t> first_pipe;  ///< A run of the string instead: its position, from 0.
  std::optional<std::uint32_t> pipe_count;
  std::optional<double> length_m;  ///< A plain pipe instead.
  std::optional<double> outside_diameter_mm;
  std::optional<double> wall_mm;
  lift::Steel steel;
  double damping_ratio = 0.02;
  double spacing_m = 1.5;  ///< Between the centres of stalks on the skids.
  bool ground_bears = false;
  std::optional<std::vector<lift::Support>> supports;  ///< Without them, evenly spaced skids.
};

/// `--NAME VALUE` of `pipefit lift`, and `lift-set NAME VALUE` in the window.
struct LiftSetting {
  std::string_view name;
  std::string_view value_name;  ///< Empty for a switch.
  std::string_view help;
  void (*apply)(LiftSettings&, Value);
};

std::span<const LiftSetting> all_lift_settings();
/// Throws InputError.
const LiftSetting& find_lift_setting(std::string_view name);

/// `place` is AT or AT:HEIGHT, in metres. Throws InputError.
lift::Support parse_support(lift::SupportKind kind, std::string_view place);

/// The settings as a project keeps them, and back again. Throws InputError.
LiftOptions spelt(const LiftSettings& wanted);
LiftSettings lift_settings_of(const LiftOptions& options);

struct PlannedLift {
  lift::Setup setup;
  std::vector<std::optional<float>> hilo_mm;  ///< Of its welds that await no scan; empty for a plain pipe.
  std::vector<std::string> tags;              ///< Of its welds.
  std::uint32_t first_pipe = 0;               ///< Among the string's pipes.
  std::uint32_t first_weld = 0;               ///< The index of the weld after that.

  lift::PlannedWelds welds() const { return {hilo_mm, std::size_t{first_weld} + 1, tags}; }
};

/// `project` may be null if the settings give a length. Throws InputError.
PlannedLift plan_lift(const LiftSettings& wanted, const Project* project);

}  // namespace pipefit
