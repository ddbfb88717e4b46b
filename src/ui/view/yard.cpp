#include "ui/view/yard.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pipefit {
namespace {

constexpr Rgba timber = rgb(0x6F5A40, 0);
constexpr double pile_pitch = 2.7;
constexpr double piles_deep = 3;

void add_skids(YardProps& yard, double pipe_length) {
  const Bounds& all = yard.bounds;
  const double length = all.high.x - all.low.x;
  const int gaps = std::clamp(static_cast<int>(length / (3 * pipe_length)), 1, 12);
  for (int at = 0; at <= gaps; ++at) {
    const double x = pipe_length / 2 + (length - pipe_length) * at / gaps;
    yard.rods.push_back(
        {glm::dvec3(x, -1.55, all.low.z - 1.5), glm::dvec3(x, -1.55, all.high.z + 1.5), 0.4F, timber});
  }
}

/// A rack shows as many pipes as it has room for; its sign counts them all.
void add_racks(YardProps& yard, const Report& report, double pipe_length) {
  const double front = yard.bounds.high.z + std::max(4.0, 0.08 * (yard.bounds.high.z - yard.bounds.low.z));
  const double third = (yard.bounds.high.x - yard.bounds.low.x) / 3;
  const auto room =
      static_cast<std::size_t>(piles_deep * std::max(std::floor(third / (pipe_length + 1)) - 1, 1.0));
  double x = 0;
  for (const auto& [pipes, title, colour] : {std::tuple{&report.spares, "spare", rgb(0xB4BAC4)},
                                             {&report.held, "on hold", rgb(0xFFB454)},
                                             {&report.rejected, "rejected", rgb(0xFF8560)}}) {
    if (pipes->empty()) continue;
    for (std::size_t at = 0; at < std::min(pipes->size(), room); ++at) {
      const double column = std::floor(static_cast<double>(at) / piles_deep);
      const glm::dvec3 from(x + column * (pipe_length + 1), -0.75,
                            front + pile_pitch * (static_cast<double>(at) - piles_deep * column));
      yard.rods.push_back({from, from + glm::dvec3(pipe_length, 0, 0), 1.15F, colour});
    }
    yard.bounds.high.z = front + pile_pitch * piles_deep;
    yard.racks.push_back(
        {{x, -1.9, yard.bounds.high.z - 1}, fmt::format("{} {}", pipes->size(), title), colour});
    x += std::max(third, pipe_length + 2);
  }
}

}  // namespace

YardProps yard_of(const ShownString& shown, const JobState& job, const Scale& scale) {
  // The whole string, even while it is being assembled.
  const std::vector<Stalk>& stalks = job.report->string().stalks;
  YardProps yard{.bounds = shown.layout.pipes.size() > shown.welds.size()
                               ? shown.layout.bounds()
                               : lay_out(*job.lot(), shown.welds, shown.welds.size(), scale,
                                         {.folded = true, .stalks = stalks})
                                     .bounds()};
  const double pipe_length = shown.layout.pipes.front().length;
  add_skids(yard, pipe_length);
  add_racks(yard, *job.report, pipe_length);
  const glm::dvec3 size = yard.bounds.high - yard.bounds.low;
  yard.bounds.low -= glm::dvec3(0.16 * size.x, 0, 0.1 * size.z);
  yard.bounds.high += glm::dvec3(0.03 * size.x, 0, 0.06 * size.z);
  return yard;
}

}  // namespace pipefit
