#pragma once

// A plan in sentences, the same in the window and on the command line.

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "plan/summary.hpp"

namespace pipefit {

std::string bound_verdict(const Plan& plan);
/// Needs limiting ends.
std::string limiting_verdict(const Lot& lot, const Plan& plan);
std::string shortfall_verdict(const Plan& plan, const Shortfall& shortfall);
/// Made welds, stalks, spares and rejects; empty if there are none.
std::string stock_verdict(const Lot& lot, const Plan& plan);
/// The welds that the last re-plan changed; empty if none.
std::string change_verdict(const Plan& plan);

std::array<std::pair<std::string_view, Outcome>, 4> compared_orders(const Summary& summary);

}  // namespace pipefit
