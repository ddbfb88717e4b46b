#include "io/scan/scan_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using Form = ScanLayout::Form;
using Numbered = std::vector<std::pair<double, std::size_t>>;  ///< With their places.

Numbered numbered_columns(const Header& header, Role role) {
  Numbered numbered;
  for (std::size_t i = 0; i < header.columns.size(); ++i)
    if (const Column& column = header.columns[i]; column.role == role && column.number)
      numbered.emplace_back(*column.number, i);
  if (numbered.size() > limits::max_samples_per_end)
    throw LimitError(fmt::format("the header has {} radii, and the limit is {} samples an end",
                                 numbered.size(), limits::max_samples_per_end));
  std::ranges::sort(numbered);
  return numbered;
}

std::vector<std::size_t> places_of(const Numbered& numbered) {
  std::vector<std::size_t> places(numbered.size());
  std::ranges::transform(numbered, places.begin(), &Numbered::value_type::second);
  return places;
}

bool steps_evenly(const Numbered& numbered, double first, double step) {
  for (std::size_t k = 0; k < numbered.size(); ++k)
    if (std::abs(numbered[k].first - first - step * static_cast<double>(k)) > std::min(0.051, step / 10))
      return false;
  return true;
}

/// The columns r0, r1, ... They may count from 1, or be named by their angles, as bare numbers may be.
ScanLayout layout_of_radii(const Header& header, const Numbered& numbered, bool is_bare) {
  ScanLayout layout{Form::radii};
  for (const auto& [number, place] : numbered) layout.values.push_back({place});
  const auto count = static_cast<double>(numbered.size());
  const double first = numbered.front().first, last = numbered.back().first;
  if (steps_evenly(numbered, 0, 360 / count)) return layout;
  const bool says_degrees = header.columns[numbered.back().second].word.find("deg") != std::string::npos;
  if (!says_degrees && steps_evenly(numbered, first == 1 ? 1 : 0, 1) && !(is_bare && last == 360)) {
    layout.may_close = first == 0 && last == 360;
    return layout;
  }
  // A gap among counted columns is a column that was lost, and must not pass for one between angles.
  const double step = (last - first) / (count - 1);
  if ((says_degrees || is_bare || last - first >= 360 - 1.5 * step) && last - first <= 360 &&
      std::abs(first) <= 360 && (is_bare || steps_evenly(numbered, first, step))) {
    for (const auto& [number, place] : numbered) layout.angles.push_back(static_cast<float>(number));
    return layout;
  }
  if (is_bare)
    throw InputError(fmt::format(
        "the columns named {:g} to {:g} neither count the radii nor go round in degrees", first, last));
  const double usual = std::min(numbered[1].first - first, last - numbered[numbered.size() - 2].first);
  double expected = first == 1 ? 1 : 0;
  for (const auto& [number, place] : numbered) {
    if (std::abs(number - expected) > 0.051)
      throw InputError(fmt::format("the column r{:g} is {}: the radii must be numbered without a break",
                                   std::min(number, expected), number < expected ? "repeated" : "missing"));
    expected += usual > 0 ? usual : 1;
  }
  throw InputError(
      fmt::format("the column r{:g} is missing: radii that are named by angle must go all round", expected));
}

/// That of a column named "5", "5 mm" or "R 5mm", beside a column of angles.
std::optional<double> depth_named(const Column& column) {
  NumberParser numbers;
  if (column.role == Role::radius && column.scale == 1 && column.name.ends_with("mm") &&
      column.name.find('_') == std::string::npos)
    return column.number;
  if (column.role != Role::other) return std::nullopt;
  return is_number(column.name) ? column.number : with_own_unit(column.name, Measure::length, numbers);
}

std::optional<ScanLayout> sample_columns(const Header& header) {
  const bool wants_points = header.is_chosen(Role::x) || header.is_chosen(Role::y);
  const auto angle = header.find(Role::angle);
  const auto radius = header.find(header.find(Role::radius) ? Role::radius : Role::deviation);
  if (!wants_points) {
    if (angle && radius) return ScanLayout{Form::polar, {}, {}, {{*angle}, {*radius}}};
    ScanLayout rings{Form::polar, {}, {}, {{angle.value_or(0)}}};
    for (std::size_t place = 0; angle && place < header.columns.size(); ++place)
      if (const auto depth = depth_named(header.columns[place])) {
        rings.values.push_back({place});
        rings.depths.push_back(*depth);
      }
    if (rings.depths.size() > 1) return rings;
    if (header.is_chosen(Role::angle) || header.is_chosen(Role::radius)) return std::nullopt;
    if (const Numbered radii = numbered_columns(header, Role::radius); radii.size() > 1)
      return layout_of_radii(header, radii, false);
  }
  const auto x = header.find(Role::x);
  if (const auto y = header.find(Role::y); x && y) return ScanLayout{Form::points, {}, {}, {{*x}, {*y}}};
  if (const Numbered bare = numbered_columns(header, Role::other);
      bare.size() >= limits::min_points && !wants_points)
    return layout_of_radii(header, bare, true);
  return std::nullopt;
}

