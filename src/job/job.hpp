#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "io/export/tables.hpp"
#include "io/export/writers.hpp"
#include "job/agenda.hpp"
#include "job/command_table.hpp"
#include "job/history.hpp"
#include "job/job_state.hpp"
#include "job/recovery.hpp"
#include "report/report.hpp"
#include "workflow/apply.hpp"
#include "workflow/changes.hpp"
#include "workflow/inputs.hpp"

namespace pipefit {

/// The open job: the workflow, with a background thread, undo and recovery. Only the thread that made it
/// may call it. A call that throws, or work that fails, leaves the job as it was.
class Job {
 public:
  struct Hooks {
    std::function<void()> wake;       ///< Called from any thread when poll() is due.
    Notify notify;                    ///< Something that the user should be told.
    std::function<void()> cancelled;  ///< Optional: so that other work can stop with the job's.
  };

  /// In a batch nothing is worked out only to be shown, and nothing is written before commit().
  enum class Use { window, batch };

  /// Without a device there is no kept matrix.
  Job(opencl::Device* device, Settings settings, Hooks hooks, Use use = Use::window);

  const JobState& state() const { return state_; }
  const History& history() const { return history_; }
  Recovery& recovery() { return recovery_; }

  /// Takes in finished work, and says whether the state changed. Rethrows what the work threw.
  bool poll();
  bool busy() const { return current_chore() != nullptr || writer_.busy(); }
  bool is_writing() const { return writer_.busy() || agenda_.has(Agenda::Role::save); }
  /// Stops all work but the records and saves that have been asked for.
  void cancel();
  void tell(const std::vector<std::string>& notes) const;

  /// Runs what a person has asked for. Where that would change a plan that the crew holds, now or when its
  /// turn comes, the change becomes the state's proposal instead, and all later work waits for the answer.
  void ask_first(const std::function<void()>& work) { agenda_.run_asking(true, work); }
  bool is_asking() const { return agenda_.asks_first(); }
  void keep_proposal();
  void discard_proposal();

  // A new lot is followed by its partners, its plan unless it brings one, and its matrix. It takes none of
  // the last job's settings, but for the rules that a script has set.
  void generate(const LotRecipe& recipe);
  /// `given` is laid over the options that a project brings.
  void open(const std::vector<std::filesystem::path>& inputs, const Patch& given = {});
  void remeasure(const std::vector<std::filesystem::path>& scans);
  /// Looks at the first end of scans without opening them. Files that are not understood are looked at
  /// unasked. Setting how scans are read brings the look up to date, and holds for these inputs only.
  void preview(const std::vector<std::filesystem::path>& inputs);
  void recover();
  /// A project, a plan or a marking sheet, by the extension. It waits for the changes that were asked for
  /// before.
  void save(const std::filesystem::path& path, const Papers& papers = {},
            const std::function<void()>& then = {});
  void forget_found_project() { state_.found_project.clear(); }
  /// Throws InputError if the plan cannot be issued under this name now.
  void check_issue(const std::string& name) const { check_at_once({"issue", name}); }
  /// Issues a revision, and saves the project and its marking sheet. It does all three or none.
  void issue(const std::string& name, const std::filesystem::path& project_path,
             const std::filesystem::path& sheet_path);
  /// From 0.
  void show_page(Papers papers, std::size_t page);
  /// Ends a batch, once the job is idle: saves the project if it has changed, and then all that was asked
  /// for. Says whether there was anything to write.
  bool commit();
  void save_list(const std::filesystem::path& path, const std::function<OutputTable()>& table,
                 const std::string& title);

  /// Options that judge, cut or print act on the project at once, and the others on the next work. Once the
  /// job is under way, the plan's options act in turn, with any mend that they need.
  void set(const Patch& asked);
  /// The same for a specification, whose tally a job reads first.
  void set_by_spec(const std::filesystem::path& path);
  /// Whether options have been set that the plan does not follow yet.
  bool waits_for_a_sort() const;
  /// Takes them back.
  void revert_rules();
  /// Whether one of them is the method, which asks for the sort.
  bool has_method_waiting() const {
    return std::ranges::count(waiting_, &find_setting("method"), &GivenSetting::setting) > 0;
  }
  /// With the engine of the settings, unless another is given for this once.
  void compute(std::optional<EngineKind> engine = {});
  /// On the open lot, or on another that takes no part in the job. The plainer textbook kernel runs only
  /// `in_full`.
  void race(const std::optional<LotRecipe>& recipe, bool in_full);
  void race_sizes();

  void sort();
  void compare_reaches();
  /// One of the table of actions, in the background. If it mends the string, it takes the mend with this
  /// number.
  void act(const Words& words, std::uint32_t choice = 1);
  /// Finds the choices for a mend, which then stand in the state until the plan changes.
  void offer(const Words& words);
  void withdraw_offer() { state_.offer.reset(); }
  /// With `scrubbing`, calls are undone together until end_scrub().
  void turn(const Change& turns, bool scrubbing);
  bool is_scrubbing() const { return scrubbing_; }
  void end_scrub() { scrubbing_ = false; }
  void keep_lift(const LiftOptions& lift);
  /// Undo or redo. It waits for the records that were asked for before, and cancels any sort.
  void step_history(History::Way way);

 private:
  class HeatmapFeed;

