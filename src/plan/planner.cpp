#include "plan/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "plan/remainder.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"

namespace pipefit {
namespace {

void check_combination(const PlanOptions& options) {
  std::vector<std::string_view> given;
  if (options.keep) given.emplace_back("--keep");
  if (options.only_passing) given.emplace_back("--only-passing");
  if (options.ring) given.emplace_back("--ring");
  if (given.size() > 1)
    throw InputError(fmt::format("{} and {} exclude one another: choose one", given[0], given[1]));
  if (options.no_flip) given.emplace_back("--no-flip");
  if (!given.empty() && options.method != Method::best)
    throw InputError(fmt::format("--method {} does not take {}: use --method best", name_of(options.method),
                                 given.front()));
}

}  // namespace

void check_options(const PlanOptions& options, const Lot& lot) {
  limits::check_pipe_count(lot.pipes());
  check_combination(options);
  if (!std::isfinite(options.limit_mm) || options.limit_mm < 0)
    throw InputError(fmt::format("--limit must be a hi-lo of 0 mm or more, not {}", options.limit_mm));
  if (options.keep && (*options.keep < 2 || *options.keep > lot.pipes()))
    throw InputError(
        fmt::format("--keep must be from 2 to the {} pipes in stock, not {}", lot.pipes(), *options.keep));
  check_stalk_options(options, lot);
}

Plan make_plan(const Lot& lot, PairSource& pairs, const PlanOptions& options, const std::stop_token& stop,
               std::span<const Pipe> held) {
  check_options(options, lot);
  Plan plan{.options = options, .held = {held.begin(), held.end()}};
  const auto stock = static_cast<std::uint32_t>(lot.pipes() - held.size());
  if (stock < limits::min_pipes)
    throw InputError("the tally holds so many pipes that fewer than two are left");
  check_rules(plan, lot, std::min(options.keep.value_or(stock), stock));
  check_outsides(plan, lot);
  planning::order_stock(plan, lot, pairs, stop);
  return plan;
}

}  // namespace pipefit
