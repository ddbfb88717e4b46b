// A project is built in memory and written like any other output, so a save is as atomic as OutputFile.

#include "io/project_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "core/plan_misfit.hpp"
#include "io/checksum.hpp"
#include "io/database.hpp"
#include "io/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::uint32_t application_id = 0x50464954;  // "PFIT"
constexpr std::uint32_t format_version = 1;

struct TableSchema {
  std::string_view name;
  std::string_view columns;
};

/// Everything but the seal, which is these tables' checksum. docs/formats.md describes them.
constexpr auto tables = std::to_array<TableSchema>({
    {"settings",
     "units TEXT, clockwise TEXT, tally TEXT, encoding TEXT, as_measured INTEGER, points INTEGER, "
     "filter_upr REAL, skip_bad INTEGER, paper TEXT, tape_diameter_mm REAL"},
    {"inputs", "name TEXT, sha256 TEXT"},
    {"notes", "text TEXT"},
    {"pipes", "name TEXT UNIQUE, length_m REAL"},
    {"scans",
     "pipe TEXT, side TEXT, form INTEGER, angles_or_x BLOB, radii_or_y BLOB, source TEXT, fault TEXT"},
    {"plan",
     "method TEXT, limit_mm REAL, keep INTEGER, only_passing INTEGER, no_flip INTEGER, ring INTEGER, "
     "stalks INTEGER, stalk_length_m REAL, welded INTEGER, lower_bound_mm REAL"},
    {"welds",
     "fixed_end INTEGER, loose_end INTEGER, hilo_mm REAL, step INTEGER, by_hand INTEGER, changed INTEGER"},
    {"spares", "pipe INTEGER"},
    {"rejected", "pipe INTEGER"},
    {"stalks", "first INTEGER, count INTEGER, length_m REAL"},
    {"limiting_ends", "end_index INTEGER"},
});

/// SQLite notices a broken page, but not a changed radius.
std::string seal_of(const Database& database, const std::stop_token& stop) {
  Checksum checksum;
  for (const TableSchema& table : tables) {
    checksum.add(table.name);
    for (Cursor row = database.rows_of(table.name); row.next(); throw_if_cancelled(stop))
      for (std::string value = row.spelling(); !value.empty(); value = row.spelling()) checksum.add(value);
  }
  return checksum.finish();
}

template <typename T>
Cell or_null(const std::optional<T>& value) {
  return value ? Cell(*value) : Cell();
}

Cell flag(bool value) {
  return std::int64_t{value ? 1 : 0};
}

Cursor only_row(const Database& database, std::string_view table) {
  Cursor row = database.rows_of(table);
  if (!row.next()) throw Damaged(fmt::format("its {} table is empty", table));
  return row;
}

void put_settings(Database& database, const ScanOptions& scan, const SheetOptions& sheet) {
  database.insert(
      "settings",
      {scan.units ? Cell(name_of(*scan.units)) : Cell(), name_of(scan.clockwise.value_or(Clockwise::none)),
       scan.tally.native(), scan.encoding, flag(scan.as_measured), or_null(scan.points),
       or_null(scan.filter_upr), flag(scan.skip_bad), name_of(sheet.paper), or_null(sheet.tape_diameter_mm)});
}

