#include <SQLiteCpp/Statement.h>
#include <fmt/ranges.h>

#include <bit>

#include "io/project/tables.hpp"
#include "project/settings.hpp"
#include "text/checksum.hpp"

namespace pipefit::tables {
namespace {

static_assert(std::endian::native == std::endian::little, "blobs hold little-endian numbers");

constexpr std::string_view joint_columns =
    "fixed_pipe TEXT, fixed_side TEXT, loose_pipe TEXT, loose_side TEXT, step INTEGER";

/// A new table, and the means to add rows to it. docs/formats.md describes each.
class Table {
 public:
  Table(SQLite::Database& database, std::string_view name, std::string_view columns)
      : insert_(database, create(database, name, columns)) {}

  template <typename... Cells>
  void add(const Cells&... cells) {
    int place = 0;
    (bind(++place, cells), ...);
    insert_.exec();
    insert_.reset();
  }

  /// A row that starts with the joint_columns of a weld, a mark or a reading.
  template <typename... Cells>
  void add_joint(const Lot& lot, const auto& joint, const Cells&... cells) {
    add(lot.names[joint.fixed.pipe()], joint.fixed, lot.names[joint.loose.pipe()], joint.loose, joint.step,
        cells...);
  }

 private:
  static std::string create(SQLite::Database& database, std::string_view name, std::string_view columns) {
    database.exec(fmt::format("CREATE TABLE {} ({})", name, columns));
    const std::vector<char> places(std::ranges::count(columns, ',') + 1, '?');
    return fmt::format("INSERT INTO {} VALUES ({})", name, fmt::join(places, ","));
  }

  template <typename Cell>
  void bind(int place, const Cell& cell) {
    if constexpr (std::is_same_v<Cell, End>)
      insert_.bind(place, std::string(1, cell.letter()));
    else if constexpr (requires { cell.has_value(); })
      cell ? bind(place, *cell) : insert_.bind(place);
    else if constexpr (std::is_same_v<Cell, Tag>)
      bind(place, cell.text());
    else if constexpr (std::is_floating_point_v<Cell>)
      insert_.bind(place, double{cell});
    else if constexpr (std::is_convertible_v<Cell, std::string_view>)
      insert_.bind(place, std::string(cell));
    else if constexpr (std::ranges::range<Cell>)
      insert_.bindNoCopy(place, cell.data(), static_cast<int>(std::span(cell).size_bytes()));
    else
      insert_.bind(place, static_cast<std::int64_t>(cell));
  }

