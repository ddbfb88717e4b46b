#include "workflow/comparison.hpp"

#include <cmath>
#include <deque>

#include "core/parallel.hpp"
#include "core/score.hpp"
#include "plan/planner.hpp"
#include "plan/rule_checks.hpp"
#include "plan/simple_strings.hpp"
#include "project/tags.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// Shares of a sort's budget.
constexpr double rule_share = 0.05;
constexpr double reach_share = 0.2;
constexpr double other_goal_share = 0.2;

/// The project as if no weld were made and no paper issued, with no string, under the options that a simple
/// string can keep.
Project blank_project(Project project, PlanOptions options) {
  project.ledger = {.set_aside = project.ledger.set_aside, .void_scans = project.ledger.void_scans};
  for (const Pipe pipe : project.plan ? project.plan->string.pipes() : std::vector<Pipe>()) {
    project.ledger.void_scans.erase(End::of(pipe, Side::north));
    project.ledger.void_scans.erase(End::of(pipe, Side::south));
  }
  if (options.no_flip && options.has_place_rule()) options.max_turns = 0;
  options.ring = options.no_flip = options.only_passing = options.counterbore = false;
  options.keep = options.stalks = std::nullopt;
  options.stalk_length_m = options.length_m = std::nullopt;
  project.plan = {options};
  return project;
}

std::shared_ptr<const Report> report_on(Project blank, const Ledger& ledger, String string) {
  blank.plan->string = std::move(string);
  blank.ledger.void_scans = ledger.void_scans;
  start_tags(blank);
  return std::make_shared<const Report>(evaluate_welds(std::move(blank)));
}

Summary simple_orders(const Project& project, const PlanOptions& options, PairSource& pairs,
                      const std::stop_token& stop) {
  const Project blank = blank_project(project, options);
  const Rules rules = blank.rules(blank.plan->options);
  auto strings = simple_strings(rules, pairs,
                                project.plan ? project.plan->string.size()
                                             : rules.places_for(options.keep.value_or(rules.usable_pipes())),
                                stop);
  Summary summary;
  for (std::size_t at = 0; at < strings.size(); ++at)
    if (strings.at(at)) summary.orders.at(at) = report_on(blank, project.ledger, std::move(*strings.at(at)));
  return summary;
}

/// For a string of the plan's length, in any stalks.
PlanOptions comparable(const Report& report) {
  PlanOptions options = report.options();
  options.stalks.reset();
  options.stalk_length_m.reset();
  if (options.keep || options.length_m) options.keep = report.pipes();
  options.length_m.reset();
  return options;
}

Verdict verdict_under(const PlanOptions& options, const Report& report, const String& string) {
  Project project = report.project;
  project.plan = {options, string};
  return evaluate_welds(std::move(project), &report).verdict;
}

