#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "cli/steps.hpp"
#include "core/spread.hpp"
#include "match/cpu_engine.hpp"
#include "match/race.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {
namespace {

/// The first run checks and warms up; with `check_all` it ignores the time box. Times are medians.
Json time_engine(Engine& engine, const Lot& lot, MatrixCheck& check, const MatchRequest& boxed,
                 bool check_all) {
  const Progress progress(engine.name());
  const Lap first = run_lap(engine, lot, check_all ? MatchRequest{.rule = boxed.rule} : boxed, &check);
  if (first.check == Check::different)
    throw MachineError(fmt::format("the {} engine gave wrong results on {}; do not use it there",
                                   first.engine, first.device));
  const std::size_t runs = first.compute_ms > 300 ? 3 : 9;
  std::vector<double> compute_ms, kernel_ms;
  bool is_estimate = false;
  for (std::size_t run = 0; run < runs; ++run) {
    const Lap lap = run_lap(engine, lot, boxed, nullptr);
    compute_ms.push_back(lap.compute_ms);
    kernel_ms.push_back(lap.kernel_ms);
    is_estimate |= lap.share < 1;
  }
  return {{"engine", first.engine},
          {"device", first.device},
          {"kernel_ms", Spread(kernel_ms).median()},
          {"compute_ms", Spread(compute_ms).median()},
          {"spread", Spread(kernel_ms).width()},
          {"runs", runs},
          {"estimate", is_estimate},
          {"verified", first.check == Check::equal}};
}

/// The reference's times come first.
Json time_engines(const Invocation& call, const Lot& lot, const PairRule& rule, opencl::Device* device,
                  MatrixCheck& check) {
  const ComputeOptions settings = call.settings().compute;
  auto engines = race_engines(device, settings.threads.value_or(0));
  const Engine* all_cores = engines[1].get();
  if (auto one_core = std::make_unique<CpuEngine>(1);
      one_core->device_name() != all_cores->device_name() && settings.engine != EngineKind::opencl)
    engines.insert(engines.begin() + 1, std::move(one_core));
  if (settings.engine == EngineKind::reference) engines.resize(1);
  Json timings = Json::array();
  for (const auto& engine : engines)
    timings.push_back(time_engine(*engine, lot, check, {.rule = rule, .time_box_ms = call.time_box_ms},
                                  engine.get() == all_cores || engine->name() == "opencl"));
  const auto float4 = std::find_if(timings.begin(), timings.end(),
                                   [](const Json& timing) { return timing["engine"] == "classic-float4"; });
  for (Json& timing : timings) {
    const auto over = [&](const Json& other) {
      return other["kernel_ms"].get<double>() / timing["kernel_ms"].get<double>();
    };
    timing["speed_up"] = over(timings.front());
    timing["speed_up_over_float4"] = float4 != timings.end() ? Json(over(*float4)) : Json();
  }
  return timings;
}

void print_engines(const Json& engines) {
  std::vector<std::vector<std::string>> rows{
      {"engine", "device", "kernel ms", "spread", "compute ms", "x reference", "x float4", "checked"}};
  for (const Json& timing : engines) {
    const auto figure = [&](const char* key) { return timing[key].get<double>(); };
    const char* about = timing["estimate"].get<bool>() ? "~" : "";
    rows.push_back(
        {timing["engine"].get<std::string>(), timing["device"].get<std::string>(),
         fmt::format("{}{:.3f}", about, figure("kernel_ms")), fmt::format("{:.1f}%", 100 * figure("spread")),
         fmt::format("{}{:.3f}", about, figure("compute_ms")), fmt::format("{:.1f}", figure("speed_up")),
         timing["speed_up_over_float4"].is_null() ? "-"
                                                  : fmt::format("{:.2f}", figure("speed_up_over_float4")),
         timing["verified"].get<bool>() ? "equal" : "no rows"});
  }
  print_table(rows, 2);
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
  const Json engines = time_engines(call, lot, rule, device ? &*device : nullptr, check);
  Json limit_ms;
  if (const auto known = device ? brute_force_limit_ms(*device, lot) : std::nullopt) limit_ms = *known;
  if (call.json) {
    print_json({{"pipes", lot.pipes()},
                {"points", lot.points},
                {"pairs", pair_count(lot.ends())},
                {"sampled_pairs", check.sampled_pairs()},
                {"brute_force_limit_ms", limit_ms},
                {"engines", engines}});
    return 0;
  }
  fmt::print("{} pipes of {} points, {} pairs\n\n", lot.pipes(), lot.points, pair_count(lot.ends()));
  print_engines(engines);
  fmt::print("\nMedians; ~ is an estimate from the first {:g} s. ", call.time_box_ms / 1000);
  fmt::print(
      "Checked: {} sampled pairs against the reference, and every\nfinished row between the engines.\n",
      check.sampled_pairs());
  if (!limit_ms.is_null())
    fmt::print("Brute force cannot take less than {:.2f} ms on this device.\n", limit_ms.get<double>());
  return 0;
}

}  // namespace pipefit
