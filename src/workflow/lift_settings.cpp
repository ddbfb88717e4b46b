#include "workflow/lift_settings.hpp"

#include "report/weld_row.hpp"

namespace pipefit {
namespace {

constexpr double plain_diameter_mm = 609.6;
constexpr double plain_wall_mm = 12.7;

void choose_stalk(LiftSettings& settings, Value value) {
  settings.stalk = value.count(1) - 1;
  settings.first_pipe = settings.pipe_count = std::nullopt;
  settings.length_m.reset();
}

void choose_run(LiftSettings& settings, Value value) {
  const auto [first, count] = value.split(':');
  if (!count) throw InputError("run needs FIRST:COUNT, such as 11:10");
  settings.first_pipe = first.count(1) - 1;
  settings.pipe_count = count->count(1, lift::max_pipes);
  settings.stalk.reset();
  settings.length_m.reset();
}

constexpr auto settings = std::to_array<LiftSetting>({
    {"stalk", "N", "Which stalk of the plan to lift (default: 1)", choose_stalk},
    {"run", "FIRST:COUNT", "Lift COUNT pipes from position FIRST of the string instead", choose_run},
    {"length", "M", "Lift a plain pipe of this length instead",
     [](LiftSettings& s, Value v) { s.length_m = v.positive(); }},
    {"outside-diameter", "MM",
     "Default: the tally's, else the mean bore and two walls, or 609.6 for a plain pipe",
     [](LiftSettings& s, Value v) {
       s.outside_diameter_mm = v.is_none() ? std::nullopt : std::optional(v.positive());
     }},
    {"wall", "MM",
     "Wall thickness (default: the scans', else the tally's, or 12.7 for a plain 609.6 mm pipe)",
     [](LiftSettings& s, Value v) { s.wall_mm = v.is_none() ? std::nullopt : std::optional(v.positive()); }},
    {"youngs-modulus", "GPA", "Default: 207",
     [](LiftSettings& s, Value v) { s.steel.youngs_modulus_pa = 1e9 * v.positive(); }},
    {"density", "KG_M3", "Default: 7850",
     [](LiftSettings& s, Value v) { s.steel.density_kg_m3 = v.positive(); }},
    {"yield", "MPA", "Yield strength (default: 450)",
     [](LiftSettings& s, Value v) { s.steel.yield_pa = 1e6 * v.positive(); }},
    {"damping", "RATIO", "Share of critical damping (default: 0.02)",
     [](LiftSettings& s, Value v) { s.damping_ratio = v.number(); }},
    {"spacing", "M", "Between the centres of neighbouring stalks (default: 1.5)",
     [](LiftSettings& s, Value v) { s.spacing_m = v.positive(); }},
    {"ground-bears", "", "The ground carries pipe that reaches it",
     [](LiftSettings& s, Value v) { s.ground_bears = v.flag(); }},
});

/// The mean of what the tally says of these pipes. Throws InputError for a figure outside the range.
std::optional<double> tallied(const Project& project, std::span<const Pipe> pipes,
                              std::optional<double> SurveyedPipe::* figure, double least, double most,
                              std::string_view option) {
  double sum = 0, count = 0;
  for (const Pipe pipe : pipes) {
    const std::optional<double> mm = project.surveyed(pipe).*figure;
    if (mm && !(*mm > least && *mm < most))
      throw InputError(
          fmt::format("the tally's {:g} mm cannot be the {} of {}: put the unit in its header, or give --{}",
                      *mm, option, project.lot().names[pipe], option));
    sum += mm.value_or(0);
    count += mm ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// The mean over the ends that have an outside.
std::optional<double> scanned_wall(const Lot& lot, std::span<const Pipe> pipes) {
  double sum = 0, count = 0;
  for (const Pipe pipe : pipes)
    for (const Side side : {Side::north, Side::south})
      if (lot.has_outside(End::of(pipe, side))) {
        sum += wall_of(lot, End::of(pipe, side)).mean_mm;
        count += 1;
      }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

void take_size(lift::Setup& setup, const LiftSettings& wanted, const Project& project,
               std::span<const Pipe> pipes) {
  double bores = 0;
  for (const Pipe pipe : pipes)
    bores += 2 * mean_radius(project.scanned().profile(End::of(pipe, Side::north)));
  const double bore = bores / static_cast<double>(pipes.size());
  std::optional<double> outside = wanted.outside_diameter_mm, wall = wanted.wall_mm;
  if (const auto scanned = scanned_wall(project.scanned(), pipes); scanned && !wall) {
    wall = scanned;
    outside = outside.value_or(bore + 2 * *scanned);
  }
  if (!wall) wall = tallied(project, pipes, &SurveyedPipe::wall_mm, bore / 200, bore, "wall");
  if (!outside)
    outside = tallied(project, pipes, &SurveyedPipe::outside_mm, bore / 2, 3 * bore, "outside-diameter");
  if (!wall && outside > bore) wall = (*outside - bore) / 2;
  if (!wall) {
    const std::optional<double> taped = project.sheet_options.tape_diameter_mm;
    throw InputError(fmt::format("the pipes' wall is not known, and their weight rests on it: give --wall "
                                 "MM, or a tally with the walls{}",
                                 taped ? fmt::format(". If the tape lies on bare steel, it is {:.1f} mm",
                                                     (*taped - bore) / 2)
                                       : ""),
                     "wall");
  }
  setup.wall_m = *wall / 1000;
  setup.outside_diameter_m = outside.value_or(bore + 2 * *wall) / 1000;
}

/// Fills in the pipes of the chosen stalk or run, and the stalks that lie beside it.
void take_from_plan(PlannedLift& planned, const LiftSettings& wanted, const Project& project) {
  const Lot& lot = project.lot();
  const String& plan = project.plan->string;
  const std::vector<Pipe> string = plan.pipes();
  const Stalk pipes = plan.without_items(lot);
  std::size_t chosen = wanted.stalk.value_or(0);
  if (chosen >= plan.stalks.size())
    throw InputError(fmt::format("there is no stalk {}: the plan has {}", chosen + 1, plan.stalks.size()));
  const Stalk stalk = plan.without_items(lot, plan.stalks[chosen]);
  planned.first_pipe = wanted.first_pipe.value_or(stalk.first - pipes.first);
  planned.first_weld = pipes.first + planned.first_pipe;
  const std::size_t count = wanted.pipe_count.value_or(stalk.count);
  if (planned.first_pipe + count > pipes.count)
    throw InputError(fmt::format("the run goes past the end of the string, which has {} pipes", pipes.count));

  for (std::size_t at = planned.first_weld; at < planned.first_weld + count; ++at) {
    planned.setup.pipe_lengths_m.push_back(lot.lengths_m[string[at]]);
    if (at > planned.first_weld) {
      planned.tags.push_back(plan.welds[at - 1].tag.text());
      const auto mark = measure_mark(project, plan.welds[at - 1], 0);
      planned.hilo_mm.push_back(mark ? std::optional(mark->hilo_mm) : std::nullopt);
    }
  }
  take_size(planned.setup, wanted, project, std::span(string).subspan(planned.first_weld, count));

  // A run stands for one of the stalks that the string would make if it were all cut to that length.
  std::vector<double> row;
  if (wanted.pipe_count) {
    chosen = (planned.first_pipe + count - 1) / count;
    row.assign(chosen + (pipes.count - planned.first_pipe + count - 1) / count,
               lift::length_of(planned.setup));
  } else {
    for (const Stalk& each : plan.stalks) row.push_back(plan.length_m(lot, each));
  }
  planned.setup.neighbours = lift::neighbours_in_row(row, chosen, wanted.spacing_m);
  // Later stalks lie towards -z, as the rows of a folded string do.
  for (lift::Neighbour& other : planned.setup.neighbours) other.offset_m = -other.offset_m;
}

}  // namespace

std::span<const LiftSetting> all_lift_settings() {
  return settings;
}

const LiftSetting& find_lift_setting(std::string_view name) {
  return find_named<LiftSetting>(name, settings, "lift setting");
}

lift::Support parse_support(lift::SupportKind kind, std::string_view place) {
  const auto [at, height] = Value{lift::name_of(kind), place}.split(':');
  return {kind, at.number(), height ? height->number() : 0};
}

LiftOptions spelt(const LiftSettings& wanted) {
  LiftOptions options;
  const auto add = [&](std::string_view name, std::optional<double> value) {
    if (value) options.emplace_back(name, fmt::format("{}", *value));
  };
  if (wanted.pipe_count)
    options.emplace_back("run", fmt::format("{}:{}", *wanted.first_pipe + 1, *wanted.pipe_count));
  else
    add("stalk", wanted.stalk.value_or(0) + 1);
  add("length", wanted.length_m);
  add("outside-diameter", wanted.outside_diameter_mm);
  add("wall", wanted.wall_mm);
  add("youngs-modulus", wanted.steel.youngs_modulus_pa / 1e9);
  add("density", wanted.steel.density_kg_m3);
  add("yield", wanted.steel.yield_pa / 1e6);
  add("damping", wanted.damping_ratio);
  add("spacing", wanted.spacing_m);
  options.emplace_back("ground-bears", wanted.ground_bears ? "on" : "off");
  for (const lift::Support& support : wanted.supports.value_or(std::vector<lift::Support>()))
    options.emplace_back(lift::name_of(support.kind), fmt::format("{}:{}", support.at_m, support.height_m));
  return options;
}

LiftSettings lift_settings_of(const LiftOptions& options) {
  LiftSettings wanted;
  for (const auto& [name, value] : options) {
    if (std::ranges::count(lift::support_names, name) == 0) {
      find_lift_setting(name).apply(wanted, {name, value});
      continue;
    }
    if (!wanted.supports) wanted.supports.emplace();
    wanted.supports->push_back(
        parse_support(Value{name, name}.choice<lift::SupportKind>(lift::support_names), value));
  }
  return wanted;
}

PlannedLift plan_lift(const LiftSettings& wanted, const Project* project) {
  PlannedLift planned{.setup = {.steel = wanted.steel,
                                .damping_ratio = wanted.damping_ratio,
                                .ground_bears = wanted.ground_bears}};
  if (wanted.length_m) {
    if (wanted.outside_diameter_mm && !wanted.wall_mm)
      throw InputError("a plain pipe of another diameter needs its --wall MM", "wall");
    planned.setup.wall_m = wanted.wall_mm.value_or(plain_wall_mm) / 1000;
    planned.setup.pipe_lengths_m = {*wanted.length_m};
    planned.setup.outside_diameter_m = wanted.outside_diameter_mm.value_or(plain_diameter_mm) / 1000;
  } else if (project != nullptr && project->plan) {
    take_from_plan(planned, wanted, *project);
  } else {
    throw InputError("there is nothing to lift: give scans or a project, or the --length of a plain pipe");
  }
  planned.setup.supports = wanted.supports ? *wanted.supports : lift::default_skids(planned.setup);
  return planned;
}

}  // namespace pipefit
