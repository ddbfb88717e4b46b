#include "plan/yard/problem.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/breach.hpp"

namespace pipefit::planning {
namespace {

double length_of(const Section& section, const Lot& lot) {
  double metres = 0;
  for (std::uint32_t nth = 0; nth < section.pipes(); ++nth)
    metres += lot.lengths_m[section.entry_at(nth).pipe()];
  return metres;
}

/// A mark gives its step as a step gives its mark.
std::uint32_t other_of_mark_and_step(std::uint32_t either, std::uint32_t points) {
  return facing_sample(0, static_cast<Step>(either), points);
}

/// The rolls of a section's last pipe at which all its seams lie in the sector, or every roll if there is
/// none.
struct SectionRolls {
  std::vector<std::uint32_t> allowed;
  std::optional<std::uint32_t> present;  ///< The one that it has, if that is among them.
};

/// Where a pipe may lie for its seam to be within an angle of the top. A pipe's roll counts whole steps of
/// its datum from the sector's clockwise edge, so each weld adds its mark to the roll.
class SeamSector {
 public:
  explicit SeamSector(const Rules& rules)
      : lot_(&rules.lot()), within_deg_(rules.options().degrees(*rules.options().seam_within)) {}

  /// The rolls of a pipe with this end towards the string's free end.
  StepRun rolls(End forward) const {
    const std::int64_t seam = in_parts(signed_degrees(lot_->seam_deg(forward)), lot_->points);
    return steps_between(-seam, in_parts(2 * within_deg_, lot_->points) - seam, lot_->points);
  }

  SectionRolls rolls(const Section& section) const {
    const std::uint32_t points = lot_->points, across = roll_across(section);
    const End first_end = section.entry().other();
    SectionRolls fitting, any;
    for (std::uint32_t first = 0; first < points; ++first) {
      std::uint32_t roll = first;
      const auto stays_inside = [&](const Weld& weld) {
        roll = (roll + other_of_mark_and_step(weld.step, points)) % points;
        return rolls(weld.loose.other()).holds(roll, points);
      };
      const bool fits =
          rolls(first_end).holds(first, points) && std::ranges::all_of(section.welds, stays_inside);
      SectionRolls& found = fits ? fitting : any;
      found.allowed.push_back((first + across) % points);
      if (std::abs(signed_degrees(seam_deg(first_end, first) - section.seam_deg)) < 1e-6)
        found.present = found.allowed.back();
    }
    return fitting.allowed.empty() ? any : fitting;
  }

  /// What its welds add to the roll.
  std::uint32_t roll_across(const Section& section) const {
    std::uint32_t roll = 0;
    for (const Weld& weld : section.welds)
      roll = (roll + other_of_mark_and_step(weld.step, lot_->points)) % lot_->points;
    return roll;
  }

  double seam_deg(End forward, std::uint32_t roll) const {
    return signed_degrees(360.0 * roll / lot_->points - within_deg_ + lot_->seam_deg(forward));
  }

  /// Whether no string is lost by counting rolls in whole steps from the edge.
  bool is_exact() const {
    return std::ranges::all_of(
        lot_->seams_deg, [&](double seam) { return in_parts(seam, lot_->points) % parts_of_step == 0; });
  }

