#pragma once

#include <csv.h>

#include <functional>
#include <vector>

#include "io/table/source.hpp"

namespace pipefit {

/// Splits delimited text into rows.
class RowReader final : public RowStream {
 public:
  /// Gives the text piece by piece, and then nothing.
  using Pieces = std::function<std::string_view()>;

  /// A space as `separator` stands for any run of spaces and tabs. `name` is for messages.
  RowReader(std::string name, char separator, Pieces source);
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  ~RowReader() override { csv_free(&parser_); }

  /// With all of `text` parsed already, and its figures. Null unless the text ends a row and is well within
  /// the limits.
  static std::unique_ptr<RowReader> of_whole_rows(char separator, std::string_view text);
  /// Counts from `rows_before`, and gives the number of rows that it has parsed, empty ones too.
  std::uint64_t number_from(std::uint64_t rows_before);

  Row next() override;
  std::uint64_t number() const override { return number_; }
  std::span<const CellFigure> figures() const override { return row_figures_; }

 private:
  struct RowEnd {
    std::size_t fields;  ///< Of this row and the buffered ones before it.
    std::uint64_t number;
  };

  static void on_field(void* text, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void parse_more();
  void parse_slice();
  std::string_view field_at(std::size_t index) const {
    return {bytes_.data() + field_ends_[index], field_ends_[index + 1] - field_ends_[index]};
  }

  std::string name_;
  Pieces source_;
  csv_parser parser_{};
  std::string_view unparsed_;
  bool finished_ = false;
  int last_terminator_ = 0;
  std::uint64_t rows_parsed_ = 0;

  std::string bytes_;                    ///< The buffered fields, run together.
  std::vector<std::size_t> field_ends_;  ///< In bytes_, after a leading 0.
  std::vector<RowEnd> row_ends_;
  std::size_t rows_taken_ = 0;
  std::vector<CellFigure> figures_;
  std::vector<std::string_view> row_;
  std::span<const CellFigure> row_figures_;
  std::uint64_t number_ = 0;
};

}  // namespace pipefit
