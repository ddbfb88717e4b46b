#include "ui/view/matrix_order.hpp"

#include <algorithm>
#include <cmath>

#include "core/lobes.hpp"

namespace pipefit {

std::vector<End> order_ends(const Project& project, MatrixOrder order) {
  if (order == MatrixOrder::shape) return ends_by_shape(project.scanned());
  const std::uint32_t count = project.lot().ends();
  std::vector<End> ends = first_ends(count);
  if (order == MatrixOrder::diameter)
    std::ranges::stable_sort(ends, {},
                             [&](End end) { return project.prepared->ends[end.index].diameter_mm; });
  if (order != MatrixOrder::plan || !project.plan) return ends;

  std::vector<std::uint32_t> place(count, count);
  std::uint32_t next = 0;
  const auto lay = [&](End front) {
    place[front.other().index] = next++;
    place[front.index] = next++;
  };
  for (const Weld& weld : project.plan->string.welds) lay(weld.fixed);
  if (!project.plan->options.ring) lay(project.plan->string.welds.back().loose.other());
  std::ranges::stable_sort(ends, {}, [&](End end) { return place[end.index]; });
  return ends;
}

float usual_top(const Project& project) {
  const Lot& lot = project.scanned();
  const WeldRule rule(lot, project.rule().pair_rule());
  std::vector<float> sample(lot.points > 1000 ? 8 : 48);
  for (std::uint32_t at = 0; at < sample.size(); ++at) {
    const End end{at * 7919 % lot.ends()};
    sample[at] = rule.best(end, {(end.index + 1 + at * 104'729 % (lot.ends() - 1)) % lot.ends()}).hilo;
  }
  std::ranges::sort(sample);
  const float top = std::max(sample[sample.size() * 9 / 10], 0.01F);
  const float unit = std::pow(10.0F, std::floor(std::log10(top))) / 2;
  return std::ceil(top / unit) * unit;
}

}  // namespace pipefit