 private:
  const Lot* lot_;
  double within_deg_;
};

}  // namespace

Problem::Problem(const Rules& rules, const Stock& stock, std::uint32_t count, std::span<const Weld> painted)
    : rules_(&rules),
      options_(&rules.options()),
      stock_(&stock),
      gauge_(make_gauge()),
      cache_(stock, *gauge_, rules.lot().points),
      cut_book_(stock, options_->counterbore && painted.empty(), options_->counterbore_margin_mm),
      count_(count),
      lead_m_(rules.lead() != nullptr ? length_of(*rules.lead(), rules.lot()) : 0),
      painted_(painted.empty() ? 0 : stock.nodes()),
      reach_(std::min(options_->reach.value_or(single_pipes()), single_pipes())) {
  for (const Pipe pipe : rules.yard().rack) rack_.push_back(stock.node_of(End::of(pipe, Side::north)) / 2);
  for (Node node = 0; node < stock.tail(); node += 2) {
    const std::optional<std::size_t> section = stock.section_of(node);
    lengths_m_.push_back(section ? length_of(rules.sections_ahead()[*section], rules.lot())
                                 : rules.lot().lengths_m[stock.end_of(node).pipe()]);
    if (section) rack_.push_back(node / 2);
  }
  if (has_sector()) find_rolls();
  for (const Weld& weld : painted) {
    const Node fixed = stock.node_of(weld.fixed), loose = stock.node_of(weld.loose);
    // The mark is painted on the fixed end, so the same two ends the other way round are another weld.
    if (fixed != no_node && loose != no_node)
      painted_[fixed] = {loose, (other_of_mark_and_step(weld.step, points()) + inner_roll(loose)) % points()};
  }
}

/// The first section stays as it lies if that is within the sector, and may otherwise be rolled as one. A
/// section ahead may take the run of rolls around its own.
void Problem::find_rolls() {
  const SeamSector sector(*rules_);
  rolls_exactly_ = sector.is_exact();
  for (Node node = 0; node < stock_->tail(); ++node)
    rolls_.push_back(sector.rolls(stock_->end_of(far_end(node))));
  if (rules_->lead() != nullptr) {
    const SectionRolls lead = sector.rolls(*rules_->lead());
    anchor_rolls_ = lead.present ? std::vector{*lead.present} : lead.allowed;
  }
  for (const Section& section : rules_->sections_ahead()) {
    const SectionRolls own = sector.rolls(section);
    std::vector<bool> is_allowed(points());
    for (const std::uint32_t roll : own.allowed) is_allowed[roll] = true;
    StepRun run{own.present.value_or(own.allowed.front()), 1};
    while (run.count < points() && is_allowed[(run.first + run.count) % points()]) ++run.count;
    for (; run.count < points() && is_allowed[(run.first + points() - 1) % points()]; ++run.count)
      run.first = (run.first + points() - 1) % points();
    rolls_[stock_->node_of(section.entry())] = run;
    rolls_exactly_ = rolls_exactly_ && run.count == own.allowed.size();
    section_rolls_.push_back(sector.roll_across(section));
  }
}

bool Problem::place_sections() {
  return place_sections(rules_->places_ahead(places()));
}

bool Problem::place_sections(std::span<const std::uint32_t> firsts) {
  std::map<std::uint32_t, End> wanted;
  for (const Rules::PinnedPipe& pin : rules_->pins())
    if (const End north = End::of(pin.pipe, Side::north);
        pin.binds && !rules_->is_built(pin.pipe) &&
        wanted.try_emplace(rules_->place_of(pin, places()), north).first->second != north)
      return false;
  for (std::size_t at = 0; at < firsts.size(); ++at)
    if (!wanted.emplace(firsts[at], rules_->sections_ahead()[at].entry()).second) return false;
  string_places_.clear();
  pinned_.assign(count_, no_node);
  is_pinned_.assign(stock_->pipes(), false);
  for (std::uint32_t at = 0, place = rules_->lead_pipes(); at < count_; ++at) {
    string_places_.push_back(place);
    const auto found = wanted.extract(place++);
    if (!found) continue;
    const Node node = stock_->node_of(found.mapped());
    is_pinned_[pinned_[at] = node / 2] = true;
    if (const auto section = stock_->section_of(node))
      place += rules_->sections_ahead()[*section].pipes() - 1;
  }
  return wanted.empty();
}

std::uint32_t Problem::inner_roll(Node entered) const {
  const std::optional<std::size_t> section = has_sector() ? stock_->section_of(entered) : std::nullopt;
  return section ? section_rolls_[*section] : 0;
}

std::span<const float> Problem::by_mark(Node fixed, Node loose) const {
  const std::span<const float> curve = cache_.by_mark(fixed, loose);
  const std::uint32_t shift = inner_roll(loose);
  if (shift == 0) return curve;
  shifted_curve_.resize(curve.size());
  std::ranges::rotate_copy(curve, curve.end() - shift, shifted_curve_.begin());
  return shifted_curve_;
}

Joint Problem::joint_at(Node fixed, Node loose, std::uint32_t mark, float hilo, float limit) const {
  if (!cuts() || passes(hilo, limit)) return {hilo};
  const Need need =
      cut_book_.needs_by_mark(*gauge_, fixed, loose, limit)[(mark + points() - inner_roll(loose)) % points()];
  stock_->effort().spend(8 + gauge_->take_work());
  return cut_book_.after(need, hilo, limit);
}

std::uint32_t Problem::mark_of(const Candidate& candidate, std::uint32_t at) const {
  const std::uint32_t own = anchor() == no_node ? at : at + 1;
  return (candidate.rolls[own] + points() - candidate.rolls[own - 1]) % points();
}

void Problem::roll(String& string, const Candidate& candidate) const {
  if (!has_sector()) return;
  const SeamSector sector(*rules_);
  const std::uint32_t across =
      anchor() != no_node ? sector.roll_across(*rules_->lead()) : inner_roll(candidate.order.front());
  string.first_seam_deg =
      sector.seam_deg(string.welds.front().fixed, (candidate.rolls.front() + points() - across) % points());
  for (std::uint32_t at = anchor() == no_node ? 1 : 0; at < candidate.order.size(); ++at) {
    const std::uint32_t mark =
        (mark_of(candidate, at) + points() - inner_roll(candidate.order[at])) % points();
    Weld& weld = string.welds[string_places_[at] - 1];
    const auto step = static_cast<Step>(other_of_mark_and_step(mark, points()));
    weld.by_hand = weld.by_hand && step == weld.step;
    weld.step = step;
  }
}

std::vector<float> Problem::limits(const Order& order) const {
  std::vector<float> all(count_);
  double metres = 0;
  for (std::uint32_t at = 0; at < count_; metres += length_m(order[at++])) all[at] = limit(at, metres);
  return all;
}

Order Problem::conformed(Order order) const {
  std::vector<Node> entered(stock_->pipes(), no_node);
  for (const Node node : order) entered[node / 2] = node;
  for (const std::uint32_t piece : rack_)
    if (entered[piece] == no_node) order.push_back(entered[piece] = 2 * piece);
  std::erase_if(order, [&](Node node) { return is_pinned_[node / 2]; });
  Order laid;
  std::uint32_t turns = 0;
  for (auto next = order.begin(); laid.size() < count_;) {
    const auto at = static_cast<std::uint32_t>(laid.size());
    const Node node = locked(at) != no_node    ? locked(at)
                      : pinned_[at] != no_node ? entered[pinned_[at]]
                                               : *next++;
    laid.push_back(node % 2 == 1 && turns >= turns_left() ? far_end(node) : node);
    turns += laid.back() % 2;
  }
  return laid;
}

bool Problem::keeps_order_rules(const Order& order) const {
  return order.size() == count_ && walk(*rules_, entries_of(*rules_, *stock_, order)).distance() == 0;
}

}  // namespace pipefit::planning
