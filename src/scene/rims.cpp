#include "scene/rims.hpp"

#include "scene/shared_mesh.hpp"

namespace pipefit {
namespace {

/// Closer than the smoothing is wide.
constexpr std::uint32_t most_rim_points = 192;

}  // namespace

Rims::Rims(Sharing& sharing, const Lot& lot, float wall_mm)
    : ends(lot.ends()),
      points(lot.points),
      rim_points(std::min(points, most_rim_points)),
      profiles(opencl::upload(sharing.device, sharing.queue, lot.radii)) {
  for (End end; end.index < ends; ++end.index)
    means_mm.push_back(static_cast<float>(mean_radius(lot.profile(end))));
  means = opencl::upload(sharing.device, sharing.queue, means_mm);
  smoother = cl::Kernel(scene_program(sharing.device), "smooth_rims");
  const cl::Buffer all = opencl::upload(sharing.device, sharing.queue, first_ends(ends));
  const auto smooth = [&](const cl::Buffer& scanned, float beyond_mm) {
    const std::size_t count = std::size_t{ends} * rim_points;
    cl::Buffer rims = opencl::make_buffer<float>(sharing.device, count);
    opencl::launch_items(sharing.device, sharing.queue, smoother, count, scanned, points, all, ends, means,
                         beyond_mm, rim_points, rims);
    return rims;
  };
  bores = smooth(profiles, 0);
  outsides = lot.outside.empty() || wall_mm == 0
                 ? bores
                 : smooth(opencl::upload(sharing.device, sharing.queue, lot.outside), wall_mm);
}

void Rims::reshape(Sharing& sharing, DeviceReshaper& reshaper, const Reshaping& reshaping,
                   const cl::Buffer& listed, std::uint32_t count) {
  reshaper.reshape(reshaping, listed, count, DeviceReshaper::Places::as_in_the_lot, profiles, means);
  opencl::launch_items(sharing.device, sharing.queue, smoother, std::size_t{count} * rim_points, profiles,
                       points, listed, count, means, 0.0F, rim_points, bores);
}

std::vector<float> Rims::strays_mm(Sharing& sharing, const std::vector<std::uint32_t>& sides) const {
  cl::Kernel kernel(scene_program(sharing.device), "measure_rims");
  const cl::Buffer greatest = opencl::upload(sharing.device, sharing.queue, std::vector<float>(sides.size()));
  for (cl_uint slot = 0; slot < sides.size(); ++slot)
    for (const cl::Buffer* rims : {&bores, &outsides})
      if (rims == &bores || outsides != bores)
        opencl::launch_items(sharing.device, sharing.queue, kernel, ends, *rims, rim_points, ends,
                             sides[slot], slot, greatest);
  return opencl::read<float>(sharing.queue, greatest, sides.size());
}

}  // namespace pipefit
