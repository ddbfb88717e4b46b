#pragma once

// Which way the ends that were scanned in 3-D face.

#include <map>

#include "io/scan/scan_rows.hpp"

namespace pipefit {

/// Turns an entry's samples into a section, if they have places along the pipe. A fault spoils the scan.
void take_section(ScanRows::Entry& entry, const ScanLayout& layout, const ScanOptions& options);

/// The direction of the ends whose own frame says nothing.
Clockwise usual_direction(const ScanOptions& options);

/// Gives each scan its section and its direction, and remembers what was assumed.
class Faces {
 public:
  explicit Faces(const ScanOptions& options) : options_(options) {}

  /// `other` is that of the pipe's other end. Says whether the scan was mirrored. Throws InputError if the
  /// face is not known and it matters, and LimitError.
  bool settle(Scan& scan, const EndName& name, const CloudSection* section, const CloudSection* other);
  /// What was assumed, in notes, and where that may be wrong, in warnings.
  void note(Survey& survey) const;

 private:
  struct Kind {
    std::uint32_t ends = 0;
    double tilt_deg = 0;  ///< The most, as is the scatter.
    double scatter_mm = 0;
  };

  const ScanOptions& options_;
  std::map<std::pair<CloudSection::Shape, char>, Kind>
      kinds_;  ///< By shape, and the axis that they are seen from.
  std::uint32_t ends_in_one_frame_ = 0;
};

/// The ways to say where a tube's face is.
Doubt face_doubt(std::size_t place);

}  // namespace pipefit