void get_settings(const Database& database, ScanOptions& scan, SheetOptions& sheet) {
  Cursor row = only_row(database, "settings");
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

void put_survey(Database& database, const Survey& survey) {
  for (const Input& input : survey.inputs) database.insert("inputs", {input.name, input.sha256});
  for (const std::string& note : survey.notes) database.insert("notes", {note});
  for (const SurveyedPipe& pipe : survey.pipes) {
    database.insert("pipes", {pipe.name, or_null(pipe.length_m)});
    for (const Scan& scan : pipe.scans)
      database.insert(
          "scans", {pipe.name, &scan == pipe.scans.data() ? "N" : "S", static_cast<std::int64_t>(scan.form),
                    scan.angles_or_x, scan.radii_or_y, scan.source, scan.fault});
  }
}

Scan get_scan(Cursor& row, const std::string& pipe, std::string_view side) {
  if (!row.next() || row.text() != pipe || row.text() != side) throw Damaged("a scan is missing");
  const std::uint32_t form = row.count();
  if (form > static_cast<std::uint32_t>(Scan::Form::cartesian)) throw Damaged("a scan has an unknown form");
  Scan scan{static_cast<Scan::Form>(form), row.floats(), row.floats(), row.text(), row.text()};
  const auto infinite = [](float value) { return std::isinf(value); };
  if (scan.angles_or_x.size() != (scan.form == Scan::Form::even ? 0 : scan.radii_or_y.size()) ||
      std::ranges::any_of(scan.angles_or_x, infinite) || std::ranges::any_of(scan.radii_or_y, infinite))
    throw Damaged("a scan's samples make no sense");
  return scan;
}

Survey get_survey(const Database& database) {
  Survey survey;
  for (Cursor row = database.rows_of("inputs"); row.next();)
    survey.inputs.push_back({row.text(), row.text()});
  for (Cursor row = database.rows_of("notes"); row.next();) survey.notes.push_back(row.text());
  Cursor scans = database.rows_of("scans");
  for (Cursor row = database.rows_of("pipes"); row.next();) {
    SurveyedPipe pipe{row.text()};
    if (!row.null()) pipe.length_m = row.real();
    pipe.scans[0] = get_scan(scans, pipe.name, "N");
    pipe.scans[1] = get_scan(scans, pipe.name, "S");
    survey.pipes.push_back(std::move(pipe));
  }
  return survey;
}

void put_plan(Database& database, const Plan& plan) {
  const PlanOptions& options = plan.options;
  database.insert(
      "plan", {name_of(options.method), options.limit_mm, or_null(options.keep), flag(options.only_passing),
               flag(options.no_flip), flag(options.ring), or_null(options.stalks),
               or_null(options.stalk_length_m), plan.welded, plan.lower_bound_mm});
  for (const Weld& weld : plan.welds)
    database.insert("welds", {weld.fixed.index, weld.loose.index, weld.fit.hilo, weld.fit.step,
                              flag(weld.by_hand), flag(weld.changed)});
  for (const Pipe pipe : plan.spares) database.insert("spares", {pipe});
  for (const Pipe pipe : plan.rejected) database.insert("rejected", {pipe});
  for (const Stalk& stalk : plan.stalks)
    database.insert("stalks", {stalk.first, stalk.count, stalk.length_m});
  for (const End end : plan.limiting_ends) database.insert("limiting_ends", {end.index});
}

std::optional<Plan> get_plan(const Database& database) {
  Cursor head = database.rows_of("plan");
  if (!head.next()) return std::nullopt;
  Plan plan;
  PlanOptions& options = plan.options;
  options.method = parse_method(head.text());
  options.limit_mm = static_cast<float>(head.real());
  if (!head.null()) options.keep = head.count();
  options.only_passing = head.flag();
  options.no_flip = head.flag();
  options.ring = head.flag();
  if (!head.null()) options.stalks = head.count();
  if (!head.null()) options.stalk_length_m = head.real();
  plan.welded = head.count();
  plan.lower_bound_mm = static_cast<float>(head.real());
  for (Cursor row = database.rows_of("welds"); row.next();)
    plan.welds.push_back({{row.count()},
                          {row.count()},
                          {static_cast<float>(row.real()), static_cast<Step>(row.count())},
                          row.flag(),
                          row.flag()});
  for (Cursor row = database.rows_of("spares"); row.next();) plan.spares.push_back(row.count());
  for (Cursor row = database.rows_of("rejected"); row.next();) plan.rejected.push_back(row.count());
  for (Cursor row = database.rows_of("stalks"); row.next();)
    plan.stalks.push_back({row.count(), row.count(), row.real()});
  for (Cursor row = database.rows_of("limiting_ends"); row.next();)
    plan.limiting_ends.push_back({row.count()});
  return plan;
}

/// Reads SQLite's file header directly: opening another program's database could leave files beside it.
void check_identity(const std::filesystem::path& path, const std::string& name) {
  const Owned<std::FILE, std::fclose> file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw InputError(fmt::format("cannot open {}: {}; check the path", name, std::strerror(errno)));
  std::array<unsigned char, 100> header{};
  const bool whole = std::fread(header.data(), header.size(), 1, file.get()) == 1;
  const auto word_at = [&](std::size_t offset) {
    std::uint32_t word = 0;
    for (const unsigned char byte : std::span(header).subspan(offset, 4)) word = word << 8 | byte;
    return word;
  };
  if (!whole || std::memcmp(header.data(), "SQLite format 3", 16) != 0 || word_at(68) != application_id)
    throw InputError(fmt::format(
        "{} is not a pipefit project, or its start is damaged: open the scans or a backup", name));
  if (word_at(60) > format_version)
    throw InputError(
        fmt::format("{} has format version {}, and this pipefit reads only up to {}: use a newer pipefit",
                    name, word_at(60), format_version));
}

Project read_project(const Database& database, const std::stop_token& stop) {
  if (only_row(database, "seal").text() != seal_of(database, stop))
    throw Damaged("its contents do not match their checksum");
  ScanOptions scan_options;
  SheetOptions sheet_options;
  get_settings(database, scan_options, sheet_options);
  Project project = new_project(get_survey(database), scan_options, stop);
  project.sheet_options = sheet_options;
  project.plan = get_plan(database);
  if (project.plan)
    if (const auto misfit = plan_misfit(*project.plan, project.lot()))
      throw Damaged("its plan does not fit its scans: " + *misfit);
  return project;
}

[[noreturn]] void refuse_as_damaged(const std::string& name, const std::exception& cause) {
  throw InputError(
      fmt::format("{} is damaged ({}): open a backup, or plan again from the scans", name, cause.what()));
}

}  // namespace

bool is_project_path(const std::filesystem::path& path) {
  return extension_of(path) == ".pipefit";
}

void write_project(OutputFile& file, const Project& project) {
  if (project.plan)
    if (const auto misfit = plan_misfit(*project.plan, project.lot()))
      throw InputError(
          fmt::format("the plan does not fit the scans ({}): plan again before saving", *misfit));
  Database database;
  database.execute(
      fmt::format("PRAGMA page_size = 1024; PRAGMA application_id = {}; PRAGMA user_version = {}; BEGIN",
                  application_id, format_version));
  for (const TableSchema& table : tables)
    database.execute(fmt::format("CREATE TABLE {} ({})", table.name, table.columns));
  put_settings(database, project.scan_options, project.sheet_options);
  put_survey(database, *project.survey);
  if (project.plan) put_plan(database, *project.plan);
  database.execute("CREATE TABLE seal (sha256 TEXT)");
  database.insert("seal", {seal_of(database, {})});
  database.execute("COMMIT");
  database.write_to(file);
}

void save_project(OutputFile file, const Project& project) {
  write_project(file, project);
  file.commit();
}

Project load_project(const std::filesystem::path& path, const std::stop_token& stop) {
  const std::string name = printable(path.string());
  check_identity(path, name);
  try {
    return read_project(Database(path), stop);
  } catch (const Damaged& cause) {
    refuse_as_damaged(name, cause);
  } catch (const InputError& cause) {
    refuse_as_damaged(name, cause);
  }
}

}  // namespace pipefit
