#pragma once

#include <memory>

#include "job/command_table.hpp"
#include "job/job_state.hpp"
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
  LiftJob(const JobState& job, std::function<void()> wake) : job_(job), worker_(std::move(wake)) {}

  const LiftSettings& settings() const { return settings_; }
  /// Empty until the first change, and after the plan has gone.
  const std::optional<AtRest>& at_rest() const { return at_rest_; }
  /// Of the last set-up whose modes were finished.
  const std::shared_ptr<const lift::Analysis>& analysis() const { return analysis_; }
  std::uint64_t revision() const { return revision_; }  ///< Of at_rest().
  bool busy() const { return worker_.busy(); }

  /// Takes in modes, and follows the job's plan.
  bool poll();
  /// Starts with a stalk or a run of a size worth watching, unless a lift is set up already.
  void begin();
  /// Throws InputError, changing nothing, if the stalk would not stand.
  void change(const LiftSettings& settings);
  /// The present settings, with the default skids written out so that they can be edited.
  LiftSettings editable() const;

 private:
  const JobState& job_;
  LiftSettings settings_;
  std::optional<AtRest> at_rest_;
  std::shared_ptr<const lift::Analysis> analysis_;
  std::uint64_t revision_ = 0;
  std::uint64_t plan_revision_ = 0;
  Worker worker_;
};

void add_lift_commands(CommandTable& table, LiftJob& lift);

}  // namespace pipefit
