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
    Scan scan;                  ///< Its radii are as they were written: 0 is still 0.
    std::vector<Point3> cloud;  ///< In place of the scan's points, if they have a z.
  };

  struct Manner {
    bool are_deviations = false;  ///< So radii may be negative.
    bool keeps_pairs = false;     ///< Two values of unknown meaning are kept as they stand, as points.
  };

  /// `named` gives what the layout does not.
  ScanRows(const Table& table, const ScanLayout& layout, std::optional<EndName> named, Manner manner)
      : table_(table), layout_(layout), named_(std::move(named)), manner_(manner) {}

  /// The table's last row. Throws InputError if it names no end; a fault in its samples spoils only that end.
  void add(Row row);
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
  void add_data(Row row, std::span<const Figure> figures);
  Entry& entry_of(Row row);
  void add_radii(Row row, Scan& scan);
  void add_sample(Row row, Entry& entry);
  float outside_in(Row row, ScanLayout::Value place);
  float radius_in(Row row, ScanLayout::Value place);
  std::string where() const { return where_held_.empty() ? table_.where() : where_held_; }

  const Table& table_;
  const ScanLayout& layout_;
  std::optional<EndName> named_;
  Manner manner_;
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

/// What the 3-D ends of a file were taken for.
struct CloudSummary {
  struct Kind {
    std::uint32_t ends = 0;
    double tilt_deg = 0;  ///< The most, as is the scatter.
    double scatter_mm = 0;
  };

  std::map<std::pair<Section::Shape, char>, Kind> kinds;  ///< By shape, and the axis that they are seen from.

  void add(Section::Shape shape, char seen_from, const Kind& kind);
};

/// All that one file gives.
struct FileScans {
  std::vector<std::pair<EndName, Scan>> scans;
  FileLayout layout;
  std::string sheet;
  std::string sha256;
  std::vector<std::string> notes;
  CloudSummary clouds;
  std::uint32_t deviating_ends = 0;  ///< Read about the nominal diameter.
  bool overruled_units = false;
  bool is_named_by_file = false;
};

/// Keeps the first fault, and no samples.
void spoil(Scan& scan, std::string fault);
/// The fault of a second scan of an end.
std::string scanned_twice(const Scan& first);

}  // namespace pipefit
