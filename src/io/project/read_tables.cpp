// The seal has ruled out accidents. The checks here keep a file that was sealed wrongly from doing harm.

#include <SQLiteCpp/Statement.h>

#include <cmath>
#include <cstring>
#include <unordered_map>

#include "clean/review.hpp"
#include "core/limits.hpp"
#include "io/project/tables.hpp"
#include "project/settings.hpp"
#include "text/phrases.hpp"

namespace pipefit::tables {
namespace {

using Row = SQLite::Statement;

void require(bool holds, std::string_view fault) {
  if (!holds) throw InputError(std::string(fault));
}

std::string text(Row& row, const char* column) {
  return printable(row.getColumn(column).getString());
}

std::uint32_t count(Row& row, const char* column) {
  return row.getColumn(column).getUInt();
}

double real(Row& row, const char* column) {
  const double value = row.getColumn(column).getDouble();
  require(std::isfinite(value), "a number is not finite");
  return value;
}

std::optional<double> real_or_none(Row& row, const char* column) {
  return row.isColumnNull(column) ? std::nullopt : std::optional(real(row, column));
}

bool flag(Row& row, const char* column) {
  return count(row, column) != 0;
}

float cut_radius(Row& row, const char* column) {
  return static_cast<float>(real(row, column));
}

template <typename Value>
std::vector<Value> blob(Row& row, const char* column) {
  const SQLite::Column cell = row.getColumn(column);
  std::vector<Value> values(cell.getBytes() / sizeof(Value));
  if (!values.empty()) std::memcpy(values.data(), cell.getBlob(), values.size() * sizeof(Value));
  return values;
}

Stamp stamp(Row& row) {
  return {count(row, "sequence"), text(row, "date")};
}

Tag tag(Row& row) {
  const std::optional<Tag> parsed = Tag::parse(text(row, "tag"));
  require(parsed.has_value(), "a tag makes no sense");
  return *parsed;
}

Event event(Row& row) {
  return {stamp(row), parse_name<Event::Kind>(text(row, "kind"), Event::kind_names, "event"),
          text(row, "subject"), text(row, "detail"), text(row, "sha256")};
}

SurveyedPipe surveyed(Row& row) {
  return {.name = text(row, "name"),
          .length_m = real_or_none(row, "length_m"),
          .seam_deg = flag(row, "seam_is_unreadable") ? NAN : real_or_none(row, "seam_deg"),
          .rack = text(row, "rack"),
          .slot = text(row, "slot"),
          .heat = text(row, "heat"),
          .is_on_hold = flag(row, "is_on_hold"),
          .outside_mm = real_or_none(row, "outside_mm"),
          .wall_mm = real_or_none(row, "wall_mm"),
          .is_tallied = flag(row, "is_tallied"),
          .cuts_mm = blob<double>(row, "cuts_mm"),
          .is_lettered = flag(row, "is_lettered"),
          .is_item = flag(row, "is_item"),
          .round_mm = real(row, "round_mm")};
}

std::optional<PrintedFigures> printed_figures(Row& row) {
  if (row.isColumnNull("limit_mm")) return std::nullopt;
  PrintedFigures figures{static_cast<float>(real(row, "limit_mm"))};
  if (!row.isColumnNull("tape_on"))
    figures.tape = {text(row, "tape_on") == "outside", real(row, "tape_diameter_mm")};
  if (!row.isColumnNull("window_is_whole"))
    figures.window = {real(row, "window_below_deg"), real(row, "window_above_deg"),
                      flag(row, "window_is_whole")};
  return figures;
}

class Reader {
 public:
  Reader(const SQLite::Database& database, const std::stop_token& stop) : database_(database), stop_(stop) {}

