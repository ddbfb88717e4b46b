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
      change(settings, arguments);
      lift.change(settings);
    };
  };
  table.add("add-support", "skid|hook|clamp AT[:HEIGHT]", "Put a support under the stalk, in metres",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              settings.supports->push_back(parse_support(
                  arguments[0].choice<lift::SupportKind>(lift::support_names), arguments[1].text));
            }));
  table.add("move-support", "N AT[:HEIGHT]", "Move support N",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              lift::Support& support = settings.supports->at(support_number(settings, arguments[0]));
              const lift::Support moved = parse_support(support.kind, arguments[1].text);
              support.at_m = moved.at_m;
              if (arguments[1].split(':').second) support.height_m = moved.height_m;
            }));
  table.add("remove-support", "N", "Remove support N",
            edit([](LiftSettings& settings, const Arguments& arguments) {
              settings.supports->erase(settings.supports->begin() +
                                       static_cast<std::ptrdiff_t>(support_number(settings, arguments[0])));
            }));
  table.add("reset-supports", "", "Lay the stalk on evenly spaced skids again",
            edit([](LiftSettings& settings, const Arguments&) { settings.supports.reset(); }));
  table.add("raise", "M", "Set every hook to this height; with no hooks, first add enough to carry the stalk",
            edit([&lift](LiftSettings& settings, const Arguments& arguments) {
              const double height = arguments[0].number();
              std::vector<lift::Support>& supports = *settings.supports;
              if (std::ranges::count(supports, lift::SupportKind::hook, &lift::Support::kind) == 0)
                std::ranges::copy(lift::default_hooks(lift.at_rest()->planned.setup, height),
                                  std::back_inserter(supports));
              for (lift::Support& support : supports)
                if (support.kind == lift::SupportKind::hook) support.height_m = height;
            }));
}

}  // namespace

bool LiftJob::poll() {
  const bool heard = worker_.poll();
  if (!at_rest_ || plan_revision_ == job_.plan_revision) return heard;
  try {
    change(LiftSettings(settings_));
  } catch (const InputError&) {  // It suited the old plan only: begin() will choose afresh.
    worker_.abandon();
    at_rest_.reset();
    analysis_.reset();
    ++revision_;
  }
  return true;
}

void LiftJob::begin() {
  if (at_rest_) return;
  const Plan& plan = job_.need_plan();
  LiftSettings settings{
      .wall_mm = settings_.wall_mm, .steel = settings_.steel, .damping_ratio = settings_.damping_ratio};
  if (plan.stalks.front().count > longest_default_stalk) {
    settings.first_pipe = 0;
    settings.pipe_count = default_run;
  }
  change(settings);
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
              lift.begin();
              const LiftSetting& setting = find_lift_setting(arguments[0].text);
              LiftSettings settings = lift.settings();
              setting.apply(settings, {setting.name, arguments[1].text});
              if (setting.name == "stalk" || setting.name == "run" || setting.name == "length")
                settings.supports.reset();
              lift.change(settings);
            });
  add_support_commands(table, lift);
}

}  // namespace pipefit
