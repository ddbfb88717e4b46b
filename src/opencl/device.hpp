#pragma once

#include <CL/opencl.hpp>
#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit::opencl {

struct Limits {
  std::size_t work_group = 0;  ///< Work-items.
  std::size_t local_bytes = 0;
  std::size_t allocation_bytes = 0;
  std::size_t global_bytes = 0;
};

/// One device with its context and built programs. Threads may share it; each makes its own queue and
/// kernel objects.
class Device {
 public:
  /// `properties`, zero-terminated, may name a GL context to share with.
  explicit Device(const cl::Device& device, const cl_context_properties* properties = nullptr);

  const cl::Device& handle() const { return device_; }
  const cl::Context& context() const { return context_; }
  const std::string& name() const { return name_; }
  bool is_gpu() const { return is_gpu_; }
  const Limits& limits() const { return limits_; }
  /// Clock ticks of all compute units together.
  double unit_clocks_per_ms() const { return unit_clocks_per_ms_; }

  /// A kernel may allow fewer work-items in a group than its device does.
  std::size_t largest_group(const cl::Kernel& kernel) const {
    return std::min(limits_.work_group, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_));
  }

  /// The largest power of two, up to `most`, that every kernel allows in the program that is built for it.
  std::size_t fitting_group(std::size_t most,
                            const std::function<cl::Program(std::size_t group)>& build) const;

  /// Behaves from now on as a smaller device would.
  void lower_limits(std::size_t work_group, std::size_t local_bytes);

  /// An in-order queue whose events carry times.
  cl::CommandQueue make_queue() const;
  /// The one that pictures are made on. A buffer that another thread writes while they read it must be
  /// written through this too: OpenCL leaves that undefined between two queues.
  const cl::CommandQueue& picture_queue() const { return picture_queue_; }

  /// The files of kernels/, joined in order and built once for each set of `options`.
  /// Throws Error with the build log.
  cl::Program program(const std::vector<std::string_view>& files, const std::string& options = "");

 private:
  struct Build {
    std::mutex mutex;
    cl::Program program;
  };

  cl::Device device_;
  cl::Context context_;
  std::string name_;
  bool is_gpu_;
  Limits limits_;
  double unit_clocks_per_ms_;
  cl::CommandQueue picture_queue_ = make_queue();
  std::mutex builds_mutex_;
  std::map<std::string, Build> builds_;
};

}  // namespace pipefit::opencl
