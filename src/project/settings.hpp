#pragma once

#include <span>

#include "project/project.hpp"
#include "project/screening.hpp"
#include "project/value.hpp"

namespace pipefit {

enum class EngineKind { automatic, reference, cpu, opencl };

inline constexpr std::array<std::string_view, 4> engine_names{"auto", "reference", "cpu", "opencl"};

struct ComputeOptions {
  EngineKind engine = EngineKind::automatic;
  std::optional<unsigned> threads;    ///< Without it, all cores.
  std::optional<std::size_t> device;  ///< Not a Setting: a window keeps the one that it opened with.
};

struct Settings {
  ScanOptions scan;
  ComputeOptions compute;
  PlanOptions plan;
  SheetOptions sheet;
  std::filesystem::path zone_file;  ///< The workflow reads it into zones, so no project holds it.
  Tolerances tolerances() const { return Tolerances::of(plan); }

  /// With a bead that is a length taped on the outside, if its diameter is known.
  ScanOptions scan_as_taped() const;
};

enum class Topic { scans, engine, plan, sheet, screening };

/// What another value of a setting does to a project.
enum class Acts {
  read,     ///< On new files only.
  clean,    ///< It would change the profiles, so it is refused.
  match,    ///< It changes how the pairs are computed, and never the result.
  judge,    ///< The same string passes or fails anew.
  cut,      ///< The same string is cut into other stalks.
  pair,     ///< It changes how well every pair fits, and takes a sort or a mend.
  order,    ///< It takes a sort, or a mend once the job is under way.
  reorder,  ///< It asks for a sort, even with the same value.
  print,    ///< Only the papers change.
  screen,   ///< It holds other pipes, which takes a sort, or a mend once the job is under way.
};

/// `--NAME VALUE` on the command line, `set NAME VALUE` in the window, and a row of a project's options.
struct Setting {
  Acts acts;
  std::string_view name;
  std::string_view value_name;  ///< Empty for a switch, whose value is "on" or "off".
  std::string_view help;
  void (*set)(Settings&, Value);
  std::string (*get)(const Settings&);  ///< As set() reads it.
  /// set() adds to a list, an entry to a line, and "none" empties it.
  bool is_list = false;
  bool is_rule = false;      ///< One of the yard's, whose cost the summary gives.
  bool is_of_a_lot = false;  ///< It names or describes one lot's pipes, and would be wrong for another's.

  constexpr Setting as_rule() const { return with(&Setting::is_rule); }
  constexpr Setting of_a_lot() const { return with(&Setting::is_of_a_lot); }
  constexpr Setting with(bool Setting::* flag) const {
    Setting flagged = *this;
    flagged.*flag = true;
    return flagged;
  }

  Topic topic() const;
  /// It is among the plan's options.
  bool is_of_the_plan() const { return topic() == Topic::plan || topic() == Topic::screening; }
  bool takes_a_sort() const {
    return acts == Acts::pair || acts == Acts::screen || acts == Acts::order || acts == Acts::reorder;
  }
  /// A crew that has its papers may have to be told of another value.
  bool shapes_the_papers() const { return is_of_the_plan() || name == "tape-diameter"; }
  /// Its value, with the entries of a list parted by commas.
  std::string in_a_line(const Settings& settings) const;
  bool differs(const Settings& a, const Settings& b) const { return get(a) != get(b); }
  void copy(const Settings& from, Settings& to) const;
};

struct GivenSetting {
  const Setting* setting;
  std::string text;
  std::string spelling;  ///< Of its name, as the user typed it.
  std::string sha256;    ///< Of the file that it was read from, if it was.
};

/// Settings that were given together, to be laid over others.
using Patch = std::vector<GivenSetting>;

// The yard's rules as users spell them, and as their settings read them back.
std::string spelt(const Angle& angle);
std::string spelt(const Zone& zone);
std::string spelt(const Pin& pin);
std::string spelt(const EndItem& item);

std::span<const Setting> all_settings();
/// Throws InputError.
const Setting& find_setting(std::string_view name);

bool differ_in(Acts acts, const Settings& a, const Settings& b);

/// The patch's ways to cut stalks, if it has any, replace all of the old ones, and its length or count of
/// pipes replaces either. Throws InputError.
Settings patched(Settings settings, const Patch& patch);
/// The project's own, with defaults for the rest.
Settings settings_of(const Project& project);

}  // namespace pipefit
