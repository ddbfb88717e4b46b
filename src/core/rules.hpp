#pragma once

#include <memory>

#include "core/string.hpp"
#include "core/weld_rule.hpp"

namespace pipefit {

/// Pipes that made welds have joined. To a solver they are one piece, which it can neither open nor turn
/// round. An end item is a section too, with no welds until its own is made.
struct Section {
  std::uint32_t place = 0;  ///< Of its first pipe in the present string.
  std::vector<Weld> welds;
  double seam_deg = 0;  ///< The roll of that pipe's seam; NaN if the section may lie anyhow.

  End item;  ///< The end by which it is entered, if it has no welds.

  End entry() const { return welds.empty() ? item : welds.front().fixed.other(); }
  End exit() const { return (welds.empty() ? item : welds.back().loose).other(); }
  std::uint32_t pipes() const {
    return static_cast<std::uint32_t>(welds.size() +
                                      (!welds.empty() && entry() == welds.back().loose ? 0 : 1));
  }
  /// The end by which its nth pipe is entered.
  End entry_at(std::size_t nth) const { return nth == 0 ? entry() : welds[nth - 1].loose; }
};

/// The facts of the yard, as far as a solver may know them.
struct Yard {
  /// A pipe that the crew took for a weld of the present string, whatever the rules said.
  struct Taken {
    End fixed;
    End loose;
    std::uint32_t place = 0;
  };

  std::vector<Pipe> rack;         ///< The pipes that may be used and are in no section, the nearest first.
  std::vector<Section> sections;  ///< Along the string. Nothing may come before one at place 0.
  std::vector<Taken> taken;
  std::vector<End> void_scans;  ///< Ascending.
  bool has_start_item = false;  ///< The places count one.
};

/// A plan's options, applied to a lot and to its yard. Where a fact has broken a rule, the rule binds only
/// what is still to be decided. core/breach.hpp checks a string against them.
class Rules {
 public:
  struct PinnedPipe {
    Pipe pipe = 0;
    std::optional<std::uint32_t> place;  ///< From 0; none for the last pipe.
    bool binds = true;                   ///< False once a fact has made it impossible.
  };

  /// Throws InputError for a pin on a pipe that the lot lacks, and for end items that made welds contradict.
  Rules(std::shared_ptr<const Lot> lot, PlanOptions options, Yard yard);

  const Lot& lot() const { return *lot_; }
  const PlanOptions& options() const { return options_; }
  const Yard& yard() const { return yard_; }
  WeldRule weld_rule() const { return {*lot_, options_}; }
  Rules with(PlanOptions options) const { return {lot_, std::move(options), yard_}; }
  Rules with(std::shared_ptr<const Lot> lot) const { return {std::move(lot), options_, yard_}; }
  Rules with(Yard yard) const { return {lot_, options_, std::move(yard)}; }

  /// It is on the rack or in a section.
  bool is_usable(Pipe pipe) const { return is_usable_[pipe]; }
  std::uint32_t usable_pipes() const { return usable_pipes_; }
  bool is_in_section(Pipe pipe) const { return section_numbers_[pipe] != 0; }
  /// A weld on it is made.
  bool is_built(Pipe pipe) const { return is_built_[pipe]; }
  /// From 1 along the string, among the pipes of sections; 0 for another pipe.
  std::uint32_t number_in_sections(Pipe pipe) const { return section_numbers_[pipe]; }

  /// The ends by which the items are entered.
  std::optional<End> start_item() const { return start_item_; }
  std::optional<End> end_item() const { return end_item_; }
  /// They are among the usable pipes, and each has a place in the string.
  std::uint32_t items() const { return (start_item_ ? 1 : 0) + (end_item_ ? 1 : 0); }
  /// The places of a string of so many pipes, as far as the stock and the made welds allow.
  std::uint32_t places_for(std::uint32_t pipes) const;
  /// The same for the pipes that are to be kept, or else for all.
  std::uint32_t wanted_places() const { return places_for(options_.keep.value_or(usable_pipes_)); }
  /// Where a pipe is pinned in a string with so many places.
  std::uint32_t place_of(const PinnedPipe& pin, std::size_t places) const {
    return pin.place.value_or(static_cast<std::uint32_t>(places) - (end_item_ ? 2 : 1));
  }
  /// Where the sections ahead start in such a string: where they are, but for those that must close it.
  std::vector<std::uint32_t> places_ahead(std::uint32_t places) const;
  /// The made weld with this fixed end, or null.
  const Weld* made_weld(End fixed) const;
  bool awaits_scan(const Weld& weld) const;

  /// The section that the string starts with, or null.
  const Section* lead() const {
    return !yard_.sections.empty() && yard_.sections[0].place == 0 ? yard_.sections.data() : nullptr;
  }
  std::uint32_t lead_pipes() const { return lead() != nullptr ? lead()->pipes() : 0; }
  /// The other sections, which were made out of turn.
  std::span<const Section> sections_ahead() const {
    return std::span(yard_.sections).subspan(lead() != nullptr ? 1 : 0);
  }

  std::span<const PinnedPipe> pins() const { return pins_; }
  /// What the pipes that are built or taken leave to the others.
  std::uint32_t turns_left() const { return turns_left_; }

  /// That of the weld after each pipe.
  std::vector<std::optional<std::uint32_t>> zones_along(std::span<const End> entries) const;

 private:
  void take_items();
  void take_pins(std::span<const std::pair<Pipe, std::uint32_t>> settled);

  std::shared_ptr<const Lot> lot_;
  PlanOptions options_;
  Yard yard_;
  std::optional<End> start_item_, end_item_;
  std::vector<bool> is_usable_;
  std::uint32_t usable_pipes_ = 0;
  std::vector<std::uint32_t> section_numbers_;
  std::vector<bool> is_built_;
  /// By fixed end: a section, and a weld of it.
  std::vector<std::optional<std::array<std::uint32_t, 2>>> made_;
  std::vector<PinnedPipe> pins_;
  std::uint32_t turns_left_ = 0;
};

}  // namespace pipefit
