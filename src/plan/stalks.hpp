#pragma once

#include <span>

#include "core/rules.hpp"

namespace pipefit {

/// Throws InputError if no string of the usable pipes could be cut as the options ask.
void check_stalk_options(const Rules& rules);

/// Cuts strings that follow from one other. The pipes of made welds stay in their stalks.
class StalkCutter {
 public:
  enum class Aim {
    even,      ///< The longest stalk is as short as possible.
    as_before  ///< Few pipes move to another stalk, and none grows longer than it must, or than one was.
  };

  /// The rules must outlive it.
  StalkCutter(const Rules& rules, const String& before);

  /// Sets the string's stalks from the options: `stalks` consecutive stalks, or the fewest within
  /// `stalk_length_m`, which only made welds may force one to exceed. Throws InputError if the string cannot
  /// be cut so.
  void cut(String& string, Aim aim = Aim::even) const;

 private:
  class Bounded;

  std::vector<Stalk> stalks_of(std::span<const Pipe> pipes, Aim aim) const;

  const Rules& rules_;
  std::vector<std::optional<std::uint32_t>> stalk_of_;  ///< Each pipe's, before.

  std::uint32_t count_ = 0;
  double longest_ = 0;  ///< In micrometres.
};

/// The indices of those that exceed `stalk_length_m`.
std::vector<std::uint32_t> overlong_stalks(const String& string, const Lot& lot, const PlanOptions& options);

/// The same string anew.
inline void cut_stalks(String& string, const Rules& rules) {
  StalkCutter(rules, string).cut(string);
}

}  // namespace pipefit
