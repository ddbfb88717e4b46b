#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/table/column_cells.hpp"
#include "io/table/header_search.hpp"
#include "io/table/refusal.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

struct TableOptions {
  std::string encoding;  ///< Empty for UTF-8.
  std::string sheet;     ///< Empty for the only one that fits.
  /// The sheet may be meant for another table, so if it does not fit, the only one that does is taken.
  bool sheet_is_shared = false;
  std::string columns;  ///< As parse_column_choices() reads them.
};

/// How many of a table's first rows show what its columns hold.
inline constexpr std::size_t rows_to_judge_by = 5000;

/// The rows of a file, below its title rows and header. Everything here throws InputError.
///
/// Any number of searches may come before the first row is taken. The last that succeeded holds.
class Table {
 public:
  Table(const std::filesystem::path& path, TableKind kind, TableOptions options);
  /// One sheet of another table's workbook.
  Table(const Table& workbook, const std::string& sheet);

  /// Finds the separator or the sheet, and the first header that the first of `tiers` accepts, or else the
  /// next. The choices of columns lead to a header too and, with `may_guess`, to any rows of figures.
  bool find_header(std::span<const Wanted> tiers, bool may_guess = true);
  /// The same by the choices that an earlier file was read with, which stay if it had this very header.
  bool find_header_like(std::span<const Wanted> tiers, std::string_view choices,
                        std::string_view header_sha256);
  /// Those that are for this kind of table.
  std::vector<ColumnChoice>& choices() { return choices_; }
  /// Whether the choices have USE=none for the role.
  bool is_declined(Role role) const;
  /// Finds where columns of numbers start, whatever names they have, or none.
  bool find_figures();
  /// Gives uses to columns that the file does not name; what stands above them is a title.
  void name_columns(std::span<const ColumnChoice> choices);
  /// Says what the file starts with, for when no search succeeds.
  std::string describe_start() const;

  /// Up to `most` rows from the start of the data, which next() will still give.
  Lines first_rows(std::size_t most);
  /// The next row of data; empty at the end. Of tables that stand side by side, each gives a row in turn.
  Row next();
  /// Has next() show `look` the words in those columns.
  void watch(std::vector<std::size_t> places,
             std::function<void(std::size_t place, std::string_view cell)> look);
  /// Those of the row given last, if they have been read ahead.
  std::span<const CellFigure> figures() const { return rows_->figures(); }
  /// Whether the header stood again just above the row given last.
  bool follows_header() const { return follows_header_; }

  const Header& header() const { return header_; }
  Header& header() { return header_; }
  std::optional<std::size_t> unit_column() const { return unit_column_; }
  /// The rows above the header and, but in scans, the remarks below it, each as one text.
  std::vector<std::string> titles();
  /// From one such as "Units: inch" or "All lengths in feet", if it is about all figures or mentions a
  /// `subject`.
  std::optional<double> unit_in_title(std::string_view subjects);
  /// The path, fit to print.
  const std::string& name() const { return name_; }
  Source& source() { return *source_; }
  /// That of the rows; 0 unless the file is text.
  char separator() const;
  /// Empty unless the file is a workbook.
  std::string sheet() const { return source_->sheet(view_); }
  std::vector<std::string> sheets() const;
  /// What the user should know of how the file was read.
  std::vector<std::string> notes() const;
  /// "FILE, row N" for the row given last, or for the header before that.
  std::string where() const;
  /// Does `work`, and puts where() in front of what it refuses.
  template <typename Work>
  auto located(Work work) const try {
    return work();
  } catch (const Refusal&) {
    throw;
  } catch (InputError& error) {
    error.locate(where());
    throw;
  }
  /// Throws a Refusal that says where(), and how to settle each doubt.
  [[noreturn]] void refuse(std::vector<Doubt> doubts, bool names_row = true) const;
  /// Throws InputError if `row` has more fields than the header.
  void check_width(Row row) const;
  /// Throws InputError if a column that is read has a formula without a result in it.
  void check_calculated(Row row) const;

 private:
  using Search = std::function<std::optional<Start>(Glimpse&)>;

  std::vector<std::vector<std::size_t>> views_to_search() const;
  bool find(const Search& search, std::span<const std::size_t> views);
  void start_at(std::size_t view, Start start);
  void refuse_doubtful_names() const;
  void settle_header();
  void fold_side_by_side();
  bool is_header(Row row) const;
  Row next_line();

  std::filesystem::path path_;
  std::string name_;
  TableOptions options_;
  std::vector<ColumnChoice> choices_;
  std::shared_ptr<Source> source_;
  std::deque<Glimpse> glimpses_;  ///< Of each view.
  std::size_t view_ = 0;
  std::size_t data_line_ = 0;
  Header header_;
  std::vector<const Glimpse::Line*> header_lines_;
  bool has_doubtful_names_ = false;
  std::uint64_t header_row_ = 0;  ///< The last row that is not data.
  std::unique_ptr<RowStream> rows_;
  bool follows_header_ = false;
  std::size_t first_line_ = 0;
  std::optional<std::size_t> unit_column_;
  std::size_t period_ = 0;  ///< The width of each of the tables that stand side by side; 0 if there is one.
  Row rest_of_line_;
  std::deque<Glimpse::Line> folded_;
  std::vector<std::size_t> watched_;
  std::function<void(std::size_t, std::string_view)> look_;
};

}  // namespace pipefit
