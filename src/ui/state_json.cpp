#include "ui/state_json.hpp"

#include <nlohmann/json.hpp>

#include "io/export/inspection.hpp"
#include "io/export/reports.hpp"
#include "match/kept_matrix.hpp"
#include "render/gl_context.hpp"
#include "report/phrases.hpp"

namespace pipefit {
namespace {

using Json = nlohmann::ordered_json;

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json lap_json(const Lap& lap) {
  return {{"engine", lap.engine},
          {"device", lap.device},
          {"compute_ms", lap.compute_ms},
          {"estimate", lap.share < 1},
          {"verified", lap.check == Check::equal}};
}

Json weld_json(const Ui& ui) {
  const ShownString& shown = ui.display.string();
  if (shown.welds.empty()) return nullptr;
  const Lot& lot = *ui.job.lot();
  const WeldRow& weld = shown.row;
  const auto if_marked = [&](auto figure) { return weld.mark ? Json(*weld.mark.*figure) : Json(); };
  Json json{{"weld", ui.view.trial ? Json() : Json(shown.lead + 1)},
            {"fixed_pipe", lot.names[weld.fixed.pipe()]},
            {"fixed_end", std::string(1, weld.fixed.letter())},
            {"loose_pipe", lot.names[weld.loose.pipe()]},
            {"loose_end", std::string(1, weld.loose.letter())},
            {"hilo_mm", if_marked(&MarkFigures::hilo_mm)},
            {"rotation_deg", if_marked(&MarkFigures::rotation_deg)},
            {"mark_deg", if_marked(&MarkFigures::mark_deg)},
            {"by_hand", weld.by_hand},
            {"limit_mm", shown.row.limit_mm},
            {"passes", weld.passes()},
            {"result", name_in(result_names, weld.result())}};
  if (weld.mark && weld.mark->wall) {
    const auto [outside, offset, scf] = *weld.mark->wall;
    json.update({{"outside_hilo_mm", outside}, {"midwall_offset_mm", offset}, {"scf", scf}});
  }
  return json;
}

Json proposal_json(const Proposal& proposal) {
  return {{"trial", proposal.is_trial},
          {"changes", changes_json(*proposal.report, proposal.changes)},
          {"notes", proposal.notes}};
}

Json view_json(const JobState& job, const View& view) {
  Json selected = Json::array();
  for (const std::uint32_t weld : view.selected) selected.push_back(weld + 1);
  const Camera& camera = view.goal;
  return {{"mode", name_in(mode_names, view.mode)},
          {"layout", name_in(layout_names, view.layout)},
          {"maximised", view.maximised ? Json(name_in(pane_names, *view.maximised)) : Json()},
          {"chrome", view.has_chrome},
          {"order", view.ordering ? Json(name_in(ordering_names, *view.ordering)) : Json()},
          {"caption", view.caption},
          {"tour", view.tour ? Json{{"scene", view.tour->scene + 1},
                                    {"scenes", view.tour->scenes},
                                    {"paused", view.tour->is_paused}}
                             : Json()},
          {"selected", selected},
          {"joint", name_in(joint_names, view.joint)},
          {"folded", view.folded},
          {"exaggeration", view.scale.exaggeration},
          {"shortening", view.scale.shortening},
          {"tab", name_in(tab_names, view.tab)},
          {"dialog", name_in(dialog_names, shown_dialog(job, view))},
          {"theme", view.is_light ? "light" : "dark"},
          {"camera",
           {{"target", {camera.target.x, camera.target.y, camera.target.z}},
            {"distance", camera.distance},
            {"yaw_deg", camera.yaw_deg},
            {"pitch_deg", camera.pitch_deg},
            {"orthographic", camera.orthographic}}},
          {"heatmap",
           {{"order", name_in(matrix_order_names, view.matrix.order)},
            {"best_cell", view.matrix.shows_best},
            {"zoom", view.matrix.zoom},
            {"centre", {view.matrix.centre.x, view.matrix.centre.y}}}}};
}

Json passing_pairs(const Ui& ui) {
  const PassingCounts* counted = ui.display.counts_of(ui.job.results.matrix);
  if (counted == nullptr || counted->limit_mm() != ui.view.matrix.limit_mm.value_or(ui.job.limit_mm()))
    return nullptr;
  return counted->pairs();
}

Json live_json(const LiveJob& live) {
  if (!live.is_on() || live.what_if().pipes == 0) return nullptr;
  const WhatIf& values = live.what_if();
  Json meter = Json::object(), sweep;
  for (std::size_t at = 0; at < live_engine_names.size(); ++at)
    if (const std::optional<LiveLap>& lap = live.lap_of(static_cast<LiveEngine>(at)))
      meter[live_engine_names.at(at)] = {{"pipes", lap->rows.ends / 2},
                                         {"matrices_per_s", 1000 / lap->whole_ms()},
                                         {"pairs_per_s", lap->pairs_per_s()},
                                         {"host_bytes", lap->host_bytes},
                                         {"estimate", !lap->histogram}};
  if (live.sweep())
    sweep = {{"slider", name_in(slider_names, live.sweep()->scale.slider)},
             {"steps", live.sweep()->steps.size()},
             {"done", live.sweep()->strings.size()}};
  const BestString* string = live.is_string_current() ? live.string().get() : nullptr;
  return {{"ovality", values.ovality},
          {"scatter", values.scatter},
          {"filter", values.filter_upr == WhatIf::no_filter ? Json() : Json(values.filter_upr)},
          {"mark_error", values.mark_error_deg},
          {"pipes", values.pipes},
          {"engine", name_in(live_engine_names, live.engine())},
          {"gpu", live.has_gpu()},
          {"sample", live.is_sample()},
          {"playing", live.is_playing()},
          {"passing_pairs", live.is_count_current() ? Json(live.pass()->lap.histogram->passing) : Json()},
          {"worst_mm", string != nullptr ? Json(as_printed(string->worst_mm())) : Json()},
          {"failing", string != nullptr ? Json(string->failing(live.colours().limit_mm)) : Json()},
          {"proved_optimal", string != nullptr ? Json(string->is_proved) : Json()},
          {"meter", meter},
          {"sweep", sweep}};
}

Json lift_json(const Ui& ui) {
  if (!ui.lift.at_rest() || !ui.lift.analysis() || ui.lift.busy()) return nullptr;
  Json json = lift::json_report(*ui.lift.analysis(), ui.lift.at_rest()->planned.welds());
  if (const LiftDisplay* stalk = ui.display.lift(); stalk != nullptr && stalk->ready())
    json["moving"] = {{"ground_clearance_m", stalk->clearance().ground.distance_m},
                      {"contact", stalk->clearance().contact()}};
  return json;
}

Json preview_json(const ScanPreview& preview) {
  Json doubts = Json::array();
  for (const Doubt& doubt : preview.doubts)
    doubts.push_back({{"column", doubt.place + 1}, {"why", doubt.why}});
  return {{"doubts", doubts},
          {"columns", layout_phrase({printable(preview.file.string()), 1, preview.uses})},
          {"probable_columns", preview.probable_columns},
          {"fault", preview.fault.empty() ? Json() : Json(preview.fault)},
          {"diameter_mm", !preview.samples.empty() ? Json(preview.diameter_mm) : Json()}};
}

}  // namespace

std::string title_of(const JobState& job) {
  const std::string name = job.name();
  const Changes none;
  const Changes& changes = job.report ? job.report->changes : none;
  const std::string revision = changes.since == nullptr
                                   ? ""
                                   : fmt::format(", revision {}{}", changes.since->name,
                                                 changes.empty() ? "" : " + " + changes_phrase(changes));
  return name.empty() ? "pipefit" : fmt::format("{}{}{} - pipefit", job.unsaved ? "* " : "", name, revision);
}

std::string state_json(const Ui& ui, std::uint64_t frames) {
  const JobState& job = ui.job;
  const LotResults& results = job.results;
  Json race = Json::array();
  for (const Lap& lap : results.race.laps) race.push_back(lap_json(lap));
  Json sizes = Json::object();
  for (std::size_t size = 0; size < results.sizes.laps.size(); ++size)
    for (const Lap& lap : results.sizes.laps[size])
      sizes[std::to_string(SizeRace::pipes.at(size))].push_back(lap_json(lap));
  const auto if_timed = [](const std::optional<Lap>& lap) { return lap ? lap_json(*lap) : Json(); };
  Json places = Json::object();
  for (const auto& [name, rect] : ui.places)
    places[name] = {rect.low.x, rect.low.y, rect.width(), rect.height()};
  Json labels = Json::array();
  for (const auto& [text, rect] : ui.labels)
    if (!text.empty())
      labels.push_back({{"text", text}, {"place", {rect.low.x, rect.low.y, rect.width(), rect.height()}}});
  return one_line({{"pipes", job.lot() != nullptr ? job.lot()->pipes() : 0},
                   {"points", job.lot() != nullptr ? job.lot()->points : 0},
                   {"activity", job.activity},
                   {"unsaved", job.unsaved},
                   {"title", title_of(job)},
                   {"out_of_date", job.is_out_of_date},
                   {"proposal", job.proposal ? proposal_json(*job.proposal) : Json()},
                   {"choices", job.offer ? choices_json(job.offer->choices) : Json()},
                   {"preview", job.preview ? preview_json(job.preview->file) : Json()},
                   {"recoverable", ui.can_recover},
                   {"message", ui.view.message.text},
                   {"error", ui.view.message.is_error},
                   {"matrix", if_timed(results.last_lap)},
                   {"with_opencl", if_timed(results.timed.with)},
                   {"without_opencl", if_timed(results.timed.without)},
                   {"heatmap_rows", results.matrix ? results.matrix->finished_rows() : 0},
                   {"race", race},
                   {"race_sizes", sizes},
                   {"passing_pairs", passing_pairs(ui)},
                   {"plan", job.plan() != nullptr ? plan_json(*job.report) : Json()},
                   {"weld", weld_json(ui)},
                   {"lift", lift_json(ui)},
                   {"live", live_json(ui.live)},
                   {"view", view_json(job, ui.view)},
                   {"device", ui.display.sharing().device.name()},
                   {"interop", ui.display.sharing().shared ? "shared" : "copy"},
                   {"host_bytes", ui.display.sharing().host_bytes},
                   {"gl_errors", gl::error_count()},
                   {"frames", frames},
                   {"layouts", ui.display.layouts()},
                   {"refusals", ui.refusals},
                   {"failures", ui.failures},
                   {"labels", labels},
                   {"places", places}});
}

std::string pick_json(const Ui& ui, const std::optional<Pick>& pick) {
  if (!pick) return one_line({{"hit", false}});
  if (pick->live_pipe)
    return one_line({{"hit", true}, {"pipe", ui.live.lot()->lot().names[*pick->live_pipe]}});
  if (ui.view.mode == Mode::lift)
    return one_line({{"hit", true},
                     {"at_m", pick->at_m ? Json(*pick->at_m) : Json()},
                     {"support", pick->support ? Json(*pick->support + 1) : Json()}});
  const Pipe pipe = ui.display.string().layout.pipes[pick->position].front.pipe();
  return one_line({{"hit", true},
                   {"pipe", ui.job.lot()->names[pipe]},
                   {"weld", pick->weld + 1},
                   {"angle_deg", pick->clock_deg},
                   {"in_bore", pick->in_bore}});
}

}  // namespace pipefit
