#include "io/export/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "io/export/json_figures.hpp"
#include "project/as_built.hpp"
#include "project/diagnosis.hpp"
#include "project/machining.hpp"
#include "project/weld_figures.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json names_of(const Lot& lot, std::span<const Pipe> pipes) {
  Json names = Json::array();
  for (const Pipe pipe : pipes) names.push_back(lot.names[pipe]);
  return names;
}

void add_wall(Json& weld, const WeldFigures& row) {
  if (!row.wall) return;
  weld["outside_hilo_mm"] = as_printed(row.wall->outside_hilo_mm);
  weld["midwall_offset_mm"] = row.wall->midwall_offset_mm;
  weld["scf"] = row.wall->scf;
}

void add_counterbores(Json& json, const Project& project) {
  const Plan& plan = *project.plan;
  if (!plan.options.counterbore) return;
  json["counterbores"] = Json::array();
  for (const Counterbore& cut : counterbores_of(project)) {
    Json& entry = json["counterbores"].emplace_back();
    add_end(entry, "pipe", "end", project.lot(), cut.end);
    entry.update({{"weld", cut.weld + 1},
                  {"diameter_mm", cut.diameter_mm},
                  {"depth_mm", rounded(cut.depth_mm, 1e5)},
                  {"metal_mm2", rounded(cut.metal_mm2, 1e3)},
                  {"wall_left_mm", rounded(cut.wall_left_mm, 1e5)},
                  {"clean_up", cut.clean_up},
                  {"tag", plan.tag_at(cut.weld).text()}});
  }
  json["counterbores_lower_bound"] = plan.least_cuts;
  json["counterbores_proved_fewest"] = plan.proved_optimal();
}

Json weld_json(const Lot& lot, const WeldFigures& row) {
  Json weld;
  weld["weld"] = row.number;
  add_end(weld, "fixed_pipe", "fixed_end", lot, row.weld.fixed);
  add_end(weld, "loose_pipe", "loose_end", lot, row.weld.loose);
  weld["hilo_mm"] = as_printed(row.weld.fit.hilo);
  weld["rotation_deg"] = row.rotation_deg;
  weld["mark_deg"] = row.mark_deg;
  weld["passes"] = row.passes;
  weld["turn_loose"] = row.turn;
  weld["tape_mm"] = rounded(row.tape_mm(row.mark_deg), 10);
  weld["tape_diameter_mm"] = rounded(row.tape_diameter_mm, 100);
  const RotationWindow window = row.window.value_or(RotationWindow{});
  const auto if_passing = [&](double value) { return row.window ? Json(value) : Json(); };
  weld["window_below_deg"] = if_passing(window.below_deg);
  weld["window_above_deg"] = if_passing(window.above_deg);
  weld["window_below_mm"] = if_passing(rounded(row.tape_mm(window.below_deg), 10));
  weld["window_above_mm"] = if_passing(rounded(row.tape_mm(window.above_deg), 10));
  weld["worst_at_deg"] = row.worst_at_deg;
  weld["worst_at_mm"] = rounded(row.tape_mm(row.worst_at_deg), 10);
  weld["stalk"] = row.stalk;
  weld["tie_in"] = row.tie_in;
  weld["made"] = row.made;
  weld["changed"] = row.weld.changed;
  weld["by_hand"] = row.weld.by_hand;
  weld["judged_mm"] = as_printed(row.weld.judged_mm());
  weld["limit_mm"] = as_printed(row.limit_mm);
  weld["zone"] = text_or_null(row.zone);
  weld["tag"] = row.tag;
  weld["awaiting_scan"] = row.weld.awaiting_scan;
  weld["tight"] = row.is_tight();
  weld["measured_mm"] = row.measured_mm ? Json(as_printed(*row.measured_mm)) : Json();
  if (row.seam_gap_deg) weld["seam_gap_deg"] = rounded(*row.seam_gap_deg, 1e6);
  if (row.seam_deg) weld["seam_deg"] = rounded(*row.seam_deg, 1e6);
  add_wall(weld, row);
  return weld;
}

Json mark_json(const Project& project, End fixed, End loose, Step step) {
  Json mark;
  add_end(mark, "fixed_pipe", "fixed_end", project.lot(), fixed);
  add_end(mark, "loose_pipe", "loose_end", project.lot(), loose);
  const double degrees = mark_deg(step, project.lot().points);
  mark["mark_deg"] = degrees;
  mark["tape_mm"] = rounded(std::numbers::pi * tape_diameter(project, fixed) * degrees / 360, 10);
  return mark;
}

Json job_json(const Project& project) {
  const Revision* revision = project.revision();
  return {{"job", text_or_null(project.sheet_options.job)},
          {"revision", revision != nullptr ? Json(revision->name) : Json()},
          {"revision_date", revision != nullptr ? Json(revision->stamp.date) : Json()}};
}

}  // namespace

