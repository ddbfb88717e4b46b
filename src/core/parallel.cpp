#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace pipefit {
namespace {

thread_local bool is_working = false;

}  // namespace

unsigned core_count() {
  static const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
  return cores;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work, unsigned threads) {
  const std::size_t wanted = std::min<std::size_t>(threads > 0 ? threads : core_count(), count);
  if (is_working || wanted <= 1) {
    for (std::size_t k = 0; k < count; ++k) work(k);
    return;
  }
  // Numbers are taken in order, so all those below a failure have been begun, and are finished.
  std::atomic<std::size_t> next = 0;
  std::mutex failing;
  std::size_t first_failed = count;
  std::exception_ptr failure;
  const auto serve = [&] {
    is_working = true;
    for (std::size_t k = next++; k < count; k = next++) {
      try {
        work(k);
      } catch (...) {
        const std::scoped_lock lock(failing);
        next = count;
        if (k < first_failed) failure = std::current_exception();
        first_failed = std::min(first_failed, k);
      }
    }
    is_working = false;
  };
  std::vector<std::jthread> others;
  try {
    while (others.size() + 1 < wanted) others.emplace_back(serve);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
  }
  serve();
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

void in_parallel_runs(std::size_t count, std::size_t length,
                      const std::function<void(std::size_t, std::size_t)>& work, unsigned threads) {
  in_parallel((count + length - 1) / length,
              [&](std::size_t run) { work(run * length, std::min(count, (run + 1) * length)); }, threads);
}

}  // namespace pipefit
