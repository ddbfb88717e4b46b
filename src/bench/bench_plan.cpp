#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "cli/steps.hpp"

#include "core/spread.hpp"
#include "core/stopwatch.hpp"
#include "job/command_table.hpp"
#include "plan/mend.hpp"
#include "plan/planner.hpp"
#include "plan/rule_checks.hpp"
#include "workflow/gate.hpp"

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
    const auto time = [&](const std::string& work, const Project& start, const auto& solve) {
      std::vector<double> times;
      Project planned = start;
      while (times.size() < (every_option ? 3 : 1)) {
        const Stopwatch watch;
        MatchedLot pairs(lot, partners);
        planned.plan = solve(pairs);
        times.push_back(watch.ms());
      }
      return record(planned, work, Spread(times).median());
    };
    const auto plan_with = [&](const std::string& work, const PlanOptions& options) {
      return time(work, project, [&](PairSource& pairs) { return sorted(project, options, pairs); });
    };
    if (every_option) plan_with("greedy", {.method = Method::greedy});
    proved_ += plan_with("best", {}).verdict.proved_optimal ? 1 : 0;
    ++lots_;
    if (!every_option || lot.pipes() < 6) return;
    Project damaged = plan_with("1% spare", {.keep = lot.pipes() - std::max(lot.pipes() / 100, 1U)}).project;
    const Plan spared = *damaged.plan;
    damaged.ledger.set_aside[spared.string.welds[spared.string.welds.size() / 2].fixed.pipe()] =
        SetAside::rejected;
    time("reject one", damaged, [&](PairSource& pairs) {
      const Rules rules = damaged.rules(spared.options);
      const String mended =
          find_mends(rules, pairs, spared.string, {spared.string.size()}, {rules, spared.string})
              .at(0)
              .string;
      return Plan{spared.options, mended, bound_string(rules, pairs, mended, {})};
    });
    if (lot.pipes() <= 2000) plan_with("keep half", {.keep = lot.pipes() / 2});
  }

  void add(const YardCase& yard) {
    Project project = generate_project({yard.model, yard.pipes, 360, call_.recipe.seed});
    Patch patch;
    const Words words = split_words(std::string(yard.options));
    for (std::size_t at = 0; at < words.size(); at += 2)
      patch.push_back({&find_setting(words[at].substr(2)), words[at + 1], words[at]});
    const PlanOptions options = patched({}, patch).plan;
    Steps steps(call_);
    PairSource& pairs = steps.pairs.of(project, options, {});
    const Stopwatch watch;
    project.plan = sorted(project, options, pairs);
    const double ms = watch.ms();
    const Verdict verdict = checked(project).verdict;
    const std::string lot = fmt::format("{} {}", name_of(yard.model), yard.pipes);
    const double share = verdict.worst_remaining_share;
    yard_rows_.push_back({lot, std::string(yard.options), std::to_string(verdict.failing),
                          std::to_string(verdict.failing_bound),
                          fmt::format("{:.4f}", verdict.worst_judged_mm), fmt::format("{:.3f}", share),
                          verdict.proved_optimal ? "yes" : "no", fmt::format("{:.0f}", ms)});
    yard_.push_back({{"lot", lot},
                     {"options", yard.options},
                     {"failing", verdict.failing},
                     {"failing_lower_bound", verdict.failing_bound},
                     {"worst_judged_mm", verdict.worst_judged_mm},
                     {"worst_share", share},
                     {"proved_optimal", verdict.proved_optimal},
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
  static Plan sorted(const Project& project, const PlanOptions& options, PairSource& pairs) {
    const Rules rules = project.rules(options);
    check_sort(rules);
    auto [string, bound] = sort_string(rules, pairs, {});
    return {options, std::move(string), std::move(bound)};
  }

  static Report checked(const Project& project) {
    pass_gate(project, project.rules(project.plan->options));
    return evaluate_welds(project);
  }

  Report record(const Project& project, const std::string& work, double ms) {
    const Lot& lot = project.scanned();
    const std::string& name = project.survey->inputs.front().name;
    Report report = checked(project);
    const Verdict& verdict = report.verdict;
    rows_.push_back({name, work, std::to_string(lot.pipes()), fmt::format("{:.4f}", verdict.worst_mm),
                     fmt::format("{:.4f}", report.bound().worst_mm), verdict.proved_optimal ? "yes" : "no",
                     fmt::format("{:.4f}", verdict.mean_mm), fmt::format("{:.1f}", ms)});
    plans_.push_back({{"lot", name},
                      {"work", work},
                      {"pipes", lot.pipes()},
                      {"worst_mm", verdict.worst_mm},
                      {"lower_bound_mm", report.bound().worst_mm},
                      {"proved_optimal", verdict.proved_optimal},
                      {"mean_mm", verdict.mean_mm},
                      {"plan_ms", ms}});
    return report;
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
  for (const auto& input : call.inputs) {
    Project project = open_inputs({&input, 1}, call.settings().scan_as_taped()).project;
    project.plan.reset();
    project.ledger = {};
    bench.add(project, true);
  }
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
