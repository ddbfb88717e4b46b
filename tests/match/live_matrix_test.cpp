#include "match/live_matrix.hpp"

#include <gtest/gtest.h>

#include "core/generate.hpp"
#include "core/weld_rule.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

/// The live matrix has its ends in any order, and each keeps its own seam.
void expect_live_engines_exact(std::uint32_t pipes, std::uint32_t points) {
  opencl::Device device(opencl::choose_device());
  const auto lot = std::make_shared<Lot>(generate_lot({Model::welded, pipes, points, 4}));
  for (Pipe pipe = 0; pipe < pipes; ++pipe) lot->seams_deg.push_back(47.3 * pipe);
  const Reshaping reshaping{std::make_shared<const Shapes>(lot), {0.4F, 0.2F, 0.1F}, 1.25F, -0.5F};
  Lot reshaped = *lot;
  reshaped.radii = reshaping.radii_of(first_ends(lot->ends()));
  std::vector<End> order = first_ends(lot->ends() - 2);
  std::ranges::sort(order, {}, [](End end) { return end.index * 2'654'435'761U; });
  const auto ends = static_cast<std::uint32_t>(order.size());

  PlanOptions options{.scan_error_mm = 0.02F, .seam_apart = {60}};
  LiveMatrix live(device, reshaping.shapes, PairRule::of(*lot, options), 2);
  KeptMatrix matrix(device, lot->ends());
  for (const double mark_error_deg : {0.0, 9.0}) {
    options.mark_error = {mark_error_deg};
    std::vector<float> expected, of_two_pipes;
    for (std::uint32_t row = 0; row < ends; ++row)
      for (std::uint32_t column = row + 1; column < ends; ++column) {
        expected.push_back(WeldRule(reshaped, options).best(order[row], order[column]).hilo);
        if (order[row].pipe() != order[column].pipe()) of_two_pipes.push_back(expected.back());
      }
    std::ranges::sort(of_two_pipes);
    const float limit = of_two_pipes[of_two_pipes.size() / 3];
    for (const LiveEngine engine : all_live_engines) {
      const LiveLap lap = live.match({reshaping,
                                      PairRule::of(*lot, options),
                                      engine,
                                      std::make_shared<const std::vector<End>>(order),
                                      {0, 2, limit}},
                                     matrix);
      EXPECT_EQ(opencl::read<float>(device.make_queue(), matrix.hilo(), expected.size()), expected)
          << name_in(live_engine_names, engine);
      EXPECT_EQ(lap.histogram->passing, std::ranges::upper_bound(of_two_pipes, limit) - of_two_pipes.begin());
      EXPECT_EQ(lap.host_bytes, uses_device(engine) ? 0 : 4 * expected.size());
    }
  }
}

TEST(LiveEngines, GiveTheSameBitsForAReshapedLot) {
  expect_live_engines_exact(24, 200);
}

TEST(KernelLiveEngines, GiveTheSameBits) {
  expect_live_engines_exact(4, 9);
}

}  // namespace
}  // namespace pipefit
