#pragma once

#include <optional>
#include <vector>

#include "clean/scan_options.hpp"
#include "clean/survey.hpp"
#include "io/table/table.hpp"

namespace pipefit {

/// Where a file's rows keep their samples.
struct ScanLayout {
  struct Value {
    std::size_t column = 0;
    double scale = 1;  ///< To mm or degrees.
  };

  enum class Form {
    radii,   ///< A row is an end, and the values are its radii in order.
    polar,   ///< The values are an angle and a radius, or a radius for each of the `depths`.
    points,  ///< They are x and y.
  };

  Form form = Form::polar;
  std::optional<std::size_t> pipe;
  std::optional<std::size_t> end;
  std::vector<Value> values;
  std::vector<float> angles;   ///< Of a row's radii; empty if they are evenly spaced from the datum.
  bool may_close = false;      ///< The radii are r0 to r360, of which the last may repeat the first.
  std::optional<Value> axial;  ///< Where along the pipe a row lies.
  bool has_depths = false;     ///< Those places count from the face, and are no coordinates.
  std::vector<double> depths;  ///< Of a row's radii, if they are of several rings.
  bool overruled_units = false;
  bool has_unit = false;       ///< Their own columns, or the user, say what the lengths are in.
  std::vector<Value> outside;  ///< One for each radius of a row, or none.
  bool outside_is_wall = false;
  std::string outside_fault;  ///< Why columns of it cannot be used.

  bool is_3d() const { return axial || !depths.empty(); }
  /// What each of the header's columns is taken for. A run of radii is one entry.
  std::vector<ColumnUse> uses(const Header& header) const;
};

/// What each column of a tally, readings or zones is taken for.
std::vector<ColumnUse> uses_of(const Header& header);

/// Whether the header sets out to describe scans, even if layout_of() then refuses it.
bool describes_scans(const Header& header);
/// Whether it also has the columns that samples need.
bool has_samples(const Header& header);
/// `is_named` says that the file's name gives the end. Throws InputError.
ScanLayout layout_of(Table& table, const ScanOptions& options, bool is_named);

}  // namespace pipefit
