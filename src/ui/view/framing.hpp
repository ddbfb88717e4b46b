#pragma once

// Where the camera looks, and how it gets there.

#include "job/job_state.hpp"
#include "lift/setup.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// Moves things on by `seconds`, and says whether anything is still moving. `at_once` ends all easing.
bool animate(View& view, const JobState& job, double seconds, bool at_once);

/// Points the camera's goal at the lead weld. With `close`, also from a distance that shows it well.
void aim_at_weld(View& view, const JobState& job, bool close);

/// Sends the pipes off from their places in the order that was shown `before`.
void begin_fade(View& view, const JobState& job, const Report& before);
/// The camera starts where the string runs to the horizon, and eases in to its goal.
void fly_in(View& view);
void fold(View& view, const JobState& job, bool folded);
/// All of it, folded if it is long.
void frame_string(View& view, const JobState& job);

/// All of the yard; or, where that would leave its pipes too small to see, the lead weld with the yard behind
/// it.
void open_on_yard(View& view, const JobState& job);

/// The stalk, with room above it for hooks.
Bounds lift_bounds(const lift::Setup& setup, double shortening);
/// Shortens and frames a stalk so that all of it can be seen.
void suit_to_stalk(View& view, const lift::Setup& setup);

}  // namespace pipefit
