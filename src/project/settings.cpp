#include "project/settings.hpp"

#include "core/column_choice.hpp"
#include "core/limits.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// Takes a unit off the end, if it is there.
bool strip(Value& value, std::string_view unit) {
  const bool found = value.text.ends_with(unit);
  if (found) value.text.remove_suffix(unit.size());
  while (value.text.ends_with(' ')) value.text.remove_suffix(1);
  return found;
}

/// Degrees up to 180, or a length such as "100mm". "none" is 0.
Angle parse_angle(Value value) {
  if (value.is_none()) return {};
  if (strip(value, "mm")) return {value.number(0, 1e5), value.number() > 0};
  if (!strip(value, "°")) strip(value, "deg");
  return {value.number(0, 180)};
}

Zone parse_zone(Value value) {
  const auto [span, rest] = value.split(':');
  auto [from, to] = span.split('-');
  if (!to || !rest)
    throw InputError(
        fmt::format("{} needs FROM-TO:MM[:NAME], such as 1-30:0.3 or 730m-1040m:0.3:touchdown, not {}",
                    value.name, quote(value.text)),
        "zone");
  auto [limit, name] = rest->split(':');
  strip(limit, "mm");
  const bool from_metres = strip(from, "m");
  const bool to_metres = strip(*to, "m");
  Zone zone{from.number(), to->number(), from_metres || to_metres, static_cast<float>(limit.positive()),
            name ? printable(name->text) : ""};
  zone.check();
  return zone;
}

Pin parse_pin(Value value) {
  const std::size_t at = value.text.rfind('@');
  if (at == std::string_view::npos || at == 0)
    throw InputError(
        fmt::format("{} needs PIPE@N, such as P0007@1, or PIPE@last, not {}", value.name, quote(value.text)),
        "pin");
  const Value place{value.name, value.text.substr(at + 1)};
  return {printable(value.text.substr(0, at)), keyword(place.text) == "last" ? Pin::last : place.count(1)};
}

/// A round bore is named for its place, since a string may have one of a size at either end.
template <bool starts>
EndItem parse_item(Value value) {
  const std::size_t colon = value.text.rfind(':');
  if (colon == std::string_view::npos && strip(value, "mm")) {
    const double diameter = value.number(1, 1e5);
    return {fmt::format("{}-{}mm", starts ? "START" : "END", diameter), starts ? Side::south : Side::north,
            diameter};
  }
  const std::string side = colon == std::string_view::npos ? "" : keyword(value.text.substr(colon + 1));
  const bool is_north = side == "n" || side == "north" || side == "a";
  if (colon == 0 || !(is_north || side == "s" || side == "south" || side == "b"))
    throw InputError(
        fmt::format("{} needs a round bore, such as 273.1mm, or a scanned end, such as PUP1:S, not {}",
                    value.name, quote(value.text)),
        starts ? "start-with" : "end-with");
  return {Value{value.name, value.text.substr(0, colon)}.line(), is_north ? Side::north : Side::south};
}

std::vector<double> parse_sizes(Value value) {
  std::set<double> sizes;
  for (std::optional<Value> rest = value; rest && !value.is_none(); rest = rest->split(',').second) {
    Value size = rest->split(',').first;
    size.text.remove_prefix(std::min(size.text.find_first_not_of(' '), size.text.size()));
    strip(size, "mm");
    sizes.insert(std::round(size.number(0, 1e5) * 1e3) / 1e3);
  }
  return {sizes.begin(), sizes.end()};
}

template <typename Plain>
std::string text_of(const Plain& value) {
  if constexpr (std::is_same_v<Plain, bool>)
    return value ? "on" : "off";
  else if constexpr (std::is_same_v<Plain, EngineKind>)
    return std::string(name_in(engine_names, value));
  else if constexpr (std::is_same_v<Plain, Paper>)
    return std::string(name_in(paper_names, value));
  else if constexpr (std::is_enum_v<Plain>)
    return std::string(name_of(value));
  else if constexpr (std::is_arithmetic_v<Plain>)
    return fmt::format("{}", value);
  else if constexpr (std::is_same_v<Plain, Range>)
    return fmt::format("{}:{}", value.least, value.most);
  else if constexpr (std::is_same_v<Plain, std::vector<double>>)
    return value.empty() ? "none" : fmt::format("{}", fmt::join(value, ","));
  else if constexpr (requires { spelt(value); })
    return spelt(value);
  else if constexpr (std::is_same_v<Plain, std::filesystem::path>)
    return text_of(value.string());
  else
    return value.empty() ? "none" : std::string(value);
}

