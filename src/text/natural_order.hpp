#pragma once

#include <string_view>

namespace pipefit {

/// Negative if `a` comes first, and zero if they are the same. Numbers in a name go by value, so P2 is before
/// P10; those that start with zeros go before the others, as fractions would.
int compare_naturally(std::string_view a, std::string_view b);

}  // namespace pipefit
