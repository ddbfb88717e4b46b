// The only file that knows CLI11. Values go through Value, so that they read and fail as in the window.

#include "app/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "bench/commands.hpp"
#include "io/project/spec_file.hpp"

namespace pipefit {
namespace {

constexpr std::array<std::string_view, 12> command_names{"view",     "job",     "record",  "log",
                                                         "generate", "inspect", "match",   "plan",
                                                         "lift",     "bench",   "devices", "families"};
constexpr std::array<std::string_view, 5> bench_names{"match", "plan", "job", "view", "lift"};

/// Adds options to one subcommand.
class Options {
 public:
  using Take = std::function<void(Value)>;

  Options(CLI::App& parent, const std::string& name, const std::string& help, Invocation& call,
          int (*run)(const Invocation&))
      : app_(*parent.add_subcommand(name, help)), call_(call) {
    app_.callback([&call, run] { call.run = run; });
  }

  Options& value(std::string_view name, std::string_view value_name, std::string_view help, const Take& take,
                 bool repeats = false) {
    const std::string flag = fmt::format("--{}", name);
    if (app_.get_option_no_throw(flag) != nullptr) return *this;  // It leads the help.
    CLI::Option* option = value_name.empty()
                              ? app_.add_flag_function(
                                    flag, [=](std::int64_t count) { take({flag, count > 0 ? "on" : "off"}); },
                                    std::string(help))
                              : app_.add_option(
                                        name == "output" ? "-o," + flag : flag,
                                        [=](const CLI::results_t& texts) {
                                          for (const std::string& text : texts) take({flag, text});
                                          return true;
                                        },
                                        std::string(help))
                                    ->type_name(std::string(value_name));
    if (repeats) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    option->group(group_);
    return *this;
  }

  Options& inputs(bool required,
                  const std::string& help = "Scan files, folders of them, or a .pipefit project") {
    app_.add_option_function<std::vector<std::string>>(
            "INPUT", [&call = call_](const auto& paths) { call.inputs.assign(paths.begin(), paths.end()); },
            help)
        ->type_name("")
        ->required(required);
    return *this;
  }

  Options& output(std::string_view help, bool repeats = false) {
    return value(
        "output", "FILE", help, [&call = call_](Value v) { call.outputs.emplace_back(v.text); }, repeats);
  }

  Options& flag(std::string_view name, std::string_view help, bool& on) {
    return value(name, "", help, [&on](Value v) { on = v.flag(); });
  }

  Options& json() { return flag("json", "Print one JSON object and nothing else", call_.json); }

  Options& settings(std::initializer_list<Topic> topics) {
    constexpr std::array titles{"Reading scans", "Computing", "Planning", "Marking sheet", "Screening"};
    for (const Setting& setting : all_settings()) {
      if (std::ranges::count(topics, setting.topic()) == 0) continue;
      group_ = titles.at(static_cast<std::size_t>(setting.topic()));
      add(setting);
    }
    group_ = titles.at(static_cast<std::size_t>(Topic::engine));
    if (std::ranges::count(topics, Topic::engine) > 0)
      value("device", "N", "The OpenCL device, as 'pipefit devices' numbers them",
            [&call = call_](Value v) { call.device = v.count(); });
    group_ = "Options";
    return *this;
  }

  Options& group(const std::string& title) {
    group_ = title;
    return *this;
  }

  Options& setting(std::string_view name) {
    add(find_setting(name));
    return *this;
  }

  Options& spec() {
    return value("spec", "FILE", "Settings by their names, in TOML; other options overrule them",
                 [&call = call_](Value v) { call.spec = v.text; });
  }

  /// The project, and then the words of a command for it.
  Options& job_words() {
    app_.add_option_function<std::string>(
            "FILE", [&call = call_](const std::string& path) { call.inputs = {path}; }, "A .pipefit project")
        ->type_name("")
        ->required();
    app_.add_option("COMMAND", call_.command, "One of the commands below, and its arguments")->type_name("");
    app_.footer([] { return "Commands:\n" + job_commands_text(); });
    return *this;
  }