template <typename Plain>
std::string text_of(const std::optional<Plain>& value) {
  return value ? text_of(*value) : "none";
}

/// The setting that lives at `settings.*group.*member`, and is read by `parse`.
template <auto group, auto member, auto parse>
constexpr Setting row(Acts acts, std::string_view name, std::string_view value_name, std::string_view help) {
  return {acts,
          name,
          value_name,
          help,
          [](Settings& settings, Value value) { settings.*group.*member = parse(value); },
          [](const Settings& settings) { return text_of(settings.*group.*member); }};
}

/// The same for a list, whose entries `parse` reads.
template <auto group, auto member, auto parse>
constexpr Setting list(Acts acts, std::string_view name, std::string_view value_name, std::string_view help) {
  const auto add = [](Settings& settings, Value value) {
    auto& entries = settings.*group.*member;
    for (std::optional<Value> rest = value; rest; rest = rest->split('\n').second) {
      const Value line = rest->split('\n').first;
      if (line.is_none())
        entries.clear();
      else if (std::ranges::count(entries, parse(line)) == 0)
        entries.push_back(parse(line));
    }
  };
  const auto get = [](const Settings& settings) {
    std::string lines;
    for (const auto& entry : settings.*group.*member) lines += (lines.empty() ? "" : "\n") + text_of(entry);
    return lines.empty() ? "none" : lines;
  };
  return {acts, name, value_name, help, add, get, true};
}

template <auto parse>
constexpr auto or_none = [](Value v) { return v.is_none() ? std::nullopt : std::optional(parse(v)); };
template <auto parse>
constexpr auto named = [](Value v) { return parse(v.text); };
constexpr auto flag = [](Value v) { return v.flag(); };
constexpr auto count = [](Value v) { return v.count(); };
constexpr auto positive = [](Value v) { return v.positive(); };
constexpr auto hilo = [](Value v) { return static_cast<float>(v.positive()); };
constexpr auto error = [](Value v) { return v.is_none() ? 0 : static_cast<float>(v.number(0, 1000)); };
constexpr auto goal = [](Value v) { return v.choice<PlanGoal>(goal_names); };
constexpr auto depth = [](Value v) { return v.count(1); };
constexpr auto words = [](Value v) { return std::string(v.is_none() ? "" : v.text); };
constexpr auto title = [](Value v) { return v.is_none() ? "" : v.line(); };
constexpr auto columns = [](Value v) { return v.is_none() ? "" : spelt(parse_column_choices(v.text)); };
constexpr auto distance = [](Value v) { return v.number(0, 1e5); };
constexpr auto length = [](Value v) { return v.number(0.05, 100); };
constexpr auto metres = [](Value v) {
  strip(v, "m");
  return v.number(0.05, 1e7);
};
constexpr auto factor = [](Value v) { return v.number(1, 1000); };
constexpr auto step = [](Value v) {
  return v.is_none() ? PlanOptions{}.diameter_step_mm : v.number(0.001, 1000);
};
constexpr auto range = [](Value v) {
  const auto [least, most] = v.split(':');
  if (!most || least.positive() > most->positive())
    throw InputError(fmt::format("{} needs MIN:MAX in mm, the lesser first, such as 279.5:281", v.name));
  return Range{least.positive(), most->positive()};
};
constexpr auto engine = [](Value v) { return v.choice<EngineKind>(engine_names); };
constexpr auto threads = [](Value v) { return v.count(1, 1024); };
constexpr auto points = [](Value v) {
  limits::check_point_count(v.count());
  return v.count();
};

constexpr auto scan = &Settings::scan;
constexpr auto compute = &Settings::compute;
constexpr auto plan = &Settings::plan;
constexpr auto sheet = &Settings::sheet;

