#pragma once

#include <csv.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pipefit {

using Row = std::span<const std::string_view>;

/// Splits delimited text into rows, passing over those with nothing in them.
class RowReader {
 public:
  /// Gives the text piece by piece, and then nothing.
  using Source = std::function<std::string_view()>;

  /// A space as `separator` stands for any run of spaces. `name` is for messages.
  RowReader(std::string name, char separator, Source source);
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  ~RowReader() { csv_free(&parser_); }

  /// The next row's fields, which last until the next call. Empty at the end. Throws InputError.
  Row next();
  /// That row's number from 1, as a spreadsheet shows it.
  std::uint64_t number() const { return number_; }

 private:
  struct RowEnd {
    std::size_t fields;  ///< Of this row and the buffered ones before it.
    std::uint64_t number;
  };

  static void on_field(void* text, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void parse_more();

  std::string name_;
  Source source_;
  csv_parser parser_{};
  std::string_view unparsed_;
  bool finished_ = false;
  int last_terminator_ = 0;
  std::uint64_t rows_parsed_ = 0;

  std::string bytes_;                    ///< The buffered fields, run together.
  std::vector<std::size_t> field_ends_;  ///< In bytes_, after a leading 0.
  std::vector<RowEnd> row_ends_;
  std::size_t rows_taken_ = 0;
  std::vector<std::string_view> row_;
  std::uint64_t number_ = 0;
};

}  // namespace pipefit
