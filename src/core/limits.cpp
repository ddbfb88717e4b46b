#include "core/limits.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"

namespace pipefit::limits {

void check_pipe_count(std::uint64_t pipes) {
  if (pipes < min_pipes || pipes > max_pipes)
    throw InputError(fmt::format("a lot must hold {} to {} pipes, not {}", min_pipes, max_pipes, pipes));
}

void check_point_count(std::uint64_t points) {
  if (points < min_points || points > max_points)
    throw InputError(
        fmt::format("a profile must have {} to {} points, not {}", min_points, max_points, points));
}

}  // namespace pipefit::limits