constexpr std::array table{
    row<scan, &ScanOptions::as_measured, flag>(Acts::clean, "as-measured", "",
                                               "No centring or repair: use the radii as they stand"),
    row<scan, &ScanOptions::points, or_none<points>>(
        Acts::clean, "points", "N", "Resample every end to N points (default: the most that any end has)"),
    row<scan, &ScanOptions::units, or_none<named<parse_unit>>>(
        Acts::read, "units", "mm|in|m|um|cm", "The unit of the radii (default: from the header, else mm)"),
    row<scan, &ScanOptions::clockwise, named<parse_clockwise>>(
        Acts::read, "clockwise", "north|south|both", "The ends that were scanned clockwise, or none"),
    row<scan, &ScanOptions::filter_upr, or_none<positive>>(
        Acts::clean, "filter-upr", "N",
        "Gaussian roundness filter with a cut-off of N undulations per revolution"),
    row<scan, &ScanOptions::tally, words>(Acts::read, "tally", "FILE", "A table of pipes and their lengths"),
    row<scan, &ScanOptions::encoding, words>(
        Acts::read, "encoding", "NAME",
        "The encoding of text files with no byte order mark, such as windows-1252 (default: UTF-8)"),
    row<scan, &ScanOptions::sheet, words>(
        Acts::read, "sheet", "NAME",
        "The sheet of a workbook (default: the only one that holds such a table)"),
    row<scan, &ScanOptions::columns, columns>(
        Acts::read, "columns", "USE=COLUMN,...",
        "Name columns by header or number, as in radius=Distance,length=2:ft,ignore=Notes"),
    list<scan, &ScanOptions::status_ok, title>(
        Acts::read, "status-ok", "WORD", "A status in the tally that leaves a pipe in use; may be repeated"),
    list<scan, &ScanOptions::status_hold, title>(Acts::read, "status-hold", "WORD",
                                                 "One that holds it; may be repeated"),
    row<scan, &ScanOptions::nominal_diameter_mm, or_none<positive>>(
        Acts::read, "nominal-diameter", "MM", "Read the radii as deviations from a bore of this diameter"),
    row<scan, &ScanOptions::depth_mm, or_none<distance>>(
        Acts::read, "depth", "MM",
        "Of a tube of points, use those within 5 mm of this depth below its face (default: the face)"),
    row<scan, &ScanOptions::skip_bad, flag>(Acts::read, "skip-bad", "",
                                            "Go on without the pipes that have a bad end"),
    list<scan, &ScanOptions::accepted, title>(
        Acts::read, "accept", "PIPE:END|all",
        "Use a scan that is in doubt, such as a copy of another; may be repeated"),
    row<scan, &ScanOptions::ignore_bead, parse_angle>(Acts::clean, "ignore-bead", "DEG",
                                                      "Bridge a stretch of this width about each seam"),

    row<compute, &ComputeOptions::engine, engine>(
        Acts::match, "engine", "auto|reference|cpu|opencl",
        "What computes the matrix; auto is a GPU if one works, else cpu"),
    row<compute, &ComputeOptions::threads, or_none<threads>>(
        Acts::match, "threads", "N", "Threads for the cpu engine (default: all cores)"),

    row<plan, &PlanOptions::method, named<parse_method>>(Acts::reorder, "method", "best|greedy|delivery",
                                                         "How the pipes are ordered (default: best)"),
    row<plan, &PlanOptions::limit_mm, hilo>(Acts::judge, "limit", "MM",
                                            "The hi-lo that a weld may have (default: 0.5)"),
    row<plan, &PlanOptions::keep, or_none<count>>(Acts::order, "keep", "K",
                                                  "Use the best K pipes; the rest are spares")
        .of_a_lot(),
    row<plan, &PlanOptions::length_m, or_none<metres>>(
        Acts::order, "length", "M", "Use no more pipes than it takes to reach M metres; the rest are spares")
        .of_a_lot(),
    row<plan, &PlanOptions::start_with, or_none<parse_item<true>>>(
        Acts::order, "start-with", "ITEM",
        "Begin at a round bore, such as 273.1mm, or at a scanned end, such as PUP1:S")
        .of_a_lot(),
    row<plan, &PlanOptions::end_with, or_none<parse_item<false>>>(Acts::order, "end-with", "ITEM",
                                                                  "End at such an item")
        .of_a_lot(),
    row<plan, &PlanOptions::only_passing, flag>(
        Acts::order, "only-passing", "", "The longest string found whose every weld is within the limit"),
    row<plan, &PlanOptions::no_flip, flag>(
        Acts::order, "no-flip", "", "Never turn a pipe end for end: weld each South to the next North"),
    row<plan, &PlanOptions::ring, flag>(Acts::order, "ring", "", "Close the string on itself"),
    row<plan, &PlanOptions::stalks, or_none<count>>(
        Acts::cut, "stalks", "K", "Cut the string into K stalks, the longest as short as possible")
        .of_a_lot(),
    row<plan, &PlanOptions::stalk_length_m, or_none<positive>>(
        Acts::cut, "stalk-length", "M", "Cut the string into the fewest stalks of at most M metres"),
    row<plan, &PlanOptions::goal, goal>(
        Acts::order, "goal", "worst|passing",
        "Make the worst weld least (the default), or the failing welds fewest"),
    row<plan, &PlanOptions::mark_error, parse_angle>(
        Acts::pair, "mark-error", "DEG",
        "Judge each weld as if the crew might miss its mark by this angle, or length such as 10mm")
        .as_rule(),
    row<plan, &PlanOptions::scan_error_mm, error>(Acts::pair, "scan-error", "MM",
                                                  "Add this to every weld's judged hi-lo")
        .as_rule(),
    row<plan, &PlanOptions::seam_apart, parse_angle>(
        Acts::pair, "seam-apart", "DEG",
        "Keep the two seams of every weld this angle apart, or length such as 100mm")
        .as_rule(),
    row<plan, &PlanOptions::seams_on_datum, flag>(Acts::judge, "seams-on-datum", "",
                                                  "The seams that no tally gives lie on the datums")
        .of_a_lot(),
    row<scan, &ScanOptions::pipe_length_m, or_none<length>>(Acts::judge, "pipe-length", "M",
                                                            "The length of the pipes that no tally gives one")
        .of_a_lot(),
    row<plan, &PlanOptions::seam_within, or_none<parse_angle>>(Acts::order, "seam-within", "DEG",
                                                               "Keep every seam within this angle of the top")
        .as_rule(),
    list<plan, &PlanOptions::zones, parse_zone>(
        Acts::judge, "zone", "FROM-TO:MM[:NAME]",
        "A limit for these welds, or for metres such as 730m-1040m; may be repeated")
        .as_rule(),
    Setting{Acts::judge, "zones", "FILE", "A table of zones: from, to, limit_mm and name",
            [](Settings& s, Value v) { s.zone_file = words(v); },
            [](const Settings& s) { return text_of(s.zone_file); }}
        .of_a_lot(),
    list<plan, &PlanOptions::pins, parse_pin>(
        Acts::order, "pin", "PIPE@N",
        "Make this pipe the Nth of the string, or its last for PIPE@last; may be repeated")
        .of_a_lot()
        .as_rule(),
    row<plan, &PlanOptions::reach, or_none<depth>>(
        Acts::order, "reach", "K", "Take each pipe from the first K that are still on the rack")
        .as_rule(),
    row<plan, &PlanOptions::max_turns, or_none<count>>(Acts::order, "max-turns", "N",
                                                       "Turn at most N pipes end for end")
        .as_rule(),
    row<plan, &PlanOptions::outside_limit_mm, or_none<hilo>>(
        Acts::order, "outside-limit", "MM", "Forbid the marks whose outside hi-lo is over this")
        .as_rule(),
    row<plan, &PlanOptions::max_scf, or_none<factor>>(
        Acts::order, "max-scf", "X", "Forbid the marks whose estimated stress concentration is over this")
        .as_rule(),
    row<plan, &PlanOptions::counterbore, flag>(Acts::order, "counterbore", "",
                                               "Machine the fewest ends that make the welds pass"),
    row<plan, &PlanOptions::min_wall_mm, or_none<positive>>(
        Acts::order, "min-wall", "MM", "The least wall that an end may have, or a counterbore leave"),
    row<plan, &PlanOptions::diameter_step_mm, step>(Acts::order, "diameter-step", "MM",
                                                    "Counterbores are multiples of this (default: 0.1)"),
    row<plan, &PlanOptions::bore_sizes_mm, parse_sizes>(Acts::order, "bore-sizes", "MM,MM,...",
                                                        "Counterbores come only in these diameters"),
    row<plan, &PlanOptions::counterbore_margin_mm, error>(
        Acts::order, "counterbore-margin", "MM",
        "Take this off the limit of a weld that is cut (default: 0.05)"),
    row<plan, &PlanOptions::centre_cuts, flag>(Acts::order, "centre-cuts", "",
                                               "Centre a cut end as its next scan will be (default: on)"),

    row<plan, &PlanOptions::bore_range_mm, or_none<range>>(Acts::screen, "bore-range", "MIN:MAX",
                                                           "The diameters that a bore may have"),
    row<plan, &PlanOptions::outside_range_mm, or_none<range>>(Acts::screen, "outside-range", "MIN:MAX",
                                                              "Those that an outside may have"),
    row<plan, &PlanOptions::max_out_of_roundness_mm, or_none<distance>>(
        Acts::screen, "max-out-of-roundness", "MM", "The most that a bore may be out of round"),
    row<plan, &PlanOptions::max_outside_out_of_roundness_mm, or_none<distance>>(
        Acts::screen, "max-outside-out-of-roundness", "MM", "The most that an outside may be"),
    row<plan, &PlanOptions::max_wall_mm, or_none<positive>>(Acts::screen, "max-wall", "MM",
                                                            "The greatest wall that an end may have"),

    row<sheet, &SheetOptions::job, title>(Acts::print, "job", "NAME", "The job's title, on every page")
        .of_a_lot(),
    row<sheet, &SheetOptions::paper, named<parse_paper>>(Acts::print, "paper", "a4|letter",
                                                         "The marking sheet's paper (default: a4)"),
    Setting{Acts::print, "tape-diameter", "MM|bore",
            "What the tape goes round (default: each end's outside, from its scan or the tally)",
            [](Settings& s, Value v) {
              s.sheet.tapes_bore = v.text == "bore";
              s.sheet.tape_diameter_mm = s.sheet.tapes_bore ? std::nullopt : or_none<positive>(v);
            },
            [](const Settings& s) { return s.sheet.tapes_bore ? "bore" : text_of(s.sheet.tape_diameter_mm); }}
        .of_a_lot(),
};

}  // namespace