Json changes_json(const Project& project, const Changes& changes) {
  const Plan& plan = *project.plan;
  Json json = job_json(project);
  for (const char* key : {"changes", "moved_pipes", "withdrawn_marks", "released_marks"})
    json[key] = Json::array();
  const std::vector<WeldFigures> welds =
      changes.welds.empty() ? std::vector<WeldFigures>() : weld_figures(project);
  for (const auto& [tag, was, now] : changes.welds) {
    const Weld* weld = now ? &plan.welds[*now] : nullptr;
    json["changes"].push_back(
        {{"tag", tag.text()},
         {"was", was ? mark_json(project, was->fixed, was->loose, was->step) : Json()},
         {"now", weld != nullptr ? mark_json(project, weld->fixed, weld->loose, weld->fit.step) : Json()}});
    if (now) add_wall(json["changes"].back()["now"], welds[*now]);
  }
  for (const Changes::OfPipe& pipe : changes.pipes)
    if (pipe.moves())
      json["moved_pipes"].push_back(
          {{"pipe", project.lot().names[pipe.pipe]}, {"was", *pipe.was + 1}, {"now", *pipe.now + 1}});
  for (const std::uint32_t weld : changes.suspended)
    json["withdrawn_marks"].push_back(plan.tag_at(weld).text());
  for (const std::uint32_t weld : changes.resumed) json["released_marks"].push_back(plan.tag_at(weld).text());
  return json;
}

Json log_json(const Project& project) {
  Json json = job_json(project);
  const std::vector<Gauged> gauged = gauged_welds(project);
  for (const WeldFigures& row : weld_figures(project)) {
    Json& weld = json["welds"].emplace_back(weld_json(project.lot(), row));
    const Gauged& own = gauged[row.number - 1];
    const Revision* revision = revision_of(project, row.weld);
    weld.update({{"fixed_heat", text_or_null(project.surveyed(row.weld.fixed.pipe()).heat)},
                 {"loose_heat", text_or_null(project.surveyed(row.weld.loose.pipe()).heat)},
                 {"revision", revision != nullptr ? Json(revision->name) : Json()},
                 {"welder", text_or_null(own.welders)},
                 {"date", text_or_null(own.date)},
                 {"readings", Json::array()}});
    for (const Reading* reading : own.readings)
      weld["readings"].push_back({{"hilo_mm", as_printed(reading->hilo_mm)},
                                  {"at_deg", reading->at_deg ? Json(*reading->at_deg) : Json()},
                                  {"mark_deg", reading->mark_deg ? Json(*reading->mark_deg) : Json()}});
  }
  for (const Event& event : project.history())
    json["events"].push_back({{"date", text_or_null(event.stamp.date)},
                              {"event", event.kind_name()},
                              {"subject", event.subject},
                              {"detail", event.detail}});
  add_counterbores(json, project);
  json["warnings"] = reading_warnings(project);
  return json;
}

Json plan_json(const Project& project) {
  const Plan& plan = *project.plan;
  const Lot& lot = project.lot();
  Json json;
  json["welds"] = Json::array();
  double worst_scf = 0;
  for (const WeldFigures& row : weld_figures(project)) {
    json["welds"].push_back(weld_json(lot, row));
    if (row.wall) worst_scf = std::max(worst_scf, row.wall->scf);
  }
  json["worst_mm"] = as_printed(plan.worst_mm());
  if (worst_scf > 0) json["worst_scf"] = worst_scf;
  json["mean_mm"] = plan.mean_mm();
  json["lower_bound_mm"] = as_printed(plan.lower_bound_mm);
  json["proved_optimal"] = plan.proved_optimal();
  if (plan.options.only_passing) json["length_proved"] = plan.length_is_proved || plan.spares.empty();
  json["failing"] = plan.failing();
  json["failing_lower_bound"] = plan.failing_bound();
  for (const auto& [degrees, failing] : failing_at_misses(lot, plan))
    json["failing_at_miss"].push_back({{"miss_deg", degrees}, {"failing", failing}});
  add_counterbores(json, project);
  json["turns"] = plan.turns();
  if (plan.options.seam_within) json["first_seam_deg"] = rounded(plan.first_seam_deg, 1e6);
  json["spares"] = names_of(lot, plan.spares);
  json["rejected"] = names_of(lot, plan.rejected);
  json["held"] = names_of(lot, plan.held);
  const std::vector<Pipe> string = plan.string();
  if (plan.options.keep) json["keep"] = *plan.options.keep;
  json["stalks"] = Json::array();
  for (const Stalk& stalk : plan.stalks) {
    Json& entry = json["stalks"].emplace_back();
    entry["pipes"] = names_of(lot, std::span(string).subspan(stalk.first, stalk.count));
    entry["length_m"] = rounded(stalk.length_m, 1e6);
  }
  json["limiting_ends"] = Json::array();
  for (const End end : plan.limiting_ends)
    add_end(json["limiting_ends"].emplace_back(), "pipe", "end", lot, end);
  json["method"] = std::string(name_of(plan.options.method));
  json["goal"] = std::string(name_of(plan.options.goal));
  json["limit_mm"] = as_printed(plan.options.limit_mm);
  json["welded"] = plan.welded;
  json["points"] = lot.points;
  json["tape_on"] = project.sheet_options.tape_diameter_mm ? "outside" : "bore";
  json["inputs"] = Json::array();
  for (const Input& input : project.survey->inputs) {
    Json& entry = json["inputs"].emplace_back();
    entry["name"] = input.name;
    entry["sha256"] = input.sha256;
    entry["date"] = text_or_null(input.stamp.date);
    entry["clockwise"] = input.clockwise ? Json(name_of(*input.clockwise)) : Json();
  }
  json["notes"] = project.prepared->notes;
  json["warnings"] = reading_warnings(project);
  json["lot_warnings"] = project.prepared->warnings;
  json.update(changes_json(project, changes_of(project)));
  return json;
}

}  // namespace pipefit
