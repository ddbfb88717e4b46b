#pragma once

#include <algorithm>

#include "project/project.hpp"
#include "report/weld_row.hpp"

namespace pipefit {

struct Report;

/// All that a crew must be told to get from one plan to another.
struct Changes {
  /// A weld that is `withdrawn` is the same, but now awaits a scan. One that is `released` no longer does.
  enum class Kind { added, removed, changed, withdrawn, released };

  struct OfWeld {
    Kind kind = Kind::changed;
    Tag tag;
    std::optional<Mark> was;
    std::optional<std::uint32_t> now;  ///< The weld's index.

    bool is_repainted() const { return kind <= Kind::changed; }
  };

  /// Stalks count from 0. A pipe that joins or leaves the string has only one.
  struct OfPipe {
    Pipe pipe = 0;
    std::optional<std::uint32_t> was;
    std::optional<std::uint32_t> now;

    bool moves() const { return was && now; }
  };

  const Revision* since = nullptr;  ///< Null if they count from a sort.
  std::vector<OfWeld> welds;        ///< Those that are repainted by tag, and then the others.
  std::vector<OfPipe> pipes;
  bool first_seam_moved = false;

  bool empty() const { return welds.empty() && pipes.empty() && !first_seam_moved; }
  std::size_t count(Kind kind) const {
    return static_cast<std::size_t>(std::ranges::count(welds, kind, &OfWeld::kind));
  }
  /// The welds of the new plan that get another mark.
  std::size_t new_marks() const { return count(Kind::added) + count(Kind::changed); }
};

/// The string with all that is printed of it.
Issued issued_of(const Report& report);

/// Whether a crew that holds these figures for the weld's mark must be told of the present ones: its limit is
/// tighter, its tape reads otherwise, or its window no longer holds the old.
bool outdates(const WeldRow& now, const PrintedFigures& was);

Changes changes_between(const Issued& was, const Report& report);
/// What the last revision changed, of a project that has not been edited since.
Changes changes_by_last_issue(const Report& report);

}  // namespace pipefit
