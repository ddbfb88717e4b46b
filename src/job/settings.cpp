#include "job/settings.hpp"

#include "core/limits.hpp"

namespace pipefit {
namespace {

std::optional<double> positive_or_none(Value value) {
  return value.is_none() ? std::nullopt : std::optional(value.positive());
}

std::optional<std::uint32_t> count_or_none(Value value) {
  return value.is_none() ? std::nullopt : std::optional(value.count());
}

void set_points(Settings& settings, Value value) {
  const auto points = count_or_none(value);
  if (points) limits::check_point_count(*points);
  settings.scan.points = points;
}

constexpr auto settings = std::to_array<Setting>({
    {Topic::scans, "as-measured", "", "No centring or repair: use the radii as they stand",
     [](Settings& s, Value v) { s.scan.as_measured = v.flag(); }},
    {Topic::scans, "points", "N", "Resample every end to N points (default: the most that any end has)",
     set_points},
    {Topic::scans, "units", "mm|in|m|um", "The unit of the radii (default: from the header, else mm)",
     [](Settings& s, Value v) {
       s.scan.units = v.is_none() ? std::nullopt : std::optional(parse_unit(v.text));
     }},
    {Topic::scans, "clockwise", "north|south|both", "The ends that were scanned clockwise",
     [](Settings& s, Value v) { s.scan.clockwise = parse_clockwise(v.text); }},
    {Topic::scans, "filter-upr", "N",
     "Gaussian roundness filter with a cut-off of N undulations per revolution",
     [](Settings& s, Value v) { s.scan.filter_upr = positive_or_none(v); }},
    {Topic::scans, "tally", "FILE", "A table of pipes and their lengths",
     [](Settings& s, Value v) { s.scan.tally = v.is_none() ? "" : v.text; }},
    {Topic::scans, "encoding", "NAME", "The files' text encoding, such as windows-1252 (default: detected)",
     [](Settings& s, Value v) { s.scan.encoding = v.is_none() ? "" : v.text; }},
    {Topic::scans, "skip-bad", "", "Go on without the pipes that have a bad end",
     [](Settings& s, Value v) { s.scan.skip_bad = v.flag(); }},

    {Topic::engine, "engine", "auto|reference|cpu|opencl",
     "What computes the matrix; auto is a GPU if one works, else cpu",
     [](Settings& s, Value v) { s.engine = v.choice<EngineKind>(engine_names); }},
    {Topic::engine, "threads", "N", "Threads for the cpu engine (default: all cores)",
     [](Settings& s, Value v) { s.threads = v.is_none() ? 0 : v.count(1, 1024); }},

    {Topic::plan, "method", "best|greedy|delivery", "How the pipes are ordered (default: best)",
     [](Settings& s, Value v) { s.plan.method = parse_method(v.text); }},
    {Topic::plan, "limit", "MM", "The hi-lo that a weld may have (default: 0.5)",
     [](Settings& s, Value v) { s.plan.limit_mm = static_cast<float>(v.positive()); }},
    {Topic::plan, "keep", "K", "Use the best K pipes; the rest are spares",
     [](Settings& s, Value v) { s.plan.keep = count_or_none(v); }},
    {Topic::plan, "only-passing", "", "The longest string found whose every weld is within the limit",
     [](Settings& s, Value v) { s.plan.only_passing = v.flag(); }},
    {Topic::plan, "no-flip", "", "Never turn a pipe end for end: weld each South to the next North",
     [](Settings& s, Value v) { s.plan.no_flip = v.flag(); }},
    {Topic::plan, "ring", "", "Close the string on itself",
     [](Settings& s, Value v) { s.plan.ring = v.flag(); }},
    {Topic::plan, "stalks", "K", "Cut the string into K stalks, the longest as short as possible",
     [](Settings& s, Value v) { s.plan.stalks = count_or_none(v); }},
    {Topic::plan, "stalk-length", "M", "Cut the string into the fewest stalks of at most M metres",
     [](Settings& s, Value v) { s.plan.stalk_length_m = positive_or_none(v); }},

    {Topic::sheet, "paper", "a4|letter", "The marking sheet's paper (default: a4)",
     [](Settings& s, Value v) { s.sheet.paper = parse_paper(v.text); }},
    {Topic::sheet, "tape-diameter", "MM",
     "The outside diameter that the tape goes round (default: it lies in the bore)",
     [](Settings& s, Value v) { s.sheet.tape_diameter_mm = positive_or_none(v); }},
});

}  // namespace

std::span<const Setting> all_settings() {
  return settings;
}

const Setting& find_setting(std::string_view name) {
  return find_named<Setting>(name, settings, "setting");
}

}  // namespace pipefit
