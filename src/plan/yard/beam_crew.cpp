#include <algorithm>

#include "plan/yard/beam.hpp"

namespace pipefit::planning {
namespace {

constexpr std::uint32_t widest_unlisted_reach = 48;
constexpr std::uint32_t most_fully_listed = 600;  ///< Pipes.
constexpr Work least_worth_a_team = 10'000;

std::vector<Node> shortlist_of(const Problem& problem, Node node) {
  const Stock& stock = problem.stock();
  std::vector<Neighbour> partners(stock.neighbours(node).begin(), stock.neighbours(node).end());
  if (stock.pipes() <= most_fully_listed) {
    partners.clear();
    for (Node other = 0; other < stock.tail(); ++other)
      if (other / 2 != node / 2) partners.push_back({problem.cache().hilo(node, other), other});
    std::sort(partners.begin(), partners.end());
  }
  std::vector<Node> list;
  if (problem.is_mend() && problem.painted_mate(node) < stock.tail())
    list.push_back(problem.painted_mate(node));
  for (const Neighbour& partner : partners)
    if (!stock.is_head(partner.node) && (list.empty() || partner.node != list.front()))
      list.push_back(partner.node);
  return list;
}

}  // namespace

BeamCrew::BeamCrew(const Problem& problem, unsigned threads) : problem_(problem), team_(threads) {
  gauges_.resize(team_.size());
  if (problem.reach() <= widest_unlisted_reach) return;
  shortlists_.resize(problem.stock().nodes());
  for (Node node = 0; node < shortlists_.size(); ++node)
    if (!problem.stock().is_wild(node)) shortlists_[node] = shortlist_of(problem, node);
}

void BeamCrew::run(std::size_t count, Work worth, const Task& task) {
  const Team::Task with_gauge = [&](std::size_t number, unsigned member) {
    if (!gauges_[member]) gauges_[member] = problem_.make_gauge();
    task(number, member, *gauges_[member]);
  };
  if (worth >= least_worth_a_team)
    team_.run(count, with_gauge);
  else
    for (std::size_t number = 0; number < count; ++number) with_gauge(number, 0);
  for (const std::unique_ptr<Gauge>& gauge : gauges_)
    if (gauge) problem_.stock().effort().spend(gauge->take_work());
}

}  // namespace pipefit::planning
