#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "cli/steps.hpp"
#include "core/broken_rule.hpp"
#include "core/plan_fault.hpp"
#include "core/spread.hpp"
#include "core/stopwatch.hpp"
#include "job/command_table.hpp"
#include "plan/mend.hpp"
#include "plan/planner.hpp"
#include "plan/replan.hpp"

namespace pipefit {
namespace {

struct YardCase {
  Model model;
  std::uint32_t pipes;
  std::string_view options;
};

constexpr std::array<YardCase, 10> yard_cases{{
    {Model::welded, 100, "--mark-error 5"},
    {Model::welded, 100, "--goal passing --limit 0.3"},
    {Model::welded, 100, "--goal passing --limit 0.35"},
    {Model::welded, 100, "--goal passing --limit 0.4"},
    {Model::welded, 100, "--goal passing --limit 0.5 --mark-error 5 --seam-apart 20"},
    {Model::welded, 100, "--goal passing --limit 0.45 --seam-apart 20 --seam-within 90"},
    {Model::welded, 100, "--goal passing --limit 0.5 --seam-apart 20 --seam-within 90"},
    {Model::welded, 200, "--goal passing --limit 0.6 --zone 1-30:0.3 --zone 120-170:0.3"},
    {Model::seamless, 240, "--goal passing --keep 200 --limit 0.55 --reach 10"},
    {Model::welded, 240,
     "--keep 200 --limit 0.8 --zone 1-15:0.5 --zone 120-150:0.5 --mark-error 2 --seam-apart 20 --seam-within "
     "90 --reach 20"},
}};

/// Plans, checks and times on one core; the matrix is not counted.
class PlanBench {
 public:
  explicit PlanBench(const Invocation& call) : call_(call) {}

  void add(const Project& project, bool every_option) {
    const Lot& lot = project.scanned();
    const PartnerLists partners = Steps(call_).matcher.find_partners(lot, {}, {});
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
    time("reject one", [&](PairSource& pairs) {
      Plan damaged = spared;
      damaged.rejected = {middle};
      Plan mended = find_mends(lot, pairs, damaged, {}).front().plan;
      bound_remainder(mended, lot, pairs);
      return mended;
    });
    if (lot.pipes() <= 2000) plan_with("keep half", {.keep = lot.pipes() / 2});
  }

  void add(const YardCase& yard) {
    const Project project = generate_project({yard.model, yard.pipes, 360, call_.recipe.seed});
    Patch patch;
    const Words words = split_words(std::string(yard.options));
    for (std::size_t at = 0; at < words.size(); at += 2)
      patch.push_back({&find_setting(words[at].substr(2)), words[at + 1], words[at]});
    const PlanOptions options = patched({}, patch).plan;
    Steps steps(call_);
    PairSource& pairs = steps.pairs.of(project, options, {});
    const Stopwatch watch;
    const Plan plan = make_plan(project.scanned(), pairs, options);
    const double ms = watch.ms();
    check(project, yard.options, plan);
    const std::string lot = fmt::format("{} {}", name_of(yard.model), yard.pipes);
    const double share = plan.worst_remaining_share();
    yard_rows_.push_back({lot, std::string(yard.options), std::to_string(plan.failing()),
                          std::to_string(plan.failing_bound()), fmt::format("{:.4f}", plan.worst_judged_mm()),
                          fmt::format("{:.3f}", share), plan.proved_optimal() ? "yes" : "no",
                          fmt::format("{:.0f}", ms)});
    yard_.push_back({{"lot", lot},
                     {"options", yard.options},
                     {"failing", plan.failing()},
                     {"failing_lower_bound", plan.failing_bound()},
                     {"worst_judged_mm", plan.worst_judged_mm()},
                     {"worst_share", share},
                     {"proved_optimal", plan.proved_optimal()},
                     {"plan_ms", ms}});
  }

  void print() const {
    if (call_.json)
      return print_json({{"lots", lots_}, {"proved", proved_}, {"plans", plans_}, {"yard", yard_}});
    print_table(rows_, 2);
    if (!yard_.empty()) {
      fmt::print("\n");
      print_table(yard_rows_, 2);
    }
    fmt::print(
        "\n{} of {} lots proved optimal. Every weld was measured again. Times are mostly on one core, "
        "without the matrix.\n",
        proved_, lots_);
  }

 private:
  static void check(const Project& project, std::string_view work, const Plan& plan) {
    auto fault = find_plan_fault(plan, project.scanned());
    if (const auto broken = find_broken_rule(plan, project.scanned())) fault = broken->what();
    if (fault)
      throw MachineError(
          fmt::format("the '{}' plan of {} is wrong: {}", work, project.survey->inputs.front().name, *fault));
  }

  void record(const Project& project, const std::string& work, const Plan& plan, double ms) {
    const Lot& lot = project.scanned();
    const std::string& name = project.survey->inputs.front().name;
    check(project, work, plan);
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
  std::vector<std::vector<std::string>> yard_rows_{
      {"lot", "options", "failing", "bound", "judged, mm", "of limit", "proved", "ms"}};
  Json plans_ = Json::array();
  Json yard_ = Json::array();
  int lots_ = 0;
  int proved_ = 0;
};

}  // namespace

int run_bench_plan(const Invocation& call) {
  PlanBench bench(call);
  Steps steps(call);
  for (const auto& input : call.inputs)
    bench.add(open_inputs({&input, 1}, call.settings().scan_as_taped(), steps.pairs).project, true);
  for (std::uint32_t lot = 0; call.inputs.empty() && lot < call.lots; ++lot) {
    LotRecipe recipe = call.recipe;
    recipe.seed += lot;
    if (call.lots > 1)
      recipe.pipes = static_cast<std::uint32_t>(
          std::lround(50 * std::pow(recipe.pipes / 50.0, lot / (call.lots - 1.0))));
    bench.add(generate_project(recipe), call.lots == 1);
  }
  if (call.yard_cases && call.inputs.empty() && call.lots == 1)
    for (const YardCase& yard : yard_cases) bench.add(yard);
  bench.print();
  return 0;
}

}  // namespace pipefit
