#pragma once

#include <map>
#include <set>

#include "core/issued.hpp"
#include "core/names.hpp"
#include "core/rules.hpp"
#include "core/stamp.hpp"
#include "line/shared.hpp"

namespace pipefit {

/// A line of a job's history.
struct Event {
  enum class Kind {
    scans,
    tally,
    rejection,
    hold,
    restoration,
    swap,
    cut_back,
    cut_out,
    readings,
    revision,
    withdrawal,
    scan_restored,
    rules,
    not_made
  };
  static constexpr std::array<std::string_view, 14> kind_names{
      "scans",   "tally",    "rejection", "hold",       "restoration",   "swap",  "cut-back",
      "cut-out", "readings", "revision",  "withdrawal", "scan-restored", "rules", "not-made"};

  Stamp stamp;
  Kind kind = Kind::scans;
  std::string subject;  ///< A pipe, an end, a weld, a file, a setting or a revision.
  std::string detail;
  std::string sha256;  ///< Of the file that brought it, if one did.

  std::string_view kind_name() const { return name_in(kind_names, kind); }
  /// A pipe may be set aside or taken by a slip. What has been read, cut or issued cannot be undone.
  bool can_be_undone() const { return kind >= Kind::rejection && kind <= Kind::swap; }
  /// What it tells of may be undone, and that is then another event.
  bool is_decision() const { return kind >= Kind::rules; }
  std::string checksum_text() const { return sha256.empty() ? "" : "SHA-256 " + sha256; }
  std::string full_detail() const {
    return detail + (detail.empty() || sha256.empty() ? "" : ". ") + checksum_text();
  }
  friend bool operator==(const Event&, const Event&) = default;
};

/// A weld as it was made. It never moves, and its pipes stay in their stalks.
struct MadeWeld {
  End fixed;
  End loose;
  Step step = 0;
  std::array<std::uint32_t, 2> stalks{};  ///< Of its two pipes, from 0.
  std::uint32_t revisions = 0;            ///< How many had been issued.

  float limit_mm = 0;  ///< That which it was made under.

  static MadeWeld of(const String& string, std::size_t weld, std::uint32_t revisions, float limit_mm);
  friend bool operator==(const MadeWeld&, const MadeWeld&) = default;
};

/// A mark that release 1.1 planned under a seam rule. It printed the window for hi-lo alone.
struct OldMark {
  End fixed;
  End loose;
  Step step = 0;

  friend auto operator<=>(const OldMark&, const OldMark&) = default;
};

enum class SetAside { held, rejected };

inline constexpr std::array<std::string_view, 2> set_aside_names{"held", "rejected"};

/// The string that a crew was given under a name.
struct Revision {
  std::string name;
  Stamp stamp;
  Issued issued;

  friend bool operator==(const Revision&, const Revision&) = default;
};

/// A gauge's reading of a made weld. Angles lie on the fixed end, counter-clockwise from its datum.
struct Reading {
  End fixed;
  End loose;
  Step step = 0;  ///< The weld's, as it was planned.
  float hilo_mm = 0;
  std::optional<double> at_deg;
  std::optional<double> mark_deg;  ///< Where the loose datum really landed.
  std::string welder;
  std::string date;         ///< As it was written.
  bool is_cut_out = false;  ///< The weld that it measured is gone.
  bool is_withdrawn = false;
  Tag tag;  ///< The weld's. Format 2 did not keep it.

  bool counts() const { return !is_cut_out && !is_withdrawn; }

  friend bool operator==(const Reading&, const Reading&) = default;
};

/// What has happened in the yard. No solver sees it: each is given the Yard that follows from it.
struct Ledger {
  std::vector<MadeWeld> made;  ///< By fixed end.
  std::map<Pipe, SetAside> set_aside;
  std::set<Pipe> screened;  ///< Those of them that are held for a tolerance, and for nothing else.
  /// The made welds of the sections that are held or rejected, each section's in order. They are in no stalk.
  std::vector<Weld> aside;
  std::vector<Pipe> returned;  ///< They were taken off the rack, and now lie at its back in this order.
  std::set<std::pair<End, End>>
      taken;                    ///< The fixed and the loose end of each weld whose pipe the crew chose.
  std::set<End> void_scans;     ///< These ends have been cut since they were scanned.
  std::set<OldMark> old_marks;  ///< They keep their windows until the rules on seams or marks change.
  Shared<std::vector<Reading>> readings;  ///< In order of time, as the revisions and the events are.
  Shared<std::vector<Revision>> revisions;
  Shared<Issued> first_marks;         ///< What the crew is taken to hold until a revision is issued.
  Shared<std::vector<Event>> events;  ///< But for revisions, scans and tallies, which have their own stamps.

  /// The made weld on this fixed end, or null.
  const MadeWeld* made_on(End fixed) const;
  bool is_made(const Weld& weld) const { return made_on(weld.fixed) != nullptr; }
  /// Records these welds of the string as made, under their limits by the rules, if they are not yet; and all
  /// its others as not made.
  void set_made(const String& string, const std::vector<bool>& is_made, const Rules& rules);
  /// For each weld of the string.
  std::vector<bool> made_along(const String& string) const;
  /// The fixed ends of the made welds that have readings.
  std::set<End> gauged() const;

  bool awaits_scan(const Weld& weld) const {
    return void_scans.contains(weld.fixed) || void_scans.contains(weld.loose);
  }
  bool awaits_scan(Pipe pipe) const {
    return void_scans.contains(End::of(pipe, Side::north)) || void_scans.contains(End::of(pipe, Side::south));
  }
  std::vector<Pipe> pipes(SetAside state) const;
  void send_to_back(Pipe pipe);
  void add(Event event);

  /// The last; null if none has been issued.
  const Revision* revision() const { return revisions->empty() ? nullptr : &revisions->back(); }
  /// Marks may be painted, so nothing orders the string afresh unasked.
  bool is_under_way() const { return revision() != nullptr || !made.empty(); }
  /// What a change is a change from.
  const Issued& crew_holds() const { return revision() != nullptr ? revision()->issued : *first_marks; }
  /// The string's ends, marks and cuts as they would be printed now. Its figures take a report.
  Issued as_issued(const String& string) const;

  /// Pipes that await a scan are usable only while they are in the string.
  Yard yard(const Lot& lot, const String& string) const;

  /// Whether it holds anything that cannot be undone.
  bool has_lasting_facts() const { return !has_lasting_facts_of({}); }
  bool has_lasting_facts_of(const Ledger& other) const;
  /// For undo and redo: another state of this ledger, with all that cannot be undone as it is now.
  Ledger rewound_to(Ledger other) const;

  friend bool operator==(const Ledger&, const Ledger&) = default;
};

}  // namespace pipefit
