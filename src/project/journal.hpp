#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/plan.hpp"

namespace pipefit {

/// The plan that a crew was given under a name.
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

  friend bool operator==(const Reading&, const Reading&) = default;
};

/// What has happened on the line, and cannot be undone. Each list is in order of time.
struct Journal {
  std::vector<Revision> revisions;
  std::vector<Reading> readings;
  std::vector<Event> events;  ///< Other than revisions, the survey's inputs and the plan's own.

  /// One for all projects, which are then equal in it.
  static std::shared_ptr<const Journal> empty() {
    static const auto shared = std::make_shared<const Journal>();
    return shared;
  }

  friend bool operator==(const Journal&, const Journal&) = default;
};

}  // namespace pipefit