/// A short search from `start`. None if it finds no string that keeps the rules.
std::optional<String> sorted_briefly(const PlanOptions& options, const Project& project, const String& start,
                                     PairSource& pairs, const Searching& searching) try {
  const Rules rules = project.rules(options);
  check_sort(rules);
  String string = sort_string(rules, pairs, start, searching).string;
  return !string.welds.empty() && walk(rules, string, !options.counterbore).distance() == 0
             ? std::optional(std::move(string))
             : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

/// One short search, and the best that is known under its options.
struct Trial {
  std::string_view rule;  ///< That which it goes without; none for the other goal.
  PlanOptions options;
  double budget_share = 0;  ///< 0 to judge the plan's own string, and no other.
  Verdict best;
};

std::vector<Trial> trials_for(const Report& report) {
  const Settings own{.plan = comparable(report)};
  std::vector<Trial> trials;
  // They would rest on a scan that is void, or on other cuts.
  if (report.verdict.unmarked > 0 || own.plan.counterbore || !report.counterbores.empty()) return trials;
  if (PlanOptions options = own.plan; report.verdict.failing_remaining > 0 &&
                                      options.method == Method::best && !options.ring &&
                                      !options.only_passing) {
    options.goal = options.goal == PlanGoal::worst ? PlanGoal::passing : PlanGoal::worst;
    // Without a reach the plan itself is quick, however long the string is.
    trials.push_back(
        {"", options,
         options.reach ? other_goal_share : std::min(other_goal_share, 60.0 / report.lot().pipes())});
  }
  for (const Setting& setting : all_settings()) {
    if (!setting.is_rule || !setting.differs(own, {})) continue;
    const PlanOptions options = patched(own, {{&setting, setting.get({})}}).plan;
    const bool takes_too_long = (setting.acts == Acts::pair || options.wall_limits().any()) &&
                                report.lot().pipes() > most_matched_again;
    trials.push_back({setting.name, options, takes_too_long ? 0 : rule_share});
  }
  return trials;
}

Score score_under(const PlanOptions& options, const Verdict& verdict) {
  if (options.only_passing)
    return {.lacking = limits::max_pipes - verdict.welds, .worst_share = verdict.worst_remaining_share};
  return {.failing = options.goal == PlanGoal::passing ? verdict.failing : 0,
          .worst_share = verdict.worst_remaining_share,
          .over = verdict.failing};
}

}  // namespace

void Summariser::begin(const Project& project, const PlanOptions& options, const Pairs& pairs) {
  if (project.plan || options.length_m || options.only_passing || options.wall_limits().any()) return;
  partners_ = pairs.partners();
  begun_ = std::async(std::launch::async | std::launch::deferred,
                      [project, options, partners = partners_, stop = stop_.get_token()] {
                        MatchedLot source(project.scanned(), partners->lists, partners->rule);
                        return simple_orders(project, options, source, stop);
                      });
}

Summary Summariser::finish(const Report& report, Pairs& pairs, const std::stop_token& stop) {
  const Project& project = report.project;
  PairSource& source = pairs.of(project, report.options(), stop);
  Summary summary = begun_.valid() && partners_ == pairs.partners()
                        ? begun_.get()
                        : simple_orders(project, report.options(), source, stop);
  summary.best = report.verdict;
  summary.is_as_built = project.ledger.is_under_way() && report.options().method == Method::best;
  if (report.options().method == Method::best) return summary;
  Project blank = blank_project(project, report.options());
  blank.plan->options.method = Method::best;
  summary.orders.back() = report_on(blank, project.ledger,
                                    sort_string(blank.rules(blank.plan->options), source, {}, {stop}).string);
  summary.best = summary.orders.back()->verdict;
  return summary;
}

std::vector<ComparedOrder> compared_orders(const Summary& summary) {
  std::vector<ComparedOrder> orders;
  for (const auto& [at, key, title] :
       {std::tuple{0, "unrotated", "As delivered"}, {1, "delivery", "Only rotated"}, {2, "greedy", "Greedy"}})
    if (summary.orders.at(at)) orders.push_back({key, title, summary.orders.at(at)->verdict});
  orders.push_back({"best", summary.is_as_built ? "This plan" : "Best", summary.best});
  return orders;
}

std::vector<ComparedOrder> Comparisons::rows() const {
  std::vector<ComparedOrder> all = summary ? compared_orders(*summary) : std::vector<ComparedOrder>();
  const auto& [rule_costs, other_goal] = alternatives;
  if (other_goal)
    all.push_back({"", fmt::format("With --goal {}", name_of(other_goal->goal)), other_goal->verdict});
  for (const auto& [rule, without] : rule_costs)
    all.push_back({"", fmt::format("Without --{}", rule), without});
  for (const auto& [reach, verdict] : reaches) all.push_back({"", fmt::format("Reach {}", reach), verdict});
  return all;
}

