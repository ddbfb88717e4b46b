#include "match/race.hpp"

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "match/reference_engine.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {

std::vector<std::unique_ptr<Engine>> race_engines(opencl::Device* device, unsigned threads) {
  std::vector<std::unique_ptr<Engine>> engines;
  engines.push_back(std::make_unique<ReferenceEngine>());
  engines.push_back(std::make_unique<CpuEngine>(threads));
  if (device == nullptr) return engines;
  for (const MatrixKernel kernel : {MatrixKernel::classic, MatrixKernel::classic_float4, MatrixKernel::tuned})
    engines.push_back(std::make_unique<OpenclEngine>(*device, kernel));
  return engines;
}

Lap run_lap(Engine& engine, Profiles profiles, MatchRequest request, MatrixCheck* check) {
  Lap lap{.engine = engine.name(), .device = engine.device_name()};
  request.sink = [&, next = std::move(request.sink)](FinishedBand& band) {
    if (next) next(band);
    lap.rows = band.rows().last;
    if (check != nullptr && lap.check != Check::different)
      lap.check = check->agrees(band.on_host()) ? Check::equal : Check::different;
  };
  const MatchResult result = engine.match(profiles, request);
  lap.share = static_cast<double>(std::max<std::uint64_t>(result.pairs, 1)) /
              static_cast<double>(pair_count(profiles.ends()));
  // Only the kernels' time grows with the share: the upload was whole.
  lap.kernel_ms = result.kernel_ms / lap.share;
  lap.compute_ms = result.compute_ms - result.kernel_ms + lap.kernel_ms;
  return lap;
}

std::optional<double> brute_force_limit_ms(const opencl::Device& device, Profiles profiles) {
  const unsigned major = opencl::nvidia_generation(device.handle());
  if (major < 7 || major > 9) return std::nullopt;
  // Each gap needs one maximum, and a multiprocessor of these generations does 64 in a clock.
  const double gaps = static_cast<double>(pair_count(profiles.ends())) * profiles.points * profiles.points;
  return gaps / (64 * device.unit_clocks_per_ms());
}

}  // namespace pipefit
