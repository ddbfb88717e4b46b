#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/lot.hpp"

namespace pipefit {

struct Point {
  double x = 0;  ///< mm
  double y = 0;
};

/// One end's samples in the scanner's order, in mm and counter-clockwise degrees. NaN is a dropout.
struct Scan {
  /// Project files hold these numbers.
  enum class Form { missing = 0, even = 1, polar = 2, cartesian = 3 };

  Form form = Form::missing;
  std::vector<float> angles;  ///< Of a polar scan.
  std::vector<float> radii;   ///< Of an even or a polar scan.
  std::vector<Point> points;  ///< Of a cartesian scan, whose origin may be kilometres away.
  std::string source;         ///< Such as "scans.csv, row 7".
  std::string fault;          ///< Why the scan could not be read; empty if it could.

  std::size_t size() const { return form == Form::cartesian ? points.size() : radii.size(); }
};

struct SurveyedPipe {
  std::string name;  ///< Its lasting identity: no two are alike, and none ever changes.
  std::optional<double> length_m;
  std::array<Scan, 2> scans;  ///< North, South.
  // From the tally, as the length is.
  std::optional<double> seam_deg;  ///< On the North end. NaN if its cell could not be read.
  std::string rack;
  std::string slot;
};

/// A file or folder that was read.
struct Input {
  std::string name;
  std::string sha256;  ///< In hexadecimal. A folder's is that of its files' checksums; see docs/formats.md.

  friend bool operator==(const Input&, const Input&) = default;
};

/// Raw scans, bad ones included, in order of first appearance. All text is UTF-8.
struct Survey {
  std::vector<SurveyedPipe> pipes;
  std::vector<Input> inputs;
  std::vector<std::string> notes;  ///< What reading assumed or passed over.

  /// `end` counts the survey's pipes, which are more than the lot's if some were skipped.
  Scan& scan(End end) { return pipes[end.pipe()].scans.at(end.index % 2); }
  const Scan& scan(End end) const { return pipes[end.pipe()].scans.at(end.index % 2); }
  std::string label(End end) const { return pipes[end.pipe()].name + ' ' + end.letter(); }
};

}  // namespace pipefit
