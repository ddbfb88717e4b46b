#pragma once

// Pipes, ends and welds as users name them. Each function throws InputError.

#include <string_view>
#include <vector>

#include "project/project.hpp"

namespace pipefit {

Pipe find_pipe(const Lot& lot, std::string_view name);
End find_end(const Lot& lot, std::string_view pipe, std::string_view side);

/// "t47" and "47A" are tags, and "n47" is a running number. A bare number may be either, unless it is both
/// and they are different welds. Gives the weld's index. Needs a plan.
std::uint32_t find_weld(const Project& project, std::string_view text);

/// Such as "1-40,47A,t51-t60".
std::vector<std::uint32_t> find_welds(const Project& project, std::string_view list);

/// Such as "n48": it names the weld at this index, whatever the tags are.
inline std::string weld_word(std::size_t weld) {
  return 'n' + std::to_string(weld + 1);
}

}  // namespace pipefit