  /// What a look at a file needs of the job.
  struct Looking {
    ScanOptions options;
    std::shared_ptr<const Survey> survey;
  };

  using Read = std::function<Opened(const Worker::Context&)>;
  /// Work on a snapshot of the project and its report, which is null without a plan. It posts its own
  /// results.
  using Work = std::function<void(const Edit&, const Report*, Pairs&, const Worker::Context&)>;

  /// `make_read` is called when the load's turn comes.
  void load(std::string label, std::function<Read()> make_read, std::function<void(const Opened&)> then);
  void in_turn(Agenda::Role role, std::string label, const std::function<void()>& step);
  void write(const std::filesystem::path& path, const Papers& papers, const std::function<void()>& then = {});
  /// On the writer's thread. Where it fails, `undo` runs on this one first.
  void write_together(std::vector<OutputFile> files, const Papers& papers, const std::function<void()>& then,
                      const std::function<void()>& undo = {});
  void save_report(const std::filesystem::path& path, const std::function<void()>& then);
  OutputFile open_output(const std::filesystem::path& path, const Papers& papers) const;
  Patch set_in_turn(Patch patch);
  Agenda::Chore sort_chore();
  /// Those that a lot of other inputs starts with.
  Settings settings_for_a_new_lot() const;
  Settings settings_for_the_same_scans() const;
  void take_settings(const Settings& clean, Opened& opened);
  void start_job(const Opened& opened);
  void take_lot(const Opened& opened);
  void keep_recoverable();

  void look_at(const Previewed& previewed, bool opens);
  void show(Previewed previewed, bool opens);
  void forget_choices_unless_for(const std::vector<std::filesystem::path>& inputs);
  void forget_choices_unless_for(TableKind kind, const std::filesystem::path& file);
  /// On a worker: opens the preview, if the error is about how a file is read.
  void preview_refused(const InputError& error, Previewed previewed, const Looking& looking,
                       const Worker::Context& context);
  Looking looking() const;

  Matcher::Hooks matcher_hooks(const Worker::Context& context);
  Worker::Task task_with_pairs(Work work);
  Worker::Task planning_task(const Change& change, const std::function<void()>& when_kept = {});
  Edit start_edit() const;
  void check_at_once(const Words& words) const;
  Project applied_at_once(const Change& change, bool on_trial = false);
  /// Says whether the project must wait for the user's answer. `keep` then makes the change.
  bool propose(const Project& project, std::vector<std::string> notes, std::function<void()> keep,
               bool is_trial = false);
  void edit(Project project);
  void refuse_while_loading() const;

  void set_project(Project project);
  void compare_with_saved();
  const Project& need_neighbour(History::Way way) const;
  void summarise();
  /// Partners first, and the heatmap behind the plan, where they are had sooner that way.
  void find_partners(const PlanOptions& options);
  void add_matrix_chore(const PlanOptions& options, bool may_search, std::optional<EngineKind> engine = {});
  void owe_heatmap(const Pairs::Partners& partners);
  MatchResult fill_heatmap(const Lot& lot, const MatchRequest& request, const ComputeOptions& compute,
                           const Worker::Context& context);
  const Agenda::Chore* current_chore() const {
    return agenda_.current() != nullptr ? agenda_.current() : behind_.current();
  }
  PlanOptions shown_options() const;
  void catch_up();
  void take_partners(const Pairs::Partners& partners);
  void return_in_history(History::Way way);
  void take_applied(const Edit& applied);

  opencl::Device* device_;
  Hooks hooks_;
  Use use_;
  JobState state_;
  History history_;
  std::vector<std::filesystem::path> sources_;  ///< Of the open lot; save() must not replace them.
  std::vector<std::string> accepted_;  ///< The ends in doubt that the job's first scans were read with.
  std::set<const Setting*> set_since_reading_;
  std::optional<Settings> given_at_launch_;  ///< Until a job has had them.
  Settings set_by_script_;                   ///< Over those given at launch.
  std::optional<ScanOptions> own_reading_;   ///< The job's, once other scans have been tried in its place.
  std::function<void()> keep_proposal_;
  std::filesystem::path read_tally_;
  std::optional<ScanOptions> before_preview_;
  std::map<TableKind, std::filesystem::path> previewed_tables_;
  Patch waiting_;                   ///< For a sort.
  std::optional<Project> saved_;    ///< What JobState::unsaved compares with.
  std::shared_ptr<Origin> origin_;  ///< Only the writer's thread uses what it points to.
  bool scrubbing_ = false;

  std::optional<Project> recoverable_;
  // What a batch is to write.
  std::vector<OutputFile> held_files_, held_lists_;
  std::vector<Printing> held_printings_;
  Recovery recovery_;
  Agenda agenda_;
  Agenda behind_;  ///< Only a heatmap that no plan waits for, and that no change to the plan starts again.
  Worker writer_;
};

Words command_for(std::string name, std::span<const std::filesystem::path> files);

/// The commands that take dropped files in, by what each holds. Any scans are in the last, which is `open`.
std::vector<Words> commands_for_dropped(const JobState& job, std::span<const std::filesystem::path> files);

// `job` must outlive the table.
/// Those that act on the open project.
void add_job_commands(CommandTable& table, Job& job);
/// Those that open another, or are only for the eye.
void add_window_commands(CommandTable& table, Job& job);

}  // namespace pipefit
