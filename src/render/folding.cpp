#include "render/folding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pipefit {
namespace {

constexpr double yard_aspect = 1.7;
constexpr double row_pitch = 4;
/// Between stalks that have several rows, and between a deep stalk's bays.
constexpr double aisle = 7;
constexpr std::size_t rows_in_bay = 12, most_rows_without_bays = 48;
/// A stalk among others is folded only where it would be a hairline.
constexpr double longest_straight_stalk = 14;

/// Adds a stalk's rows, from the origin, and gives their bounds.
Bounds add_stalk(std::vector<YardRow>& rows, std::span<const double> lengths, std::size_t first,
                 std::size_t count, double most_in_row) {
  const auto pipes = static_cast<double>(count);
  const auto in_row = static_cast<std::size_t>(std::ceil(pipes / std::ceil(pipes / most_in_row)));
  const std::size_t begun = rows.size(), stalk = rows.empty() ? 0 : rows.back().stalk + 1;
  const bool has_bays = count / in_row > most_rows_without_bays;
  Bounds bounds;
  for (std::size_t nth = 0; nth * in_row < count; ++nth) {
    const auto own = lengths.subspan(first + nth * in_row, std::min(in_row, count - nth * in_row));
    if (nth > 0) bounds.low.z -= row_pitch + (has_bays && nth % rows_in_bay == 0 ? aisle : 0);
    rows.push_back({first + nth * in_row,
                    own.size(),
                    stalk,
                    {0, 0, bounds.low.z},
                    {std::accumulate(own.begin(), own.end(), 0.0), 0, bounds.low.z}});
    bounds.high.x = std::max(bounds.high.x, rows.back().finish.x);
  }
  for (std::size_t at = begun + 1; at < rows.size(); at += 2) {
    rows[at].start.x = bounds.high.x;
    rows[at].finish.x = bounds.high.x - rows[at].finish.x;
  }
  return bounds;
}

/// Moves the stalks, which all lie at the origin, to their places.
void file_stalks(Folding& folding, double pipe_length) {
  double width = 0, depth = 0;
  for (const Bounds& stalk : folding.stalks) {
    width = std::max(width, stalk.size().x);
    depth += stalk.size().z;
  }
  const auto count = static_cast<double>(folding.stalks.size());
  const double gap =
      std::max(depth > 0 ? row_pitch + aisle : row_pitch, std::min((0.4 * width - depth) / count, 16.0));
  depth += count * gap;
  const double stride = width + 3 * pipe_length;  // There is room for labels, and for an open tie-in.
  const double file_depth = depth / std::max(std::floor(std::sqrt(yard_aspect * depth / stride) + 0.3), 1.0);
  std::vector<glm::dvec3> places;
  glm::dvec3 place{};
  for (Bounds& stalk : folding.stalks) {
    if (-place.z >= file_depth - 1e-6) place = {place.x + stride, 0, 0};
    stalk = {stalk.low + place, stalk.high + place};
    if (place.z == 0) folding.files.push_back(stalk);
    folding.files.back() = folding.files.back().with(stalk);
    folding.bounds = folding.bounds.with(stalk);
    places.push_back(place);
    place.z = stalk.low.z - gap;
  }
  for (YardRow& row : folding.rows) {
    row.start += places[row.stalk];
    row.finish += places[row.stalk];
  }
}

}  // namespace

Folding one_row(std::span<const double> lengths) {
  Folding folding;
  folding.bounds = add_stalk(folding.rows, lengths, 0, lengths.size(), static_cast<double>(lengths.size()));
  return folding;
}

Folding fold_in_rows(std::span<const double> lengths, std::span<const Stalk> stalks) {
  const auto pipes = static_cast<double>(lengths.size());
  const double pipe_length = std::accumulate(lengths.begin(), lengths.end(), 0.0) / pipes;
  double most_in_row = std::max(std::ceil(std::sqrt(yard_aspect * pipes * row_pitch / pipe_length)), 5.0);
  if (stalks.size() > 1) most_in_row = std::max(1.5 * most_in_row, longest_straight_stalk);

  // The stalks may be those of another order, with more or fewer pipes.
  Folding folding;
  for (std::size_t stalk = 1, first = 0; first < lengths.size(); ++stalk) {
    const std::size_t last =
        stalk < stalks.size() ? std::min<std::size_t>(stalks[stalk].first, lengths.size()) : lengths.size();
    folding.stalks.push_back(add_stalk(folding.rows, lengths, first, last - first, most_in_row));
    first = last;
  }
  file_stalks(folding, pipe_length);
  return folding;
}

}  // namespace pipefit
