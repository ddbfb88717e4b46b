#include "io/scan/scan_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits.hpp"
#include "io/scan/skim.hpp"
#include "io/table/lengths.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

using Form = ScanLayout::Form;

constexpr std::size_t longest_footer = 100;

bool is_text(std::string_view cell) {
  NumberParser numbers;
  return !numbers.parse<double>(cell) && !with_own_unit(cell, Measure::length, numbers) &&
         !angle_in(cell, {});
}

bool names_a_sum(std::string_view cell) {
  constexpr auto words =
      std::to_array<std::string_view>({"total", "sum", "count", "mean", "average", "avg", "min", "minimum",
                                       "max", "maximum", "std", "stdev"});
  return std::ranges::count(words, keyword(cell)) > 0;
}

}  // namespace

void spoil(Scan& scan, std::string fault) {
  if (scan.fault.empty()) scan = {.source = scan.source, .fault = std::move(fault)};
}

std::string scanned_twice(const Scan& first) {
  return fmt::format("scanned twice: the end was already scanned in {}; remove one of the two", first.source);
}

void ScanRows::add(Row row) {
  if (table_.follows_header()) pass_over_held();
  if (takes_count(row)) return;
  if (held_.size() < longest_footer && may_be_footer(row))
    return held_.push_back({table_.where(), {row.begin(), row.end()}});
  add_held();
  add_data(row, table_.figures());
}

/// Point clouds say on a line of its own how many points follow.
bool ScanRows::takes_count(Row row) {
  if (without_empty_tail(row).size() != 1 || row[0].size() > 9 ||
      row[0].find_first_not_of("0123456789") != std::string_view::npos)
    return false;
  const auto count = static_cast<std::uint64_t>(*NumberParser().parse<double>(row[0]));
  // Elsewhere it could be an angle with a dropout.
  const bool is_cloud = layout_.axial && layout_.form == Form::points;
  const bool is_count = is_cloud || (count >= limits::min_points &&
                                     (rows_ == 0 || (count == rows_ && count > 360)) && row.size() == 1);
  if (is_cloud && count != rows_ - std::min(rows_, promised_rows_)) promised_rows_ += count;
  return is_count;
}

bool ScanRows::may_be_footer(Row row) const {
  const std::string_view first = field(row, layout_.values[0].column);
  const std::string_view pipe = layout_.pipe ? field(row, *layout_.pipe) : std::string_view();
  if (!layout_.end)
    return is_text(first) ||
           (first.empty() && (names_a_sum(row[0]) || field(row, layout_.values[1].column).empty()) &&
            is_text(row[0]));
  const std::string_view side = field(row, *layout_.end);
  if (last_ && pipe == last_pipe_ && side == last_side_ && !side.empty()) return false;
  if (parse_side(side))
    return is_number(side) &&
           without_empty_tail(row).size() <= std::max(*layout_.end, layout_.pipe.value_or(0)) + 1;
  if (side.empty() && (pipe.empty() || pipe == last_pipe_)) return is_text(first);
  return names_a_sum(pipe) || !is_number(first) || !is_number(field(row, layout_.values[1].column));
}

void ScanRows::pass_over_held() {
  if (held_.empty()) return;
  passed_over_.push_back(fmt::format("passed over {} that {} no data, from {}: {}",
                                     counted(held_.size(), "row"), held_.size() == 1 ? "holds" : "hold",
                                     held_.front().where,
                                     quote(fmt::format("{}", fmt::join(held_.front().cells, " ")))));
  held_.clear();
}

void ScanRows::add_held() {
  if (held_.empty()) return;
  for (const Held& held : std::exchange(held_, {})) {
    where_held_ = held.where;
    add_data(std::vector<std::string_view>(held.cells.begin(), held.cells.end()), {});
  }
  where_held_.clear();
}

ScanRows::Entry& ScanRows::entry_of(Row row) {
  const std::string_view pipe = layout_.pipe ? field(row, *layout_.pipe) : std::string_view();
  const std::string_view side = layout_.end ? field(row, *layout_.end) : std::string_view();
  // Names may stand on their first row only.
  const bool is_same_pipe = last_ && (pipe.empty() || pipe == last_pipe_);
  if (is_same_pipe && (side == last_side_ || (side.empty() && (layout_.form != Form::radii || !layout_.end))))
    return entries_[*last_];
  const auto parsed = layout_.end ? parse_side(side) : named_->side;
  if (!parsed) {
    table_.check_width(row);
    throw InputError(fmt::format("the end is {}, but must be N or S, North or South, A or B, or 1 or 2",
                                 side.empty() ? "empty" : quote(side)));
  }
  const EndName name{is_same_pipe   ? entries_[*last_].name.pipe
                     : layout_.pipe ? parse_pipe_name(pipe)
                                    : named_->pipe,
                     *parsed, layout_.end ? is_lettered_side(side) : named_->is_lettered};
  std::optional<std::size_t>& place = places_[name.pipe].at(static_cast<std::size_t>(name.side));
  if (places_.size() > limits::max_pipes) throw LimitError(too_many_pipes(name.pipe));
  if (place && place != last_ && layout_.pipe && pipe.empty())
    throw InputError(fmt::format("the pipe has no name, and {} above has had this end", name.pipe));
  if (!place) {
    place = entries_.size();
    entries_.push_back({name});
  }
  last_ = place;
  if (!pipe.empty()) last_pipe_ = pipe;
  last_side_ = side;
  return entries_[*last_];
}

