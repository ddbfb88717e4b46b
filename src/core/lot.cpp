#include "core/lot.hpp"

#include <algorithm>
#include <numeric>

namespace pipefit {

std::string Lot::label(End end) const {
  return names[end.pipe()] + ' ' + end.letter();
}

std::optional<Pipe> Lot::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Pipe>(found - names.begin());
}

std::vector<Pipe> Lot::rack() const {
  if (!racked.empty()) return racked;
  std::vector<Pipe> all(pipes());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

double mean_radius(Profile profile) {
  return std::accumulate(profile.begin(), profile.end(), 0.0) / static_cast<double>(profile.size());
}

}  // namespace pipefit