  Options& pair_rules() {
    for (const Setting& setting : all_settings())
      if (setting.acts == Acts::pair) add(setting);
    return setting("seams-on-datum");
  }

  Options& recipe() {
    LotRecipe& recipe = call_.recipe;
    value("model", "ellipse|random|seamless|welded", "The kind of pipe (default: seamless)",
          [&](Value v) { recipe.model = parse_model(v.text); });
    value("pipes", "N", "Default: 400", [&](Value v) { recipe.pipes = v.count(); });
    return value("seed", "S", "Default: 1",
                 [&](Value v) { recipe.seed = v.whole(0, std::numeric_limits<std::uint64_t>::max()); });
  }

  Options& actions() {
    for (const Action& action : all_actions()) {
      if (action.phase == Action::Phase::none) continue;
      const Take take = [&action, &asked = call_.amendment](Value v) {
        if (!action.usage.empty() || v.flag())
          asked.actions.push_back({std::string(action.name), std::string(v.text)});
      };
      value(action.name, action.usage.substr(0, action.usage.find(' ')),
            fmt::format("{}{}", action.help, action.repeats ? "; may be repeated" : ""), take,
            action.repeats);
    }
    return *this;
  }

  Options& window() {
    ViewerOptions& viewer = call_.viewer;
    value("interop", "auto|shared|copy", "How OpenCL's output reaches OpenGL",
          [&](Value v) { viewer.interop = v.choice<Interop>(interop_names); });
    value("ui-scale", "FACTOR", "Scale text and controls (default: as the desktop does)",
          [&](Value v) { viewer.ui_scale = static_cast<float>(v.number(0.5, 4)); });
    return value("size", "WxH", "The window's size", [&](Value v) {
      const auto [width, height] = v.split('x');
      if (!height) throw InputError("--size needs a width and a height, such as 1280x720");
      viewer.size = {width.count(1, 8192), height->count(1, 8192)};
    });
  }

 private:
  void add(const Setting& setting) {
    // Each refusal asks for a --columns of its own, so those add up.
    const bool adds_up = setting.name == "columns";
    const Take take = [&patch = call_.amendment.patch, &setting, adds_up](Value v) {
      const auto earlier = std::ranges::find(patch, &setting, &GivenSetting::setting);
      if (adds_up && earlier != patch.end())
        earlier->text.append(",").append(v.text);
      else
        patch.push_back({&setting, std::string(v.text), std::string(v.name)});
    };
    value(setting.name, setting.value_name, setting.help, take, setting.is_list || adds_up);
  }

