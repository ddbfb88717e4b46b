#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <tuple>

#include "core/generate.hpp"
#include "io/scan/preview.hpp"
#include "io/sheet/sheet.hpp"
#include "match/race.hpp"
#include "report/report.hpp"
#include "text/phrases.hpp"
#include "workflow/comparison.hpp"
#include "workflow/edit.hpp"
#include "workflow/words.hpp"

namespace pipefit {

class KeptMatrix;

/// An engine that takes part in a race.
struct Lane {
  std::string engine;
  std::string title;  ///< In plain words.
  std::string device;
  bool is_gpu = false;
};

struct Race {
  std::vector<Lane> lanes;
  std::vector<Lap> laps;  ///< Of the first lanes, as they finish.
  std::shared_ptr<const PreparedLot> prepared;
  /// Its own, which each engine fills again with the same bits. Null if the device has no room.
  std::shared_ptr<const KeptMatrix> matrix;
  bool running = false;

  bool is_finished() const { return !lanes.empty() && laps.size() == lanes.size(); }
  /// The fastest lane; none until all have finished.
  std::optional<std::size_t> winner() const {
    if (!is_finished()) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::min_element(laps, {}, &Lap::compute_ms) - laps.begin());
  }
};

/// The same engines on samples of growing size.
struct SizeRace {
  static constexpr std::array<std::uint32_t, 7> pipes{40, 100, 200, 400, 1000, 2000, 4000};

  std::vector<Lane> lanes;
  std::vector<std::vector<Lap>> laps;  ///< For each of the first sizes, one a lane.
};

/// The open lot's last matrices with OpenCL and without it, under one rule.
struct WithAndWithout {
  PairRule rule;
  std::optional<Lap> with, without;
};

/// What follows from one lot. All of it goes when another is opened.
struct LotResults : Comparisons {
  Pairs::Partners partners;
  std::shared_ptr<const KeptMatrix> matrix;  ///< Null until it is begun, or if the device has no room.
  std::optional<Lap> last_lap;
  WithAndWithout timed;
  Race race;
  SizeRace sizes;
};

/// All that a pair's fit depends on, for those who keep fits.
using Judging = std::tuple<std::uint64_t, PairRule, WallLimits, std::shared_ptr<const Machined>>;

/// Mends that wait for the user to take one.
struct Offer {
  Words asked;  ///< The action.
  std::vector<Choice> choices;
  std::vector<Changes> changes;  ///< What each would make of the present plan.
};

/// A change to a plan that the crew holds, which waits to be kept or discarded. The job is still as it was.
struct Proposal {
  std::shared_ptr<const Report> report;  ///< As it would be.
  Changes changes;                       ///< From the present plan.
  std::vector<std::string> notes;  ///< The rules that would differ, and what else the user must be told.
  bool is_record = false;          ///< It follows from something that has happened in the yard.
  bool is_trial = false;           ///< It only turns welds, and further turns add to it.
};

/// A page of the papers, for the screen.
struct ShownPage {
  /// All that the page depends on, beside the papers that were asked for.
  using Source = std::tuple<std::shared_ptr<const Report>, bool, bool>;

  Papers papers;
  std::size_t page = 0;
  Source source;
  std::shared_ptr<const Printed> printed;  ///< Null until it is drawn.
};

struct Previewed {
  std::vector<std::filesystem::path> inputs;
  Words again;  ///< The command that reads the file, once it is understood.
  ScanPreview file;
};

/// What panels read. Only Job writes it.
struct JobState {
  Settings settings;  ///< The project's own, under those that wait for a sort or for new files.
  std::optional<Project> project;
  std::filesystem::path project_path;  ///< Where Save writes; empty if it has to ask.
  /// Last asked for, even if they did not open; empty after Generate.
  std::vector<std::filesystem::path> inputs;
  std::vector<std::filesystem::path> opened_from;  ///< Those that the open job began with.
  std::optional<LotRecipe> recipe;                 ///< If the lot was generated.
  LotResults results;
  std::optional<Offer> offer;
  std::optional<Proposal> proposal;
  std::optional<ShownPage> page;
  std::shared_ptr<const Report> report;  ///< Null without a plan.
  std::optional<Previewed> preview;
  std::uint64_t previews_opened = 0;
  std::filesystem::path found_tally;    ///< It lies in an opened folder, and has not been read.
  std::filesystem::path found_project;  ///< It lies in the folder that was last asked for.
  std::string source_name;              ///< That of the file or folder that the lot came from.
  bool is_out_of_date = false;          ///< Rules have been set that the plan does not follow yet.
  /// The project differs from its file or, without one, from what its inputs gave.
  bool unsaved = false;
  bool is_recording = false;  ///< Something that has happened on the line is still to be applied.

  std::string activity;  ///< Such as "Sorting"; empty when idle.
  float progress = -1;   ///< From 0 to 1, or negative if unknown.

  std::uint64_t lot_revision = 0;
  std::uint64_t plan_revision = 0;  ///< Rises with any change to the plan.
  std::uint64_t sort_revision = 0;  ///< Rises when the whole string is new.

  /// The job's title, or else its file's name; empty if it has neither.
  std::string name() const {
    if (!settings.sheet.job.empty()) return settings.sheet.job;
    if (!project_path.empty()) return printable(project_path.stem().string());
    return source_name;
  }
  /// Whether it is more than a generated lot to look at.
  bool is_job() const {
    return project && (!recipe || !project_path.empty() || project->ledger.is_under_way());
  }
  /// Whether a crew may have painted its marks.
  bool is_held() const { return plan() != nullptr && project->ledger.is_under_way(); }
  /// Whether reading the last inputs again would give up no later delivery, revision or made weld.
  bool can_read_again() const {
    return !inputs.empty() && (inputs != opened_from ||
                               (!is_held() && std::ranges::count(project->survey->inputs, false,
                                                                 &Input::is_tally) <= std::ssize(inputs)));
  }
  /// Whether closing would lose something, whether or not a save could keep it.
  bool has_work_in_hand() const {
    return unsaved || is_recording || (is_job() && is_out_of_date) || (proposal && !proposal->is_trial);
  }
  bool has_trial() const { return proposal && proposal->is_trial; }
  /// With any turns that are on trial; null without a plan.
  const std::shared_ptr<const Report>& tried_report() const {
    return has_trial() ? proposal->report : report;
  }
  ShownPage::Source page_source() const {
    return {report, unsaved || project_path.empty(), results.summary.has_value()};
  }
  /// Needs a project.
  Judging judging() const {
    return {lot_revision, project->rule().pair_rule(),
            project->plan ? project->plan->options.wall_limits() : WallLimits{}, project->machined.latest};
  }
  const Lot* lot() const { return project ? &project->lot() : nullptr; }
  const Plan* plan() const { return project && project->plan ? &*project->plan : nullptr; }
  float limit_mm() const { return plan() != nullptr ? plan()->options.limit_mm : settings.plan.limit_mm; }
  /// These throw InputError, saying what to do first.
  const Project& need_project() const {
    if (!project) throw InputError("there are no pipes yet: generate a lot, or open scans");
    return *project;
  }
  const Lot& need_lot() const { return need_project().lot(); }
  const Plan& need_plan() const { return pipefit::need_plan(need_project()); }
  const Report& need_report() const {
    need_plan();
    return *report;
  }
};

}  // namespace pipefit
