
#include <nlohmann/json.hpp>
#include <set>

#include "app/command_line.hpp"
#include "bench/lift_bench.hpp"
#include "cli/console.hpp"
#include "core/errors.hpp"
#include "core/generate.hpp"
#include "match/cpu_engine.hpp"
#include "match/matrix_check.hpp"
#include "match/opencl_engine.hpp"
#include "match/pruned_fit.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"
#include "platform/process.hpp"
#include "render/gl_context.hpp"
#include "scene/viewer_device.hpp"
#include "text/utf8.hpp"
#include "ui/kit/window.hpp"

namespace pipefit {

namespace {

struct DeviceCheck {
  std::string_view result;  ///< "passed", "failed" or "skipped".
  std::string detail;
};

/// Every cell, the partners and the totals, against the cpu engine's and a sample of the reference's.
void require_exact(opencl::Device& device, MatrixKernel kernel, const LotRecipe& recipe,
                   const PlanOptions& options) {
  const Lot lot = generate_lot(recipe);
  const PairRule rule = PairRule::of(lot, options);
  MatrixCheck check(lot, rule);
  bool agrees = true;
  const MatchRequest request{.rule = rule,
                             .sink = [&](FinishedBand& band) { agrees &= check.agrees(band.on_host()); },
                             .partners = true,
                             .totals = true};
  OpenclEngine engine(device, kernel);
  const MatchResult right = CpuEngine().match(lot, request), given = engine.match(lot, request);
  const PartnerLists cut_off = engine.match(lot, {.rule = rule, .partners = true, .cuts_off = true}).partners;
  if (!agrees || given.partners != right.partners || cut_off != right.partners ||
      given.totals != right.totals)
    throw MachineError(fmt::format("wrong {} for {} {} pipes of {} points",
                                   !agrees                        ? "cells"
                                   : given.totals != right.totals ? "totals"
                                                                  : "partners",
                                   recipe.pipes, name_of(recipe.model), recipe.points));
}

DeviceCheck check_matrix(std::size_t index) {
  opencl::Device device(opencl::choose_device(index));
  const MatrixKernel portable = tuned_kernel(device, false), fastest = tuned_kernel(device, true);
  for (const MatrixKernel kernel : std::set{portable, fastest}) {
    require_exact(device, kernel, {Model::seamless, 150, 200}, {});
    require_exact(device, kernel, {Model::random, 40, 200}, {});
    require_exact(device, kernel, {Model::welded, 40, 200},
                  {.mark_error = {2}, .scan_error_mm = 0.03F, .seam_apart = {20}});
  }
  require_exact(device, portable, {Model::welded, 30, 1024}, {});
  return {"passed", fmt::format("every cell of 4 lots is exact{}",
                                fastest == portable ? "" : ", in floats and in 16 bits")};
}

/// Whether what a kernel writes reaches OpenGL, by one path or the other. Its window is never shown.
DeviceCheck check_sharing(std::size_t index) {
  std::optional<Window> window;
  try {
    window.emplace(glm::ivec2(64), false);
  } catch (const MachineError& error) {
    return {"skipped", error.what()};
  }
  const auto [device, is_shared, reason] = open_viewer_device(index, Interop::automatic);
  const bool is_sound = passes_self_test(*device, is_shared);
  return {is_sound ? "passed" : "failed",
          fmt::format("{} path to {}: {}{}", is_shared ? "shared" : "copy", gl::renderer(), reason,
                      is_sound ? "" : "; OpenGL read back wrong values")};
}

DeviceCheck check_lift(std::size_t index) {
  opencl::Device device(opencl::choose_device(index));
  const double error = lift::bench(device, {.pipes = 10, .nodes = 600, .modes = 40}).greatest_error;
  return {"passed", fmt::format("within {:.0e} of the host in double", error)};
}

/// The failure of one check does not stop the next.
DeviceCheck attempt(DeviceCheck (*check)(std::size_t), std::size_t index) try {
  return check(index);
} catch (const opencl::Error& error) {
  return {"failed", opencl::explain(error)};  // Its remedy may hold the compiler's log.
} catch (const std::exception& error) {
  return {"failed", opencl::cause_of(error)};
}

constexpr int machine_failed = 3;

/// For a bug report, so it names no user and no path. A driver may crash, so what is known is printed at
/// once.
int report_checks(const Invocation& call, Json devices) {
  const std::string machine = platform::system_name();
  const auto say = [&](const std::string& line) {
    if (!call.json) fmt::print("{}\n", line);
    std::fflush(stdout);
  };
  say(fmt::format("pipefit {} on {}", PIPEFIT_VERSION, machine));
  bool passed = !devices.empty();
  for (Json& entry : devices) {
    const auto index = entry["index"].get<std::size_t>();
    const cl::Device device = opencl::choose_device(index);
    const std::string driver = fmt::format("{}, driver {}", device.getInfo<CL_DEVICE_VERSION>(),
                                           device.getInfo<CL_DRIVER_VERSION>());
    entry["version"] = driver;
    say(fmt::format("\n--device {}: {}\n  {}\n  groups of {}, {} KiB of local memory, {} MiB in one buffer",
                    index, opencl::name_of(device), driver, device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                    device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >> 10,
                    device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() >> 20));
    for (const auto& [name, check] :
         {std::pair{"matrix", &check_matrix}, {"sharing", &check_sharing}, {"lift", &check_lift}}) {
      const auto [result, detail] = attempt(check, index);
      passed &= result != "failed";
      entry["checks"][name] = {{"result", result}, {"detail", detail}};
      say(fmt::format("  {:<8} {:<8} {}", name, result, detail));
    }
  }
  if (call.json)
    print_json({{"devices", devices},
                {"simd", simd_level()},
                {"version", PIPEFIT_VERSION},
                {"system", machine},
                {"passed", passed}});
  return passed ? 0 : machine_failed;
}

}  // namespace

int run_devices(const Invocation& call) {
  Json devices = Json::array();
  std::vector<std::vector<std::string>> rows{{"--device", "name", "kind", "driver", "units", "memory, MiB"}};
  for (const cl::Device& device : opencl::list_devices()) {
    const std::string kind = opencl::is_gpu(device) ? "gpu" : "cpu";
    const std::string platform =
        cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>();
    const cl_uint units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const cl_ulong memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() >> 20;
    rows.push_back({std::to_string(devices.size()), opencl::name_of(device), kind, platform,
                    std::to_string(units), std::to_string(memory)});
    devices.push_back({{"index", devices.size()},
                       {"name", opencl::name_of(device)},
                       {"kind", kind},
                       {"platform", platform},
                       {"compute_units", units},
                       {"memory_mib", memory}});
  }
  const std::string advice =
      fmt::format("No OpenCL device was found. The viewer needs one: {}.", opencl::no_device_advice());
  if (!devices.empty()) std::ranges::for_each(opencl::passed_over_devices(), tell);
  if (call.json) {
    if (devices.empty()) tell(advice);
    if (call.checks_devices) return report_checks(call, devices);
    print_json({{"devices", devices}, {"simd", simd_level()}});
    return 0;
  }
  if (devices.empty())
    fmt::print("{}\n", advice);
  else
    print_table(rows, 4);
  fmt::print("cpu engine: {}\n", CpuEngine().device_name());
  return call.checks_devices ? report_checks(call, devices) : 0;
}

}  // namespace pipefit
