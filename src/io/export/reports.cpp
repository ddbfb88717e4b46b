#include "io/export/reports.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/export/inspection.hpp"
#include "io/export/tables.hpp"
#include "report/free_ends.hpp"

namespace pipefit {
namespace {

using Json = nlohmann::ordered_json;

/// An ordered object copies all its members whenever it has to grow, long lists included.
Json with_room(Json object) {
  object.get_ref<Json::object_t&>().reserve(128);
  return object;
}

void add_end(Json& object, const char* pipe_key, const char* end_key, const Lot& lot, End end) {
  object[pipe_key] = lot.names[end.pipe()];
  object[end_key] = std::string(1, end.letter());
}

struct CellJson {
  Json operator()(std::monostate /*none*/) const { return nullptr; }
  Json operator()(float exact) const { return as_printed(exact); }
  Json operator()(Fixed number) const { return rounded(number.value, std::pow(10, number.decimals)); }
  Json operator()(const auto& value) const { return value; }
};

Json json_of(const Cell& cell) {
  return std::visit(CellJson{}, cell);
}

Json weld_json(std::span<const WeldColumn> columns, const Report& report, const WeldRow& row) {
  Json::object_t weld;  // Its own operator[] would search for each key, and copy them all as it grew.
  weld.reserve(columns.size());
  for (const WeldColumn& column : columns) weld.emplace_back(column.key, json_of(column.of(report, row)));
  return weld;
}

Json old_mark_json(const Report& report, const Mark& mark) {
  Json json;
  add_end(json, "fixed_pipe", "fixed_end", report.lot(), mark.fixed);
  add_end(json, "loose_pipe", "loose_end", report.lot(), mark.loose);
  json["mark_deg"] = json_of(cell_of(mark.printed_deg(report.lot().points)));
  const std::optional<double> tape_mm = report.tape_mm(mark);
  json["tape_mm"] = tape_mm ? json_of(Fixed{*tape_mm, 1}) : Json();
  if (!mark.figures) return json;
  const auto& window = mark.figures->window;
  json["limit_mm"] = as_printed(mark.figures->limit_mm);
  json["window_below_deg"] = window ? Json(window->below_deg) : Json();
  json["window_above_deg"] = window ? Json(window->above_deg) : Json();
  return json;
}

Json reading_json(const Reading& reading) {
  return {{"hilo_mm", as_printed(reading.hilo_mm)},
          {"at_deg", json_of(cell_of(reading.at_deg))},
          {"mark_deg", json_of(cell_of(reading.mark_deg))}};
}

/// An object for each row.
Json rows_json(const OutputTable& table) {
  Json all = Json::array();
  for (const std::vector<Cell>& row : table.rows) {
    Json& entry = all.emplace_back();
    for (std::size_t at = 0; at < row.size(); ++at) entry[table.header[at]] = json_of(row[at]);
  }
  return all;
}

void add_counterbores(Json& json, const Report& report) {
  if (!report.options().counterbore) return;
  json["counterbores"] = rows_json(counterbore_table(report));
  json["counterbores_lower_bound"] = report.bound().cuts;
  json["counterbores_proved_fewest"] = report.verdict.proved_optimal;
}

Json breaches_json(const Report& report) {
  Json all = Json::array();
  for (const Breach& breach : report.breaches)
    all.push_back({{"rule", option_of(breach, report.options())},
                   {"detail", describe(breach, report.lot(), report.options())}});
  return all;
}

Json job_json(const Report& report) {
  const Revision* revision = report.revision();
  return {{"job", json_of(cell_of(report.project.sheet_options.job))},
          {"draft", report.is_draft},
          {"nominal_lengths", report.has_nominal_lengths()},
          {"revision", revision != nullptr ? Json(revision->name) : Json()},
          {"revision_date", revision != nullptr ? Json(revision->stamp.date) : Json()}};
}

void add_verdict(Json& json, const Report& report) {
  const Verdict& verdict = report.verdict;
  json["worst_mm"] = as_printed(verdict.worst_mm);
  double worst_scf = 0;
  for (const WeldRow& row : report.welds)
    if (row.mark && row.mark->wall) worst_scf = std::max(worst_scf, row.mark->wall->scf);
  if (worst_scf > 0) json["worst_scf"] = worst_scf;
  json["mean_mm"] = verdict.mean_mm;
  json["lower_bound_mm"] = as_printed(report.bound().worst_mm);
  json["proved_optimal"] = verdict.proved_optimal;
  if (report.options().only_passing)
    json["length_proved"] = report.bound().length_is_proved || report.spares.empty();
  json["failing"] = verdict.failing;
  json["awaiting"] = verdict.awaiting;
  json["failing_lower_bound"] = verdict.failing_bound;
  for (const auto& [degrees, failing] : verdict.misses)
    json["failing_at_miss"].push_back({{"miss_deg", degrees}, {"failing", failing}});
  add_counterbores(json, report);
  json["turns"] = verdict.turns;
}

Json layout_json(const FileLayout& layout) {
  Json json{
      {"file", layout.file}, {"files", layout.files}, {"taken", Json::array()}, {"ignored", Json::array()}};
  for (const auto& [number, name, use, unit] : layout.columns) {
    Json column{{"column", number}, {"name", name}};
    if (!use.empty()) column.update({{"as", use}, {"unit", unit.empty() ? Json() : Json(unit)}});
    json[use.empty() ? "ignored" : "taken"].push_back(std::move(column));
  }
  return json;
}

}  // namespace

Json changes_json(const Report& report, const Changes& changes) {
  Json json = job_json(report);
  for (const char* key : {"changes", "moved_pipes", "withdrawn_marks", "released_marks"})
    json[key] = Json::array();
  const std::vector<WeldColumn> columns = weld_columns(report, false);
  for (const Changes::OfWeld& change : changes.welds) {
    if (change.is_repainted())
      json["changes"].push_back(
          {{"tag", change.tag.text()},
           {"was", change.was ? old_mark_json(report, *change.was) : Json()},
           {"now", change.now ? weld_json(columns, report, report.welds[*change.now]) : Json()}});
    else
      json[change.kind == Changes::Kind::withdrawn ? "withdrawn_marks" : "released_marks"].push_back(
          change.tag.text());
  }
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      json["moved_pipes"].push_back(
          {{"pipe", report.lot().names[pipe.pipe]}, {"was", *pipe.was + 1}, {"now", *pipe.now + 1}});
  return json;
}

Json log_json(const Report& report) {
  Json json = with_room(job_json(report));
  const std::vector<WeldColumn> columns = weld_columns(report, true);
  for (const WeldRow* row : report.logged_welds()) {
    Json& readings = json["welds"].emplace_back(weld_json(columns, report, *row))["readings"] = Json::array();
    for (const Reading* reading : row->readings) readings.push_back(reading_json(*reading));
  }
  json["withdrawn_readings"] = Json::array();
  for (const Reading& reading : *report.project.ledger.readings)
    if (reading.is_withdrawn)
      json["withdrawn_readings"].emplace_back(reading_json(reading))["tag"] = reading.tag.text();
  json["events"] = Json::array();
  for (const Event& event : report.findings->history)
    json["events"].push_back({{"date", json_of(cell_of(event.stamp.date))},
                              {"event", event.kind_name()},
                              {"subject", event.subject},
                              {"detail", event.full_detail()}});
  add_counterbores(json, report);
  json["warnings"] = report.findings->warnings;
  json["broken_rules"] = breaches_json(report);
  return json;
}

Json plan_json(const Report& report, std::optional<std::uint32_t> only_stalk) {
  const Project& project = report.project;
  const PlanOptions& options = report.options();
  const Lot& lot = report.lot();
  Json json = with_room({{"welds", Json::array()}});
  const std::vector<WeldColumn> columns = weld_columns(report, false);
  for (const WeldRow& row : report.welds)
    if (row.stalk == only_stalk.value_or(row.stalk)) json["welds"].push_back(weld_json(columns, report, row));
  add_verdict(json, report);
  if (options.seam_within) json["first_seam_deg"] = rounded(report.string().first_seam_deg, 1e6);
  json["spares"] = lot.names_of(report.spares);
  json["rejected"] = lot.names_of(report.rejected);
  json["held"] = lot.names_of(report.held);
  if (options.keep) json["keep"] = *options.keep;
  if (options.length_m) json["wanted_length_m"] = *options.length_m;
  for (const Event& event : *project.ledger.events)
    if (event.kind == Event::Kind::hold && std::ranges::count(json["held"], Json(event.subject)) > 0)
      json["hold_reasons"][event.subject] = event.detail;
  json["free_ends"] = Json::array();
  for (const auto& [end, hilo_mm] : free_ends(report)) {
    Json& entry = json["free_ends"].emplace_back();
    add_end(entry, "pipe", "end", lot, end);
    entry["hilo_mm"] = as_printed(hilo_mm);
  }
  const std::vector<Pipe> pipes = report.string().pipes();
  for (const char* key : {"stalks", "limiting_ends", "inputs"}) json[key] = Json::array();
  for (const Stalk& stalk : report.string().stalks) {
    const auto [first, count] = report.string().without_items(lot, stalk);
    json["stalks"].push_back({{"pipes", lot.names_of(std::span(pipes).subspan(first, count))},
                              {"length_m", report.length_m(stalk)}});
  }
  for (const End end : report.bound().limiting_ends)
    add_end(json["limiting_ends"].emplace_back(), "pipe", "end", lot, end);
  for (const Input& input : project.survey->inputs)
    json["inputs"].push_back({{"name", input.name},
                              {"sha256", input.sha256},
                              {"date", json_of(cell_of(input.stamp.date))},
                              {"clockwise", input.clockwise ? Json(name_of(*input.clockwise)) : Json()}});
  json.update({{"method", name_of(options.method)},
               {"goal", name_of(options.goal)},
               {"limit_mm", as_printed(options.limit_mm)},
               {"welded", report.verdict.welded},
               {"points", lot.points},
               {"tape_on", report.first_tape() ? Json(report.first_tape()->seat()) : Json()},
               {"broken_rules", breaches_json(report)},
               {"notes", project.prepared->notes},
               {"warnings", report.findings->warnings},
               {"lot_warnings", project.prepared->warnings}});
  json.update(changes_json(report, report.changes));
  return json;
}

Json choices_json(std::span<const Choice> choices) {
  Json all = Json::array();
  for (const auto& [report, window] : choices) {
    const Json changes = changes_json(report, report.changes);
    all.push_back({{"choice", all.size() + 1},
                   {"changed", report.changes.new_marks()},
                   {"failing", report.verdict.failing},
                   {"worst_mm", as_printed(report.verdict.worst_mm)},
                   {"worst_remaining_mm", as_printed(report.verdict.worst_remaining_mm)},
                   {"least_window_deg", json_of(cell_of(window))},
                   {"pipes", report.pipes()},
                   {"counterbores", report.verdict.cuts},
                   {"length_m", report.length_m()},
                   {"changes", changes["changes"]},
                   {"moved_pipes", changes["moved_pipes"]}});
  }
  return all;
}

Json inspection_json(const Project& project, const Tolerances& tolerances) {
  const PreparedLot& prepared = *project.prepared;
  Json json = with_room(Json::object());
  for (End end; end.index < prepared.lot.ends(); ++end.index) {
    const EndReport& report = prepared.ends[end.index];
    if (!report.is_scanned()) continue;
    Json& entry = json["ends"].emplace_back();
    add_end(entry, "pipe", "end", prepared.lot, end);
    for (const EndFigure& figure : end_figures())
      if (figure.is_known(prepared.lot, end)) entry[figure.key] = figure.of(prepared, end);
    entry["centre_x_mm"] = rounded(report.centre_x_mm, 1e5);
    entry["centre_y_mm"] = rounded(report.centre_y_mm, 1e5);
    entry["samples"] = report.samples;
    entry["repairs"] = report.repairs;
    entry["warnings"] = report.warnings();
    entry["out_of_tolerance"] = out_of_tolerance(prepared, end, tolerances);
  }
  json["points"] = prepared.lot.points;
  json["notes"] = prepared.notes;
  json["lot_warnings"] = prepared.warnings;
  json["columns"] = Json::array();
  for (const FileLayout& layout : project.survey->layouts) json["columns"].push_back(layout_json(layout));
  return json;
}

Json families_json(const Lot& lot, const Families& families) {
  return {{"ends", rows_json(families_table(lot, families))},
          {"families", families.count},
          {"wide_ends", families.wide_ends()},
          {"any_order_pipes", families.any_order_pipes()}};
}

}  // namespace pipefit