  Project read() && {
    Settings settings;  // One that the file lacks came after it, and keeps its default.
    each("options", [&](Row& row) {
      const Setting& setting = find_setting(text(row, "name"));
      const std::string value = row.getColumn("value").getString();
      if (value != setting.get(settings)) setting.set(settings, {setting.name, value});
    });
    read_survey();
    read_profiles();
    review_lot(prepared_, survey_, settings.scan);
    Project project{.scan_options = settings.scan, .sheet_options = settings.sheet};
    each("plan", [&](Row& row) { project.plan = read_plan(row, settings.plan); });
    read_ledger(project.plan);
    read_revisions();
    each("lift", [&](Row& row) { project.lift.emplace_back(text(row, "name"), text(row, "value")); });
    each("checksums", [&](Row& row) {
      require(count(row, "input") < survey_.inputs.size(), "a checksum belongs to no input");
      if (row.isColumnNull("input"))
        project.settings_sha256s.insert(text(row, "sha256"));
      else
        survey_.inputs[count(row, "input")].file_sha256s.push_back(text(row, "sha256"));
    });
    project.ledger = std::move(ledger_);
    project.survey = std::make_shared<const Survey>(std::move(survey_));
    project.prepared = std::make_shared<const PreparedLot>(std::move(prepared_));
    return project;
  }

 private:
  template <typename Visit>
  void each(std::string_view table, const Visit& visit) const {
    for (Row row(database_, fmt::format("SELECT * FROM {} ORDER BY rowid", table)); row.executeStep();
         throw_if_cancelled(stop_))
      visit(row);
  }

  Pipe surveyed_pipe(Row& row, const char* column = "pipe") const {
    const auto found = places_.find(text(row, column));
    require(found != places_.end(), "a row names an unknown pipe");
    return found->second;
  }

  Pipe lot_pipe(Row& row, const char* column = "pipe") const {
    const auto found = std::ranges::equal_range(prepared_.surveyed, surveyed_pipe(row, column));
    require(!found.empty(), "a row names a pipe that has no profiles");
    return static_cast<Pipe>(found.begin() - prepared_.surveyed.begin());
  }

  static End end_of(Pipe pipe, Row& row, const char* side = "side") {
    return End::of(pipe, text(row, side) == "N" ? Side::north : Side::south);
  }

  End fixed_end(Row& row) const { return end_of(lot_pipe(row, "fixed_pipe"), row, "fixed_side"); }
  End loose_end(Row& row) const { return end_of(lot_pipe(row, "loose_pipe"), row, "loose_side"); }

  Step step(Row& row) const {
    require(count(row, "step") < prepared_.lot.points, "a row has a rotation that the lot lacks");
    return static_cast<Step>(count(row, "step"));
  }

  Weld weld(Row& row) const {
    const Cuts cuts{{{cut_radius(row, "fixed_cut_mm"), flag(row, "fixed_cut_is_done")},
                     {cut_radius(row, "loose_cut_mm"), flag(row, "loose_cut_is_done")}}};
    return {fixed_end(row), loose_end(row), step(row), flag(row, "by_hand"), cuts, tag(row)};
  }

  Scan scan(Row& row) const {
    Scan read{static_cast<Scan::Form>(count(row, "form")),
              blob<float>(row, "angles"),
              blob<float>(row, "radii"),
              blob<Point>(row, "points"),
              text(row, "source"),
              text(row, "fault"),
              count(row, "input"),
              blob<float>(row, "outside"),
              flag(row, "outside_is_wall")};
    require(read.outside.empty() || read.outside.size() == read.size(), "a scan's outside does not fit it");
    require(read.form != Scan::Form::polar || read.angles.size() == read.size(), "a scan lacks angles");
    require(read.input < survey_.inputs.size(), "a scan comes from no input");
    return read;
  }

  void read_layouts() {
    each("warnings", [&](Row& row) { survey_.warnings.push_back(text(row, "text")); });
    each("layouts", [&](Row& row) {
      survey_.layouts.push_back(
          {text(row, "file"), count(row, "files"), {}, text(row, "choices"), text(row, "header_sha256")});
    });
    each("columns", [&](Row& row) {
      require(count(row, "layout") < survey_.layouts.size(), "a column belongs to no file");
      survey_.layouts[count(row, "layout")].columns.push_back(
          {count(row, "number"), text(row, "name"), text(row, "use"), text(row, "unit")});
    });
  }

