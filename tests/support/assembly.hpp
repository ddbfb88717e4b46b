#pragma once

// A weld measured the way a crew would make it, in 3-D, without the mirror formula.

#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/lot.hpp"

namespace pipefit::testing {

/// Stands the fixed end facing +z, swings the loose end round to face it, turns it until its datum
/// meets the mark, and returns the largest step between samples that then lie face to face.
inline float assembled_hilo(Profile fixed, Profile loose, double mark_deg) {
  const auto rim = [&](std::size_t k) {
    const double angle = glm::two_pi<double>() * static_cast<double>(k) / static_cast<double>(fixed.size());
    return glm::dvec4(std::cos(angle), std::sin(angle), 0, 0);
  };
  const glm::dmat4 pose = glm::rotate(glm::rotate(glm::dmat4(1), glm::radians(mark_deg), {0, 0, 1}),
                                      glm::pi<double>(), {1, 0, 0});
  float hilo = 0;
  for (std::size_t j = 0; j < fixed.size(); ++j) {
    std::size_t facing = 0;
    for (std::size_t k = 1; k < loose.size(); ++k)
      if (glm::dot(pose * rim(k), rim(j)) > glm::dot(pose * rim(facing), rim(j))) facing = k;
    hilo = std::max(hilo, std::abs(fixed[j] - loose[facing]));
  }
  return hilo;
}

}  // namespace pipefit::testing
