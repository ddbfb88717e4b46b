#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/table/header_search.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

struct TableOptions {
  std::string encoding;  ///< Empty for UTF-8.
  std::string sheet;     ///< Empty for the only one that fits.
  /// The sheet may be meant for another table, so if it does not fit, the only one that does is taken.
  bool sheet_is_shared = false;
};

/// The rows of a file, below its title rows and header. Everything here throws InputError.
///
/// Any number of searches may come before the first row is taken. The last that succeeded holds.
class Table {
 public:
  Table(const std::filesystem::path& path, TableOptions options);

  /// Finds the separator or the sheet, and the first header that the first of `tiers` accepts, or else the
  /// next. `choices` lead to a header too and, with `may_guess`, to any rows of figures.
  bool find_header(std::span<const Wanted> tiers, std::span<const ColumnChoice> choices = {},
                   bool may_guess = true);
  /// Finds where columns of numbers start, whatever names they have, or none.
  bool find_figures();
  /// Gives uses to columns that the file does not name; what stands above them is a title.
  void name_columns(std::span<const ColumnChoice> choices);
  /// Says what the file starts with, for when no search succeeds.
  std::string describe_start() const;

  /// Up to `most` rows from the start of the data, which next() will still give.
  std::vector<const Glimpse::Line*> first_rows(std::size_t most);
  /// The next row of data; empty at the end. The first call may add units to the header.
  Row next();
  /// Those of the row given last, if they have been read ahead.
  std::span<const Figure> figures() const { return rows_->figures(); }
  /// Whether the header stood again just above the row given last.
  bool follows_header() const { return follows_header_; }

  const Header& header() const { return header_; }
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
  } catch (InputError& error) {
    error.locate(where());
    throw;
  }
  /// Throws InputError if `row` has more fields than the header.
  void check_width(Row row) const;

 private:
  using Search = std::function<std::optional<Start>(Glimpse&)>;

  std::vector<std::vector<std::size_t>> views_to_search() const;
  bool find(const Search& search, std::span<const std::size_t> views);
  void start_at(std::size_t view, Start start);
  void refuse_doubtful_names() const;

  std::string name_;
  TableOptions options_;
  std::unique_ptr<Source> source_;
  std::deque<Glimpse> glimpses_;  ///< Of each view.
  std::size_t view_ = 0;
  std::size_t data_line_ = 0;
  Header header_;
  std::vector<const Glimpse::Line*> header_lines_;
  bool has_doubtful_names_ = false;
  std::uint64_t header_row_ = 0;  ///< The last row that is not data.
  std::unique_ptr<RowStream> rows_;
  bool follows_header_ = false;
};

}  // namespace pipefit
