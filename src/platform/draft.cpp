// What a Draft does alike on every system.

#include <fmt/format.h>

#include <array>
#include <atomic>

#include "core/errors.hpp"
#include "platform/files.hpp"
#include "text/phrases.hpp"

namespace pipefit::platform {

Draft::Draft(Draft&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      handle_(std::move(other.handle_)) {}

Draft::~Draft() {
  handle_.close();
  if (std::error_code ignored; !temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void Draft::fail(std::string_view cause, Obstacle obstacle) const {
  constexpr auto remedies = std::to_array<std::string_view>(
      {"free some space, or write to another disk", "create the folder first, or choose another",
       "close it in the program that has it open, or choose another name",
       "choose a file that you may write"});
  throw MachineError(fmt::format("cannot write {}: {}; {}", printable(path_.string()), cause,
                                 remedies.at(static_cast<std::size_t>(obstacle))));
}

std::filesystem::path Draft::temporary_name(unsigned process) const {
  static std::atomic<unsigned> drafts;
  return target_.parent_path() / fmt::format(".pipefit-{}-{}.tmp", process, drafts++);
}

}  // namespace pipefit::platform
