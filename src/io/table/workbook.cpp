#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "core/limits.hpp"
#include "io/table/text_file.hpp"
#include "io/table/workbook_parts.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

constexpr std::uint64_t most_columns = 16'384;
constexpr std::size_t most_sheets = 1000;

void check_text(std::uint64_t bytes) {
  if (bytes > limits::max_workbook_bytes)
    throw LimitError(fmt::format("the workbook's text passes the limit of {} MiB: save the sheet as CSV",
                                 limits::max_workbook_bytes >> 20));
}

}  // namespace

class Sheets::Reader final : public RowStream {
 public:
  Reader(const Sheets& sheets, const Sheet& sheet)
      : sheets_(sheets), lines_(sheet.lines), merges_(sheet.merges) {}

  Row next() override {
    if (lines_.empty()) return {};
    const Line& line = lines_.front();
    row_.clear();
    for (const Text cell : std::span(sheets_.cells_).subspan(line.first, line.size))
      row_.push_back(std::string_view(sheets_.text_).substr(cell.start, cell.size));
    number_ = line.number + repeats_;
    fill_merged_cells();
    if (++repeats_ == line.times) {
      lines_ = lines_.subspan(1);
      repeats_ = 0;
    }
    return row_;
  }
  std::uint64_t number() const override { return number_; }

 private:
  struct Cover {
    std::string_view text;
    std::uint64_t last_row = 0;
  };

  void fill_merged_cells() {
    const auto [first, last] = merges_.equal_range(number_);
    for (const auto& [number, merge] : std::ranges::subrange(first, last)) {
      // A text that is alone in its row is a title, which spans the columns and is in none.
      if (merge.rows == 1 && std::ranges::count(row_, "") + 1 == std::ssize(row_)) continue;
      check_text(covered_bytes_ += field(row_, merge.column).size() * merge.rows * merge.columns);
      covers_.resize(std::max(covers_.size(), merge.column + merge.columns));
      std::ranges::fill(std::span(covers_).subspan(merge.column, merge.columns),
                        Cover{field(row_, merge.column), number + merge.rows - 1});
    }
    while (!covers_.empty() && covers_.back().last_row < number_) covers_.pop_back();
    row_.resize(std::max(row_.size(), covers_.size()));
    for (std::size_t column = 0; column < covers_.size(); ++column)
      if (covers_[column].last_row >= number_) row_[column] = covers_[column].text;
  }

  const Sheets& sheets_;
  std::span<const Line> lines_;
  const std::multimap<std::uint64_t, Merge>& merges_;
  std::vector<Cover> covers_;  ///< By column.
  std::uint64_t covered_bytes_ = 0;
  std::vector<std::string_view> row_;
  std::uint64_t number_ = 0;
  std::uint32_t repeats_ = 0;
};

/// Repeats count too, since each cell may be copied.
void Sheets::count(std::uint64_t cells, std::uint64_t bytes) {
  counted_cells_ += cells;
  if (counted_cells_ > limits::max_workbook_cells)
    throw LimitError(fmt::format("the workbook passes the limit of {} cells: save the sheet as CSV",
                                 limits::max_workbook_cells));
  check_text(counted_bytes_ += bytes);
}

Sheets::Text Sheets::store(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  if (g_utf8_validate_len(text.data(), text.size(), nullptr) == 0)
    throw InputError("the workbook is damaged (a cell is not UTF-8): save it again");
  count(0, text.size());
  text_ += text;
  return {static_cast<std::uint32_t>(text_.size() - text.size()), static_cast<std::uint32_t>(text.size())};
}

void Sheets::start_sheet(std::string_view name) {
  if (sheets_.size() == most_sheets)
    throw LimitError(fmt::format("the workbook passes the limit of {} sheets", most_sheets));
  sheets_.push_back({printable(name)});
  cells_.resize(row_start_);
}

void Sheets::put(std::uint64_t column, Text text, std::uint64_t times) {
  if (text.size == 0) return;
  if (column + times > most_columns)
    throw LimitError(fmt::format("a sheet passes the limit of {} columns", most_columns));
  cells_.resize(std::max(cells_.size(), row_start_ + column + times));
  std::ranges::fill(std::span(cells_).subspan(row_start_ + column, times), text);
}

void Sheets::end_row(std::uint64_t number, std::uint64_t times) {
  const std::size_t size = cells_.size() - row_start_;
  count(size * times, 0);
  for (const Text cell : std::span(cells_).subspan(row_start_)) count(0, cell.size * times);
  if (size > 0 && times > 0 && !sheets_.empty())
    sheets_.back().lines.push_back({number, static_cast<std::uint32_t>(row_start_),
                                    static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(times)});
  row_start_ = cells_.size();
}

void Sheets::merge(Merge merge) {
  if (sheets_.empty() || merge.rows * merge.columns < 2 || merge.column + merge.columns > most_columns)
    return;
  count(merge.rows * (merge.column + merge.columns), 0);
  sheets_.back().merges.emplace(merge.row, merge);
}

std::unique_ptr<RowStream> Sheets::peek(std::size_t view) const {
  return std::make_unique<Reader>(*this, sheets_[view]);
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 15).ptr};
}

std::optional<double> xml_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::unique_ptr<Source> open_workbook(const std::filesystem::path& path, TextFile& file) try {
  const Package package(path);
  if (!package.has("xl/workbook.xml") && !package.has("content.xml"))
    throw InputError("this archive is not an .xlsx or .ods workbook: unpack it, or save it as one of those");
  auto sheets = std::make_unique<Sheets>(package.has("content.xml") ? read_ods(package) : read_xlsx(package));
  if (sheets->views() == 0) throw InputError("the workbook has no sheets");
  while (!file.next_bytes().empty()) {
  }
  sheets->set_sha256(file.sha256());
  return sheets;
} catch (InputError& error) {
  error.locate(file.name());
  throw;
}

}  // namespace pipefit
