#pragma once

// Pipes, ends and welds as users name them. Each function throws InputError.

#include <string_view>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

Pipe find_pipe(const Lot& lot, std::string_view name);
End find_end(const Lot& lot, std::string_view pipe, std::string_view side);

/// A running number, or a tag that has a letter or a "t" in front. Gives the weld's index.
std::uint32_t find_weld(const String& string, std::string_view text);
/// Such as "1-40,47A,51-60".
std::vector<std::uint32_t> find_welds(const String& string, std::string_view list);
/// Such as "47", or "48 (tag 47A)".
std::string weld_name(std::size_t weld, Tag tag);

}  // namespace pipefit