  void read_survey() {
    each("inputs", [&](Row& row) {
      survey_.inputs.push_back({text(row, "name"), text(row, "sha256"), stamp(row),
                                row.isColumnNull("clockwise")
                                    ? std::nullopt
                                    : std::optional(parse_clockwise(text(row, "clockwise"))),
                                flag(row, "is_tally")});
    });
    each("notes", [&](Row& row) { survey_.notes.push_back(text(row, "text")); });
    each("tally_notes", [&](Row& row) {
      survey_.tally_notes[static_cast<TallyNote>(count(row, "topic"))] = text(row, "text");
    });
    read_layouts();
    each("pipes", [&](Row& row) {
      require(places_.emplace(survey_.pipes.emplace_back(surveyed(row)).name, places_.size()).second,
              "a pipe stands twice");
    });
    each("awaited_pipes", [&](Row& row) { survey_.awaited.push_back(surveyed(row)); });
    each("scans", [&](Row& row) { survey_.scan(end_of(surveyed_pipe(row), row)) = scan(row); });
    each("earlier_scans", [&](Row& row) {
      survey_.earlier.push_back({text(row, "pipe"), end_of(0, row).side(), scan(row), flag(row, "is_void")});
    });
  }

  void read_ledger(const std::optional<Plan>& plan) {
    std::map<End, std::size_t> places;
    for (std::size_t at = 0; plan && at < plan->string.welds.size(); ++at)
      places[plan->string.welds[at].fixed] = at;
    each("welds_aside", [&](Row& row) { ledger_.aside.push_back(weld(row)); });
    each("made", [&](Row& row) {
      const auto place = places.find(fixed_end(row));
      const auto stalks =
          place != places.end() ? MadeWeld::of(plan->string, place->second, 0, 0).stalks : MadeWeld{}.stalks;
      ledger_.made.push_back({fixed_end(row), loose_end(row), step(row), stalks, count(row, "revisions"),
                              static_cast<float>(real(row, "limit_mm"))});
    });
    std::ranges::sort(ledger_.made, {}, &MadeWeld::fixed);
    each("taken", [&](Row& row) { ledger_.taken.emplace(fixed_end(row), loose_end(row)); });
    each("old_marks",
         [&](Row& row) { ledger_.old_marks.insert({fixed_end(row), loose_end(row), step(row)}); });
    each("set_aside", [&](Row& row) {
      ledger_.set_aside[lot_pipe(row)] = parse_name<SetAside>(text(row, "state"), set_aside_names, "state");
      if (flag(row, "is_screened")) ledger_.screened.insert(lot_pipe(row));
    });
    each("returned", [&](Row& row) { ledger_.send_to_back(lot_pipe(row)); });
    for (Row row(database_, "SELECT pipe, side FROM scans WHERE is_void"); row.executeStep();)
      ledger_.void_scans.insert(end_of(lot_pipe(row), row));
    std::vector<Reading> readings;
    each("readings", [&](Row& row) {
      readings.push_back({fixed_end(row), loose_end(row), step(row), static_cast<float>(real(row, "hilo_mm")),
                          real_or_none(row, "at_deg"), real_or_none(row, "mark_deg"), text(row, "welder"),
                          text(row, "date"), flag(row, "is_cut_out"), flag(row, "is_withdrawn"),
                          row.isColumnNull("tag") ? Tag{} : tag(row)});
    });
    ledger_.readings = std::move(readings);
    std::vector<Event> events;
    each("events", [&](Row& row) { events.push_back(event(row)); });
    ledger_.events = std::move(events);
  }

  void read_revisions() {
    std::vector<Revision> revisions;
    each("revisions", [&](Row& row) {
      revisions.push_back({text(row, "name"), stamp(row), {.first_seam_deg = real(row, "first_seam_deg")}});
    });
    require(!revisions.empty(), "it has no first marks");
    const auto issued = [&](Row& row) -> Issued& {
      require(count(row, "revision") < revisions.size(), "a row names an unknown revision");
      return revisions[count(row, "revision")].issued;
    };
    each("marks", [&](Row& row) {
      issued(row).marks.push_back({tag(row),
                                   fixed_end(row),
                                   loose_end(row),
                                   step(row),
                                   flag(row, "was_missing"),
                                   {cut_radius(row, "fixed_cut_mm"), cut_radius(row, "loose_cut_mm")},
                                   printed_figures(row)});
    });
    each("places", [&](Row& row) { issued(row).stalks.emplace_back(lot_pipe(row), count(row, "stalk")); });
    ledger_.first_marks = std::move(revisions.front().issued);
    revisions.erase(revisions.begin());
    ledger_.revisions = std::move(revisions);
  }

