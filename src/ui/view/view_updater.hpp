#pragma once

#include <cstdint>

#include "job/lift_job.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// Keeps the view true to a job that changes under it.
class ViewUpdater {
 public:
  void follow(View& view, const JobState& job, const LiftJob& lift);

 private:
  void follow_lot(View& view, const JobState& job);
  void follow_race(View& view, const Race& race);
  void follow_plan(View& view, const JobState& job);
  void follow_line(View& view, const JobState& job);
  void follow_preview(View& view, const JobState& job);
  void follow_files(View& view, const JobState& job);
  void follow_stalk(View& view, const LiftJob& lift);

  double stalk_length_m_ = 0;
  std::uint64_t previews_ = 0;
  std::uint64_t lot_revision_ = 0;
  std::uint64_t sort_revision_ = 0;
  std::uint64_t plan_revision_ = 0;
  bool has_looked_ = false;
  std::shared_ptr<const Report> report_;  ///< The last of this lot.
  const void* offer_ = nullptr;
  std::uint64_t offered_revision_ = 0;
  std::size_t warnings_ = 0;
  std::size_t events_ = 0;
  bool was_racing_ = false;
  std::pair<std::uint64_t, std::filesystem::path> files_;
};

}  // namespace pipefit
