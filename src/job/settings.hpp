#pragma once

#include <span>

#include "io/project.hpp"
#include "job/value.hpp"
#include "match/auto_engine.hpp"

namespace pipefit {

struct Settings {
  ScanOptions scan;
  EngineKind engine = EngineKind::automatic;
  unsigned threads = 0;  ///< 0 for all cores.
  PlanOptions plan;
  SheetOptions sheet;
};

enum class Topic { scans, engine, plan, sheet };

/// `--NAME VALUE` on the command line, and `set NAME VALUE` in the window and its scripts.
struct Setting {
  Topic topic;
  std::string_view name;
  std::string_view value_name;  ///< Empty for a switch, whose value is "on" or "off".
  std::string_view help;
  void (*apply)(Settings&, Value);
};

/// A setting and its value, as the user typed it.
using GivenSetting = std::pair<const Setting*, std::string>;

std::span<const Setting> all_settings();
/// Throws InputError.
const Setting& find_setting(std::string_view name);

}  // namespace pipefit
