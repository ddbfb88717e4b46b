#include "job/lift_job.hpp"

#include <algorithm>

namespace pipefit {
namespace {

constexpr std::uint32_t longest_default_stalk = 24;
constexpr std::uint32_t default_run = 10;

std::size_t support_number(const LiftSettings& settings, Value value) {
  if (settings.supports->empty()) throw InputError("there are no supports");
  return value.count(1, static_cast<std::uint32_t>(settings.supports->size())) - 1;
}

void add_support_commands(CommandTable& table, LiftJob& lift) {
  const auto edit = [&lift](auto change) {
    return [&lift, change](const Arguments& arguments) {
      lift.begin();
      LiftSettings settings = lift.editable();
      const std::string step = change(settings, arguments);
      lift.edit(settings, step);
    };
  };
  table.add("add-support", "skid|hook|clamp AT[:HEIGHT]", "Put a support under the stalk, in metres",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              settings.supports->push_back(parse_support(
                  arguments[0].choice<lift::SupportKind>(lift::support_names), arguments[1].text));
              return fmt::format("adding support {}", settings.supports->size());
            }));
  table.add("move-support", "N AT[:HEIGHT]", "Move support N",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              lift::Support& support = settings.supports->at(support_number(settings, arguments[0]));
              const lift::Support moved = parse_support(support.kind, arguments[1].text);
              support.at_m = moved.at_m;
              if (arguments[1].split(':').second) support.height_m = moved.height_m;
              return fmt::format("moving support {}", arguments[0].text);
            }));
  table.add("remove-support", "N", "Remove support N",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              settings.supports->erase(settings.supports->begin() +
                                       static_cast<std::ptrdiff_t>(support_number(settings, arguments[0])));
              return fmt::format("removing one of {} supports", settings.supports->size() + 1);
            }));
  table.add("reset-supports", "", "Lay the stalk on evenly spaced skids again",
            edit([](LiftSettings& settings, const Arguments&) {
              settings.supports.reset();
              return "going back to skids";
            }));
  table.add("raise", "M", "Set every hook to this height; with no hooks, first add enough to carry the stalk",
            edit([&lift](LiftSettings& settings, const Arguments& arguments) {
              const double height = arguments[0].number();
              std::vector<lift::Support>& supports = *settings.supports;
              if (std::ranges::count(supports, lift::SupportKind::hook, &lift::Support::kind) == 0)
                std::ranges::copy(lift::default_hooks(lift.at_rest()->planned.setup, height),
                                  std::back_inserter(supports));
              for (lift::Support& support : supports)
                if (support.kind == lift::SupportKind::hook) support.height_m = height;
              return "raising the hooks";
            }));
}

}  // namespace

bool LiftJob::poll() {
  const bool heard = worker_.poll();
  const bool is_another_jobs = job_.project && std::exchange(kept_, job_.project->lift) != job_.project->lift;
  if (!at_rest_ || (plan_revision_ == job_.plan_revision && !is_another_jobs)) return heard;
  try {
    change(is_another_jobs && !kept_.empty() ? lift_settings_of(kept_) : LiftSettings(settings_));
    if (is_another_jobs) past_ = future_ = {};
  } catch (const InputError&) {  // It suited the old plan only: begin() will choose afresh.
    worker_.abandon();
    at_rest_.reset();
    analysis_.reset();
    past_ = future_ = {};
    ++revision_;
  }
  return true;
}

void LiftJob::begin(std::optional<double> wall_mm, std::optional<double> length_m) {
  if (at_rest_) return;
  const Plan& plan = job_.need_plan();
  kept_ = job_.project->lift;
  try {
    if (!kept_.empty()) return change(lift_settings_of(kept_));
  } catch (const InputError& error) {
    owner_.tell(
        {fmt::format("the project's lift no longer suits the plan, so this is a new one: {}", error.what())});
  }
  LiftSettings settings{.length_m = length_m,
                        .wall_mm = wall_mm,
                        .steel = settings_.steel,
                        .damping_ratio = settings_.damping_ratio};
  if (plan.string.stalks.front().count > longest_default_stalk) {
    settings.first_pipe = 0;
    settings.pipe_count = default_run;
  }
  change(settings);
}

void LiftJob::edit(const LiftSettings& settings, const std::string& step) {
  Earlier before{step, settings_, kept_};
  change(settings);
  if (past_.empty() || past_.back().name != step || !future_.empty()) past_.push_back(std::move(before));
  future_.clear();
  keep(spelt(settings));
}

void LiftJob::step(std::vector<Earlier>& from, std::vector<Earlier>& to) {
  if (from.empty())
    throw InputError(fmt::format("the lift has nothing to {}", &from == &past_ ? "undo" : "redo"));
  Earlier present{from.back().name, settings_, kept_};
  change(from.back().settings);
  keep(from.back().kept);
  from.pop_back();
  to.push_back(std::move(present));
}

void LiftJob::keep(const LiftOptions& options) {
  kept_ = options;
  owner_.keep_lift({options});
}

void LiftJob::change(const LiftSettings& settings) {
  PlannedLift planned = plan_lift(settings, job_.project ? &*job_.project : nullptr);
  lift::Statics statics = lift::solve_statics(planned.setup);
  const bool same_beam = at_rest_ && at_rest_->planned.setup == planned.setup;
  settings_ = settings;
  at_rest_ = {std::move(planned), std::move(statics)};
  plan_revision_ = job_.plan_revision;
  if (same_beam) return;
  ++revision_;
  worker_.abandon();
  worker_.start([this, setup = at_rest_->planned.setup](const Worker::Context& context) {
    context.post([this, analysis = std::make_shared<const lift::Analysis>(
                            lift::analyse(setup, context.stop))] { analysis_ = analysis; });
  });
}

LiftSettings LiftJob::editable() const {
  LiftSettings settings = settings_;
  settings.supports = at_rest_.value().planned.setup.supports;
  return settings;
}

void add_lift_commands(CommandTable& table, LiftJob& lift) {
  table.add("lift-set", "NAME VALUE", "Set an option of 'pipefit lift', such as 'lift-set stalk 2'",
            [&](const Arguments& arguments) {
              const LiftSetting& setting = find_lift_setting(arguments[0].text);
              LiftSettings settings;
              setting.apply(settings, {setting.name, arguments[1].text});
              lift.begin(settings.wall_mm, settings.length_m);
              settings = lift.settings();
              setting.apply(settings, {setting.name, arguments[1].text});
              if (setting.name == "length" && settings.outside_diameter_mm && !settings.wall_mm)
                settings.wall_mm = 1000 * lift.at_rest()->planned.setup.wall_m;
              if (setting.name == "stalk" || setting.name == "run" || setting.name == "length")
                settings.supports.reset();
              lift.edit(settings, fmt::format("setting the {}", setting.name));
            });
  table.add("lift-undo", "", "Undo the last change to the lift", [&](const Arguments&) { lift.undo(); });
  table.add("lift-redo", "", "Redo that", [&](const Arguments&) { lift.redo(); });
  add_support_commands(table, lift);
}

}  // namespace pipefit
