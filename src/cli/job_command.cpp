// `pipefit job`: the window's commands, on a project that saves itself.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <semaphore>

#include "cli/console.hpp"
#include "cli/invocation.hpp"
#include "cli/steps.hpp"
#include "cli/summaries.hpp"
#include "io/export/reports.hpp"
#include "job/job.hpp"
#include "plan/rule_checks.hpp"
#include "report/due.hpp"
#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "ui/commands/script.hpp"

namespace pipefit {
namespace {

/// Of a save that another program has overtaken.
constexpr int most_attempts = 20;

struct Order {
  Words words;
  std::string where;  ///< In a script.
};

std::vector<Order> orders_in_script(const std::filesystem::path& path) {
  std::counting_semaphore<> woken(0);
  Script script(path, [&] { woken.release(); });
  std::vector<Order> orders;
  while (!script.finished()) {
    const std::optional<Script::Line> line = script.next();
    if (!line) {
      woken.acquire();
      continue;
    }
    try {
      if (Words words = split_words(line->text); !words.empty())
        orders.push_back({std::move(words), line->where});
    } catch (InputError& error) {
      error.locate(line->where);
      throw;
    }
  }
  return orders;
}

std::vector<Order> orders_of(const Invocation& call) {
  const Amendment& asked = call.amendment;
  std::vector<Order> orders;
  for (Words words : asked.actions) {
    if (find_action(words[0]).usage.empty()) words.pop_back();
    orders.push_back({std::move(words)});
  }
  if (!call.command.empty()) orders.push_back({call.command});
  if (orders.empty() && (asked.choice || !asked.why.empty()))
    throw InputError("--take and --why need a COMMAND to go with");
  if (!call.viewer.script.empty() && !orders.empty())
    throw InputError("give a COMMAND or a --script, not both");
  if (orders.empty()) return orders_in_script(call.viewer.script);
  Words& words = orders.back().words;
  const auto takes_a_reason = [](const Order& order) {
    return find_action(order.words.at(order.words.size() > 1 && order.words[0] == "choices" ? 1 : 0))
        .takes_a_reason();
  };
  if (!asked.why.empty() && std::ranges::none_of(orders, takes_a_reason))
    throw InputError("--why gives the reason for reject, hold or withdraw");
  for (Order& order : orders)
    if (!asked.why.empty() && takes_a_reason(order)) order.words.push_back(asked.why);
  if (!asked.choice) return orders;
  if (words == Words{"mend"}) words.clear();
  if (words.empty() || words.front() != "choices") words.insert(words.begin(), "choices");
  orders.push_back({{"take", std::to_string(*asked.choice)}});
  return orders;
}

/// A job, with no window, whose every command has been carried out before the next.
class Batch {
 public:
  explicit Batch(const ComputeOptions& compute)
      : job_(nullptr, {.compute = compute},
             {[this] { woken_.release(); }, [this](const std::string& note) { notes_.push_back(note); }},
             Job::Use::batch) {
    add_job_commands(table_, job_);
    table_.add("commands", "", "Print the commands",
               [](const Arguments&) { print("{}", job_commands_text()); });
  }

  const CommandTable& table() const { return table_; }
  const JobState& state() const { return job_.state(); }

  void open(const std::filesystem::path& path, const Patch& reading) {
    job_.open({path});
    wait();
    job_.set(reading);
    if (!state().settings.scan.tally.empty()) job_.remeasure({});
    wait();
  }

  void run(const Order& order) try {
    constexpr std::array<std::string_view, 5> setters{"set", "zones", "pins", "spec", "sort"};
    if (std::ranges::count(setters, order.words.front()) == 0) follow_settings();
    table_.run(order.words);
    wait();
  } catch (InputError& error) {
    if (!order.where.empty()) error.locate(order.where);
    throw;
  }

  /// What has happened is told only once it is saved.
  void save() {
    follow_settings();
    refuse_other_cleaning(*state().project, state().settings.scan);
    if (job_.commit()) note_files_written();
    std::ranges::for_each(notes_, tell);
  }

 private:
  void wait() {
    while (job_.poll() || job_.busy())
      static_cast<void>(woken_.try_acquire_for(std::chrono::milliseconds(2)));
  }

