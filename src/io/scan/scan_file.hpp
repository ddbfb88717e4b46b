#pragma once

#include <stop_token>

#include "io/scan/scan_rows.hpp"
#include "io/table/table.hpp"

namespace pipefit {

/// How the tables of scans, tallies, zones and readings are opened.
inline TableOptions table_options(const ScanOptions& options) {
  return {options.encoding, options.sheet, options.sheet_is_shared};
}

/// One file of scans. Everything here throws InputError.
class ScanFile {
 public:
  ScanFile(const std::filesystem::path& path, const ScanOptions& options);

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
  Table& table() { return table_; }
  /// Its header's names, even if they mean nothing.
  std::vector<ColumnChoice> probable_columns();

 private:
  enum class Bare { no, pair, coordinates };

  bool holds_bare_columns();
  std::string advice();
  void settle_bare_columns(ScanLayout& layout, ScanRows::Entry& entry);

  std::filesystem::path path_;
  const ScanOptions& options_;
  std::optional<EndName> named_;
  Table table_;
  std::vector<ColumnChoice> choices_;
  bool has_header_ = false;
  bool inherits_choices_ = false;
  bool names_its_ends_ = false;
  Bare bare_ = Bare::no;
};

}  // namespace pipefit