/// A calliper leaves the corner above its depths empty.
void take_axial(ScanLayout& layout, const Header& header, bool is_named) {
  const auto z = header.find(Role::z);
  auto depth = header.find(Role::depth);
  if (!z && !depth && is_named && layout.form == Form::radii && header.columns.front().name.empty())
    depth = 0;
  layout.has_depths = !layout.depths.empty() ||
                      (depth && (!z || layout.form != Form::points || header.is_chosen(Role::depth)));
  if (const auto place = layout.has_depths ? depth : z; place && layout.depths.empty())
    layout.axial = {*place};
}

void take_scales(ScanLayout& layout, const Header& header, std::optional<double> titled,
                 const ScanOptions& options) {
  const auto mm_in = [](Unit unit) { return *unit_scale(name_of(unit), Measure::length); };
  // A unit on one length column, as in "x (in),y", holds for those without.
  std::optional<double> named;
  for (const ScanLayout::Value& value : layout.values)
    if (!named && header.columns[value.column].role != Role::angle)
      named = header.columns[value.column].scale;
  if (!named && layout.form == Form::points && layout.axial && !layout.has_depths)
    named = header.columns[layout.axial->column].scale;
  layout.has_unit = named || options.units || (options.default_unit == Unit::mm && !titled);
  if (!named) named = titled;
  for (ScanLayout::Value& value : layout.values) {
    const Column& column = header.columns[value.column];
    const bool length = column.role != Role::angle;
    const double own =
        column.scale.value_or(length ? named.value_or(mm_in(options.default_unit.value_or(Unit::mm))) : 1);
    value.scale = length && options.units ? mm_in(*options.units) : own;
    layout.overruled_units |= named && own != value.scale;
  }
  // Deviations are often in a smaller unit than a depth would be.
  const double usual =
      options.nominal_diameter_mm ? std::max(layout.values.back().scale, 1.0) : layout.values.back().scale;
  if (!layout.axial) return;
  const std::optional<double> own = header.columns[layout.axial->column].scale;
  layout.axial->scale = own && own != named ? *own : usual;
}

/// A radius is preferred to a wall, unless that was chosen. Nothing here refuses a file.
void take_outside(ScanLayout& layout, const Header& header, const ScanOptions& options) {
  for (const Role role : header.is_chosen(Role::wall) ? std::array{Role::wall, Role::outside}
                                                      : std::array{Role::outside, Role::wall}) {
    std::vector<std::size_t> places = header.claimants(role);
    if (layout.form == Form::radii) {
      const Numbered numbered = numbered_columns(header, role);
      const auto has_number = [&](const auto& own, ScanLayout::Value radius) {
        return own.first == header.columns[radius.column].number;
      };
      if (numbered.size() > 1 && !std::ranges::equal(numbered, layout.values, has_number))
        layout.outside_fault = "the columns of the outside or the wall are not numbered as the radii are";
      else if (numbered.size() > 1)
        places = places_of(numbered);
      if (places.size() == 1) places.resize(layout.values.size(), places.front());
    }
    if (places.size() != (layout.form == Form::radii ? layout.values.size() : 1)) continue;
    // Deviations are often in a smaller unit than a wall would be.
    const ScanLayout::Value radius = layout.values.back();
    const std::optional<double> of_radius = header.columns[radius.column].scale;
    for (const std::size_t place : places) {
      const std::optional<double> own = header.columns[place].scale;
      layout.outside.push_back({place, own && own != of_radius ? *own
                                       : !own && options.nominal_diameter_mm && radius.scale < 1
                                           ? 1
                                           : radius.scale});
    }
    layout.outside_is_wall = role == Role::wall;
    return layout.outside_fault.clear();
  }
}

bool has_many(const Header& header, Role role) {
  return std::ranges::count_if(header.columns, [&](const Column& column) {
           return column.number && column.role == role;
         }) >= limits::min_points;
}

}  // namespace

