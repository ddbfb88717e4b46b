#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "plan/mend/judge.hpp"

namespace pipefit::planning {

/// The strings that differ from one by a few welds, with no stretch turned round.
///
/// A chain opens one joint and gives its fixed end another partner: a spare, a pipe that is turned, or a
/// loose end from elsewhere, whose own joint is then open. It goes on until no end is open. One more pipe,
/// which fits anything, joins the string's two ends.
class Chains {
 public:
  /// Where a chain starts.
  struct Site {
    /// The joint before this place is opened; the string's length stands for its end.
    std::uint32_t place = 0;
    std::optional<End> spare;  ///< Or else this pipe is to go in anywhere, entered so.
  };

  struct Scope {
    std::uint32_t welds = 1;  ///< The most that are new.
    bool one_may_fail = false;
    Work deadline = 0;
  };

  /// Returns false to end the search.
  using Found = std::function<bool(Entries)>;

  Chains(Judge& judge, const Entries& entries);

  void search(const Site& site, const Scope& scope, const Found& found);

 private:
  /// A few ends.
  struct Ends {
    std::array<End, 6> ends;
    std::uint32_t size = 0;

    std::span<const End> all() const { return std::span(ends).first(size); }
    bool has(End end) const { return std::ranges::count(all(), end) > 0; }
    void add(End end) { ends.at(size++) = end; }
    void remove(End end) {
      *std::ranges::find(ends, end) = ends.at(size - 1);
      --size;
    }
  };

  struct Open {
    Ends fixed;
    Ends loose;
    std::uint32_t welds = 0;  ///< That may still be new.
    std::uint32_t pipes = 0;
    std::uint32_t place = 0;  ///< Roughly that of the last joint.
    std::uint32_t drops = 0;
    bool may_fail = false;
  };

  enum class Role : std::uint8_t { out, fixed, loose };

  struct Slot {
    End mate;  ///< The end itself if it is open or out.
    Role role = Role::out;
    bool is_new = false;
  };

  void extend(const Open& open);
  void try_partners(const Open& open, End fixed);
  void try_loose(Open open, End fixed, End loose);
  bool afford(Open& open, End fixed, End loose);
  bool unjoin(Open& open, End end);
  bool take_out(Open& open, Pipe pipe);
  void put_in(Open& open, End loose);
  void finish(const Open& open);
  void set(End end, Slot slot);
  void undo_to(std::size_t mark);
  bool is_wild(End end) const { return end.pipe() == tail_.pipe(); }
  bool is_over() const { return stopped_ || judge_.effort().past(scope_.deadline); }

  Judge& judge_;
  const Entries& entries_;
  End tail_;  ///< The extra pipe's loose end. Its other end is fixed before the first pipe.
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> places_;  ///< Of each pipe in the first string.
  std::vector<float> limits_;          ///< Of the weld into each place.
  std::vector<std::pair<End, Slot>> undo_;
  Scope scope_;
  const Found* found_ = nullptr;
  bool stopped_ = false;
};

}  // namespace pipefit::planning
