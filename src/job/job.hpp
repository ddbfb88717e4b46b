#pragma once

#include "job/agenda.hpp"
#include "job/history.hpp"
#include "job/inputs.hpp"
#include "job/job_state.hpp"
#include "job/plan_edits.hpp"
#include "job/recovery.hpp"

namespace pipefit {

/// The open job: a lot, its plan, and the work on them in the background. Only the thread that made it
/// may call it. A call that throws, or work that fails, leaves the job as it was.
class Job {
 public:
  struct Hooks {
    std::function<void()> wake;                      ///< Called from any thread when poll() is due.
    std::function<void(const std::string&)> notify;  ///< Something that the user should be told.
  };

  /// Without a device there is no opencl engine and no kept matrix.
  Job(opencl::Device* device, Settings settings, Hooks hooks);

  const JobState& state() const { return state_; }
  const History& history() const { return history_; }
  Recovery& recovery() { return recovery_; }

  /// Takes in finished work, and says whether the state changed. Rethrows what the work threw.
  bool poll();
  bool busy() const { return agenda_.current() != nullptr || writer_.busy(); }
  bool is_writing() const { return writer_.busy(); }
  void cancel();

  // A new lot is followed by its matrix and, unless it brings one, its plan.
  void generate(const LotRecipe& recipe);
  /// `given` is laid over the options that a project brings.
  void open(const std::vector<std::filesystem::path>& inputs, const std::vector<GivenSetting>& given = {});
  void remeasure(const std::vector<std::filesystem::path>& scans);
  void recover();
  /// A project, a plan or a marking sheet, by the extension.
  void save(const std::filesystem::path& path);

  /// The limit and the stalk options act on the plan at once, and the others on the next work.
  void set(const Setting& setting, std::string_view value);
  void compute();
  void race();

  void sort();
  void mark_welded(std::uint32_t welds);
  void reject(Pipe pipe);
  /// With `scrubbing`, calls are undone together until end_scrub().
  void turn(std::span<const Turn> turns, bool scrubbing);
  void end_scrub() { scrubbing_ = false; }
  void undo();
  void redo();

 private:
  class Watcher;

  using Repair = std::function<Plan(const Lot&, PairSource&, const Plan&, const std::stop_token&)>;

  void load(std::string label, std::function<Opened(const std::stop_token&)> read,
            std::function<void()> then);
  void adopt(Opened opened);
  void keep_recoverable();

  void need_partners();

  /// An empty `repair` sorts afresh.
  void replan(std::string label, Repair repair);
  void edit_plan(Plan plan, bool by_hand);
  void refuse_while_loading() const;
  void set_plan(Plan plan);
  void step_history(Plan plan);
  void summarise();

  opencl::Device* device_;
  Hooks hooks_;
  JobState state_;
  History history_;
  std::vector<std::filesystem::path> sources_;  ///< Of the open lot; save() must not replace them.
  bool scrubbing_ = false;
  std::uint64_t recoverable_revision_ = 0;
  Recovery recovery_;
  Agenda agenda_;
  Worker writer_;
};

}  // namespace pipefit
