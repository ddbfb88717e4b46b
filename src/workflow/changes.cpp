#include "workflow/changes.hpp"

#include <algorithm>
#include <map>

#include "core/breach.hpp"
#include "io/scan/zone_file.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "project/fault.hpp"
#include "project/settings.hpp"
#include "project/tags.hpp"

namespace pipefit {

Change set_options(Patch patch) {
  std::erase_if(patch, [](const GivenSetting& given) { return given.setting->takes_a_sort(); });
  return [patch = std::move(patch)](Edit& edit) {
    Project& project = edit.project;
    const Settings before = settings_of(project), after = patched(before, patch);
    project.sheet_options = after.sheet;
    if (!project.plan) return;
    project.plan->options = after.plan;
    if (differ_in(Acts::judge, before, after)) check_options(after.plan, project.lot());
    if (differ_in(Acts::cut, before, after)) cut_stalks(edit.string(), project.rules(after.plan));
  };
}

Change sort_by(PlanOptions options) {
  return [options = std::move(options)](Edit& edit) { edit.pending.sort = options; };
}

Change turn_welds(std::vector<std::pair<std::uint32_t, Step>> steps) {
  return [steps = std::move(steps)](Edit& edit) {
    String& string = edit.string();
    const Rules rules = edit.project.rules_as_welded();
    const auto refuse = [&](const Breach& breach) {
      throw InputError("the weld cannot be turned there: " + describe(breach, rules.lot(), rules.options()),
                       option_of(breach, rules.options()));
    };
    const auto seam_breaches = [&] {
      return rules.options().has_seam_rule() ? walk(rules, string, false).breaches : std::vector<Breach>();
    };
    const std::vector<Breach> known = seam_breaches();
    for (const auto& [at, step] : steps) {
      Weld& weld = string.welds.at(at);
      if (edit.project.ledger.is_made(weld))
        throw InputError(fmt::format("weld {} is already made, so it cannot be turned", at + 1));
      weld = turned(weld, step, rules.weld_rule());
      if (const auto breach = wall_breach(rules, weld, at + 1)) refuse(*breach);
    }
    for (const Breach& breach : seam_breaches())
      if (std::ranges::none_of(
              known, [&](const Breach& old) { return old.rule == breach.rule && old.pipe == breach.pipe; }))
        refuse(breach);
  };
}

Change return_to(Project other) {
  return [other = std::move(other)](Edit& edit) {
    Project& project = edit.project;
    const Project present = project;
    project.plan = other.plan;
    project.ledger = present.ledger.rewound_to(other.ledger);
    if (const MadeWeld* lost = find_lost_weld(project))
      throw InputError(fmt::format("that would take back or move the weld of {} to {}, which has readings",
                                   project.lot().label(lost->fixed), project.lot().label(lost->loose)));
    edit.before = project;  // Whatever rules it breaks, it broke them then.
    if (!project.ledger.has_lasting_facts()) return;

    // Papers may have been issued since, with other tags.
    const Issued own = project.ledger.as_issued(edit.string());
    std::map<std::pair<End, End>, Tag> made;
    for (const Weld& weld : present.plan->string.welds)
      if (present.ledger.is_made(weld)) made[{weld.fixed, weld.loose}] = weld.tag;
    for (Weld& weld : edit.string().welds)
      if (const auto same = made.find({weld.fixed, weld.loose}); same != made.end()) weld.tag = same->second;
    inherit_tags(project, own);
  };
}

Weld turned(Weld weld, Step step, const WeldRule& rule) {
  if (step != weld.step)
    std::tie(weld.step, weld.by_hand) = std::pair(step, step != rule.best(weld.fixed, weld.loose).step);
  return weld;
}

Patch with_zones_read(const Patch& patch, const ScanOptions& options) {
  Patch read;
  for (const GivenSetting& given : patch) {
    const std::filesystem::path file = patched({}, {given}).zone_file;
    if (file.empty()) read.push_back(given);
    for (const Zone& zone : file.empty() ? std::vector<Zone>() : read_zones(file, options))
      read.push_back({&find_setting("zone"), spelt(zone), given.spelling});
  }
  return read;
}

Patch replacing_lists(Patch patch) {
  for (const Setting& setting : all_settings())
    if (setting.is_list && std::ranges::count(patch, &setting, &GivenSetting::setting) > 0)
      patch.insert(patch.begin(), {&setting, "none"});
  return patch;
}

}  // namespace pipefit
