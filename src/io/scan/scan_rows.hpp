#pragma once

#include <map>

#include "clean/point_cloud.hpp"
#include "io/scan/end_names.hpp"
#include "io/scan/scan_layout.hpp"
#include "io/scan/scan_values.hpp"

namespace pipefit {

/// Sorts the rows of one file into its ends.
class ScanRows {
 public:
  struct Entry {
    EndName name;
    Scan scan;                            ///< Its radii are as they were written: 0 is still 0.
    std::vector<double> axial;            ///< One for each sample, if the layout has such places.
    std::optional<CloudSection> section;  ///< Of an end in 3-D, until its face is settled.
  };

  /// Two values of unknown meaning are kept as they stand, as points, if it `keeps_pairs`.
  /// `named` gives what the layout does not.
  ScanRows(const Table& table, const ScanLayout& layout, std::optional<EndName> named,
           const ScanOptions& options, bool keeps_pairs)
      : table_(table),
        layout_(layout),
        named_(std::move(named)),
        options_(options),
        keeps_pairs_(keeps_pairs) {}

  /// The table's last row. Throws InputError if it names no end; a fault in its samples spoils only that end.
  void add(Row row);
  /// Whether a cell or a row has said what its lengths are in.
  bool has_seen_unit() const { return values_.has_seen_unit() || row_scale_; }
  std::size_t ends() const { return entries_.size(); }
  /// In order of first appearance. Throws InputError.
  std::vector<Entry> finish(std::vector<std::string>& notes) &&;

 private:
  /// A row that is no data, if no data follows it.
  struct Held {
    std::string where;
    std::vector<std::string> cells;
  };

  bool takes_count(Row row);
  bool may_be_footer(Row row) const;
  void pass_over_held();
  void add_held();
  void add_data(Row row, std::span<const CellFigure> figures);
  Entry& entry_of(Row row);
  void add_radii(Row row, Scan& scan);
  void add_sample(Row row, Entry& entry);
  void add_axial(Row row, Entry& entry);
  float outside_in(Row row, ScanLayout::Value place);
  ScanLayout::Value in_unit(ScanLayout::Value place) const {
    return {place.column, row_scale_.value_or(place.scale)};
  }
  std::string where() const { return where_held_.empty() ? table_.where() : where_held_; }

  const Table& table_;
  const ScanLayout& layout_;
  std::optional<EndName> named_;
  const ScanOptions& options_;
  bool keeps_pairs_;
  std::optional<double> row_scale_;  ///< Of the last row that had a unit.
  ScanValues values_{table_.header()}, outside_values_{table_.header()};
  std::vector<Entry> entries_;
  std::map<std::string, std::array<std::optional<std::size_t>, 2>>
      places_;  ///< In entries_, by pipe and side.
  // An end's rows mostly come together, so the last one's names are kept.
  std::optional<std::size_t> last_;
  std::string last_pipe_, last_side_;
  std::size_t first_width_ = 0;
  std::uint64_t rows_ = 0, promised_rows_ = 0;
  std::vector<Held> held_;
  std::string where_held_;
  std::vector<std::string> passed_over_;
};

/// All that one file gives.
struct FileScans {
  std::vector<ScanRows::Entry> scans;
  FileLayout layout;
  std::string sheet;
  std::string sha256;
  std::vector<std::string> notes;
  std::uint32_t deviating_ends = 0;  ///< Read about the nominal diameter.
  bool overruled_units = false;
  bool is_named_by_file = false;
};

/// Keeps the first fault, and no samples.
void spoil(Scan& scan, std::string fault);
/// The fault of a second scan of an end.
std::string scanned_twice(const Scan& first);

}  // namespace pipefit
