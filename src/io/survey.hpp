#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/end.hpp"
#include "core/lot.hpp"
#include "io/scan_options.hpp"

namespace pipefit {

/// One end's samples in the scanner's order, in mm and counter-clockwise degrees. NaN is a dropout.
struct Scan {
  /// Project files hold these numbers.
  enum class Form { missing = 0, even = 1, polar = 2, cartesian = 3 };

  Form form = Form::missing;
  std::vector<float> angles_or_x;  ///< Empty for evenly spaced radii.
  std::vector<float> radii_or_y;
  std::string source;  ///< Such as "scans.csv, row 7".
  std::string fault;   ///< Why the scan could not be read; empty if it could.
};

struct SurveyedPipe {
  std::string name;
  std::optional<double> length_m;
  std::array<Scan, 2> scans;  ///< North, South.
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
};

/// Reads scan files and folders of them, and the options' tally. A fault in one end stays in its Scan, so
/// that prepare_lot() can report all together; anything else wrong throws InputError.
Survey read_survey(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop = {});

/// Whether `file` is `input` itself, or one of the files in that folder that hold scans.
bool is_read_from(const std::filesystem::path& input, const std::filesystem::path& file,
                  const ScanOptions& options);

/// Sets the lengths of the pipes in `options.tally`, which must be given. Throws InputError.
void apply_tally(Survey& survey, const ScanOptions& options);

}  // namespace pipefit
