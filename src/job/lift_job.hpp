#pragma once

#include <memory>

#include "job/command_table.hpp"
#include "job/job.hpp"
#include "job/worker.hpp"
#include "lift/analysis.hpp"
#include "workflow/lift_settings.hpp"

namespace pipefit {

/// The lift that is set up in the window. Statics follow every change at once, and modes come later.
class LiftJob {
 public:
  struct AtRest {
    PlannedLift planned;
    lift::Statics statics;
  };

  /// `job` must outlive this object.
  LiftJob(Job& job, std::function<void()> wake) : owner_(job), job_(job.state()), worker_(std::move(wake)) {}

  const LiftSettings& settings() const { return settings_; }
  /// Empty until the first change, and after the plan has gone.
  const std::optional<AtRest>& at_rest() const { return at_rest_; }
  /// Of the last set-up whose modes were finished.
  const std::shared_ptr<const lift::Analysis>& analysis() const { return analysis_; }
  std::uint64_t revision() const { return revision_; }  ///< Of at_rest().
  bool busy() const { return worker_.busy(); }

  /// Takes in modes, and follows the job's plan.
  bool poll();
  /// Starts with the project's lift, or a stalk or a run of a size worth watching, unless a lift is set up
  /// already. Nothing is assumed of a wall that neither the scans nor the tally give.
  void begin(std::optional<double> wall_mm = {}, std::optional<double> length_m = {});
  /// The user's change, which the project keeps. Changes in a row under one `step` are undone together.
  /// Throws InputError, changing nothing, if the stalk would not stand.
  void edit(const LiftSettings& settings, const std::string& step);
  /// Null if there is nothing to undo, or to redo.
  const std::string* step_to_undo() const { return past_.empty() ? nullptr : &past_.back().name; }
  const std::string* step_to_redo() const { return future_.empty() ? nullptr : &future_.back().name; }
  void undo() { step(past_, future_); }
  void redo() { step(future_, past_); }
  /// The present settings, with the default skids written out so that they can be edited.
  LiftSettings editable() const;

 private:
  struct Earlier {
    std::string name;
    LiftSettings settings;
    LiftOptions kept;
  };

  void change(const LiftSettings& settings);
  void step(std::vector<Earlier>& from, std::vector<Earlier>& to);
  void keep(const LiftOptions& options);

  Job& owner_;
  const JobState& job_;
  std::vector<Earlier> past_, future_;
  LiftOptions kept_;  ///< As the project had it when last seen.
  LiftSettings settings_;
  std::optional<AtRest> at_rest_;
  std::shared_ptr<const lift::Analysis> analysis_;
  std::uint64_t revision_ = 0;
  std::uint64_t plan_revision_ = 0;
  Worker worker_;
};

void add_lift_commands(CommandTable& table, LiftJob& lift);

}  // namespace pipefit
