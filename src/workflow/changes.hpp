#pragma once

// The changes that come from settings and from the hand, and not from the table of actions.

#include "project/settings.hpp"
#include "workflow/edit.hpp"

namespace pipefit {

/// Lays the settings over the project's own, but for those that are to wait for a sort. Unless the job is
/// under way, all that take one must.
Change set_options(Patch patch, std::function<bool(const Setting&)> waits = &Setting::takes_a_sort);

/// Orders all but the made welds and the pipes set aside.
Change sort_by(PlanOptions options);

/// Gives welds, by index, other steps.
Change turn_welds(std::vector<std::pair<std::uint32_t, Step>> steps);

/// For undo and redo: the plan and the ledger of another state of the project, squared with what cannot be
/// undone. Refused if that would take back or move a weld that has readings.
Change return_to(Project other);

/// The weld at another rotation: set by hand, unless that is its best.
Weld turned(Weld weld, Step step, const WeldRule& rule);

/// The patch with the zones of any file that it names in that file's place. Throws InputError.
Patch with_zones_read(const Patch& patch, const ScanOptions& options);

/// A specification's settings, and then those that overrule them.
Patch over_spec(Patch spec, const Patch& given);

/// Whether the patch asks for the string to be ordered afresh. A specification does so only by another
/// method.
bool names_a_method(const Patch& patch, const Settings& own);

/// The patch, made to empty each list before it adds to it.
Patch replacing_lists(Patch patch);

}  // namespace pipefit