std::vector<ColumnUse> uses_of(const Header& header) {
  std::vector<ColumnUse> all;
  all.reserve(header.columns.size());
  for (const Column& column : header.columns)
    all.push_back({static_cast<std::uint32_t>(all.size() + 1), printable(column.name)});
  for (const Term& term : terms_of(header.kind))
    for (const std::size_t place : header.claimants(term.role)) {
      all[place].use = term.use;
      all[place].unit = unit_name(header.columns[place].scale.value_or(0), term.measure);
    }
  return all;
}

std::vector<ColumnUse> ScanLayout::uses(const Header& header) const {
  std::vector<ColumnUse> all = uses_of(header);
  for (ColumnUse& column : all)
    if (column.use != "unit") column.use = column.unit = "";
  if (pipe) all[*pipe].use = "pipe";
  if (end) all[*end].use = "end";
  for (std::size_t k = 0; k < values.size(); ++k) {
    ColumnUse& column = all[values[k].column];
    column.use = form == Form::radii   ? "radii"
                 : form == Form::polar ? (k == 0 ? "angle" : "radius")
                 : k == 0              ? "x"
                                       : "y";
    column.unit = unit_name(values[k].scale, column.use == "angle" ? Measure::angle : Measure::length);
  }
  if (axial) {
    all[axial->column].use = has_depths ? "depth" : "z";
    all[axial->column].unit = unit_name(axial->scale, Measure::length);
  }
  for (const auto& [column, scale] : outside) {
    all[column].use = outside_is_wall ? "wall" : "outside";
    all[column].unit = unit_name(scale, Measure::length);
  }
  if (form != Form::radii) return all;
  for (const std::vector<Value>* run : {&values, &outside}) {
    if (run->empty() || run->front().column == run->back().column) continue;
    all[run->front().column].name += " to " + all[run->back().column].name;
    for (const Value& value : std::span(*run).subspan(1)) all[value.column].number = 0;
  }
  std::erase_if(all, [](const ColumnUse& column) { return column.number == 0; });
  return all;
}

bool has_samples(const Header& header) {
  const Numbered bare = numbered_columns(header, Role::other);
  const bool is_grid = bare.size() >= limits::min_points && bare.back().first - bare.front().first >= 90 &&
                       std::ranges::is_sorted(bare, {}, &Numbered::value_type::second);
  const auto depths = std::ranges::count_if(
      header.columns, [](const Column& column) { return depth_named(column).has_value(); });
  return is_grid ||
         (header.has(Role::angle) && depths > 1 && depths + 3 >= std::ssize(header.columns) &&
          header.columns.back().role == Role::other) ||
         (header.has(Role::x) && header.has(Role::y)) ||
         (header.has(Role::angle) && (header.has(Role::radius) || header.has(Role::deviation))) ||
         has_many(header, Role::radius) ||
         (header.has(Role::pipe) && header.has(Role::end) && has_many(header, Role::other));
}

bool describes_scans(const Header& header) {
  // What inspect and families write may be saved beside the scans.
  if (header.has_word("outofroundnessmm") || header.has_word("anyorder")) return has_samples(header);
  return has_samples(header) || (header.has(Role::pipe) && header.has(Role::end)) ||
         (header.has(Role::angle) && header.has(Role::diameter)) || has_many(header, Role::diameter);
}

ScanLayout layout_of(Table& table, const ScanOptions& options, bool is_named) {
  // Beside a file's name, a serial number is the scanner's.
  for (Column& column : table.header().columns)
    if (is_named && !column.is_chosen && (column.word.starts_with("serial") || column.word == "face"))
      column.role = Role::other;
  const Header& header = table.header();
  std::optional<ScanLayout> layout = sample_columns(header);
  if (!layout && header.has(Role::diameter) && !header.has(Role::radius))
    throw InputError(
        "the file gives diameters, which hide odd lobes and so cannot give hi-lo: export radii, or x and y");
  if (!layout)
    throw InputError(
        "no column is known to hold samples, which need r0,r1,... or angle_deg,radius_mm or x_mm,y_mm",
        "columns");
  if (header.columns[layout->values.back().column].role == Role::deviation && !options.nominal_diameter_mm)
    throw InputError(fmt::format("the column {} holds deviations: give --nominal-diameter MM",
                                 quote(header.columns[layout->values.back().column].name)),
                     "nominal-diameter");
  layout->pipe = header.find(Role::pipe);
  layout->end = header.find(Role::end);
  take_axial(*layout, header, is_named);
  take_scales(*layout, header, table.unit_in_title("radius radii deviation coordinate points"), options);
  take_outside(*layout, header, options);
  return *layout;
}

}  // namespace pipefit
