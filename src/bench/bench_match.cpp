#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "cli/steps.hpp"
#include "core/spread.hpp"
#include "match/cpu_engine.hpp"
#include "match/race.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

struct Timing {
  Lap lap;  ///< With the median times.
  double spread = 0;
  std::size_t runs = 0;
};

/// The first run checks and warms up; with `check_all` it ignores the time box.
Timing time_engine(Engine& engine, const Lot& lot, MatrixCheck& check, const MatchRequest& boxed,
                   bool check_all) {
  const Progress progress(engine.name());
  const Lap first = run_lap(engine, lot, check_all ? MatchRequest{.rule = boxed.rule} : boxed, &check);
  if (first.check == Check::different)
    throw MachineError(fmt::format("the {} engine gave wrong results on {}; do not use it there",
                                   first.engine, first.device));
  Timing timing{first, 0, first.compute_ms > 300 ? 3U : 9U};
  std::vector<double> compute_ms, kernel_ms;
  for (std::size_t run = 0; run < timing.runs; ++run) {
    const Lap lap = run_lap(engine, lot, boxed, nullptr);
    compute_ms.push_back(lap.compute_ms);
    kernel_ms.push_back(lap.kernel_ms);
    timing.lap.share = run == 0 ? lap.share : std::min(timing.lap.share, lap.share);
  }
  timing.lap.compute_ms = Spread(compute_ms).median();
  timing.lap.kernel_ms = Spread(kernel_ms).median();
  timing.spread = Spread(kernel_ms).width();
  return timing;
}

std::vector<Timing> time_engines(const Invocation& call, const Lot& lot, const PairRule& rule,
                                 opencl::Device* device, MatrixCheck& check) {
  const ComputeOptions settings = call.settings().compute;
  auto engines = race_engines(device, settings.threads.value_or(0));
  const Engine* all_cores = engines[1].get();
  if (auto one_core = std::make_unique<CpuEngine>(1);
      one_core->device_name() != all_cores->device_name() && settings.engine != EngineKind::opencl)
    engines.insert(engines.begin() + 1, std::move(one_core));
  if (settings.engine == EngineKind::reference) engines.resize(1);
  std::vector<Timing> timings;
  timings.reserve(engines.size());
  for (const auto& engine : engines)
    timings.push_back(time_engine(*engine, lot, check, {.rule = rule, .time_box_ms = call.time_box_ms},
                                  engine.get() == all_cores || engine->name() == "opencl"));
  return timings;
}

struct Results {
  std::vector<Timing> timings;  ///< The reference's comes first.
  std::size_t sampled_pairs = 0;
  std::optional<double> brute_force_limit_ms;

  double over_reference(const Lap& lap) const { return timings.front().lap.kernel_ms / lap.kernel_ms; }

  std::optional<double> over_float4(const Lap& lap) const {
    for (const Timing& timing : timings)
      if (timing.lap.engine == "classic-float4") return timing.lap.kernel_ms / lap.kernel_ms;
    return std::nullopt;
  }
};

Json or_null(std::optional<double> value) {
  return value ? Json(*value) : Json();
}

Json results_json(const Lot& lot, const Results& results) {
  Json engines = Json::array();
  for (const auto& [lap, spread, runs] : results.timings)
    engines.push_back({{"engine", lap.engine},
                       {"device", lap.device},
                       {"kernel_ms", lap.kernel_ms},
                       {"compute_ms", lap.compute_ms},
                       {"spread", spread},
                       {"runs", runs},
                       {"estimate", lap.share < 1},
                       {"verified", lap.check == Check::equal},
                       {"speed_up", results.over_reference(lap)},
                       {"speed_up_over_float4", or_null(results.over_float4(lap))}});
  return {{"pipes", lot.pipes()},
          {"points", lot.points},
          {"pairs", pair_count(lot.ends())},
          {"sampled_pairs", results.sampled_pairs},
          {"brute_force_limit_ms", or_null(results.brute_force_limit_ms)},
          {"engines", engines}};
}

void print_results(const Lot& lot, const Results& results, double time_box_ms) {
  std::vector<std::vector<std::string>> rows{
      {"engine", "device", "kernel ms", "spread", "compute ms", "x reference", "x float4", "checked"}};
  for (const auto& [lap, spread, runs] : results.timings) {
    const char* about = lap.share < 1 ? "~" : "";
    const auto over_float4 = results.over_float4(lap);
    rows.push_back({lap.engine, lap.device, fmt::format("{}{:.3f}", about, lap.kernel_ms),
                    fmt::format("{:.1f}%", 100 * spread), fmt::format("{}{:.3f}", about, lap.compute_ms),
                    fmt::format("{:.1f}", results.over_reference(lap)),
                    over_float4 ? fmt::format("{:.2f}", *over_float4) : "-",
                    lap.check == Check::equal ? "equal" : "no rows"});
  }
  fmt::print("{} pipes of {} points, {} pairs\n\n", lot.pipes(), lot.points, pair_count(lot.ends()));
  print_table(rows, 2);
  fmt::print("\nMedians; ~ is an estimate from the first {:g} s. ", time_box_ms / 1000);
  fmt::print(
      "Checked: {} sampled pairs against the reference, and every\nfinished row between the engines.\n",
      results.sampled_pairs);
  if (results.brute_force_limit_ms)
    fmt::print("Brute force cannot take less than {:.2f} ms on this device.\n",
               *results.brute_force_limit_ms);
}

}  // namespace

int run_bench_match(const Invocation& call) {
  const Project project =
      call.inputs.empty() ? generate_project(call.recipe) : Steps(call).read_inputs().project;
  const Lot& lot = project.scanned();
  const EngineKind kind = call.settings().compute.engine;
  std::optional<opencl::Device> device;
  if (kind == EngineKind::opencl ||
      (kind == EngineKind::automatic && (call.device || !opencl::list_devices().empty())))
    device.emplace(opencl::choose_device(call.device));

  const PairRule rule = Steps(call).pair_rule(project);
  MatrixCheck check(lot, rule);
  const Results results{time_engines(call, lot, rule, device ? &*device : nullptr, check),
                        check.sampled_pairs(), device ? brute_force_limit_ms(*device, lot) : std::nullopt};
  if (call.json)
    print_json(results_json(lot, results));
  else
    print_results(lot, results, call.time_box_ms);
  return 0;
}

}  // namespace pipefit
