#pragma once

#include <cstdint>

namespace pipefit::limits {

inline constexpr std::uint32_t min_pipes = 2;
inline constexpr std::uint32_t max_pipes = 20'000;
inline constexpr std::uint32_t min_points = 8;
inline constexpr std::uint32_t max_points = 4'096;
inline constexpr std::uint32_t max_samples_per_end = 100'000;
inline constexpr std::uint32_t max_cloud_points = 1'000'000;                   ///< Of an end, in 3-D.
inline constexpr std::uint64_t max_workbook_bytes = std::uint64_t{512} << 20;  ///< Unpacked.
inline constexpr std::uint64_t max_workbook_cells = 20'000'000;
inline constexpr std::uint64_t max_input_bytes = std::uint64_t{2} << 30;

/// Throw InputError, naming the limit.
void check_pipe_count(std::uint64_t pipes);
void check_point_count(std::uint64_t points);

}  // namespace pipefit::limits