  /// No option may be left waiting, since the project would not keep it.
  void follow_settings() {
    if (!job_.waits_for_a_sort()) return;
    if (state().project->ledger.is_under_way() && !job_.has_method_waiting()) {
      check_options(state().settings.plan, state().project->scanned());
      throw InputError(
          "these options need the string ordered afresh, and its marks may be painted: put them in a "
          "--script, with 'sort' after them");
    }
    job_.sort();
    wait();
  }

  std::counting_semaphore<> woken_{0};
  std::vector<std::string> notes_;
  Job job_;
  CommandTable table_;
};

void print_state(const JobState& state) {
  const Report& report = state.need_report();
  const Verdict& verdict = report.verdict;
  const Revision* revision = report.revision();
  print("{}: {}.\n", state.name(),
        revision == nullptr ? "no revision issued"
                            : fmt::format("revision {} of {}{}", revision->name, revision->stamp.date,
                                          report.changes.empty() ? "" : ", edited since"));
  print("{} of {}, {}: {} made; {} within {}, {} failing, {} awaiting.\n", counted(verdict.welds, "weld"),
        counted(report.pipes(), "pipe"), length_phrase(report, report.length_m()), verdict.made,
        verdict.passing, limits_phrase(report), verdict.failing, verdict.awaiting);
  for (const std::string& warning : report.project.prepared->warnings) print("Warning: {}.\n", warning);
  print_alerts(report);
  if (!state.results.reaches.empty()) print_comparison(report.options(), state.results);
  if (revision != nullptr) print_changes(report);
  const std::vector<Due> due = what_is_due(report);
  print("\n{}\n", due.empty() ? "Nothing is due." : "Due:");
  for (const Due& one : due) print("  {}.\n", one.detail);
}

Json state_json(const JobState& state) {
  Json json = report_json(state.need_report(), state.results);
  json["made"] = state.report->verdict.made;
  json["due"] = Json::array();
  for (const auto& [what, detail] : what_is_due(*state.report))
    json["due"].push_back({{"what", what}, {"detail", detail}});
  if (state.offer) json["choices"] = choices_json(state.offer->choices);
  return json;
}

void run_once(const Invocation& call, std::span<const Order> orders) {
  Batch batch(call.settings().compute);
  batch.open(call.inputs.front(), call.amendment.patch);
  for (const Order& order : orders) batch.run(order);
  batch.save();
  if (call.json) return print_json(state_json(batch.state()));
  if (!batch.state().offer) return print_state(batch.state());
  print_choices(batch.state().offer->choices);
  print("Nothing has changed. Give the same command with --take N to apply one.\n");
}

}  // namespace

std::string job_commands_text() {
  const Batch batch({});
  std::string text;
  for (const Command& command : batch.table().all())
    text += fmt::format("  {:<27} {}\n", command.name + ' ' + command.usage, command.help);
  return text;
}

int run_job(const Invocation& call) {
  if (!is_project_path(call.inputs.front()))
    throw InputError("job takes a project first: make one with 'pipefit plan SCANS -o JOB.pipefit'");
  const std::vector<Order> orders = orders_of(call);
  if (const Words last = orders.empty() ? Words() : orders.back().words; last.size() > 1 && last[0] == "set")
    if (const Setting& setting = find_setting(last[1]);
        !setting.is_of_the_plan() && setting.topic() != Topic::sheet)
      throw InputError(fmt::format(
          "'{0}' is no option of the plan or its papers: give it as --{0} beside the command that it is for",
          last[1]));
  const auto reads_files = [](const Order& order) {
    return std::ranges::count(std::array<std::string_view, 5>{"remeasure", "record", "tally", "spec", "set"},
                              order.words[0]) > 0;
  };
  for (const GivenSetting& given : call.amendment.patch)
    if (given.setting->acts == Acts::read && call.settings().scan.tally.empty() &&
        std::ranges::none_of(orders, reads_files))
      throw InputError(
          fmt::format("{} acts only on files that a command reads, such as remeasure", given.spelling));
  for (int attempt = 1;; ++attempt) {
    try {
      run_once(call, orders);
      return 0;
    } catch (const Overtaken&) {  // The commands are run again on the project as it is now.
      if (attempt == most_attempts) throw;
    }
  }
}

}  // namespace pipefit
