#pragma once

#include <cstddef>
#include <functional>

namespace pipefit {

unsigned core_count();

/// Calls `work` with every number below `count`, on the caller's thread and others: `threads` in all, or one
/// for each core if that is 0. It throws what a plain loop would have thrown. Called from within such work,
/// it is a plain loop.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work, unsigned threads = 0);

/// The same for runs [first, last) of at most `length` numbers.
void in_parallel_runs(std::size_t count, std::size_t length,
                      const std::function<void(std::size_t first, std::size_t last)>& work,
                      unsigned threads = 0);

}  // namespace pipefit
