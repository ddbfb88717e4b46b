#pragma once

#include <list>
#include <stop_token>

#include "io/scan/scan_rows.hpp"
#include "io/table/table.hpp"

namespace pipefit {

/// How the tables of scans, tallies, zones and readings are opened.
inline TableOptions table_options(const ScanOptions& options) {
  return {options.encoding, options.sheet, options.sheet_is_shared, options.columns};
}

/// One file of scans. Everything here throws InputError.
class ScanFile {
 public:
  ScanFile(const std::filesystem::path& path, const ScanOptions& options);
  /// One sheet of that workbook, which is named after an end.
  ScanFile(const ScanFile& workbook, const std::string& sheet, EndName named);

  /// Finds the header. Bare columns count only `if_bare`: in a file that is named after an end, or that the
  /// user named. A header that one of the `earlier` layouts has is read as that was, unless the options
  /// choose columns.
  bool holds_scans(bool if_bare, std::span<const FileLayout> earlier = {});
  /// Shows the header that was found, and the --columns that would probably serve.
  [[noreturn]] void refuse_as_unknown();
  /// Call it once, if the file holds scans. A fault in one end stays in its scan.
  FileScans read(const std::stop_token& stop, bool only_first_end = false);

  /// Once the layout is known.
  bool names_its_ends() const { return names_its_ends_; }
  /// The first sheet's, if there is one for each end.
  Table& table() { return sheets_.empty() ? table_ : sheets_.front().table_; }
  /// Its header's names, even if they mean nothing.
  std::vector<ColumnChoice> probable_columns();

 private:
  enum class Bare { no, pair, coordinates };

  bool holds_a_sheet_for_each_end(std::span<const FileLayout> earlier);
  FileScans read_sheets(const std::stop_token& stop, bool only_first_end);
  bool holds_bare_columns();
  std::string advice();
  void settle_bare_pair(ScanLayout& layout, ScanRows::Entry& entry);

  std::filesystem::path path_;
  const ScanOptions& options_;
  std::optional<EndName> named_;
  Table table_;
  bool is_sheet_ = false;
  std::list<ScanFile> sheets_;  ///< One for each end, if the workbook has those.
  bool has_header_ = false;
  bool inherits_choices_ = false;
  bool names_its_ends_ = false;
  Bare bare_ = Bare::no;
};

/// Whether its name says that it holds what the drawing asks for, and not what was measured.
bool is_nominal(const Column& column);

/// From the figures in the table's first rows: the choices that its header probably needs to describe scans.
/// Empty if there is no telling. `is_named` says that the file's name gives the end.
std::vector<ColumnChoice> guess_columns(Table& table, bool is_named);

/// For a table of bare numbers: the columns that are x, y and perhaps z, if they turn out to form a ring.
/// Empty if they cannot be.
std::vector<ColumnChoice> bare_coordinates(Table& table, bool is_cloud_file);

// What can be told of an end's values only when all are read. A fault spoils the scan.

/// Of the columns r0 to r360, the last is the first again if it repeats it in every row.
void drop_closing_radii(std::span<ScanRows::Entry> entries, const std::string& file,
                        std::vector<std::string>& notes);

/// Turns the numbers of the samples into their angles.
void count_samples(Scan& scan);
/// NaN if it has too few samples.
double rough_bore_mm(const Scan& scan);

/// Turns deviations into radii, and 0 or a code for no reading into a dropout.
void finish_radii(Scan& scan, const ScanOptions& options, FileScans& file);

/// Throws InputError for columns named 0, 1, 2, ... that stop short of 360, if their ends do not close.
void refuse_arcs(const Table& table, const ScanLayout& layout, std::span<const ScanRows::Entry> entries);

// These throw a Refusal.

/// For columns that are left unread and may be of the samples, or claim a role that another has.
void refuse_doubtful_columns(Table& table, const ScanLayout& layout);
/// For a title, a name or a cell that says "clockwise", where the options say nothing.
void refuse_stated_direction(Table& table, const ScanLayout& layout);
/// For angles that may be the numbers of the samples.
void refuse_sample_numbers(const Table& table, const ScanLayout& layout, const Scan& scan);
/// For bores that have no unit and cannot be in mm. If only some are such, it spoils those.
void refuse_implausible_bores(const Table& table, const ScanLayout& layout,
                              std::span<ScanRows::Entry> entries);

}  // namespace pipefit
