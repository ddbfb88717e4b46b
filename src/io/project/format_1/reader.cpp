#include "io/project/format_1/reader.hpp"

#include <SQLiteCpp/Statement.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "clean/review.hpp"
#include "core/limits.hpp"
#include "io/project/format_1/cleaning.hpp"
#include "project/fault.hpp"
#include "project/tags.hpp"
#include "text/checksum.hpp"
#include "text/phrases.hpp"

namespace pipefit::format_1 {
namespace {

/// A table's rows in order, each read column by column.
class Cursor {
 public:
  Cursor(const SQLite::Database& database, std::string_view table)
      : rows_(database, fmt::format("SELECT * FROM {} ORDER BY rowid", table)) {}

  bool next() {
    column_ = 0;
    return rows_.executeStep();
  }
  bool has_more() const { return column_ < rows_.getColumnCount(); }
  SQLite::Column take() { return rows_.getColumn(column_++); }

  std::uint32_t count() { return take().getUInt(); }
  bool flag() { return count() != 0; }
  std::string text() { return printable(take().getString()); }

  double real() {
    const double value = take().getDouble();
    if (!std::isfinite(value)) throw InputError("a number is not finite");
    return value;
  }

  std::vector<float> floats() {
    const std::string blob = take().getString();
    std::vector<float> values(blob.size() / sizeof(float));
    if (!values.empty()) std::memcpy(values.data(), blob.data(), values.size() * sizeof(float));
    return values;
  }

  /// Takes the column only if it is NULL.
  bool null() {
    const bool is_null = rows_.isColumnNull(column_);
    column_ += is_null ? 1 : 0;
    return is_null;
  }

