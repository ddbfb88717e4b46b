#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/table/columns.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

/// The rows of a delimited file, below its title rows and header. Everything here throws InputError.
class Table {
 public:
  Table(const std::filesystem::path& path, const std::string& encoding);

  /// Finds the separator and the first row that `wanted` accepts as the header.
  bool find_header(bool (*wanted)(const Header&));
  /// Finds where two columns of bare numbers start, and takes them as angle and radius.
  bool find_bare_columns();
  /// Says what the file starts with, for when neither search succeeds.
  std::string describe_start() const;

  /// The next row of data; empty at the end. The first call may add units to the header.
  Row next();

  const Header& header() const { return header_; }
  char separator() const { return separator_; }
  TextFile& file() { return file_; }
  /// "FILE, row N" for the row given last, or for the header before that.
  std::string where() const;
  /// Throws InputError if `row` has more fields than the header.
  void check_width(Row row) const;

 private:
  RowReader reader_of_start(char separator) const;
  void start_at(char separator, std::uint64_t first_row);

  TextFile file_;
  std::string_view start_;  ///< The first piece of the text, until rows_ moves past it.
  std::optional<RowReader> rows_;
  Header header_;
  char separator_ = 0;
  std::uint64_t header_row_ = 0;  ///< The last row that is not data.
  bool under_header_ = true;
};

/// The field, or nothing where the row is too short.
inline std::string_view field(Row row, std::size_t column) {
  return column < row.size() ? row[column] : std::string_view();
}

}  // namespace pipefit
