#pragma once

#include "match/engine.hpp"
#include "match/kernel_layout.hpp"

namespace pipefit {

/// The matrix on an OpenCL device, on a queue of its own.
class OpenclEngine final : public Engine {
 public:
  explicit OpenclEngine(opencl::Device& device, MatrixKernel kernel = MatrixKernel::tuned)
      : device_(device), kernel_(kernel) {}

  std::string name() const override;
  std::string device_name() const override { return device_.name(); }
  MatchResult match(Profiles profiles, const MatchRequest& request) override;

 private:
  opencl::Device& device_;
  MatrixKernel kernel_;
};

}  // namespace pipefit