  void read_outside(Row& row, Profile bore) {
    prepared_.ends.back().outside_diameter_mm = real(row, "outside_diameter_mm");
    const auto outside = blob<float>(row, "outside");
    if (outside.empty()) return;
    require(
        std::ranges::equal(outside, bore,
                           [](float above, float radius) { return above > radius && std::isfinite(above); }),
        "an outside makes no sense");
    Lot& lot = prepared_.lot;
    lot.outside.resize(lot.radii.size() - lot.points, NAN);
    lot.outside.insert(lot.outside.end(), outside.begin(), outside.end());

    prepared_.ends.back().outside_out_of_roundness_mm = real(row, "outside_out_of_roundness_mm");
  }

  void read_profiles() {
    Lot& lot = prepared_.lot;
    each("profiles", [&](Row& row) {
      const End end = end_of(surveyed_pipe(row), row);
      const auto radii = blob<float>(row, "radii");
      if (prepared_.ends.empty()) lot.points = static_cast<std::uint32_t>(radii.size());
      if (prepared_.ends.size() % 2 == 0) prepared_.surveyed.push_back(end.pipe());
      require(
          end == prepared_.in_survey({static_cast<std::uint32_t>(prepared_.ends.size())}) &&
              radii.size() == lot.points &&
              std::ranges::all_of(radii, [](float radius) { return radius > 0 && std::isfinite(radius); }),
          "a profile makes no sense");
      lot.radii.insert(lot.radii.end(), radii.begin(), radii.end());
      prepared_.ends.push_back({real(row, "diameter_mm"), real(row, "out_of_roundness_mm"),
                                real(row, "centre_x_mm"), real(row, "centre_y_mm"), count(row, "samples"),
                                flag(row, "resampled")});
      read_outside(row, radii);
    });
    if (!lot.outside.empty()) lot.outside.resize(lot.radii.size(), NAN);
    require(prepared_.ends.size() % 2 == 0 && std::ranges::is_sorted(prepared_.surveyed),
            "its profiles are out of order");
    limits::check_pipe_count(prepared_.surveyed.size());
    limits::check_point_count(lot.points);
    each("remarks", [&](Row& row) {
      const std::string kind = text(row, "kind");
      if (kind == "refusal") {
        prepared_.refusals[end_of(surveyed_pipe(row), row)] = text(row, "text");
      } else {
        EndReport& report = prepared_.ends[end_of(lot_pipe(row), row).index];
        (kind == "repair" ? report.repairs : report.doubts).push_back(text(row, "text"));
      }
    });
  }

  Plan read_plan(Row& head, const PlanOptions& options) const {
    Plan plan{options,
              {.first_seam_deg = real(head, "first_seam_deg")},
              {.worst_mm = static_cast<float>(real(head, "lower_bound_mm")),
               .worst_share = real(head, "least_worst_share"),
               .failing = count(head, "least_failing"),
               .cuts = count(head, "least_cuts"),
               .length_is_proved = flag(head, "length_is_proved")}};
    plan.options.angle_diameter_mm = real(head, "angle_diameter_mm");
    require(!options.has_lengths() || plan.options.angle_diameter_mm > 0, "its angles have no diameter");
    each("welds", [&](Row& row) { plan.string.welds.push_back(weld(row)); });
    each("stalks",
         [&](Row& row) { plan.string.stalks.push_back({count(row, "first"), count(row, "count")}); });
    each("limiting_ends", [&](Row& row) { plan.bound.limiting_ends.push_back(end_of(lot_pipe(row), row)); });
    require(!options.counterbore || options.min_wall_mm, "it has no minimum wall");
    return plan;
  }

  const SQLite::Database& database_;
  const std::stop_token& stop_;
  std::unordered_map<std::string, Pipe> places_;  ///< In the survey.
  Survey survey_;
  PreparedLot prepared_;
  Ledger ledger_;
};

}  // namespace

Project read(const SQLite::Database& database, const std::stop_token& stop) {
  return Reader(database, stop).read();
}

}  // namespace pipefit::tables
