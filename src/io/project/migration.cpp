#include "io/project/migration.hpp"

#include <sqlite3.h>
#include <algorithm>
#include <map>

#include "project/fault.hpp"
#include "project/machining.hpp"
#include "report/report.hpp"

namespace pipefit {
namespace {

/// Format 1 did not say which input a scan came from, nor which inputs were tallies.
void tell_inputs_apart(Survey& survey, const ScanOptions& options) {
  std::vector<bool> has_scans(survey.inputs.size());
  for (SurveyedPipe& pipe : survey.pipes) {
    pipe.is_tallied = pipe.length_m.has_value();
    for (Scan& scan : pipe.scans)
      for (std::uint32_t at = 0; at < survey.inputs.size(); ++at) {
        const std::string& name = survey.inputs[at].name;  // A folder's ends in its count of files.
        if (!scan.source.starts_with(name.substr(0, name.ends_with(')') ? name.rfind(" (") : name.size())))
          continue;
        scan.input = at;
        has_scans[at] = true;
      }
  }
  const bool has_tally = std::ranges::any_of(survey.pipes, &SurveyedPipe::is_tallied);
  for (std::size_t at = 1; at < survey.inputs.size(); ++at)
    survey.inputs[at].is_tally = has_tally && !has_scans[at];
  if (!survey.inputs.empty()) survey.inputs.front().clockwise = options.clockwise.value_or(Clockwise::none);
}

/// Both formats kept these among the other notes. Their releases' words for them can no longer change.
void sort_out_tally_notes(Survey& survey) {
  using enum TallyNote;
  for (const auto& [topic, words] : {std::pair{may_be_feet, " was taken for metres; if it is feet"},
                                     {unknown_status, " for fit to use; write Hold"},
                                     {rack_above, " taken to lie in the rack above"},
                                     {lacks_length, "; a pipe without one counts as "},
                                     {lacks_rack, ": such pipes count as at the back"},
                                     {lacks_scans, " with no scans: "}})
    for (std::vector<std::string>* texts : {&survey.notes, &survey.warnings}) {
      const auto found = std::ranges::find_if(
          *texts, [words = words](const std::string& text) { return text.find(words) != std::string::npos; });
      if (found == texts->end()) continue;
      survey.tally_notes[topic] = *found;
      texts->erase(found);
    }
}

/// Format 2 did not say which replaced scans are of steel that has been cut off since. Its events do.
void void_cut_scans(Survey& survey, const std::vector<Event>& events) {
  for (auto& [pipe, side, scan, is_void] : survey.earlier) {
    const std::string label = pipe + ' ' + End::of(0, side).letter();
    is_void =
        std::ranges::any_of(events, [&, order = survey.inputs[scan.input].stamp.order](const Event& event) {
          return event.stamp.order >= order &&
                 ((event.kind == Event::Kind::cut_back && event.subject == label) ||
                  (event.kind == Event::Kind::cut_out && event.detail.find(label) != std::string::npos));
        });
  }
}

/// What the older releases assumed, and the plan rests on, becomes settings that say so.
void state_assumptions(Project& project) {
  if (double& bead = project.scan_options.ignore_bead.value; bead > 0) {
    bead *= 2;  // They bridged so far on either side.
    project.review();
  }
  if (!project.plan) return;
  PlanOptions& options = project.plan->options;
  const auto some_lack = [&](std::optional<double> SurveyedPipe::* fact) {
    return std::ranges::any_of(project.survey->pipes,
                               [&](const SurveyedPipe& pipe) { return !(pipe.*fact); });
  };
  project.sheet_options.tapes_bore = !project.sheet_options.tape_diameter_mm;
  options.seams_on_datum = options.has_seam_rule() && some_lack(&SurveyedPipe::seam_deg);
  if (std::ranges::any_of(options.zones, &Zone::in_metres) && some_lack(&SurveyedPipe::length_m))
    project.scan_options.pipe_length_m = default_pipe_length_m;
  options.centre_cuts = !options.counterbore && project.plan->string.cut_ends() == 0;
  if (!options.counterbore && options.counterbore_margin_mm == 0)
    options.counterbore_margin_mm = PlanOptions{}.counterbore_margin_mm;
  const auto gives_a_wall = [](const SurveyedPipe& pipe) { return pipe.wall_mm || pipe.outside_mm; };
  const auto sets = [&](std::string_view name) {
    return std::ranges::count(project.lift, name, &LiftOptions::value_type::first) > 0;
  };
  if (!project.lift.empty() && !sets("wall") &&
      (sets("length") ? sets("outside-diameter")
                      : (project.scanned().outside.empty() &&
                         std::ranges::none_of(project.survey->pipes, gives_a_wall))))
    project.lift.emplace_back("wall", "12.7");
}

/// A revision's string with the limits, tapes and windows that the project's settings give it. The older
/// formats kept no earlier settings.
Issued with_figures(const Project& stored, Issued issued) {
  Project project = stored;
  std::map<End, Cut> cuts;
  for (const Weld& weld : project.plan->string.welds)
    std::tie(cuts[weld.fixed], cuts[weld.loose]) = std::tie(weld.cuts[0], weld.cuts[1]);
  const auto cut = [&](End end, float radius_mm) {
    return Cut{radius_mm, cuts[end].is_done || !project.scanned().has_outside(end)};
  };
  String string{.first_seam_deg = issued.first_seam_deg};
  for (const Mark& mark : issued.marks)
    string.welds.push_back({mark.fixed,
                            mark.loose,
                            mark.step,
                            false,
                            {cut(mark.fixed, mark.cut_mm[0]), cut(mark.loose, mark.cut_mm[1])}});
  string.stalks = {{0, string.size()}};
  project.plan->options.ring = string.is_ring();
  project.plan->string = std::move(string);
  project.ledger = {.old_marks = std::move(project.ledger.old_marks)};
  if (const auto fault = find_string_fault(*project.plan, project.scanned()))
    throw InputError("a revision is no string: " + *fault);
  apply_cuts(project);
  for (const WeldRow& row : evaluate_welds(std::move(project)).welds) {
    PrintedFigures figures = row.figures();
    figures.tape = stored.tape(row.fixed);
    issued.marks[row.number - 1].figures = figures;
  }
  return issued;
}

void give_limits_and_figures(Project& project) {
  if (!project.plan || find_string_fault(*project.plan, project.scanned())) return;
  apply_cuts(project);
  const String& string = project.plan->string;
  const auto zones = project.rules(project.plan->options).zones_along(string.entries());
  std::map<End, float> limits;
  for (std::size_t at = 0; at < string.welds.size(); ++at)
    limits[string.welds[at].fixed] = project.plan->options.limit_in(zones[at]);
  for (MadeWeld& made : project.ledger.made) made.limit_mm = limits[made.fixed];
  std::vector<Revision> revisions = *project.ledger.revisions;
  if (project.plan->options.has_seam_rule()) {
    for (const Weld& weld : string.welds)
      project.ledger.old_marks.insert({weld.fixed, weld.loose, weld.step});
    for (const Revision& revision : revisions)
      for (const Mark& mark : revision.issued.marks)
        project.ledger.old_marks.insert({mark.fixed, mark.loose, mark.step});
  }
  for (Revision& revision : revisions) revision.issued = with_figures(project, revision.issued);
  project.ledger.revisions = std::move(revisions);
}

}  // namespace

void present_format_2(SQLite::Database& database) {
  const auto as_blob = [](sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    const double cut_mm = sqlite3_value_double(arguments[0]);
    sqlite3_result_blob(context, &cut_mm, cut_mm > 0 ? sizeof cut_mm : 0, SQLITE_TRANSIENT);
  };
  database.createFunction("as_blob", 1, true, nullptr, as_blob);
  database.exec(R"sql(
    CREATE TEMP TABLE tally_notes (topic, text);
    CREATE TEMP TABLE taken (fixed_pipe);
    CREATE TEMP TABLE checksums (input);
    CREATE TEMP TABLE old_marks (fixed_pipe);
    CREATE TEMP TABLE readings AS SELECT *, 0 AS is_withdrawn, NULL AS tag FROM main.readings ORDER BY rowid;
    CREATE TEMP TABLE marks AS SELECT *, NULL AS limit_mm FROM main.marks ORDER BY rowid;
    CREATE TEMP TABLE pipes AS SELECT *, as_blob(cut_mm) AS cuts_mm, 0 AS is_lettered, 0 AS is_item, 0 AS round_mm
      FROM main.pipes ORDER BY rowid;
    CREATE TEMP TABLE awaited_pipes AS SELECT *, NULL AS cuts_mm, 0 AS is_lettered, 0 AS is_item, 0 AS round_mm
      FROM main.awaited_pipes ORDER BY rowid;
    CREATE TEMP TABLE made AS SELECT *, made_under AS revisions, 0 AS limit_mm FROM welds
      WHERE made_ahead OR rowid <= (SELECT welded FROM plan);
    CREATE TEMP TABLE set_aside AS SELECT pipe, 'held' AS state, 0 AS is_screened FROM held
      UNION SELECT pipe, 'rejected', 0 FROM rejected;
    CREATE TEMP TABLE welds_aside (fixed_pipe);
    CREATE TEMP TABLE events AS
      SELECT sequence, date, kind, subject, iif(at > 0, substr(detail, 1, at - 1), detail) AS detail,
             iif(at > 0, substr(detail, at + 10), '') AS sha256
      FROM (SELECT *, rowid AS place, iif(kind = 'readings', instr(detail, '. SHA-256 '), 0) AS at FROM main.events
            UNION ALL SELECT *, rowid, 0 FROM plan_events)
      ORDER BY sequence, place;
  )sql");
}

void complete_old_project(Project& project, int format) {
  Survey survey = *project.survey;
  if (format == 1) tell_inputs_apart(survey, project.scan_options);
  sort_out_tally_notes(survey);
  void_cut_scans(survey, *project.ledger.events);
  project.survey = std::make_shared<const Survey>(std::move(survey));
  // Format 1 kept no events, so neither does a file of format 2 for what it took over.
  std::vector<Event> events;
  for (const Pipe pipe : project.ledger.pipes(SetAside::rejected))
    if (const std::string& name = project.lot().names[pipe];
        std::ranges::count(*project.ledger.events, name, &Event::subject) == 0)
      events.push_back({{}, Event::Kind::rejection, name});
  events.insert(events.end(), project.ledger.events->begin(), project.ledger.events->end());
  project.ledger.events = std::move(events);
  state_assumptions(project);
  give_limits_and_figures(project);
}

}  // namespace pipefit
