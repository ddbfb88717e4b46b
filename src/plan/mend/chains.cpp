#include "plan/mend/chains.hpp"

#include <algorithm>
#include <utility>

namespace pipefit::planning {
namespace {

constexpr std::uint32_t most_drops = 2;
/// How many partners of each kind an end tries, by the length of the chain.
constexpr std::array<std::uint32_t, 9> breadths{0, 100'000, 100'000, 96, 32, 14, 8, 6, 5};

}  // namespace

Chains::Chains(Judge& judge, const Entries& entries)
    : judge_(judge),
      entries_(entries),
      tail_{judge.lot().ends()},
      slots_(tail_.index + 2),
      places_(tail_.pipe() + 1),
      limits_(judge.limits_along(entries)) {
  limits_.insert(limits_.begin(), judge.options().limit_in(judge.options().zone_at(0, 0)));
  for (End end; end.index < slots_.size(); ++end.index) slots_[end.index].mate = end;
  End fixed = tail_.other();

  for (std::uint32_t place = 0; place <= entries.size(); ++place) {
    const End loose = place < entries.size() ? entries[place] : tail_;
    slots_[fixed.index] = {loose, Role::fixed};
    slots_[loose.index] = {fixed, Role::loose};
    places_[loose.pipe()] = place;

    fixed = loose.other();
  }
  judge.effort().spend(4 * slots_.size());
}

void Chains::search(const Site& site, const Scope& scope, const Found& found) {
  scope_ = scope;
  found_ = &found;
  stopped_ = false;
  const auto pipes = static_cast<std::uint32_t>(entries_.size());
  Open open{.welds = scope.welds,
            .pipes = pipes,
            .place = site.spare ? pipes : site.place,
            .may_fail = scope.one_may_fail};
  if (site.spare) put_in(open, *site.spare);
  if (site.spare || unjoin(open, site.place < pipes ? entries_[site.place] : tail_)) extend(open);
  undo_to(0);
}

void Chains::set(End end, Slot slot) {
  undo_.emplace_back(end, std::exchange(slots_[end.index], slot));
}

void Chains::undo_to(std::size_t mark) {
  for (; undo_.size() > mark; undo_.pop_back()) slots_[undo_.back().first.index] = undo_.back().second;
}

/// Opens the joint of an end of the string, unless it is open. False if it must stay.
bool Chains::unjoin(Open& open, End end) {
  const Slot slot = slots_[end.index];
  if (slot.mate == end) return true;
  const auto is_locked = [&](End one) { return !is_wild(one) && judge_.is_locked(one); };
  if (slot.is_new || is_locked(end) || is_locked(slot.mate) || open.fixed.size == open.fixed.ends.size())
    return false;
  for (const End one : {end, slot.mate}) {
    const Role role = slots_[one.index].role;
    (role == Role::fixed ? open.fixed : open.loose).add(one);
    set(one, {one, role});
  }
  return true;
}

bool Chains::take_out(Open& open, Pipe pipe) {
  if (pipe == tail_.pipe() || !judge_.is_movable(pipe)) return false;
  for (const End end : {End::of(pipe, Side::north), End::of(pipe, Side::south)}) {
    if (std::max(open.fixed.size, open.loose.size) >= 4 || !unjoin(open, end)) return false;
    (slots_[end.index].role == Role::fixed ? open.fixed : open.loose).remove(end);
    set(end, {end});
  }
  --open.pipes;
  return true;
}

void Chains::put_in(Open& open, End loose) {
  set(loose, {loose, Role::loose});
  set(loose.other(), {loose.other(), Role::fixed});
  open.loose.add(loose);
  open.fixed.add(loose.other());
  ++open.pipes;
}

/// Pays for a weld, if it passes or may fail.
bool Chains::afford(Open& open, End fixed, End loose) {
  if (is_wild(fixed) || is_wild(loose)) return fixed.pipe() != loose.pipe();
  if (open.welds == 0 || fixed.pipe() == loose.pipe()) return false;
  --open.welds;
  // The weld ends up by one of its pipes. The judge will see which.
  const auto limit_by = [&](End end, std::uint32_t after) {
    const bool was_in =
        entries_.size() > places_[end.pipe()] && entries_[places_[end.pipe()]].pipe() == end.pipe();
    return limits_[was_in ? places_[end.pipe()] + after : open.place];
  };
  if (passes(judge_.hilo(fixed, loose), std::max(limit_by(fixed, 1), limit_by(loose, 0)))) return true;
  return open.drops == 0 && std::exchange(open.may_fail, false);
}

/// Welds two ends, of which the first is open, freeing the second from wherever it is.
void Chains::try_loose(Open open, End fixed, End loose) {
  if (is_over() || !afford(open, fixed, loose)) return;
  const std::size_t mark = undo_.size();
  const Slot was = slots_[loose.index];
  const bool is_free =
      was.role == Role::loose ? unjoin(open, loose) : was.role == Role::out || take_out(open, loose.pipe());
  if (is_free && open.fixed.size < 5) {
    if (was.role != Role::loose) put_in(open, loose);
    if (was.role != Role::out) open.place = places_[loose.pipe()];
    open.fixed.remove(fixed);
    open.loose.remove(loose);
    set(fixed, {loose, Role::fixed, true});
    set(loose, {fixed, Role::loose, true});
    extend(open);
  }
  undo_to(mark);
}

void Chains::try_partners(const Open& open, End fixed) {
  // Any pipe may come first, so only spares that fit the open end are tried there.
  const End asked = is_wild(fixed) ? open.loose.ends[0] : fixed;
  if (is_wild(asked)) return;
  std::array<std::uint32_t, 3> tried{};
  for (const Partner& partner : judge_.partners(asked)) {
    const End loose = is_wild(fixed) ? partner.end.other() : partner.end;
    const Slot& slot = slots_[loose.index];
    if (is_over() || (!open.may_fail && !passes(partner.hilo, judge_.options().greatest_limit()))) break;
    judge_.effort().spend(2);
    if (open.loose.has(loose) || (is_wild(fixed) && slot.role != Role::out) ||
        !judge_.may_enter(loose, open.place))
      continue;
    if (slot.role == Role::out && open.pipes >= judge_.wanted_pipes() + most_drops - open.drops) continue;
    if (tried.at(static_cast<std::size_t>(slot.role))++ < breadths.at(scope_.welds))
      try_loose(open, fixed, loose);
  }
}

void Chains::extend(const Open& open) {
  if (open.fixed.size == 0) return finish(open);
  judge_.effort().spend(30);
  const std::uint32_t free_joints = (open.fixed.has(tail_.other()) ? 1 : 0) + (open.loose.has(tail_) ? 1 : 0);
  if (open.fixed.size > open.welds + free_joints) return;
  const End fixed = open.fixed.ends.at(open.fixed.size - 1);
  for (const End loose : open.loose.all()) try_loose(open, fixed, loose);
  if (open.fixed.size < open.welds + free_joints) try_partners(open, fixed);
  if (!open.loose.has(tail_)) try_loose(open, fixed, tail_);
  // Leaving a pipe out is no way to be rid of a weld that fails, if another takes its place.
  if (open.drops == most_drops || open.may_fail != scope_.one_may_fail) return;
  for (const End end : {fixed, open.loose.ends[0]}) {
    const std::size_t mark = undo_.size();
    Open shorter = open;
    ++shorter.drops;
    if (take_out(shorter, end.pipe())) extend(shorter);
    undo_to(mark);
  }
}

void Chains::finish(const Open& open) {
  if (open.pipes > std::max<std::size_t>(judge_.wanted_pipes(), entries_.size())) return;
  Entries entries;
  entries.reserve(open.pipes);
  for (End loose = slots_[tail_.other().index].mate; loose != tail_; loose = slots_[loose.other().index].mate)
    entries.push_back(loose);
  judge_.effort().spend(2 * entries.size());
  // Any other pipes have closed into rings.
  if (entries.size() == open.pipes) stopped_ = !(*found_)(std::move(entries)) || stopped_;
}

}  // namespace pipefit::planning
