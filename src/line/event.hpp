#pragma once

#include "core/names.hpp"
#include "core/stamp.hpp"

namespace pipefit {

/// A line of a job's history.
struct Event {
  enum class Kind { scans, tally, rejection, hold, restoration, swap, cut_back, cut_out, readings, revision };
  static constexpr std::array<std::string_view, 10> kind_names{
      "scans", "tally",    "rejection", "hold",     "restoration",
      "swap",  "cut-back", "cut-out",   "readings", "revision"};

  Stamp stamp;
  Kind kind = Kind::scans;
  std::string subject;  ///< A pipe, an end, a weld, a file or a revision.
  std::string detail;
  std::string sha256;  ///< Of the file that brought it, if one did.

  std::string_view kind_name() const { return name_in(kind_names, kind); }
  /// A pipe may be set aside or taken by a slip. What has been read, cut or issued cannot be undone.
  bool can_be_undone() const { return kind >= Kind::rejection && kind <= Kind::swap; }
  std::string checksum_text() const { return sha256.empty() ? "" : "SHA-256 " + sha256; }
  std::string full_detail() const {
    return detail + (detail.empty() || sha256.empty() ? "" : ". ") + checksum_text();
  }
  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace pipefit