  CLI::App& app_;
  Invocation& call_;
  std::string group_ = "Options";
};

void add_plan(CLI::App& app, Invocation& call) {
  Options options(app, "plan", "Order the pipes into the best string", call, run_plan);
  Amendment& asked = call.amendment;

  options.inputs(true).output(
      "The project (.pipefit), the sheet (.pdf), the plan (.csv, .xlsx, .json) or its settings (.toml); may "
      "be repeated",
      true);
  options.spec();
  for (const char* name :
       {"tally", "limit", "zone", "keep", "stalk-length", "mark-error", "seam-apart", "tape-diameter", "job"})
    options.setting(name);
  options.value("report", "FILE", "The engineer's report, as .pdf", [&](Value v) { call.report = v.text; });
  options.group("Other results").json();
  options.flag("strict",
               "Exit with 1 if a weld fails or is awaiting, a rule is broken or --length is not reached",
               call.strict);
  options.value("counterbore-list", "FILE", "The machinist's list, as .csv or .xlsx",
                [&](Value v) { call.counterbore_list = v.text; });
  options.flag("compare-reach", "Say what a --reach of 1, 5, 10 and 20 would give", call.compare_reach);

  options.group("On the line, as trials unless -o names the project; 'pipefit job' saves by itself");
  options.actions();
  options.value("why", "TEXT", "The reason for a rejection, a hold or a withdrawal, for the log",
                [&](Value v) { asked.why = v.line(); });
  options.flag("choices", "List up to five mends, and change nothing", asked.lists_choices);
  options.value("take", "N", "Apply the Nth of those", [&](Value v) { asked.choice = v.count(1); });

  options.value("changes", "", "Write only what differs from the last revision",
                [&](Value v) { call.papers.kind = v.flag() ? Papers::Kind::changes : Papers::Kind::plan; });
  options.value("stalk", "N", "Write only this stalk", [&](Value v) { call.papers.stalk = v.count(1); });
  options.settings({Topic::scans, Topic::engine, Topic::plan, Topic::sheet, Topic::screening});
}

void add_job(CLI::App& app, Invocation& call) {
  Options(app, "job", "Run a command on a project and save it; with none, say what is due", call, run_job)
      .job_words()
      .json()
      .value("script", "FILE", "Run the commands in FILE, or in standard input for -: all or none",
             [&](Value v) { call.viewer.script = v.text; })
      .value("why", "TEXT", "The reason for the log, if it is not among the arguments",
             [&](Value v) { call.amendment.why = v.line(); })
      .value("take", "N", "Apply the Nth of the mends that 'choices' lists",
             [&](Value v) { call.amendment.choice = v.count(1); })
      .settings({Topic::scans, Topic::engine})
      .group("The commands that 'plan' has as options, which run before COMMAND")
      .actions();
}

void add_lift(CLI::App& app, Invocation& call) {
  Options options(app, "lift", "Sag, loads, stress and clearance of a stalk, or of a plain pipe", call,
                  run_lift);
  options.inputs(false).json().output("Write the deformed centre line as .csv");
  const auto wanted = [&call]() -> LiftSettings& { return call.lift ? *call.lift : call.lift.emplace(); };
  for (const LiftSetting& setting : all_lift_settings())
    options.value(setting.name, setting.value_name, setting.help,
                  [&setting, wanted](Value v) { setting.apply(wanted(), v); });
  for (const auto& [kind, help] :
       {std::pair{lift::SupportKind::skid, "A skid, in metres along the pipe (default: evenly spaced skids)"},
        {lift::SupportKind::clamp, "A clamp"},
        {lift::SupportKind::hook, "A hook, and the height that it lifts to"}})
    options.value(
        lift::name_of(kind), kind == lift::SupportKind::hook ? "AT:HEIGHT" : "AT", help,
        [wanted, kind = kind](Value v) {
          if (!wanted().supports) wanted().supports.emplace();
          wanted().supports->push_back(parse_support(kind, v.text));
        },
        true);
  options.spec().settings({Topic::scans, Topic::engine, Topic::plan});
}

void add_bench(CLI::App& app, Invocation& call) {
  CLI::App& bench = *app.add_subcommand(
      "bench", "Verify, then time beside a baseline: match (the default), plan, job, view or lift");
  const auto add = [&](const std::string& name, const std::string& help, int (*run)(const Invocation&)) {
    Options options(bench, name, help, call, run);
    options.inputs(false).json().recipe().settings({Topic::scans, Topic::engine});
    return options;
  };
  add("match", "The matrix engines", run_bench_match)
      .pair_rules()
      .value("time-box", "SECONDS", "Estimate an engine from what it does in this time (default: 1)",
             [&](Value v) { call.time_box_ms = 1000 * v.positive(); });
  add("plan", "The planner, on each INPUT as a lot of its own", run_bench_plan)
      .value("lots", "N", "Count the proofs on N generated lots, of 50 up to --pipes pipes",
             [&](Value v) { call.lots = v.count(1, 10'000); })
      .value("no-yard", "", "Leave out the cases under the yard's rules",
             [&](Value v) { call.yard_cases = !v.flag(); });
  add("job", "The whole of 'pipefit plan', by stage", run_bench_job)
      .flag("all-pairs", "Find the partners from all pairs too, and compare", call.all_pairs)
      .pair_rules();
  add("view", "Frames of the window", run_bench_view).window();
  add("lift", "Modes, modal steps and, with a display, frames", run_bench_lift).window();
}

void add_commands(CLI::App& app, Invocation& call) {
  Options(app, "view", "Open the viewer (the default); with no INPUT, on a sample lot", call, run_view)
      .inputs(false)
      .value("screenshot", "FILE.png", "Wait for the plan and the script, save the window, and exit",
             [&](Value v) { call.viewer.screenshot = v.text; })
      .value("script", "FILE", "Run the commands in FILE, or in standard input for -",
             [&](Value v) { call.viewer.script = v.text; })
      .flag("tour", "Start with a minute's tour", call.viewer.tour)
      .window()
      .spec()
      .settings({Topic::scans, Topic::engine, Topic::plan, Topic::sheet, Topic::screening});
  Options(app, "generate", "Write a simulated lot", call, run_generate)
      .recipe()
      .value("points", "P", "Radii to an end (default: 200)",
             [&](Value v) { call.recipe.points = v.count(); })
      .flag("outside", "Give each end an outside too", call.recipe.has_outside)
      .output("The scans, as .csv")
      .json();
  Options(app, "inspect", "List each end's size, roundness, repairs and warnings", call, run_inspect)
      .inputs(true)
      .json()
      .output("The list, as .csv or .xlsx; may be repeated", true)
      .flag("strict", "Exit with 1 if an end is out of tolerance", call.strict)
      .spec()
      .settings({Topic::scans, Topic::screening})
      .group("Screening")
      .setting("min-wall");
  Options(app, "families", "Group the ends that fit one another at any rotation", call, run_families)
      .inputs(true)
      .json()
      .output("The list, as .csv or .xlsx; may be repeated", true)
      .setting("limit")
      .spec()
      .settings({Topic::scans});
  Options(app, "match", "Compute the best fit of every pair of ends", call, run_match)
      .inputs(true)
      .json()
      .output("The matrix, as .csv or .npy")
      .pair_rules()
      .spec()
      .settings({Topic::scans, Topic::engine});
  add_plan(app, call);
  add_job(app, call);
  Options(app, "record", "Add gauge readings to a project, and compare them with the plan", call, run_record)
      .inputs(true, "A .pipefit project, and then files of readings")
      .json()
      .output("The project, or its plan as .csv, .xlsx, .json or .pdf; may be repeated", true)
      .setting("encoding")
      .setting("sheet")
      .setting("columns");
  Options(app, "log", "Write the hand-over record of a project", call, run_log)
      .inputs(true, "A .pipefit project")
      .json()
      .output("The log, as .pdf, .csv, .xlsx or .json; may be repeated", true)
      .setting("job")
      .setting("paper");
  add_lift(app, call);
  add_bench(app, call);
  Options(app, "devices", "List the OpenCL devices and the SIMD level", call, run_devices)
      .json()
      .flag("check", "Run the self-tests on each, and print a report for a bug", call.checks_devices);
}

/// Moves the first of `names` to `place`, or else puts the default there.
void name_command(std::vector<std::string>& arguments, std::ptrdiff_t place,
                  std::span<const std::string_view> names) {
  const auto first = arguments.begin() + place;
  const auto found = std::find_first_of(first, arguments.end(), names.begin(), names.end());
  if (found != arguments.end() && (found == first || first->starts_with('-'))) {
    std::rotate(first, found, found + 1);
  } else if (first == arguments.end() || (*first != "--help" && *first != "-h" && *first != "--version")) {
    arguments.emplace(first, names.front());
  }
}

}  // namespace

std::optional<Invocation> parse_command_line(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "help") arguments.front() = "--help";
  name_command(arguments, 0, command_names);
  if (arguments.front() == "bench") name_command(arguments, 1, bench_names);

  Invocation call;
  CLI::App app("pipefit finds the order and rotations in which pipes weld with the least hi-lo.", "pipefit");
  app.set_version_flag("--version", "pipefit " PIPEFIT_VERSION);
  app.footer("'pipefit COMMAND --help' lists a command's options.");
  app.require_subcommand(0, 1);
  add_commands(app, call);
  const std::string command = arguments.front();
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; 'pipefit {} --help' lists the options", error.what(), command));
  }
  if (!call.spec.empty()) call.amendment.patch = over_spec(read_spec(call.spec), call.amendment.patch);
  if (const auto points = call.settings().scan.points) call.recipe.points = *points;
  return call;
}

}  // namespace pipefit
