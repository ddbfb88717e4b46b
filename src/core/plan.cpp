#include "core/plan.hpp"

#include <algorithm>
#include <array>

#include "core/names.hpp"

namespace pipefit {
namespace {

float worst_of(std::span<const Weld> welds) {
  float worst = 0;
  for (const Weld& weld : welds) worst = std::max(worst, weld.fit.hilo);
  return worst;
}

}  // namespace

std::vector<Pipe> Plan::string() const {
  std::vector<Pipe> pipes;
  pipes.reserve(welds.size() + 1);
  for (const Weld& weld : welds) pipes.push_back(weld.fixed.pipe());
  if (!welds.empty() && !options.ring) pipes.push_back(welds.back().loose.pipe());
  return pipes;
}

std::uint32_t Plan::worst_weld() const {
  const auto worst = std::ranges::max_element(welds, {}, [](const Weld& weld) { return weld.fit.hilo; });
  return static_cast<std::uint32_t>(worst - welds.begin());
}

float Plan::worst_mm() const {
  return worst_of(welds);
}

float Plan::worst_remaining_mm() const {
  return worst_of(std::span(welds).subspan(welded));
}

double Plan::mean_mm() const {
  double sum = 0;
  for (const Weld& weld : welds) sum += weld.fit.hilo;
  return welds.empty() ? 0 : sum / static_cast<double>(welds.size());
}

std::uint32_t Plan::passing() const {
  std::uint32_t count = 0;
  for (std::size_t weld = 0; weld < welds.size(); ++weld) count += passes(weld) ? 1 : 0;
  return count;
}

bool Plan::has_yard_work() const {
  return welded > 0 || !rejected.empty() || std::ranges::any_of(welds, &Weld::by_hand);
}

std::string_view name_of(Method method) {
  return name_in(method_names, method);
}

Method parse_method(std::string_view name) {
  return parse_name<Method>(name, method_names, "method");
}

}  // namespace pipefit
