#include "job/history.hpp"

#include <algorithm>

namespace pipefit {

std::string step_name(const Plan& before, const Plan& after) {
  if (after.events.size() > before.events.size())
    return fmt::format("the {} of {}", after.events.back().kind_name(), after.events.back().subject);
  const auto ends = [](const Weld& weld) { return std::pair(weld.fixed, weld.loose); };
  if (!std::ranges::equal(before.welds, after.welds, {}, ends, ends))
    return before.options == after.options && before.painted == after.painted ? "the mend" : "the sort";
  if (before.made() != after.made()) return "the record of made welds";
  if (before.options != after.options)
    return before.options.limit_mm != after.options.limit_mm ? "the limit" : "the options";
  const auto turned = std::ranges::mismatch(before.welds, after.welds, {}, &Weld::fit, &Weld::fit).in2;
  return turned != after.welds.end() ? "turning weld " + turned->tag.text() : "the last change";
}

}  // namespace pipefit