std::optional<Shortfall> find_shortfall(const Report& report, Pairs& pairs, const std::stop_token& stop) {
  const Verdict& verdict = report.verdict;
  if (verdict.failing_remaining == 0) return std::nullopt;
  return Shortfall{
      verdict.worst_remaining_mm, verdict.failing_bound > verdict.failing - verdict.failing_remaining,
      pipes_to_set_aside(report.project.rules(report.options()),
                         pairs.of(report.project, report.options(), stop), report.string(), stop)};
}

std::string shortfall_verdict(const PlanOptions& options, const Shortfall& shortfall) {
  if (!options.zones.empty())
    return shortfall.proved ? "The limits cannot all be met." : "The limits are not all met.";
  std::string text = fmt::format("The {} mm limit {}. This plan would meet one of {:.3f} mm.",
                                 options.limit_mm, shortfall.proved ? "cannot be met" : "is not met",
                                 std::ceil(shortfall.reachable_limit_mm * 1000.0) / 1000);
  if (shortfall.set_aside == 0U) text += " Sorting afresh with the method best would meet it.";
  if (shortfall.set_aside > 0U)
    text += fmt::format(" To meet it, set aside {}.", counted(*shortfall.set_aside, "pipe"));
  return text;
}

Alternatives find_alternatives(const Report& report, Pairs& pairs, const std::stop_token& stop) {
  std::vector<Trial> trials = trials_for(report);
  std::deque<Pairs> others;
  std::vector<PairSource*> sources;
  sources.reserve(trials.size());
  for (const Trial& trial : trials)
    sources.push_back(
        trial.budget_share > 0
            ? &others.emplace_back(pairs.matcher(), pairs.partners()).of(report.project, trial.options, stop)
            : nullptr);
  const unsigned asked = pairs.matcher().searching(stop).threads, threads = asked > 0 ? asked : core_count();
  const auto run = [&](std::size_t at) {
    auto& [rule, options, budget_share, best] = trials[at];
    best = verdict_under(options, report, report.string());
    if (sources[at] == nullptr) return;
    if (rule.empty() && options.goal == PlanGoal::passing && report.verdict.proved_optimal &&
        best.failing_remaining <= fewest_failing_welds(report.project.rules(options), *sources[at], stop))
      return;
    // The other goal has most of the work.
    const Searching searching{stop, budget_share, std::max(threads / (rule.empty() ? 2 : 6), 1U)};
    if (const std::optional<String> again =
            sorted_briefly(options, report.project, report.string(), *sources[at], searching))
      if (const Verdict found = verdict_under(options, report, *again);
          score_under(options, found) < score_under(options, best))
        best = found;
  };
  in_parallel(trials.size(), run, threads);
  Alternatives found;
  for (const Trial& trial : trials)
    if (trial.rule.empty())
      found.other_goal = {trial.options.goal, trial.best};
    else
      found.rule_costs.push_back({trial.rule, trial.best});
  return found;
}

std::string other_goal_verdict(const OtherGoal& other) {
  return fmt::format("With --goal {}, a short search fails {}, and its worst is {:.3f} mm.",
                     name_of(other.goal), counted(other.verdict.failing, "weld"), other.verdict.worst_mm);
}

std::vector<ReachRow> reach_rows(const Report& report, Pairs& pairs, const std::stop_token& stop) {
  PlanOptions options = comparable(report);
  if (options.ring || options.only_passing)
    throw InputError(
        "reaches cannot be compared for a --ring or under --only-passing, which take no --reach");
  options.method = Method::best;
  std::vector<ReachRow> rows;
  String start = report.string();  // A string within a shorter reach is within a longer one.
  for (const std::uint32_t reach : {1, 5, 10, 20}) {
    options.reach = reach;
    const std::optional<String> string =
        options == comparable(report)
            ? report.string()
            : sorted_briefly(options, report.project, start, pairs.of(report.project, options, stop),
                             {stop, reach_share, pairs.matcher().searching(stop).threads});
    if (string) rows.push_back({reach, verdict_under(options, report, start = *string)});
  }
  return rows;
}

}  // namespace pipefit
