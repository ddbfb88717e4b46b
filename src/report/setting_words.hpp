#pragma once

// Settings in an engineer's words, and not in those of the command line.

#include "project/settings.hpp"

namespace pipefit {

struct SettingWords {
  enum class Part { weld, string, ends, wall, cut, papers, reading, other };

  Part part;
  std::string_view name, title;
  std::string_view unit;                  ///< An angle has "°", though it may be given in millimetres.
  const char* if_unset = "";              ///< Empty if the default is a figure to show.
  std::vector<std::string_view> choices;  ///< A title for each of values().

  const Setting& setting() const { return find_setting(name); }
  std::vector<std::string> values() const;
  /// Such as "Keep the best 27 pipes".
  std::string phrase(const Settings& settings) const;
};

std::span<const SettingWords> all_setting_words();
/// Null if it has none.
const SettingWords* words_for(std::string_view name);

/// The limit, and each other rule that is not as it is by default.
std::vector<std::string> rules_in_force(const Settings& settings);
/// The same for how scans are read.
std::vector<std::string> reading_in_force(const Settings& settings);
/// Such as "Hi-lo limit 0.4 mm, in place of: Hi-lo limit 0.5 mm", for each setting that shapes the papers and
/// differs.
std::vector<std::string> rule_changes(const Settings& was, const Settings& now);

/// A message for those who have a form: each option that it names has its title instead.
std::string with_titles_for_options(std::string message);

}  // namespace pipefit
