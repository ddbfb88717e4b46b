#include <nlohmann/json.hpp>

#include "cli/steps.hpp"
#include "core/plan_fault.hpp"
#include "core/spread.hpp"
#include "core/stopwatch.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"

namespace pipefit {
namespace {

/// Plans, checks and times on one core; the matrix is not counted.
class PlanBench {
 public:
  explicit PlanBench(const Invocation& call) : call_(call) {}

  void add(const Project& project, bool every_option) {
    const Lot& lot = project.lot();
    const PartnerLists partners = Steps(call_).matcher.find_partners(lot, {});
    const auto time = [&](const std::string& work, const auto& plan_it) {
      std::vector<double> times;
      Plan plan;
      while (times.size() < (every_option ? 3 : 1)) {
        const Stopwatch watch;
        MatchedLot pairs(lot, partners);
        plan = plan_it(pairs);
        times.push_back(watch.ms());
      }
      record(project, work, plan, Spread(times).median());
      return plan;
    };
    const auto plan_with = [&](const std::string& work, const PlanOptions& options) {
      return time(work, [&](PairSource& pairs) { return make_plan(lot, pairs, options); });
    };
    if (every_option) plan_with("greedy", {.method = Method::greedy});
    proved_ += plan_with("best", {}).proved_optimal() ? 1 : 0;
    ++lots_;
    if (!every_option || lot.pipes() < 6) return;
    const Plan spared = plan_with("1% spare", {.keep = lot.pipes() - std::max(lot.pipes() / 100, 1U)});
    const Pipe middle = spared.welds[spared.welds.size() / 2].fixed.pipe();
    time("reject one", [&](PairSource& pairs) { return reject_pipes(lot, pairs, spared, {&middle, 1}); });
    if (lot.pipes() <= 2000) plan_with("keep half", {.keep = lot.pipes() / 2});
  }

  void print() const {
    if (call_.json) return print_json({{"lots", lots_}, {"proved", proved_}, {"plans", plans_}});
    print_table(rows_, 2);
    fmt::print(
        "\n{} of {} lots proved optimal. Every weld was measured again. Times are on one core, without the "
        "matrix.\n",
        proved_, lots_);
  }

 private:
  void record(const Project& project, const std::string& work, const Plan& plan, double ms) {
    const Lot& lot = project.lot();
    const std::string& name = project.survey->inputs.front().name;
    if (const auto fault = find_plan_fault(plan, lot))
      throw MachineError(fmt::format("the '{}' plan of {} is wrong: {}", work, name, *fault));
    rows_.push_back({name, work, std::to_string(lot.pipes()), fmt::format("{:.4f}", plan.worst_mm()),
                     fmt::format("{:.4f}", plan.lower_bound_mm), plan.proved_optimal() ? "yes" : "no",
                     fmt::format("{:.4f}", plan.mean_mm()), fmt::format("{:.1f}", ms)});
    plans_.push_back({{"lot", name},
                      {"work", work},
                      {"pipes", lot.pipes()},
                      {"worst_mm", plan.worst_mm()},
                      {"lower_bound_mm", plan.lower_bound_mm},
                      {"proved_optimal", plan.proved_optimal()},
                      {"mean_mm", plan.mean_mm()},
                      {"plan_ms", ms}});
  }

  const Invocation& call_;
  std::vector<std::vector<std::string>> rows_{
      {"lot", "work", "pipes", "worst, mm", "bound, mm", "proved", "mean, mm", "ms"}};
  Json plans_ = Json::array();
  int lots_ = 0;
  int proved_ = 0;
};

}  // namespace

int run_bench_plan(const Invocation& call) {
  PlanBench bench(call);
  Steps steps(call);
  for (const auto& input : call.inputs)
    bench.add(open_inputs({&input, 1}, call.settings().scan, steps.pairs).project, true);
  for (std::uint32_t lot = 0; call.inputs.empty() && lot < call.lots; ++lot) {
    LotRecipe recipe = call.recipe;
    recipe.seed += lot;
    if (call.lots > 1)
      recipe.pipes = static_cast<std::uint32_t>(
          std::lround(50 * std::pow(recipe.pipes / 50.0, lot / (call.lots - 1.0))));
    bench.add(generate_project(recipe), call.lots == 1);
  }
  bench.print();
  return 0;
}

}  // namespace pipefit
