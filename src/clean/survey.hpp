#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clean/scan_options.hpp"
#include "core/lot.hpp"
#include "core/stamp.hpp"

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

  std::uint32_t input = 0;  ///< Among the survey's.

  std::vector<float>
      outside;  ///< One for each sample, if the file has such columns: a radius, or else a wall.
  bool outside_is_wall = false;

  /// The same samples with their angles running the other way.
  void mirror();
  /// To a tenth of a micrometre, which no two scans of real steel are.
  bool has_samples_of(const Scan& other) const;
  /// Likewise, for a scan with the same samples.
  bool has_outside_of(const Scan& other) const;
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
  std::string heat;
  bool is_on_hold = false;
  std::optional<double> outside_mm;  ///< A diameter.
  std::optional<double> wall_mm;
  bool is_tallied = false;

  std::vector<double>
      cuts_mm;               ///< What has been cut off it, in order. Its length is that from before them all.
  bool is_lettered = false;  ///< Its ends were first scanned as A and B.

  bool is_item = false;  ///< It is an end item, which needs no scan of its far end.
  double round_mm = 0;   ///< The diameter of one that is a round bore, and has no scan at all.
};

/// A scan that another has replaced.
struct EarlierScan {
  std::string pipe;
  Side side = Side::north;
  Scan scan;
  bool is_void = false;  ///< The end has been cut since.
};

/// A file or folder that was read.
struct Input {
  std::string name;
  std::string sha256;  ///< In hexadecimal. A folder's is that of its files' checksums; see docs/formats.md.

  Stamp stamp;
  std::optional<Clockwise> clockwise;  ///< How its scans were read; a format 1 project may not say.
  bool is_tally = false;
  std::vector<std::string> file_sha256s;  ///< Of the files of a folder. Formats 1 and 2 did not keep them.

  /// How its scans were read, in words.
  std::string_view direction() const;

  friend bool operator==(const Input&, const Input&) = default;
};

struct ColumnUse {
  std::uint32_t number = 0;  ///< From 1.
  std::string name;          ///< Empty if the file has no header.
  std::string use;           ///< Such as "radius"; empty if the column was ignored.
  std::string unit;

  friend bool operator==(const ColumnUse&, const ColumnUse&) = default;
};

/// What the columns of some files were taken for.
struct FileLayout {
  std::string file;  ///< The first of them.
  std::uint32_t files = 1;
  std::vector<ColumnUse> columns;
  std::string choices;        ///< The --columns that they were read by.
  std::string header_sha256;  ///< Tells later files that those suit.
};

/// What may be said of a tally, and is said anew when another is read. Project files hold these numbers.
enum class TallyNote {
  may_be_feet = 0,
  unknown_status = 1,
  rack_above = 2,
  lacks_length = 3,
  lacks_rack = 4,
  lacks_scans = 5
};

/// Raw scans, bad ones included, in order of first appearance. All text is UTF-8.
struct Survey {
  std::vector<SurveyedPipe> pipes;
  std::vector<Input> inputs;
  std::vector<std::string> notes;     ///< What reading assumed or passed over.
  std::vector<SurveyedPipe> awaited;  ///< Tallied, and not scanned yet.
  std::vector<EarlierScan> earlier;
  std::vector<std::string> warnings;  ///< Where reading may have gone wrong for the whole lot.
  std::vector<FileLayout> layouts;
  std::map<TallyNote, std::string> tally_notes;

  /// Files that were read alike share an entry.
  void add_layout(const FileLayout& layout);

  /// Puts these pipes first, so that a skipped pipe that comes good joins the lot at its end.
  void put_first(const std::vector<std::uint32_t>& surveyed);

  /// `end` counts the survey's pipes, which are more than the lot's if some were skipped.
  Scan& scan(End end) { return pipes[end.pipe()].scans.at(end.index % 2); }
  const Scan& scan(End end) const { return pipes[end.pipe()].scans.at(end.index % 2); }
  std::string label(End end) const {
    const SurveyedPipe& pipe = pipes[end.pipe()];
    return pipe.name + ' ' + (pipe.is_lettered ? "AB"[end.index % 2] : end.letter());
  }
};

}  // namespace pipefit
