// The job's settings, and those that the next lot starts with.

#include <utility>

#include "io/project/spec_file.hpp"
#include "job/job.hpp"
#include "text/phrases.hpp"
#include "workflow/revising.hpp"

namespace pipefit {

void Job::set(const Patch& asked) {
  const std::filesystem::path zones = patched({}, asked).zone_file;
  if (!zones.empty()) forget_choices_unless_for(TableKind::zones, zones);
  Patch patch;
  try {
    patch = with_zones_read(asked, state_.settings.scan);
  } catch (const Refusal& refusal) {
    if (use_ == Use::window) look_at({{}, {"set", "zones", zones.string()}, {zones, refusal.kind}}, true);
    throw;
  }
  if (!names_a_method(patch, state_.settings))
    std::erase_if(patch, [](const GivenSetting& given) { return given.setting->acts == Acts::reorder; });
  const Settings set_by_script = agenda_.asks_first() ? set_by_script_ : patched(set_by_script_, patch);
  patch = set_in_turn(patch);
  const Settings settings = patched(state_.settings, patch);
  if (state_.project) {
    const bool judges_anew = differ_in(Acts::judge, state_.settings, settings);
    Project project = applied_at_once(set_options(patch));
    if (project.plan != state_.project->plan) refuse_while_loading();
    if (propose(project, {}, [this, asked] { set(asked); })) return;
    edit(std::move(project));
    if (state_.plan() != nullptr && judges_anew) summarise();
  }
  const bool reads_anew = state_.settings.scan != settings.scan;
  state_.settings = settings;
  set_by_script_ = set_by_script;
  if (state_.preview && reads_anew) look_at(*state_.preview, false);
  if (!zones.empty()) sources_.push_back(zones);
  for (const GivenSetting& given : patch) {
    // A specification is of the job that it is given to.
    if (given.setting->topic() == Topic::scans && (given.sha256.empty() || !state_.is_job()))
      set_since_reading_.insert(given.setting);
    if (given.setting->takes_a_sort()) waiting_.push_back(given);
    if (given.setting->is_of_the_plan()) agenda_.restart(Agenda::Kind::plan);
  }
}

/// Once the job is under way, any rule may need a mend, so the patch's go on the agenda with those that wait.
/// A title stands or falls with them. Gives the rest of the patch, which has the rules that still wait for a
/// sort.
Patch Job::set_in_turn(Patch patch) {
  const auto shapes = [](const GivenSetting& given) { return given.setting->shapes_the_papers(); };
  if (state_.plan() == nullptr || !state_.project->ledger.is_under_way() ||
      std::ranges::none_of(patch, shapes))
    return patch;
  Patch rules = waiting_;
  std::ranges::copy_if(patch, std::back_inserter(rules), shapes);
  const Settings own = settings_of(*state_.project);
  const PlanOptions wanted = patched(own, rules).plan;
  const bool needs_sort = names_a_method(rules, own) || only_a_sort_gives(own.plan, wanted) ||
                          (wanted.counterbore && !wanted.min_wall_mm);
  const auto waits = [&](const GivenSetting& given) { return needs_sort && given.setting->takes_a_sort(); };
  std::erase_if(rules, waits);
  if (rules.empty()) return patch;
  refuse_while_loading();
  const Change change = set_options(rules, [](const Setting&) { return false; });
  if (!agenda_.has(Agenda::Role::record)) {
    Edit trial = start_edit();
    change(trial);
    trial.project.check_facts(trial.plan().options);
  }
  if (!needs_sort) waiting_.clear();
  const auto entitle = [this, patch] { state_.settings.sheet = patched(state_.settings, patch).sheet; };
  agenda_.add({Agenda::Kind::plan, "Re-planning", [=, this] { return planning_task(change, entitle); },
               Agenda::Role::record});
  state_.is_recording = true;
  std::erase_if(patch, [&](const GivenSetting& given) {
    return !waits(given) && (given.setting->is_of_the_plan() || given.setting->topic() == Topic::sheet);
  });
  return patch;
}

void Job::set_by_spec(const std::filesystem::path& path) {
  Patch patch = replacing_lists(with_zones_read(read_spec(path), state_.settings.scan));
  if (const std::filesystem::path tally = patched({}, patch).scan.tally; !tally.empty() && state_.is_job()) {
    state_.settings.scan.tally = tally;
    remeasure({});
    std::erase_if(patch, [](const GivenSetting& given) { return given.setting->name == "tally"; });
  }
  in_turn(Agenda::Role::record, "Re-planning", [this, patch] { set(patch); });
}

bool Job::waits_for_a_sort() const {
  return state_.plan() != nullptr && !agenda_.has(Agenda::Kind::plan) &&
         (has_method_waiting() || state_.settings.plan != state_.plan()->options);
}

void Job::revert_rules() {
  state_.need_plan();
  agenda_.drop(Agenda::Kind::plan);
  waiting_.clear();
  state_.settings.plan = state_.plan()->options;
}

/// A person starts clean. A script's rules stay, since nobody watches it, and a limit that lapsed would pass
/// welds that should fail. A generated lot is only looked at, so all that a script sets over it is meant for
/// the scans that follow.
Settings Job::settings_for_a_new_lot() const {
  const bool is_spent = state_.is_job() || (state_.project && agenda_.asks_first());
  if (!is_spent) return state_.settings;
  Settings clean = given_at_launch_.value_or(Settings{});
  for (const Setting& setting : all_settings()) {
    if (set_since_reading_.contains(&setting))
      setting.copy(state_.settings, clean);
    else if (!agenda_.asks_first() && !setting.is_of_a_lot && setting.topic() != Topic::scans)
      setting.copy(set_by_script_, clean);
  }
  clean.compute = state_.settings.compute;
  return clean;
}

Settings Job::settings_for_the_same_scans() const {
  Settings settings = state_.settings;
  for (const Setting& setting : all_settings())
    if (own_reading_ && setting.topic() == Topic::scans && !set_since_reading_.contains(&setting) &&
        !setting.differs(settings, {}))
      setting.copy({*own_reading_}, settings);
  if (!set_since_reading_.contains(&find_setting("accept"))) settings.scan.accepted = accepted_;
  return settings;
}

void Job::take_settings(const Settings& clean, Opened& opened) {
  std::vector<std::string> lapsed;
  for (const Setting& setting : all_settings())
    if (setting.differs(state_.settings, clean)) lapsed.emplace_back(setting.name);
  if (!lapsed.empty() && opened.project_path.empty() && !agenda_.asks_first())
    opened.notes.push_back("a new job does not take the last one's " + listed(lapsed, lapsed.size()));
  state_.settings = clean;
}

}  // namespace pipefit
