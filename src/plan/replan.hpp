#pragma once

// Changes to a plan whose marks may be painted already. Each function throws InputError and Cancelled.

#include <span>
#include <stop_token>

#include "core/pair_source.hpp"
#include "core/plan.hpp"

namespace pipefit {

/// Throws InputError unless `plan` can be re-planned with its first `welded` welds made and `rejects` taken
/// out. Needs no matrix.
void check_replan(const Lot& lot, const Plan& plan, std::uint32_t welded, std::span<const Pipe> rejects = {});

/// The same string with its first `welded` welds made, and a bound on the others.
Plan mark_welded(const Lot& lot, PairSource& pairs, Plan plan, std::uint32_t welded,
                 const std::stop_token& stop = {});

/// Takes the pipes out and mends the string, changing as few welds as it can. New welds are within the
/// limit, or no worse than the old worst if that was over, wherever such a string can be found.
/// Weld::changed marks the new welds; the others keep their rotations. If no spare takes a pipe's place,
/// the string is shorter than options.keep until the next sort. A ring is refused. A rejected pipe loses its
/// pin.
Plan reject_pipes(const Lot& lot, PairSource& pairs, const Plan& plan, std::span<const Pipe> rejects,
                  const std::stop_token& stop = {});

/// Plans afresh, under `options`, all but the made welds and the rejected pipes of `plan`. options.keep
/// counts the welded pipes too. A ring is refused once welds are made.
/// Below a `vigour` of 1 the result is only a quick estimate.
Plan plan_remainder(const Lot& lot, PairSource& pairs, const Plan& plan, const PlanOptions& options,
                    const std::stop_token& stop = {}, double vigour = 1);

}  // namespace pipefit