  SQLite::Statement insert_;
};

void write_survey(SQLite::Database& database, const Project& project) {
  const Survey& survey = *project.survey;
  std::set<End> void_scans;
  for (const End end : project.ledger.void_scans) void_scans.insert(project.prepared->in_survey(end));
  Table inputs(database, "inputs",
               "name TEXT, sha256 TEXT, sequence INTEGER, date TEXT, clockwise TEXT, is_tally INTEGER");
  for (const Input& input : survey.inputs)
    inputs.add(input.name, input.sha256, input.stamp.order, input.stamp.date,
               input.clockwise ? std::optional(name_of(*input.clockwise)) : std::nullopt, input.is_tally);
  Table checksums(database, "checksums", "input INTEGER, sha256 TEXT");
  for (const Input& input : survey.inputs)
    for (const std::string& sha256 : input.file_sha256s) checksums.add(&input - survey.inputs.data(), sha256);
  for (const std::string& sha256 : project.settings_sha256s) checksums.add(std::optional<int>(), sha256);
  Table notes(database, "notes", "text TEXT");
  for (const std::string& note : survey.notes) notes.add(note);
  Table tally_notes(database, "tally_notes", "topic INTEGER, text TEXT");
  for (const auto& [topic, text] : survey.tally_notes) tally_notes.add(topic, text);
  Table warnings(database, "warnings", "text TEXT");
  for (const std::string& warning : survey.warnings) warnings.add(warning);
  Table layouts(database, "layouts", "file TEXT, files INTEGER, choices TEXT, header_sha256 TEXT");
  Table uses(database, "columns", "layout INTEGER, number INTEGER, name TEXT, use TEXT, unit TEXT");
  for (const FileLayout& layout : survey.layouts) {
    layouts.add(layout.file, layout.files, layout.choices, layout.header_sha256);
    for (const ColumnUse& column : layout.columns)
      uses.add(&layout - survey.layouts.data(), column.number, column.name, column.use, column.unit);
  }
  for (const auto& [name, rows] : {std::pair{"pipes", &survey.pipes}, {"awaited_pipes", &survey.awaited}}) {
    Table pipes(
        database, name,
        "name TEXT, length_m REAL, seam_deg REAL, seam_is_unreadable INTEGER, rack TEXT, slot TEXT, heat "
        "TEXT, is_on_hold INTEGER, outside_mm REAL, wall_mm REAL, is_tallied INTEGER, cuts_mm BLOB, "
        "is_lettered INTEGER, is_item INTEGER, round_mm REAL");
    for (const SurveyedPipe& pipe : *rows)
      pipes.add(pipe.name, pipe.length_m, pipe.seam_deg, std::isnan(pipe.seam_deg.value_or(0)), pipe.rack,
                pipe.slot, pipe.heat, pipe.is_on_hold, pipe.outside_mm, pipe.wall_mm, pipe.is_tallied,
                pipe.cuts_mm, pipe.is_lettered, pipe.is_item, pipe.round_mm);
  }
  constexpr std::string_view columns =
      "pipe TEXT, side TEXT, form INTEGER, angles BLOB, radii BLOB, points BLOB, source TEXT, fault TEXT, "
      "input INTEGER, is_void INTEGER, outside BLOB, outside_is_wall INTEGER";
  const auto add = [](Table& table, const std::string& pipe, End end, const Scan& scan, bool is_void) {
    table.add(pipe, end, scan.form, scan.angles, scan.radii, scan.points, scan.source, scan.fault, scan.input,
              is_void, scan.outside, scan.outside_is_wall);
  };
  Table scans(database, "scans", columns);
  for (End end; end.pipe() < survey.pipes.size(); ++end.index)
    add(scans, survey.pipes[end.pipe()].name, end, survey.scan(end), void_scans.contains(end));
  Table earlier(database, "earlier_scans", columns);
  for (const auto& [pipe, side, scan, is_void] : survey.earlier)
    add(earlier, pipe, End::of(0, side), scan, is_void);
}

void write_profiles(SQLite::Database& database, const Survey& survey, const PreparedLot& prepared) {
  Table profiles(database, "profiles",
                 "pipe TEXT, side TEXT, radii BLOB, diameter_mm REAL, out_of_roundness_mm REAL, "
                 "centre_x_mm REAL, centre_y_mm REAL, samples INTEGER, resampled INTEGER, outside BLOB, "
                 "outside_diameter_mm REAL, outside_out_of_roundness_mm REAL");
  Table remarks(database, "remarks", "pipe TEXT, side TEXT, kind TEXT, text TEXT");
  for (End end; end.index < prepared.lot.ends(); ++end.index) {
    const std::string& pipe = prepared.lot.names[end.pipe()];
    const EndReport& report = prepared.ends[end.index];
    profiles.add(pipe, end, prepared.lot.profile(end), report.diameter_mm, report.out_of_roundness_mm,
                 report.centre_x_mm, report.centre_y_mm, report.samples, report.resampled,
                 prepared.lot.has_outside(end) ? prepared.lot.outside_of(end) : Profile(),
                 report.outside_diameter_mm, report.outside_out_of_roundness_mm);
    for (const std::string& text : report.repairs) remarks.add(pipe, end, "repair", text);
    for (const std::string& text : report.doubts) remarks.add(pipe, end, "warning", text);
  }
  for (const auto& [end, why] : prepared.refusals)
    remarks.add(survey.pipes[end.pipe()].name, end, "refusal", why);
}

void write_welds(SQLite::Database& database, std::string_view name, const Lot& lot,
                 std::span<const Weld> welds) {
  Table table(database, name,
              fmt::format("{}, by_hand INTEGER, tag TEXT, fixed_cut_mm REAL, fixed_cut_is_done INTEGER, "
                          "loose_cut_mm REAL, loose_cut_is_done INTEGER",
                          joint_columns));
  for (const Weld& weld : welds)
    table.add_joint(lot, weld, weld.by_hand, weld.tag, weld.cuts[0].radius_mm, weld.cuts[0].is_done,
                    weld.cuts[1].radius_mm, weld.cuts[1].is_done);
}

void write_plan(SQLite::Database& database, const Lot& lot, const std::optional<Plan>& plan) {
  Table head(database, "plan",
             "first_seam_deg REAL, angle_diameter_mm REAL, lower_bound_mm REAL, least_worst_share REAL, "
             "least_failing INTEGER, least_cuts INTEGER, length_is_proved INTEGER");
  write_welds(database, "welds", lot, plan ? plan->string.welds : std::span<const Weld>());
  Table stalks(database, "stalks", "first INTEGER, count INTEGER");
  Table limiting_ends(database, "limiting_ends", "pipe TEXT, side TEXT");
  if (!plan) return;
  const Bound& bound = plan->bound;
  head.add(plan->string.first_seam_deg, plan->options.angle_diameter_mm, bound.worst_mm, bound.worst_share,
           bound.failing, bound.cuts, bound.length_is_proved);
  for (const Stalk& stalk : plan->string.stalks) stalks.add(stalk.first, stalk.count);
  for (const End end : bound.limiting_ends) limiting_ends.add(lot.names[end.pipe()], end);
}

void write_ledger(SQLite::Database& database, const Lot& lot, const Ledger& ledger) {
  Table made(database, "made", fmt::format("{}, revisions INTEGER, limit_mm REAL", joint_columns));
  for (const MadeWeld& weld : ledger.made) made.add_joint(lot, weld, weld.revisions, weld.limit_mm);
  Table taken(database, "taken", "fixed_pipe TEXT, fixed_side TEXT, loose_pipe TEXT, loose_side TEXT");
  for (const auto& [fixed, loose] : ledger.taken)
    taken.add(lot.names[fixed.pipe()], fixed, lot.names[loose.pipe()], loose);
  Table old_marks(database, "old_marks", std::string(joint_columns));
  for (const OldMark& mark : ledger.old_marks) old_marks.add_joint(lot, mark);
  Table set_aside(database, "set_aside", "pipe TEXT, state TEXT, is_screened INTEGER");
  for (const auto& [pipe, state] : ledger.set_aside)
    set_aside.add(lot.names[pipe], name_in(set_aside_names, state), ledger.screened.contains(pipe));
  write_welds(database, "welds_aside", lot, ledger.aside);
  Table returned(database, "returned", "pipe TEXT");
  for (const Pipe pipe : ledger.returned) returned.add(lot.names[pipe]);
  Table readings(database, "readings",
                 fmt::format("{}, hilo_mm REAL, at_deg REAL, mark_deg REAL, welder TEXT, date TEXT, "
                             "is_cut_out INTEGER, is_withdrawn INTEGER, tag TEXT",
                             joint_columns));
  for (const Reading& reading : *ledger.readings)
    readings.add_joint(lot, reading, reading.hilo_mm, reading.at_deg, reading.mark_deg, reading.welder,
                       reading.date, reading.is_cut_out, reading.is_withdrawn,
                       reading.tag.is_set() ? std::optional(reading.tag) : std::nullopt);
  Table events(database, "events",
               "sequence INTEGER, date TEXT, kind TEXT, subject TEXT, detail TEXT, sha256 TEXT");
  for (const Event& event : *ledger.events)
    events.add(event.stamp.order, event.stamp.date, event.kind_name(), event.subject, event.detail,
               event.sha256);
}

/// NULL if there is no owner.
template <typename Owner>
auto member(const std::optional<Owner>& owner, auto which) {
  return owner ? std::optional(std::invoke(which, *owner)) : std::nullopt;
}

/// The first marks stand as revision 0.
void write_revisions(SQLite::Database& database, const Lot& lot, const Ledger& ledger) {
  Table revisions(database, "revisions", "name TEXT, sequence INTEGER, date TEXT, first_seam_deg REAL");
  Table marks(database, "marks",
              fmt::format("{}, revision INTEGER, tag TEXT, was_missing INTEGER, fixed_cut_mm REAL, "
                          "loose_cut_mm REAL, limit_mm REAL, tape_on TEXT, tape_diameter_mm REAL, "
                          "window_below_deg REAL, window_above_deg REAL, window_is_whole INTEGER",
                          joint_columns));
  Table places(database, "places", "revision INTEGER, pipe TEXT, stalk INTEGER");
  auto add = [&, number = 0](const Revision& revision) mutable {
    revisions.add(revision.name, revision.stamp.order, revision.stamp.date, revision.issued.first_seam_deg);
    for (const Mark& mark : revision.issued.marks) {
      const auto [limit_mm, tape, window] = mark.figures.value_or(PrintedFigures{});
      marks.add_joint(lot, mark, number, mark.tag, mark.was_missing, mark.cut_mm[0], mark.cut_mm[1],
                      member(mark.figures, &PrintedFigures::limit_mm), member(tape, &Tape::seat),
                      member(tape, &Tape::diameter_mm), member(window, &RotationWindow::below_deg),
                      member(window, &RotationWindow::above_deg), member(window, &RotationWindow::any));
    }
    for (const auto& [pipe, stalk] : revision.issued.stalks) places.add(number, lot.names[pipe], stalk);
    ++number;
  };
  add({.issued = *ledger.first_marks});
  for (const Revision& revision : *ledger.revisions) add(revision);
}

void add_cell(Checksum& checksum, const SQLite::Column& cell) {
  const int type = cell.getType();
  // SQLite's own digits for a real differ between its versions.
  const std::string bytes =
      cell.isFloat() ? std::to_string(std::bit_cast<std::uint64_t>(cell.getDouble())) : cell.getString();
  checksum.add(fmt::format("{} {} {} ", cell.getName(), type, bytes.size()));
  checksum.add(bytes);
}

}  // namespace

void write(SQLite::Database& database, const Project& project) {
  Table options(database, "options", "name TEXT, value TEXT");
  const Settings settings = settings_of(project);
  for (const Setting& setting : all_settings())
    if (setting.topic() != Topic::engine) options.add(setting.name, setting.get(settings));
  Table lift(database, "lift", "name TEXT, value TEXT");
  for (const auto& [name, value] : project.lift) lift.add(name, value);
  write_survey(database, project);
  write_profiles(database, *project.survey, *project.prepared);
  write_plan(database, project.lot(), project.plan);
  write_ledger(database, project.lot(), project.ledger);
  write_revisions(database, project.lot(), project.ledger);
}

std::string seal_of(const SQLite::Database& database, const std::stop_token& stop) {
  Checksum checksum;
  for (SQLite::Statement table(database,
                               "SELECT name, printf('%w', name) FROM sqlite_schema WHERE type = 'table' AND "
                               "name != 'seal' AND name NOT GLOB 'sqlite_*' ORDER BY name");
       table.executeStep();) {
    add_cell(checksum, table.getColumn(0));
    for (SQLite::Statement row(
             database, fmt::format("SELECT * FROM \"{}\" ORDER BY rowid", table.getColumn(1).getText()));
         row.executeStep(); throw_if_cancelled(stop))
      for (int column = 0; column < row.getColumnCount(); ++column) add_cell(checksum, row.getColumn(column));
  }
  return checksum.finish();
}

}  // namespace pipefit::tables