std::string spelt(const Angle& angle) {
  return fmt::format("{}{}", angle.value, angle.is_length ? "mm" : "");
}

std::string spelt(const Zone& zone) {
  return fmt::format("{}:{}{}{}", zone.span(), zone.limit_mm, zone.name.empty() ? "" : ":", zone.name);
}

std::string spelt(const Pin& pin) {
  return pin.text();
}

std::string spelt(const EndItem& item) {
  return item.round_mm > 0 ? fmt::format("{}mm", item.round_mm)
                           : item.name + ':' + End::of(0, item.side).letter();
}

ScanOptions Settings::scan_as_taped() const {
  ScanOptions options = scan;
  options.scan_error_mm = plan.scan_error_mm;
  options.seams_on_datum = plan.seams_on_datum;
  for (const EndItem& item : plan.items()) options.items.push_back(item.name);
  options.sheet_is_shared = !zone_file.empty() && zone_file.extension() != ".csv";
  if (sheet.tape_diameter_mm) options.ignore_bead = {scan.ignore_bead.degrees(*sheet.tape_diameter_mm)};
  return options;
}

Topic Setting::topic() const {
  if (acts == Acts::read || acts == Acts::clean) return Topic::scans;
  if (acts == Acts::screen) return Topic::screening;
  return acts == Acts::match ? Topic::engine : acts == Acts::print ? Topic::sheet : Topic::plan;
}