 private:
  SQLite::Statement rows_;
  int column_ = 0;
};

void get_settings(const SQLite::Database& database, ScanOptions& scan, SheetOptions& sheet) {
  Cursor row(database, "settings");
  if (!row.next()) throw InputError("its settings table is empty");
  if (!row.null()) scan.units = parse_unit(row.text());
  if (const Clockwise ends = parse_clockwise(row.text()); ends != Clockwise::none) scan.clockwise = ends;
  scan.tally = row.text();
  scan.encoding = row.text();
  scan.as_measured = row.flag();
  if (!row.null()) scan.points = row.count();
  if (!row.null()) scan.filter_upr = row.real();
  scan.skip_bad = row.flag();
  sheet.paper = parse_paper(row.text());
  if (!row.null()) sheet.tape_diameter_mm = row.real();
}

Scan get_scan(Cursor& row, const std::string& pipe, std::string_view side) {
  if (!row.next() || row.text() != pipe || row.text() != side) throw InputError("a scan is missing");
  const std::uint32_t form = row.count();
  if (form > static_cast<std::uint32_t>(Scan::Form::cartesian))
    throw InputError("a scan has an unknown form");
  Scan scan{.form = static_cast<Scan::Form>(form),
            .angles = row.floats(),
            .radii = row.floats(),
            .source = row.text(),
            .fault = row.text()};
  const auto infinite = [](float value) { return std::isinf(value); };
  if (scan.angles.size() != (scan.form == Scan::Form::even ? 0 : scan.radii.size()) ||
      std::ranges::any_of(scan.angles, infinite) || std::ranges::any_of(scan.radii, infinite))
    throw InputError("a scan's samples make no sense");
  if (scan.form == Scan::Form::cartesian) {
    // The same two columns hold x and y.
    const std::vector<float> xs = std::exchange(scan.angles, {}), ys = std::exchange(scan.radii, {});
    for (std::size_t k = 0; k < xs.size(); ++k) scan.points.push_back({xs[k], ys[k]});
  }
  return scan;
}

/// The scans are cleaned as the file opens, through sines and cosines, whose last bits may differ on another
/// machine.
constexpr float hilo_slack_mm = 1e-3F;

/// Spares are the pipes that are left over, and the welds that were flagged as changed are not among the
/// first marks.
void get_plan(const SQLite::Database& database, Project& project) {
  Cursor head(database, "plan");
  if (!head.next()) return;
  const Lot& lot = project.lot();
  Plan& plan = project.plan.emplace();
  PlanOptions& options = plan.options;
  options.method = parse_method(head.text());
  options.limit_mm = static_cast<float>(head.real());
  if (!head.null()) options.keep = head.count();
  options.only_passing = head.flag();
  options.no_flip = head.flag();
  options.ring = head.flag();
  if (!head.null()) options.stalks = head.count();
  if (!head.null()) options.stalk_length_m = head.real();
  const std::uint32_t welded = head.count();
  plan.bound.worst_mm = static_cast<float>(head.real());
  std::vector<double> hilos_mm;
  std::vector<bool> changed, made;
  for (Cursor row(database, "welds"); row.next();) {
    Weld& weld = plan.string.welds.emplace_back(Weld{{row.count()}, {row.count()}});
    hilos_mm.push_back(row.real());
    weld.step = static_cast<Step>(row.count());
    weld.by_hand = row.flag();
    changed.push_back(row.flag());
    made.push_back(made.size() < welded);
  }
  for (Cursor row(database, "stalks"); row.next();) plan.string.stalks.push_back({row.count(), row.count()});
  for (Cursor row(database, "limiting_ends"); row.next();) plan.bound.limiting_ends.push_back({row.count()});
  if (const auto fault = find_string_fault(plan, lot))
    throw InputError("the plan does not fit the scans: " + *fault);
  for (std::size_t at = 0; at < hilos_mm.size(); ++at)
    if (const float measured = project.rule().judged_mm(plan.string.welds[at]);
        !(std::abs(measured - hilos_mm[at]) <= hilo_slack_mm))
      throw InputError(
          fmt::format("weld {} measures {:.3f} mm, not {:.3f} mm", at + 1, measured, hilos_mm[at]));

  for (Cursor row(database, "rejected"); row.next();)
    project.ledger.set_aside[row.count()] = SetAside::rejected;
  if (!project.ledger.set_aside.empty() && project.ledger.set_aside.rbegin()->first >= lot.pipes())
    throw InputError("it rejects a pipe that the lot lacks");
  project.ledger.set_made(plan.string, made, project.rules(options));
  start_tags(project);
  Issued first = *project.ledger.first_marks;
  std::erase_if(first.marks, [&](const Mark& mark) -> bool { return changed[mark.tag.number - 1]; });
  project.ledger.first_marks = std::move(first);
}

}  // namespace

Project read(const SQLite::Database& database, const std::stop_token& stop) {
  Project project;
  get_settings(database, project.scan_options, project.sheet_options);
  Survey survey;
  for (Cursor row(database, "inputs"); row.next();) survey.inputs.push_back({row.text(), row.text()});
  for (Cursor row(database, "notes"); row.next();) survey.notes.push_back(row.text());
  Cursor scan_row(database, "scans");
  for (Cursor row(database, "pipes"); row.next();) {
    SurveyedPipe& pipe = survey.pipes.emplace_back(row.text());
    if (!row.null()) pipe.length_m = row.real();
    pipe.scans = {get_scan(scan_row, pipe.name, "N"), get_scan(scan_row, pipe.name, "S")};
  }
  PreparedLot prepared = clean(survey, project.scan_options, stop);
  limits::check_pipe_count(prepared.surveyed.size());
  review_lot(prepared, survey, project.scan_options);
  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.prepared = std::make_shared<const PreparedLot>(std::move(prepared));
  get_plan(database, project);
  return project;
}

std::string seal_of(const SQLite::Database& database, const std::stop_token& stop) {
  Checksum checksum;
  for (const std::string_view table : {"settings", "inputs", "notes", "pipes", "scans", "plan", "welds",
                                       "spares", "rejected", "stalks", "limiting_ends"}) {
    checksum.add(table);
    for (Cursor row(database, table); row.next(); throw_if_cancelled(stop))
      while (row.has_more()) {
        const SQLite::Column cell = row.take();
        const int type = cell.getType();
        const std::string value = cell.isFloat()
                                      ? std::to_string(std::bit_cast<std::uint64_t>(cell.getDouble()))
                                      : cell.getString();
        checksum.add(fmt::format("{} {} ", type, value.size()));
        checksum.add(value);
      }
  }
  return checksum.finish();
}

}  // namespace pipefit::format_1
