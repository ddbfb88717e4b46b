#include "workflow/revising.hpp"

#include <algorithm>
#include <cmath>

#include "core/breach.hpp"
#include "core/cut.hpp"
#include "plan/counterbore.hpp"
#include "plan/mend.hpp"
#include "plan/rule_checks.hpp"
#include "project/machining.hpp"
#include "project/settings.hpp"
#include "report/report.hpp"
#include "workflow/sorting.hpp"

namespace pipefit {
namespace {

/// Takes off the list the cuts that the options no longer allow.
void drop_forbidden_cuts(Project& project) {
  const PlanOptions& options = project.plan->options;
  for (Weld& weld : project.plan->string.welds)
    for (const std::size_t side : {0, 1}) {
      Cut& cut = weld.cuts.at(side);
      if (cut.pending_mm() == 0 || project.ledger.is_made(weld)) continue;
      const CutFigures figures = cut_figures(project.scanned(), weld.end(side), cut.radius_mm);
      const bool is_a_size =
          options.bore_sizes_mm.empty()
              ? std::abs(std::remainder(figures.diameter_mm, options.diameter_step_mm)) <= 1e-6
              : std::ranges::binary_search(options.bore_sizes_mm, figures.diameter_mm);
      if (!options.counterbore || figures.wall_left_mm < options.min_wall_mm || !is_a_size) cut = {};
    }
  apply_cuts(project);
}

/// The welds still to be made that the change has put in the wrong, by index.
std::vector<std::size_t> spoilt_welds(const Edit& edit) {
  const Report was = evaluate_welds(edit.before), now = evaluate_welds(edit.project, &was);
  const PlanOptions &old = was.options(), &options = now.options();
  const WeldRule old_rule = edit.before.rule(), rule = edit.project.rule();
  const bool cuts_anew = options.counterbore && (!old.counterbore || options.min_wall_mm != old.min_wall_mm ||
                                                 options.bore_sizes_mm != old.bore_sizes_mm);
  std::vector<std::size_t> spoilt;
  for (std::size_t at = 0; at < now.welds.size(); ++at) {
    const WeldRow& row = now.welds[at];
    const Weld& weld = now.string().welds[at];
    // A section may have moved, and the welds that this has brought about are left to the mend.
    const std::uint32_t number =
        weld.fixed.index < was.weld_numbers.size() ? was.weld_numbers[weld.fixed.index] : 0;
    if (row.made || !row.mark || number == 0 || was.welds[number - 1].loose != weld.loose) continue;
    const WeldRow& before = was.welds[number - 1];
    const OldMark mark{weld.fixed, weld.loose, weld.step};
    const bool is_newly_bound =
        was.project.ledger.old_marks.contains(mark) && !now.project.ledger.old_marks.contains(mark);
    const bool is_forbidden = !rule.allows(weld.fixed, weld.loose, weld.step) &&
                              (is_newly_bound || old_rule.allows(weld.fixed, weld.loose, weld.step));
    const bool lacks_margin =
        cut_ends(row.cuts) > 0 &&
        (row.limit_mm < before.limit_mm || options.counterbore_margin_mm > old.counterbore_margin_mm) &&
        !passes(row.mark->judged_mm, row.limit_mm - options.counterbore_margin_mm);
    if (is_forbidden || lacks_margin || (row.fails() && (before.passes() || cuts_anew))) spoilt.push_back(at);
  }
  return spoilt;
}

/// Another mark changes only the weld itself, and so does another cut. Gives those that fail even so.
std::vector<End> put_right_in_place(Project& project, std::vector<std::size_t> spoilt) {
  String& string = project.plan->string;
  const PlanOptions& options = project.plan->options;
  const auto zones = project.rules(options).zones_along(string.entries());
  const auto is_within = [&](std::size_t at, float judged_mm) {
    return passes(judged_mm, options.limit_in(zones[at]) -
                                 (cut_ends(string.welds[at].cuts) > 0 ? options.counterbore_margin_mm : 0));
  };
  const auto is_right = [&](std::size_t at) {
    return project.rule().keeps_wall(string.welds[at]) &&
           is_within(at, project.rule().judged_mm(string.welds[at]));
  };
  for (const WeldRule rule = project.rule(); const std::size_t at : spoilt) {
    Weld& weld = string.welds[at];
    const Fit best = rule.best(weld.fixed, weld.loose);
    // Under a sector, another mark rolls every later seam, so that is left to the mend.
    if (!rule.allows(weld.fixed, weld.loose, weld.step) || (is_within(at, best.hilo) && !options.seam_within))
      std::tie(weld.step, weld.by_hand) = std::pair(best.step, false);
  }
  std::erase_if(spoilt, is_right);
  if (options.counterbore) cut_to_pass(string, project.rules(options), spoilt);
  apply_cuts(project);
  std::vector<End> failing;
  for (const std::size_t at : spoilt)
    if (!is_right(at)) failing.push_back(string.welds[at].fixed);
  return failing;
}

/// Whether the string must now have other end items, or another count of pipes.
bool wants_other_pipes(const Rules& rules, const Project& before, const String& string) {
  const PlanOptions &was = before.plan->options, &now = rules.options();
  if (!now.has_items_of(was)) return true;
  if (!now.length_m) return (now.keep != was.keep || was.length_m) && rules.wanted_places() != string.size();
  return now.length_m != was.length_m || (string.length_m(rules.lot()) < now.length_m &&
                                          before.plan->string.length_m(before.lot()) >= now.length_m);
}

}  // namespace

bool only_a_sort_gives(const PlanOptions& was, const PlanOptions& now) {
  return was.method != now.method || (now.ring && !was.ring) || (now.only_passing && !was.only_passing);
}

void follow_rules(Edit& edit) {
  Project& project = edit.project;
  const Project& before = edit.before;
  if (!before.plan) return;
  const PlanOptions &was = before.plan->options, &now = project.plan->options;
  Pending& pending = edit.pending;
  pending.has_new_rules = was != now;
  if (!pending.has_new_rules && project.prepared == before.prepared && project.ledger == before.ledger)
    return;
  if (pending.has_new_rules) {
    if (now.counterbore && !was.counterbore) check_walls_are_measured(project.scanned());
    if (now.keep != was.keep || !now.has_items_of(was) || now.pins != was.pins || now.reach != was.reach ||
        now.wall_limits() != was.wall_limits())
      check_rules(project.rules(now));
    if (now.seam_apart != was.seam_apart || now.seam_within != was.seam_within ||
        now.mark_error != was.mark_error || now.centre_cuts != was.centre_cuts)
      project.ledger.old_marks.clear();
    drop_forbidden_cuts(project);
    pending.wants_bound |= !mends_without_partners(project.lot());
  }
  if (pending.has_new_rules || project.prepared != before.prepared) {
    std::vector<std::size_t> spoilt = spoilt_welds(edit);
    // New scans have been seen to.
    std::erase_if(spoilt, [&, damage = Damage{.suspects = pending.rescanned}](std::size_t at) {
      return damage.suspects_weld(edit.string().welds[at]);
    });
    pending.suspects = put_right_in_place(project, std::move(spoilt));
  }
  if (const std::string list = pending.has_new_rules ? list_change_phrase(project, before.plan->string) : "";
      !list.empty())
    edit.notes.push_back(list);
  const Rules rules = project.rules_as_welded();
  const Walk walked = walk(rules, edit.string(), pending.has_new_rules);
  if (pending.has_new_rules) refuse_rules_broken_at_once(rules, walked, before.plan);
  const bool is_newly_broken =
      walked.distance() > 0 &&
      walked.distance() > walk(before.rules_as_welded(), before.plan->string, false).distance();
  pending.mends |= !now.ring && (is_newly_broken || wants_other_pipes(rules, before, edit.string()) ||
                                 !pending.suspects.empty());
}

void log_new_rules(Edit& edit) {
  if (edit.before.ledger.revision() == nullptr) return;
  const Settings was = settings_of(edit.before), now = settings_of(edit.project);
  for (const Setting& setting : all_settings())
    if (setting.shapes_the_papers() && setting.differs(was, now))
      edit.log(Event::Kind::rules, std::string(setting.name),
               fmt::format("{}; it was {}", setting.in_a_line(now), setting.in_a_line(was)));
}

}  // namespace pipefit
