
#include <ctime>
#include <nlohmann/json.hpp>

#include "bench/commands.hpp"
#include "cli/steps.hpp"
#include "core/stopwatch.hpp"
#include "io/export/writers.hpp"
#include "io/scan/read_survey.hpp"
#include "match/spot_check.hpp"
#include "platform/process.hpp"
#include "project/fault.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

struct StageTime {
  std::string_view name;
  double ms = 0;
  double cpu_ms = 0;  ///< Of all the threads.
};

template <typename Work>
StageTime timed(std::string_view name, const Work& work) {
  const Progress progress(name);
  const Stopwatch watch;
  const std::clock_t start = std::clock();
  work();
  return {name, watch.ms(), 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

/// Goes with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder() {
    const GlibText made(g_dir_make_tmp("pipefit-XXXXXX", nullptr));
    if (!made) throw MachineError("cannot make a temporary folder: set TMPDIR to one that can be written");
    path_ = made.get();
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// The steps of run_plan(), with the plan written as CSV.
std::vector<StageTime> time_stages(Steps& steps, const ScratchFolder& scratch, Opened& opened) {
  const Invocation& call = steps.call;
  std::vector<std::filesystem::path> inputs = call.inputs;
  if (std::ranges::any_of(inputs, is_project_path))
    throw InputError("bench job times a job from its scans: give those, not a project");
  if (inputs.empty())
    write_scans(open_scan_file(inputs.emplace_back(scratch / "scans.csv")), generate_lot(call.recipe));

  const ScanOptions options = call.settings().scan_as_taped();
  Survey survey;
  std::optional<Report> report;
  Project& project = opened.project;
  steps.work_ahead();
  const auto read = [&] {
    steps.matcher.open_meanwhile();
    survey = read_survey(inputs, options);
  };
  const auto write = [&] {
    OutputFile file = open_plan_file(scratch / "plan.csv");
    steps.write({&file, 1}, std::array<Papers, 1>{}, opened, *report);
    report_json(*report, {});
  };
  return {timed("read", read),
          timed("clean", [&] { project = new_project(std::move(survey), options); }),
          timed("device", [&] { steps.matcher.engine(); }),
          timed("partners",
                [&] {
                  steps.pair_rule(project);
                  steps.pairs.of(project, project.taped(call.settings().plan), {});
                }),
          timed("plan", [&] { steps.amend(opened); }),
          timed("compare", [&] { steps.compare(report.emplace(evaluate(project)), true); }),
          timed("write", write)};
}

void print_stages(const Json& json) {
  std::vector<std::vector<std::string>> rows{{"stage", "ms", "CPU ms"}};
  const auto add = [&](const std::string& name, const Json& times) {
    rows.push_back({name, fmt::format("{:.0f}", times["ms"].get<double>()),
                    fmt::format("{:.0f}", times["cpu_ms"].get<double>())});
  };
  for (const auto& [name, times] : json["stages"].items()) add(name, times);
  add("whole", json["whole"]);
  if (json.contains("whole_by_all_pairs")) add("whole, by all pairs", json["whole_by_all_pairs"]);
  fmt::print("{} pipes of {} points on {} ({})\n\n", json["pipes"].get<int>(), json["points"].get<int>(),
             json["engine"].get<std::string>(), json["device"].get<std::string>());
  print_table(rows);
  fmt::print("\nOne run, in at most {} MB. Checked: every weld, and {} partner lists.\n",
             json["peak_mb"].get<long>(), json.contains("whole_by_all_pairs") ? "all" : "a sample of the");
}

}  // namespace

int run_bench_job(const Invocation& call) {
  const ScratchFolder scratch;
  Steps steps(call);
  Opened opened;
  const std::vector<StageTime> stages = time_stages(steps, scratch, opened);
  const std::uint64_t peak_bytes = platform::peak_memory_bytes();

  const Lot& lot = opened.project.scanned();
  const FoundPartners& partners = *steps.pairs.partners();
  SpotCheck(lot, partners.rule).check(partners.lists);
  if (const auto fault = find_fault(opened.project)) throw MachineError("the plan is wrong: " + *fault);

  const Engine& engine = steps.matcher.engine();
  Json json{{"pipes", lot.pipes()},
            {"points", lot.points},
            {"engine", engine.name()},
            {"device", engine.device_name()},
            {"peak_mb", peak_bytes >> 20}};
  const auto times = [](const StageTime& stage) { return Json{{"ms", stage.ms}, {"cpu_ms", stage.cpu_ms}}; };
  const auto whole_with = [&](const StageTime& other) {
    StageTime whole;
    for (const StageTime& own : stages) {
      whole.ms += (own.name == other.name ? other : own).ms;
      whole.cpu_ms += (own.name == other.name ? other : own).cpu_ms;
    }
    return times(whole);
  };
  for (const StageTime& stage : stages) json["stages"][std::string(stage.name)] = times(stage);
  json["whole"] = whole_with({});
  if (call.all_pairs)
    json["whole_by_all_pairs"] = whole_with(timed("partners", [&] {
      if (steps.matcher.match(lot, {.rule = partners.rule, .partners = true}).partners != partners.lists)
        throw MachineError("all pairs give other partners than the search did");
    }));
  call.json ? print_json(json) : print_stages(json);
  return 0;
}

}  // namespace pipefit
