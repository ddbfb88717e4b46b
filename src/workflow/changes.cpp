#include "workflow/changes.hpp"

#include <algorithm>
#include <map>

#include "core/breach.hpp"
#include "io/scan/zone_file.hpp"
#include "plan/rule_checks.hpp"
#include "plan/stalks.hpp"
#include "project/end_items.hpp"
#include "project/fault.hpp"
#include "project/settings.hpp"
#include "project/tags.hpp"
#include "report/phrases.hpp"
#include "workflow/inputs.hpp"
#include "workflow/revising.hpp"

namespace pipefit {

namespace {

void open_ring(Project& project) {
  std::vector<Weld>& welds = project.plan->string.welds;
  if (project.ledger.is_made(welds.back()))
    throw InputError("the weld that closes the ring is made: give --cut-out for it if it has been cut out",
                     "ring");
  welds.pop_back();
}

}  // namespace

Change set_options(Patch patch, std::function<bool(const Setting&)> waits) {
  return [patch = std::move(patch), waits = std::move(waits)](Edit& edit) {
    Project& project = edit.project;
    Patch at_once;
    for (const GivenSetting& given : patch) {
      if (!given.sha256.empty()) project.settings_sha256s.insert(given.sha256);
      if (!waits(*given.setting)) at_once.push_back(given);
    }
    const Settings before = settings_of(project), after = patched(before, at_once);
    const bool has_other_lengths = after.scan.pipe_length_m != before.scan.pipe_length_m;
    project.sheet_options = after.sheet;
    project.scan_options.pipe_length_m = after.scan.pipe_length_m;
    if (has_other_lengths) project.review();
    if (!project.plan) return;
    if (only_a_sort_gives(before.plan, after.plan))
      throw InputError(
          "--ring and --only-passing need the string ordered afresh, and its marks may be painted: give "
          "--method best too");
    PlanOptions& options = project.plan->options = after.plan;
    const auto angles = [](const Settings& of) {
      return std::tuple(of.plan.mark_error, of.plan.seam_apart, of.plan.seam_within,
                        of.sheet.tape_diameter_mm, of.sheet.tapes_bore);
    };
    if (project.ledger.is_under_way() && angles(before) != angles(after)) options = project.taped(options);
    if (!options.has_items_of(before.plan)) take_items(project, options);
    if (options != before.plan) check_options(options, project.scanned());
    if (before.plan.ring && !options.ring) open_ring(project);
    if (has_other_lengths || differ_in(Acts::cut, before, after))
      cut_stalks(edit.string(), project.rules(options));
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
        throw InputError(fmt::format("weld {} is already made, so it cannot be turned", weld.tag.text()));
      weld = turned(weld, step, rules.weld_rule());
      if (const auto breach = wall_breach(rules, weld, at + 1)) refuse(*breach);
    }
    for (const Breach& breach : seam_breaches())
      if (std::ranges::none_of(
              known, [&](const Breach& old) { return old.rule == breach.rule && old.pipe == breach.pipe; }))
        refuse(breach);
    for (const auto& [at, step] : steps)
      if (const Weld& weld = string.welds[at]; step != edit.before.plan->string.welds[at].step &&
                                               !rules.weld_rule().allows(weld.fixed, weld.loose, step))
        throw InputError(
            "the weld cannot be turned there: a miss by the --mark-error would bring its seams nearer than "
            "--seam-apart",
            "seam-apart");
  };
}

Change return_to(Project other) {
  return [other = std::move(other)](Edit& edit) {
    Project& project = edit.project;
    const Project present = project;
    project.plan = other.plan;
    project.ledger = present.ledger.rewound_to(other.ledger);
    take_items(project, project.plan->options);
    if (const MadeWeld* lost = find_lost_weld(project))
      throw InputError(fmt::format("that would take back or move the weld of {} to {}, which has readings",
                                   project.lot().label(lost->fixed), project.lot().label(lost->loose)));
    log_new_rules(edit);
    std::vector<bool> taken_back = present.ledger.made_along(present.plan->string);
    for (std::size_t at = 0; at < taken_back.size(); ++at)
      taken_back[at] = taken_back[at] && !project.ledger.is_made(present.plan->string.welds[at]);
    if (const std::string ranges = weld_ranges(present.plan->string, taken_back);
        !ranges.empty() && project.ledger.revision() != nullptr)
      edit.log(Event::Kind::not_made, "welds " + ranges, "undone");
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
    const std::string sha256 = file.empty() ? "" : checksum_of(file);
    for (const Zone& zone : file.empty() ? std::vector<Zone>() : read_zones(file, options))
      read.push_back({&find_setting("zone"), spelt(zone), given.spelling, sha256});
  }
  return read;
}

Patch over_spec(Patch spec, const Patch& given) {
  const auto subject = [](const GivenSetting& one) -> std::string_view {
    return one.setting->acts == Acts::cut  ? "stalks"
           : one.setting->name == "zones"  ? "zone"
           : one.setting->name == "length" ? "keep"
                                           : one.setting->name;
  };
  std::erase_if(
      spec, [&](const GivenSetting& own) { return std::ranges::count(given, subject(own), subject) > 0; });
  spec.insert(spec.end(), given.begin(), given.end());
  return spec;
}

bool names_a_method(const Patch& patch, const Settings& own) {
  return std::ranges::any_of(patch, [&](const GivenSetting& given) {
    return given.setting->acts == Acts::reorder &&
           (given.sha256.empty() || given.text != given.setting->get(own));
  });
}

Patch replacing_lists(Patch patch) {
  for (const Setting& setting : all_settings())
    if (setting.is_list && setting.topic() == Topic::plan &&
        std::ranges::count(patch, &setting, &GivenSetting::setting) > 0)
      patch.insert(patch.begin(), {&setting, "none"});
  return patch;
}

}  // namespace pipefit