std::span<const Setting> all_settings() {
  return table;
}

const Setting& find_setting(std::string_view name) {
  if (const auto found = std::ranges::find(table, name, &Setting::name); found != table.end()) return *found;
  const auto distance = [&](const Setting& setting) {
    return edit_distance(keyword(name), keyword(setting.name));
  };
  throw InputError(fmt::format("there is no setting {}: the nearest is '{}'", quote(name),
                               std::ranges::min(table, {}, distance).name));
}

std::string Setting::in_a_line(const Settings& settings) const {
  std::string lines = get(settings);
  for (std::size_t at = lines.find('\n'); at != std::string::npos; at = lines.find('\n', at))
    lines.replace(at, 1, ", ");
  return lines;
}

void Setting::copy(const Settings& from, Settings& to) const {
  if (is_list) set(to, {name, "none"});
  set(to, {name, get(from)});
}

bool differ_in(Acts acts, const Settings& a, const Settings& b) {
  return std::ranges::any_of(
      table, [&](const Setting& setting) { return setting.acts == acts && setting.differs(a, b); });
}

Settings patched(Settings settings, const Patch& patch) {
  if (std::ranges::any_of(patch, [](const GivenSetting& given) { return given.setting->acts == Acts::cut; }))
    for (const Setting& setting : table)
      if (setting.acts == Acts::cut) setting.set(settings, {setting.name, setting.get({})});

  for (const GivenSetting& given : patch) given.setting->set(settings, {given.spelling, given.text});
  const auto gives = [&](std::string_view name) {
    return std::ranges::count(patch, &find_setting(name), &GivenSetting::setting) > 0;
  };
  if (PlanOptions& plan = settings.plan; plan.keep && plan.length_m && !(gives("keep") && gives("length"))) {
    if (gives("length")) plan.keep.reset();
    if (gives("keep")) plan.length_m.reset();
  }
  return settings;
}

Settings settings_of(const Project& project) {
  return {.scan = project.scan_options,
          .plan = project.plan ? project.plan->options : PlanOptions{},
          .sheet = project.sheet_options};
}

}  // namespace pipefit
