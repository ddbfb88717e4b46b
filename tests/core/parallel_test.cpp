#include "core/parallel.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "core/errors.hpp"
#include "core/turnstile.hpp"

namespace pipefit {
namespace {

TEST(Parallel, EveryNumberIsWorkedOnOnce) {
  std::vector<int> visits(1003);
  in_parallel_runs(
      visits.size(), 10,
      [&](std::size_t first, std::size_t last) {
        const std::thread::id outer = std::this_thread::get_id();
        in_parallel(last - first,
                    [&](std::size_t k) { visits[first + k] += std::this_thread::get_id() == outer ? 1 : 2; });
      },
      4);
  EXPECT_THAT(visits, ::testing::Each(1));
}

TEST(Parallel, TheLowestFailureIsThrownEvenIfItComesLast) {
  Turnstile later_failures;
  const auto work = [&](std::size_t k) {
    if (k == 5) later_failures.wait_past(0);
    if (k == 9) later_failures.advance();
    if (k == 5 || k == 9) throw InputError(std::to_string(k));
  };
  EXPECT_THAT([&] { in_parallel(100, work, 2); }, ::testing::ThrowsMessage<InputError>("5"));
}

}  // namespace
}  // namespace pipefit
