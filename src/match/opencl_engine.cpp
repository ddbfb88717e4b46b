#include "match/opencl_engine.hpp"

#include "core/stopwatch.hpp"
#include "match/device_matrix.hpp"

namespace pipefit {

std::string OpenclEngine::name() const {
  if (kernel_ == MatrixKernel::classic) return "classic";
  return kernel_ == MatrixKernel::classic_float4 ? "classic-float4" : "opencl";
}

MatchResult OpenclEngine::match(Profiles profiles, const MatchRequest& request) {
  const cl::CommandQueue queue = device_.make_queue();
  DeviceMatrix matrix(device_, queue, kernel_,
                      {.points = profiles.points,
                       .most_ends = profiles.ends(),
                       .rule = request.rule,
                       .cuts_off = request.cuts_off});
  const Stopwatch watch;
  opencl::write<float>(queue, matrix.radii(), profiles.radii);
  const double upload_ms = watch.ms();
  MatchResult result = matrix.match(profiles.ends(), request);
  result.compute_ms += upload_ms;
  return result;
}

}  // namespace pipefit
