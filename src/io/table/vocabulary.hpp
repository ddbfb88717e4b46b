#pragma once

// The names by which each kind of table is known to call its columns.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/table/units.hpp"

namespace pipefit {

enum class TableKind { scans, tally, readings, zones };

// clang-format off
enum class Role {
  other, unit, pipe, wall,
  end, angle, radius, deviation, x, y, z, depth, outside, diameter,
  length, inches, seam, rack, slot, heat, status, od,
  weld, tag, hilo, degrees, clock, tape, mark, welder, date,
  from, to, limit, zone,
};
// clang-format on

struct Term {
  Role role;
  std::string_view use;  ///< As --columns and inspect name it.
  Measure measure;
  std::string_view words;  ///< Keywords, parted by spaces.
};

std::span<const Term> terms_of(TableKind kind);
/// One with no use and no measure if the table has no such role.
const Term& term_of(Role role, TableKind kind);
Role role_of_use(std::string_view use, TableKind kind);

struct Column {
  std::string name;
  std::string word;  ///< The name's keyword().
  Role role = Role::other;
  std::optional<double> number;  ///< Of a scan's "r17", or of a name that is only a figure.
  std::optional<double> scale;   ///< To mm or degrees, if a unit is stated.
  std::optional<double> at_deg;  ///< Where the readings of a column such as "Hi-lo 3:00" were taken.
  bool is_chosen = false;        ///< The user gave it its role.
  bool is_ignored = false;       ///< The user knows that it may be left unread.
  bool counts_samples = false;   ///< Its angles are the numbers of even steps round the turn.
};

/// A name is a term's word, then perhaps a number, then perhaps a unit.
Column parse_column(std::string name, TableKind kind);

/// Whether one of the words of `text` is among `cues`, which are parted by spaces. A cue of six letters or
/// more may be a part of a word too.
bool mentions(std::string_view text, std::string_view cues);

bool says_clockwise(std::string_view text);

}  // namespace pipefit
