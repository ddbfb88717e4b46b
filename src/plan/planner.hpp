#pragma once

#include <stop_token>

#include "core/pair_source.hpp"
#include "core/plan.hpp"

namespace pipefit {

/// Throws InputError, naming the options, if they do not combine or do not suit the lot. Needs no matrix.
void check_options(const PlanOptions& options, const Lot& lot);

/// The string for the whole lot, with its spares, stalks, lower bound and limiting ends. The result depends
/// on the lot and the options alone. With only_passing and no weld that passes, the plan has no welds.
/// Throws InputError as check_options() does, or if the string is too short for its stalks; and Cancelled.
Plan make_plan(const Lot& lot, PairSource& pairs, const PlanOptions& options,
               const std::stop_token& stop = {}, std::span<const Pipe> held = {});

}  // namespace pipefit
