#include "io/table/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/limits.hpp"
#include "io/table/cells.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {
namespace {

constexpr std::size_t slice_bytes = 1 << 12;
constexpr std::size_t max_field_bytes = 1 << 16;
constexpr std::size_t max_row_bytes = 1 << 24;
/// With room for columns that are not samples.
constexpr std::size_t max_row_fields = limits::max_samples_per_end + 1000;

}  // namespace

RowReader::RowReader(std::string name, char separator, Pieces source)
    : name_(std::move(name)), source_(std::move(source)), field_ends_{0} {
  csv_init(&parser_, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
}

void RowReader::on_field(void* text, std::size_t size, void* self) {
  RowReader& reader = *static_cast<RowReader*>(self);
  if (text != nullptr)
    reader.bytes_.append(static_cast<const char*>(text), size);
  else if (reader.parser_.delim_char == ' ')
    return;
  reader.field_ends_.push_back(reader.bytes_.size());
  reader.last_terminator_ = 0;
}

void RowReader::on_row(int terminator, void* self) {
  RowReader& reader = *static_cast<RowReader*>(self);
  if (terminator != '\n' || reader.last_terminator_ != '\r')
    reader.row_ends_.push_back({reader.field_ends_.size() - 1, ++reader.rows_parsed_});
  reader.last_terminator_ = terminator;
}

/// Drops the finished rows, which must all have been taken, and parses one slice of the text.
void RowReader::parse_more() {
  if (!row_ends_.empty()) {
    const std::size_t fields = row_ends_.back().fields;
    const std::size_t bytes = field_ends_[fields];
    bytes_.erase(0, bytes);
    field_ends_.erase(field_ends_.begin(), field_ends_.begin() + static_cast<std::ptrdiff_t>(fields));
    for (std::size_t& end : field_ends_) end -= bytes;
    row_ends_.clear();
    rows_taken_ = 0;
  }
  if (field_ends_.size() > max_row_fields || bytes_.size() > max_row_bytes)
    throw LimitError(fmt::format("{}, row {}: the row is too long; the limit is {} samples an end", name_,
                                 rows_parsed_ + 1, limits::max_samples_per_end));
  if (csv_get_buffer_size(&parser_) > max_field_bytes)
    throw InputError(
        fmt::format("{}, row {}: a field runs past {} bytes; look for a quote that is not closed", name_,
                    rows_parsed_ + 1, max_field_bytes));
  if (unparsed_.empty()) unparsed_ = source_();
  parse_slice();
}

void RowReader::parse_slice() {
  finished_ = unparsed_.empty();
  std::array<char, slice_bytes> slice;
  const std::size_t size = unparsed_.copy(slice.data(), slice.size());
  if (parser_.delim_char == ' ') std::ranges::replace(std::span(slice).first(size), '\t', ' ');
  if (finished_)
    csv_fini(&parser_, on_field, on_row, this);
  else if (csv_parse(&parser_, slice.data(), size, on_field, on_row, this) != size)
    throw std::bad_alloc();  // A lenient parser has no other way to fail.
  unparsed_.remove_prefix(size);
}

std::unique_ptr<RowReader> RowReader::of_whole_rows(char separator, std::string_view text) {
  if (text.size() > max_row_bytes) return nullptr;
  auto reader = std::make_unique<RowReader>("", separator, nullptr);
  reader->bytes_.reserve(text.size());
  reader->field_ends_.reserve(text.size() / 6);
  for (reader->unparsed_ = text; !reader->unparsed_.empty();) {
    reader->parse_slice();
    const std::size_t in_rows = reader->row_ends_.empty() ? 0 : reader->row_ends_.back().fields;
    if (reader->field_ends_.size() - in_rows > max_row_fields - slice_bytes ||
        csv_get_buffer_size(&reader->parser_) > max_field_bytes)
      return nullptr;
  }
  // At the end of the text, the parser ends any row that was begun.
  const std::size_t fields = reader->field_ends_.size(), rows = reader->row_ends_.size();
  reader->parse_slice();
  if (reader->field_ends_.size() > fields || reader->row_ends_.size() > rows) return nullptr;
  reader->figures_.resize(fields - 1);
  for (std::size_t i = 0; i + 1 < fields; ++i)
    reader->figures_[i] = NumberParser::figure_in(reader->field_at(i));
  return reader;
}

std::uint64_t RowReader::number_from(std::uint64_t rows_before) {
  for (RowEnd& end : row_ends_) end.number += rows_before;
  number_ = rows_before;
  return std::exchange(rows_parsed_, rows_parsed_ + rows_before);
}

Row RowReader::next() {
  while (rows_taken_ < row_ends_.size() || !finished_) {
    if (rows_taken_ == row_ends_.size()) {
      parse_more();
      continue;
    }
    const std::size_t first = rows_taken_ == 0 ? 0 : row_ends_[rows_taken_ - 1].fields;
    const RowEnd end = row_ends_[rows_taken_++];
    if (field_ends_[first] == field_ends_[end.fields]) continue;
    row_.resize(end.fields - first);
    for (std::size_t i = first; i < end.fields; ++i) row_[i - first] = field_at(i);
    if (!figures_.empty()) row_figures_ = std::span(figures_).subspan(first, row_.size());
    number_ = end.number;
    return row_;
  }
  return {};
}

}  // namespace pipefit
