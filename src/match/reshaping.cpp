#include "match/reshaping.hpp"

#include <algorithm>

#include "core/lobes.hpp"
#include "core/parallel.hpp"

namespace pipefit {

Shapes::Shapes(std::shared_ptr<const Lot> its_lot) : lot(std::move(its_lot)), parts(lot->ends()) {
  const LobeWave two_lobes(2, lot->points);
  for (std::uint32_t sample = 0; sample < lot->points; ++sample)
    wave.push_back(
        {static_cast<float>(two_lobes.at(sample).real()), static_cast<float>(two_lobes.at(sample).imag())});
  const double lot_mean = mean_radius(lot->radii);
  for (End end; end.index < lot->ends(); ++end.index) {
    const std::complex<float> oval(two_lobes.part_of(lot->profile(end)));
    const double mean = mean_radius(lot->profile(end));
    parts[end.index] = {oval.real(), oval.imag(), static_cast<float>(mean - lot_mean),
                        static_cast<float>(mean)};
  }
}

std::vector<float> Reshaping::radii_of(std::span<const End> ends) const {
  const std::size_t points = shapes->lot->points;
  std::vector<float> radii(ends.size() * points);
  const auto reshape_run = [&](std::size_t first, std::size_t last) {
    std::vector<float> turns(3 * points), changes(points);
    for (std::size_t at = first; at < last; ++at) {
      const Profile profile = shapes->lot->profile(ends[at]);
      const Shapes::Parts parts = shapes->parts[ends[at].index];
      for (std::size_t turn = 0; turn < 3; ++turn) std::ranges::copy(profile, &turns[turn * points]);
      for (std::size_t k = 0; k < points; ++k)
        changes[k] = ovality_gain * (parts.cosine * shapes->wave[k][0] + parts.sine * shapes->wave[k][1]) +
                     scatter_gain * parts.offset;
      for (std::size_t offset = 1; offset < weights.size(); ++offset) {
        const float weight = weights[offset];
        for (std::size_t k = 0; k < points; ++k)
          changes[k] += weight * ((turns[points + k - offset] - profile[k]) +
                                  (turns[points + k + offset] - profile[k]));
      }
      for (std::size_t k = 0; k < points; ++k) radii[at * points + k] = profile[k] + changes[k];
    }
  };
  in_parallel_runs(ends.size(), Profiles(*shapes->lot).ends_in_task(), reshape_run);
  return radii;
}

DeviceReshaper::DeviceReshaper(opencl::Device& device, cl::CommandQueue queue)
    : device_(device), queue_(std::move(queue)), kernel_(device.program({"reshape.cl"}), "reshape") {}

void DeviceReshaper::reshape(const Reshaping& reshaping, const cl::Buffer& ends, std::uint32_t count,
                             Places places, const cl::Buffer& radii, const cl::Buffer& means) {
  const Lot& lot = *reshaping.shapes->lot;
  if (reshaping.shapes != last_.shapes) {
    radii_ = opencl::upload(device_, queue_, lot.radii);
    parts_ = opencl::upload(device_, queue_, reshaping.shapes->parts);
    wave_ = opencl::upload(device_, queue_, reshaping.shapes->wave);
    weights_ = opencl::make_buffer<float>(device_, lot.points);
    last_.weights.clear();
    uploaded_bytes_ += lot.radii.size() * sizeof(float);
  }
  if (reshaping.weights != last_.weights) opencl::write<float>(queue_, weights_, reshaping.weights);
  last_ = reshaping;
  opencl::launch_items(device_, queue_, kernel_, std::size_t{count} * lot.points, radii_, lot.points, parts_,
                       wave_, weights_, static_cast<cl_uint>(reshaping.weights.size()),
                       reshaping.ovality_gain, reshaping.scatter_gain, ends, count, places, radii, means);
}

}  // namespace pipefit
