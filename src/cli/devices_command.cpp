#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/invocation.hpp"
#include "match/cpu_engine.hpp"
#include "match/pruned_fit.hpp"
#include "opencl/device_list.hpp"

namespace pipefit {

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
      fmt::format("No OpenCL device was found. The viewer needs one: {}.", opencl::no_device_advice);
  if (call.json) {
    if (devices.empty()) tell(advice);
    print_json({{"devices", devices}, {"simd", simd_level()}});
    return 0;
  }
  if (devices.empty())
    fmt::print("{}\n", advice);
  else
    print_table(rows, 4);
  fmt::print("cpu engine: {}\n", CpuEngine().device_name());
  return 0;
}

}  // namespace pipefit
