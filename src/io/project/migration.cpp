#include "io/project/migration.hpp"

#include <sqlite3.h>
#include <algorithm>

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
    CREATE TEMP TABLE pipes AS SELECT *, as_blob(cut_mm) AS cuts_mm FROM main.pipes ORDER BY rowid;
    CREATE TEMP TABLE awaited_pipes AS SELECT *, NULL AS cuts_mm FROM main.awaited_pipes ORDER BY rowid;
    CREATE TEMP TABLE made AS SELECT *, made_under AS revisions FROM welds
      WHERE made_ahead OR rowid <= (SELECT welded FROM plan);
    CREATE TEMP TABLE set_aside AS SELECT pipe, 'held' AS state FROM held UNION SELECT pipe, 'rejected' FROM rejected;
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
  project.survey = std::make_shared<const Survey>(std::move(survey));
  // Format 1 kept no events, so neither does a file of format 2 for what it took over.
  std::vector<Event> events;
  for (const Pipe pipe : project.ledger.pipes(SetAside::rejected))
    if (const std::string& name = project.lot().names[pipe];
        std::ranges::count(*project.ledger.events, name, &Event::subject) == 0)
      events.push_back({{}, Event::Kind::rejection, name});
  events.insert(events.end(), project.ledger.events->begin(), project.ledger.events->end());
  project.ledger.events = std::move(events);
}

}  // namespace pipefit
