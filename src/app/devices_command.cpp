#include <sys/utsname.h>

#include <nlohmann/json.hpp>

#include "app/command_line.hpp"
#include "app/device_checks.hpp"
#include "cli/console.hpp"
#include "match/cpu_engine.hpp"
#include "match/pruned_fit.hpp"
#include "opencl/device_list.hpp"
#include "text/utf8.hpp"

namespace pipefit {

namespace {

constexpr int machine_failed = 3;

/// For a bug report, so it names no user and no path. A driver may crash, so what is known is printed at
/// once.
int report_checks(const Invocation& call, Json devices) {
  utsname system{};
  uname(&system);
  const GlibText distribution(g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME));
  const std::string machine = fmt::format("{}, {} {} {}", distribution ? distribution.get() : "",
                                          system.sysname, system.release, system.machine);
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
    for (const auto& [name, result, detail] : check_device(index)) {
      const char* word = std::array{"passed", "failed", "skipped"}.at(static_cast<std::size_t>(result));
      passed &= result != DeviceCheck::Result::failed;
      entry["checks"][name] = {{"result", word}, {"detail", detail}};
      say(fmt::format("  {:<8} {:<8} {}", name, word, detail));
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
