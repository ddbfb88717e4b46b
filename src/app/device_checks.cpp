#include "app/device_checks.hpp"

#include "bench/lift_bench.hpp"
#include "core/errors.hpp"
#include "core/generate.hpp"
#include "match/cpu_engine.hpp"
#include "match/matrix_check.hpp"
#include "match/opencl_engine.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"
#include "ui/sharing_check.hpp"

namespace pipefit {
namespace {

/// Every cell, the partners and the totals, against the cpu engine's and a sample of the reference's.
void require_exact(opencl::Device& device, const LotRecipe& recipe, const PlanOptions& options) {
  const Lot lot = generate_lot(recipe);
  MatchRequest request{.rule = PairRule::of(lot, options), .partners = true, .totals = true};
  MatrixCheck check(lot, request.rule);
  bool agrees = true;
  request.sink = [&](FinishedBand& band) { agrees &= check.agrees(band.on_host()); };
  const MatchResult right = CpuEngine().match(lot, request), given = OpenclEngine(device).match(lot, request);
  if (!agrees || given.partners != right.partners || given.totals != right.totals)
    throw MachineError(fmt::format("wrong {} for {} {} pipes of {} points",
                                   !agrees                        ? "cells"
                                   : given.totals != right.totals ? "totals"
                                                                  : "partners",
                                   recipe.pipes, name_of(recipe.model), recipe.points));
}

DeviceCheck check_matrix(std::size_t index) {
  opencl::Device device(opencl::choose_device(index));
  require_exact(device, {Model::seamless, 150, 200}, {});
  require_exact(device, {Model::random, 40, 200}, {});
  require_exact(device, {Model::welded, 40, 200},
                {.mark_error = {2}, .scan_error_mm = 0.03F, .seam_apart = {20}});
  require_exact(device, {Model::welded, 6, 1024}, {});
  return {.detail = "every cell of 4 lots is exact"};
}

DeviceCheck check_drawing(std::size_t index) {
  const auto [renderer, is_shared, is_sound, reason] = check_sharing(index);
  if (renderer.empty()) return {.result = DeviceCheck::Result::skipped, .detail = reason};
  return {.result = is_sound ? DeviceCheck::Result::passed : DeviceCheck::Result::failed,
          .detail = fmt::format("{} path to {}: {}{}", is_shared ? "shared" : "copy", renderer, reason,
                                is_sound ? "" : "; OpenGL read back wrong values")};
}

DeviceCheck check_lift(std::size_t index) {
  opencl::Device device(opencl::choose_device(index));
  const double error = lift::bench(device, {.pipes = 10, .nodes = 600, .modes = 40}).greatest_error;
  return {.detail = fmt::format("within {:.0e} of the host in double", error)};
}

}  // namespace

std::vector<DeviceCheck> check_device(std::size_t index) {
  std::vector<DeviceCheck> checks;
  for (const auto& [name, check] :
       {std::pair{"matrix", &check_matrix}, {"sharing", &check_drawing}, {"lift", &check_lift}}) {
    try {
      checks.push_back(check(index));
    } catch (const std::exception& error) {
      const auto* own =
          dynamic_cast<const opencl::Error*>(&error);  // Its remedy may hold the compiler's log.
      checks.push_back({.result = DeviceCheck::Result::failed,
                        .detail = own != nullptr ? opencl::explain(error) : opencl::cause_of(error)});
    }
    checks.back().name = name;
  }
  return checks;
}

}  // namespace pipefit
