#pragma once

#include <string_view>

namespace pipefit {

/// The meaning of a trade word, or the help of a setting. Empty for anything else.
std::string_view meaning_of(std::string_view term);

}  // namespace pipefit
