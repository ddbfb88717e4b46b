#include "report/setting_words.hpp"

#include <algorithm>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

template <typename Entry>
void add_entries(std::vector<std::string>& lines, const std::vector<Entry>& entries, std::string_view more,
                 const auto& phrase) {
  constexpr std::size_t most = 4;
  for (const Entry& entry : std::span(entries).first(std::min(entries.size(), most)))
    lines.push_back(phrase(entry));
  if (entries.size() > most) lines.push_back(counted(entries.size() - most, more));
}

}  // namespace

std::span<const SettingWords> all_setting_words() {
  using enum SettingWords::Part;
  static const std::vector<SettingWords> all{
      {weld, "limit", "Hi-lo limit", "mm"},
      {weld, "mark-error", "Mark error", "°", "none"},
      {weld, "scan-error", "Scan error", "mm", "none"},
      {weld, "seam-apart", "Seams apart by", "°", "any"},
      {weld, "seam-within", "Seams from the top", "°", "anywhere"},
      {weld, "seams-on-datum", "Untallied seams lie on the datum"},
      {string, "method", "Order", "", "", {"the best", "greedy", "as delivered"}},
      {string, "goal", "Goal", "", "", {"least worst weld", "fewest failing"}},
      {string, "keep", "Keep the best", "pipes", "all"},
      {string, "length", "Reach a length of", "m", "any"},
      {ends, "start-with", "Start with", "", "a free end"},
      {ends, "end-with", "End with", "", "a free end"},
      {string, "stalk-length", "Longest stalk", "m", "any"},
      {string, "stalks", "Cut into", "stalks", "1"},
      {string, "pipe-length", "Untallied length", "m", "unknown"},
      {string, "reach", "Reach on the rack", "pipes", "any"},
      {string, "max-turns", "Turn at most", "pipes", "any"},
      {string, "no-flip", "Never turn a pipe end for end"},
      {string, "ring", "Close the string on itself"},
      {string, "only-passing", "Only as long as all welds pass"},
      {wall, "outside-limit", "Outside hi-lo limit", "mm", "none"},
      {wall, "max-scf", "Greatest SCF", "", "any"},
      {wall, "min-wall", "Least wall", "mm", "any"},
      {wall, "counterbore", "Counterbore the fewest ends"},
      {cut, "diameter-step", "Cuts in steps of", "mm"},
      {cut, "bore-sizes", "Cuts only of", "mm", "any"},
      {cut, "counterbore-margin", "Margin of a cut", "mm"},
      {cut, "centre-cuts", "Centre the ends that are cut"},
      {papers, "paper", "Paper", "", "", {"A4", "Letter"}},
      {papers, "tape-diameter", "Tape on a diameter", "mm", "as scanned"},
      {reading, "units", "Units", "", "", {"from the header", "mm", "in", "m", "µm", "cm"}},
      {reading, "clockwise", "Clockwise ends", "", "", {"none", "North", "South", "both"}},
      {reading, "nominal-diameter", "Nominal bore", "mm", "only for deviations"},
      {reading, "depth", "Depth", "mm", "at the face"},
      {reading, "points", "Resample to", "points", "as scanned"},
      {reading, "filter-upr", "Roundness filter", "upr", "off"},
      {reading, "ignore-bead", "Bridge a bead of", "°", "off"},
      {reading, "as-measured", "Use the radii as measured"},
      {reading, "skip-bad", "Go on without pipes that have a bad end"},
      {other, "engine", "Engine", "", "", {"auto", "reference", "cpu", "opencl"}},
      {other, "bore-range", "Bores within", "mm", "any"},
      {other, "outside-range", "Outsides within", "mm", "any"},
      {other, "max-out-of-roundness", "Out of round up to", "mm", "any"},
      {other, "max-outside-out-of-roundness", "Outside out of round up to", "mm", "any"},
      {other, "max-wall", "Greatest wall", "mm", "any"},
  };
  return all;
}

const SettingWords* words_for(std::string_view name) {
  const auto found = std::ranges::find(all_setting_words(), name, &SettingWords::name);
  return found != all_setting_words().end() ? &*found : nullptr;
}

std::vector<std::string> SettingWords::values() const {
  std::vector<std::string> all;
  for (std::optional rest = Value{name, setting().value_name}; rest; rest = rest->split('|').second)
    all.emplace_back(rest->split('|').first.text);
  if (all.size() < choices.size()) all.insert(all.begin(), "none");
  return all;
}

std::string SettingWords::phrase(const Settings& settings) const {
  const std::string value = setting().get(settings);
  if (setting().value_name.empty()) return fmt::format("{}{}", title, value == "on" ? "" : ": no");
  if (const std::vector<std::string> all = values(); !choices.empty())
    return fmt::format("{}: {}", title, choices.at(std::ranges::find(all, value) - all.begin()));
  if (*if_unset != 0 && !setting().differs(settings, {})) return fmt::format("{}: {}", title, if_unset);
  if (value == "bore") return "Tape in the bore";
  if (part == Part::ends) return fmt::format("{} {}", title, value);
  if (value.ends_with("mm")) return fmt::format("{} {} mm", title, value.substr(0, value.size() - 2));
  return fmt::format("{} {}{}{}", title, value, unit == "°" || unit.empty() ? "" : " ", unit);
}

std::vector<std::string> rules_in_force(const Settings& settings) {
  std::vector<std::string> lines;
  for (const SettingWords& words : all_setting_words())
    if (lines.empty() || (words.setting().shapes_the_papers() && words.setting().differs(settings, {})))
      lines.push_back(words.phrase(settings));
  add_entries(lines, settings.plan.zones, "more zone", [](const Zone& zone) {
    return fmt::format("{}: {} mm {} {} to {}{}", zone.name.empty() ? "Zone" : zone.name, zone.limit_mm,
                       zone.in_metres ? "from" : "for welds", zone.from, zone.to, zone.in_metres ? " m" : "");
  });
  add_entries(lines, settings.plan.pins, "more pin", [](const Pin& pin) {
    return pin.place == Pin::last ? pin.pipe + " last" : fmt::format("{} in place {}", pin.pipe, pin.place);
  });
  return lines;
}

std::vector<std::string> reading_in_force(const Settings& settings) {
  std::vector<std::string> lines;
  for (const SettingWords& words : all_setting_words())
    if (words.part == SettingWords::Part::reading && words.setting().differs(settings, {}))
      lines.push_back(words.phrase(settings));
  return lines;
}

std::vector<std::string> rule_changes(const Settings& was, const Settings& now) {
  std::vector<std::string> lines;
  for (const Setting& setting : all_settings()) {
    if (!setting.shapes_the_papers() || !setting.differs(was, now)) continue;
    const SettingWords* words = words_for(setting.name);
    lines.push_back(words != nullptr
                        ? fmt::format("{}, in place of: {}", words->phrase(now), words->phrase(was))
                        : fmt::format("Other {}s: {}, in place of: {}", setting.name, setting.in_a_line(now),
                                      setting.in_a_line(was)));
  }
  return lines;
}

std::string with_titles_for_options(std::string message) {
  for (std::size_t at = message.find("--"); at != std::string::npos; at = message.find("--", at + 1)) {
    const std::size_t length = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at) - at;
    const bool starts_a_word = at == 0 || message[at - 1] == ' ';
    if (const SettingWords* words = words_for(message.substr(at, length).substr(2));
        words != nullptr && starts_a_word)
      message.replace(at, length, fmt::format("“{}”", words->title));
  }
  return message;
}

}  // namespace pipefit
