#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lift/analysis.hpp"

namespace pipefit::lift {

inline constexpr std::string_view disclaimer = "This is a beam estimate, not a lifting certificate.";

/// What a plan knows of the stalk's welds.
struct PlannedWelds {
  std::span<const std::optional<float>> hilo_mm;  ///< One for each weld, or empty.
  std::size_t first_number = 1;                   ///< Of the stalk's first weld.
  std::span<const std::string> tags;              ///< One for each weld, or empty.
};

nlohmann::ordered_json json_report(const Analysis& analysis, const PlannedWelds& planned = {});
// Each text ends with a newline.
std::string text_report(const Analysis& analysis, const PlannedWelds& planned = {});
std::string centre_line_csv(const Statics& statics);

}  // namespace pipefit::lift
