#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/steps.hpp"
#include "core/spread.hpp"
#include "match/cpu_engine.hpp"
#include "match/race.hpp"
#include "match/slice_pace.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

struct Timing {
  Lap lap;  ///< With the median times.
  double spread = 0;
  std::size_t runs = 0;
};

/// The first run checks and warms up; with `check_all` it ignores the time box.
Timing time_engine(Engine& engine, const Lot& lot, MatrixCheck& check, double time_box_ms, bool check_all) {
  const Progress progress(engine.name());
  const Lap first =
      run_lap(engine, lot, check_all ? MatchRequest{} : MatchRequest{.time_box_ms = time_box_ms}, &check);
  if (first.check == Check::different)
    throw MachineError(fmt::format("the {} engine gave wrong results on {}; do not use it there",
                                   first.engine, first.device));
  Timing timing{first, 0, first.compute_ms > 300 ? 3U : 9U};
  std::vector<double> compute_ms, kernel_ms;
  for (std::size_t run = 0; run < timing.runs; ++run) {
    const Lap lap = run_lap(engine, lot, {.time_box_ms = time_box_ms}, nullptr);
    compute_ms.push_back(lap.compute_ms);
    kernel_ms.push_back(lap.kernel_ms);
    timing.lap.share = run == 0 ? lap.share : std::min(timing.lap.share, lap.share);
  }
  timing.lap.compute_ms = Spread(compute_ms).median();
  timing.lap.kernel_ms = Spread(kernel_ms).median();
  timing.spread = Spread(kernel_ms).width();
  return timing;
}

std::vector<Timing> time_engines(const Invocation& call, const Lot& lot, opencl::Device* device,
                                 MatrixCheck& check) {
  const Settings settings = call.settings();
  auto engines = race_engines(device, settings.threads);
  const Engine* all_cores = engines[1].get();
  if (auto one_core = std::make_unique<CpuEngine>(1);
      one_core->device_name() != all_cores->device_name() && settings.engine != EngineKind::opencl)
    engines.insert(engines.begin() + 1, std::move(one_core));
  if (settings.engine == EngineKind::reference) engines.resize(1);
  std::vector<Timing> timings;
  timings.reserve(engines.size());
  for (const auto& engine : engines)
    timings.push_back(time_engine(*engine, lot, check, call.time_box_ms,
                                  engine.get() == all_cores || engine->name() == "opencl"));
  return timings;
}

}  // namespace

int run_bench_match(const Invocation& call) {
  const Project project = call.inputs.empty() ? generate_project(call.recipe) : read_inputs(call).project;
  const Lot& lot = project.lot();
  const EngineKind kind = call.settings().engine;
  std::optional<opencl::Device> device;
  if (kind == EngineKind::opencl ||
      (kind == EngineKind::automatic && (call.device || !opencl::list_devices().empty())))
    device.emplace(opencl::choose_device(call.device));
  MatrixCheck check(lot);
  const std::vector<Timing> timings = time_engines(call, lot, device ? &*device : nullptr, check);

  const std::uint64_t pairs = pair_count(lot.ends());
  const double gaps_per_ms = device ? brute_force_gaps_per_ms(*device) : 0;
  const double limit_ms =
      gaps_per_ms > 0 ? static_cast<double>(pairs) * lot.points * lot.points / gaps_per_ms : 0;
  const double classic_ms = device ? timings[timings.size() - 2].lap.kernel_ms : 0;
  Json engines = Json::array();
  std::vector<std::vector<std::string>> rows{
      {"engine", "device", "kernel ms", "spread", "compute ms", "x reference", "x float4", "checked"}};
  for (const auto& [lap, spread, runs] : timings) {
    const double speed_up = timings.front().lap.kernel_ms / lap.kernel_ms;
    const char* about = lap.share < 1 ? "~" : "";
    rows.push_back({lap.engine, lap.device, fmt::format("{}{:.3f}", about, lap.kernel_ms),
                    fmt::format("{:.1f}%", 100 * spread), fmt::format("{}{:.3f}", about, lap.compute_ms),
                    fmt::format("{:.1f}", speed_up),
                    device ? fmt::format("{:.2f}", classic_ms / lap.kernel_ms) : "-",
                    lap.check == Check::equal ? "equal" : "no rows"});
    engines.push_back({{"engine", lap.engine},
                       {"device", lap.device},
                       {"kernel_ms", lap.kernel_ms},
                       {"compute_ms", lap.compute_ms},
                       {"spread", spread},
                       {"runs", runs},
                       {"estimate", lap.share < 1},
                       {"verified", lap.check == Check::equal},
                       {"speed_up", speed_up},
                       {"speed_up_over_float4", device ? Json(classic_ms / lap.kernel_ms) : Json()}});
  }
  if (call.json) {
    print_json({{"pipes", lot.pipes()},
                {"points", lot.points},
                {"pairs", pairs},
                {"sampled_pairs", check.sampled_pairs()},
                {"brute_force_limit_ms", limit_ms > 0 ? Json(limit_ms) : Json()},
                {"engines", engines}});
    return 0;
  }
  fmt::print("{} pipes of {} points, {} pairs\n\n", lot.pipes(), lot.points, pairs);
  print_table(rows, 2);
  fmt::print(
      "\nMedians; ~ is an estimate from the first {:g} s. Checked: {} sampled pairs against the reference, "
      "and every\n"
      "finished row between the engines.\n",
      call.time_box_ms / 1000, check.sampled_pairs());
  if (limit_ms > 0) fmt::print("Brute force cannot take less than {:.2f} ms on this device.\n", limit_ms);
  return 0;
}

}  // namespace pipefit
