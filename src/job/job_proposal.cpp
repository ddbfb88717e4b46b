// Changes to a plan that the crew holds, which wait for the user's answer.

#include <utility>

#include "job/job.hpp"
#include "report/phrases.hpp"
#include "report/setting_words.hpp"

namespace pipefit {
namespace {

std::string turns_sentence(const Report& report, const Changes& changes) {
  if (changes.welds.size() != 1 || !changes.welds[0].was || !changes.welds[0].now)
    return fmt::format("Keeping it means {}.", changes_phrase(changes));
  const Changes::OfWeld& change = changes.welds[0];
  const std::optional<Tape>& tape = report.welds[*change.now].tape;
  const auto mark = [&](Step step) { return mark_phrase(tape, mark_deg(step, report.lot().points)); };
  return fmt::format("Keeping it moves the mark of weld {} from {} to {}.", change.tag.text(),
                     mark(change.was->step), mark(report.string().welds[*change.now].step));
}

}  // namespace

bool Job::propose(const Project& project, std::vector<std::string> notes, std::function<void()> keep,
                  bool is_trial) {
  if (!agenda_.asks_first() || !state_.is_held() || project == state_.project) return false;
  const auto report = std::make_shared<const Report>(evaluate(project, state_.report.get()));
  Changes changes = changes_between(issued_of(*state_.report), *report);
  const std::vector<std::string> rules = rule_changes(settings_of(*state_.project), settings_of(project));
  notes.insert(notes.begin(), rules.begin(), rules.end());
  if (changes.empty() && rules.empty()) {
    if (is_trial) discard_proposal();
    return false;
  }
  if (is_trial) notes = {turns_sentence(*report, changes)};
  const Project& present = *state_.project;
  const bool is_record = project.survey != present.survey ||
                         project.ledger.void_scans != present.ledger.void_scans ||
                         project.ledger.taken.size() > present.ledger.taken.size();
  state_.proposal = {report, std::move(changes), std::move(notes), is_record, is_trial};
  keep_proposal_ = std::move(keep);
  agenda_.set_paused(!is_trial);
  return true;
}

void Job::keep_proposal() {
  if (!state_.proposal) throw InputError("no change waits to be kept");
  const std::function<void()> keep = keep_proposal_;
  discard_proposal();
  agenda_.run_asking(false, keep);
}

void Job::discard_proposal() {
  if (state_.has_trial()) scrubbing_ = false;
  state_.proposal.reset();
  keep_proposal_ = {};
  agenda_.set_paused(false);
}

}  // namespace pipefit
