#pragma once

#include <vector>

#include "core/angle.hpp"
#include "core/weld.hpp"

namespace pipefit {

/// Consecutive pipes of the string. The weld between two stalks is a tie-in.
struct Stalk {
  std::uint32_t first = 0;  ///< A place in the string, from 0.
  std::uint32_t count = 0;

  friend bool operator==(const Stalk&, const Stalk&) = default;
};

/// An order of pipes, as the end by which each is entered.
using Entries = std::vector<End>;

/// What a plan decides. Each weld's fixed end is the far end of the previous weld's loose pipe, and weld i
/// leads into place i + 1.
struct String {
  std::vector<Weld> welds;
  std::vector<Stalk> stalks;  ///< They cover the string; there is one unless the options cut it.
  double first_seam_deg = 0;  ///< Under seam_within: the roll of the first pipe's seam.

  bool is_ring() const { return !welds.empty() && welds.back().loose == welds.front().fixed.other(); }
  /// Its places, an end item's too; a ring's first counts once.
  std::uint32_t size() const {
    return static_cast<std::uint32_t>(welds.size() + (welds.empty() || is_ring() ? 0 : 1));
  }
  End entry_at(std::size_t place) const {
    return place == 0 ? welds[0].fixed.other() : welds[place - 1].loose;
  }
  Entries entries() const;
  std::vector<Pipe> pipes() const;
  /// The stalk, from 0, that holds a place.
  std::uint32_t stalk_at(std::size_t place) const;
  /// The ends to be counterbored.
  std::uint32_t cut_ends() const;
  /// The pipes that go in South first.
  std::uint32_t turns(const Lot& lot) const;
  /// A run of its places without any end item.
  Stalk without_items(const Lot& lot, Stalk run) const;
  Stalk without_items(const Lot& lot) const { return without_items(lot, {0, size()}); }

  double length_m(const Lot& lot) const { return length_m(lot, {0, size()}); }
  double length_m(const Lot& lot, const Stalk& stalk) const;
  /// How far along the string each weld lies.
  std::vector<double> weld_metres(const Lot& lot) const;
  /// The roll of each pipe's seam, from the top.
  std::vector<double> seam_rolls_deg(const Lot& lot) const;

  friend bool operator==(const String&, const String&) = default;
};

/// How far the loose pipe's seam lies from the fixed one's, counter-clockwise seen from the free end.
double seam_offset_deg(const Weld& weld, const Lot& lot);

}  // namespace pipefit
