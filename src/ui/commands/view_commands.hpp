#pragma once

#include "job/job.hpp"
#include "job/lift_job.hpp"
#include "job/live_job.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

class Display;

void lay_out_for(Layout layout, View& view, const JobState& job);

// What these are given must outlive the table.

/// Selecting and turning welds.
void add_weld_commands(CommandTable& table, View& view, Job& job);
/// Layouts, panes and dialogs.
void add_layout_commands(CommandTable& table, View& view, Job& job);
/// The camera, the look of the string, and the heatmap.
void add_view_commands(CommandTable& table, View& view, const JobState& job, const LiftJob& lift);
/// The Live layout's.
void add_live_commands(CommandTable& table, View& view, Job& job, LiveJob& live);
/// Lift mode and the stalk's motion.
void add_motion_commands(CommandTable& table, View& view, const JobState& job, LiftJob& lift,
                         Display& display);

}  // namespace pipefit
