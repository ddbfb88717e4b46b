// The sheets of an OpenDocument spreadsheet (ODF 1.3, part 3, section 9).

#include <fmt/format.h>

#include "io/table/workbook_parts.hpp"

namespace pipefit {
namespace {

using Attributes = Package::Attributes;

constexpr std::string_view digits = "0123456789";

/// What is shown may be rounded, so only a name's leading zeros and dashes, and a unit, are taken from it.
std::string number_as_shown(double value, std::string_view shown) {
  const std::size_t first = shown.find_first_of(digits);
  if (first == std::string_view::npos) return number_text(value);
  const std::size_t end = shown.find_last_of(digits) + 1;
  const std::string_view figures = shown.substr(first, end - first);
  std::string bare(figures);
  std::erase_if(bare, [](char mark) { return mark == '-' || mark == '/' || mark == '_'; });
  const bool is_exact = bare.find_first_not_of(digits) == std::string::npos && xml_number(bare) == value;
  return is_exact ? std::string(shown) : number_text(value).append(shown.substr(end));
}

/// From a duration such as PT04H30M00S.
std::string clock_time(std::string_view duration) {
  const std::size_t hours = duration.find('H'), minutes = duration.find('M');
  if (!duration.starts_with("PT") || hours > minutes || minutes == std::string_view::npos)
    return std::string(duration);
  return fmt::format("{}:{}", duration.substr(2, hours - 2), duration.substr(hours + 1, minutes - hours - 1));
}

/// What a cell's attributes say of it.
struct DeclaredCell {
  std::string type, date, time, text;
  std::optional<double> value;
  std::uint64_t times = 1;
  bool has_formula = false;
};

class OdsReader {
 public:
  void open(std::string_view element, const Attributes& attributes) {
    if (is_in_cell_) {
      // Comments and drawings have paragraphs too.
      if (++depth_ == 1) is_in_text_ = element == "p";
      if (is_in_text_ && (element == "p" || element == "s" || element == "tab" || element == "line-break"))
        shown_.append(std::min<std::uint64_t>(attributes.count("c", 1), 100), ' ');
    } else if (element == "table") {
      sheets.start_sheet(attributes["name"]);
      row_ = 1;
    } else if (element == "table-row") {
      rows_ = attributes.count("number-rows-repeated", 1);
      column_ = 0;
    } else if (element == "table-cell" || element == "covered-table-cell") {
      is_in_cell_ = true;
      cell_ = {.type = std::string(attributes["value-type"]),
               .date = std::string(attributes["date-value"]),
               .time = std::string(attributes["time-value"]),
               .text = std::string(attributes["string-value"]),
               .value = xml_number(attributes["value"]),
               .times = attributes.count("number-columns-repeated", 1),
               .has_formula = !attributes["formula"].empty()};
      sheets.merge({row_, column_, attributes.count("number-rows-spanned", 1),
                    attributes.count("number-columns-spanned", 1)});
      shown_.clear();
    }
  }

  void close(std::string_view element) {
    if (depth_ > 0) {
      is_in_text_ &= --depth_ > 0;
    } else if (is_in_cell_) {
      sheets.put(column_, sheets.store(cell_text()), cell_.times);
      column_ += cell_.times;
      is_in_cell_ = false;
    } else if (element == "table-row") {
      sheets.end_row(row_, rows_);
      row_ += rows_;
    }
  }

  void text(std::string_view text) {
    if (is_in_text_) shown_ += text;
  }

  Sheets sheets;

 private:
  std::string cell_text() const {
    if (cell_.has_formula && cell_.type.empty() && shown_.empty()) return std::string(never_calculated);
    if (cell_.type == "date") return cell_.date.substr(0, std::string_view("2000-01-01").size());
    if (cell_.type == "time") return clock_time(cell_.time);
    // A formula that fails has the value 0, and shows its error.
    if (!cell_.value || shown_.starts_with(" #") || shown_.starts_with(" Err:"))
      return shown_.empty() ? cell_.text : shown_;
    return cell_.type == "float" ? number_as_shown(*cell_.value, shown_) : number_text(*cell_.value);
  }

  std::uint64_t row_ = 1, rows_ = 1, column_ = 0;
  DeclaredCell cell_;
  std::string shown_;
  std::uint64_t depth_ = 0;  ///< Of elements within the cell.
  bool is_in_cell_ = false;
  bool is_in_text_ = false;
};

}  // namespace

Sheets read_ods(const Package& package) {
  OdsReader reader;
  package.walk("content.xml",
               {std::bind_front(&OdsReader::open, &reader), std::bind_front(&OdsReader::close, &reader),
                std::bind_front(&OdsReader::text, &reader)});
  return std::move(reader.sheets);
}

}  // namespace pipefit