void ScanRows::add_data(Row row, std::span<const CellFigure> figures) try {
  values_.set_figures(figures);
  outside_values_.set_figures(figures);
  Entry& entry = entry_of(row);
  Scan& scan = entry.scan;
  if (rows_++ == 0) first_width_ = row.size();
  if (!scan.fault.empty()) return;
  if (scan.size() == limits::max_samples_per_end && layout_.form != Form::radii && !layout_.is_3d())
    throw LimitError(too_many_samples(entry.name.pipe, entry.name.side));
  if (scan.size() >= limits::max_cloud_points)
    throw LimitError(fmt::format("{} passes the limit of {} points an end in 3-D: export fewer",
                                 entry.name.pipe, limits::max_cloud_points));
  if (table_.unit_column() && !options_.units)
    if (const auto scale = unit_of_row(table_, row, layout_.values.back().column)) row_scale_ = scale;
  try {
    if (scan.source.empty())
      scan = {.form = layout_.form == Form::points                            ? Scan::Form::cartesian
                      : layout_.form == Form::radii && layout_.angles.empty() ? Scan::Form::even
                                                                              : Scan::Form::polar,
              .angles = layout_.angles,
              .source = where(),
              .outside_is_wall = layout_.outside_is_wall};
    else if (layout_.form == Form::radii && !layout_.axial)
      throw InputError(scanned_twice(scan));
    table_.check_width(row);
    layout_.form == Form::radii ? add_radii(row, scan) : add_sample(row, entry);
    for (const ScanLayout::Value place : layout_.outside) scan.outside.push_back(outside_in(row, place));
    add_axial(row, entry);
  } catch (const InputError& error) {
    spoil(scan, fmt::format("{}: {}", where(), error.what()));
    entry.axial = {};
  }
} catch (const Refusal&) {
  throw;
} catch (InputError& error) {
  error.locate(where());
  throw;
}

/// What is no number there spoils nothing but the outside.
float ScanRows::outside_in(Row row, ScanLayout::Value place) try {
  return outside_values_.value(row, table_.header().columns[place.column].scale ? place : in_unit(place));
} catch (const InputError&) {
  return NAN;
}

/// A ring's depth may stand on its first row only. A z that is no number may be any other column of that
/// name.
void ScanRows::add_axial(Row row, Entry& entry) {
  if (!layout_.axial) return;
  const ScanLayout::Value place = *layout_.axial;
  const std::string_view text = field(row, place.column);
  double value =
      !layout_.has_depths && is_text(text)
          ? NAN
          : values_.coordinate(row, table_.header().columns[place.column].scale ? place : in_unit(place));
  if (text.empty() && !entry.axial.empty() && (layout_.has_depths || layout_.form != Form::points))
    value = entry.axial.back();
  if (layout_.form == Form::radii && !entry.axial.empty() && !(std::abs(value - entry.axial.back()) > 0))
    throw InputError(scanned_twice(entry.scan));
  entry.axial.resize(entry.scan.size(), value);
}

void ScanRows::add_radii(Row row, Scan& scan) {
  if (scan.radii.empty()) scan.radii.reserve(layout_.values.size());
  for (const ScanLayout::Value place : layout_.values) {
    // A sheet's row simply ends at its last cell, so there only one or two missing are dropouts.
    if (place.column >= row.size() + (table_.separator() == '\0' ? 2 : 0))
      throw InputError(
          fmt::format("the row stops after {} of the header's {} fields: it is cut short, or has "
                      "fewer points and belongs under a header of its own",
                      row.size(), table_.header().columns.size()));
    scan.radii.push_back(values_.value(row, in_unit(place)));
  }
}

void ScanRows::add_sample(Row row, Entry& entry) {
  Scan& scan = entry.scan;
  const std::vector<ScanLayout::Value>& places = layout_.values;
  if (!layout_.depths.empty()) {
    for (const ScanLayout::Value place : std::span(places).subspan(1)) {
      scan.angles.push_back(values_.value(row, places[0]));
      scan.radii.push_back(values_.value(row, in_unit(place)));
    }
    std::ranges::copy(layout_.depths, std::back_inserter(entry.axial));
  } else if (layout_.form == Form::polar) {
    const float radius = values_.value(row, in_unit(places[1]));
    if (table_.separator() == ' ' && row.size() < first_width_ && !scan.radii.empty() && radius != 0 &&
        scan.radii.back() != 0 && !options_.nominal_diameter_mm &&
        std::abs(radius / scan.radii.back() - 1) > 0.05)
      throw InputError("a cell of the row is empty, and spaces do not show which: write NaN in it");
    scan.angles.push_back(values_.value(row, places[0]));
    scan.radii.push_back(radius);
  } else if (keeps_pairs_) {
    scan.points.push_back(
        {values_.coordinate(row, {places[0].column}), values_.coordinate(row, {places[1].column})});
  } else {
    const Point at{values_.coordinate(row, in_unit(places[0])), values_.coordinate(row, in_unit(places[1]))};
    const bool is_code = at.x == at.y &&
                         ((at.x == 0 && !layout_.axial) ||
                          field(row, places[0].column).find("999") != std::string_view::npos) &&
                         (at.x == 0 || std::abs(at.x) >= 999);
    scan.points.push_back({at.x, is_code ? NAN : at.y});
  }
}

std::vector<ScanRows::Entry> ScanRows::finish(std::vector<std::string>& notes) && {
  rows_ == 0 ? add_held() : pass_over_held();
  try {
    values_.check_thousands(options_.nominal_diameter_mm.has_value());
    if (rows_ < promised_rows_)
      throw InputError(
          fmt::format("the file promises {} points and has {}: it is cut short", promised_rows_, rows_));
  } catch (InputError& error) {
    error.locate(table_.name());
    throw;
  }
  std::ranges::move(passed_over_, std::back_inserter(notes));
  return std::move(entries_);
}

}  // namespace pipefit
