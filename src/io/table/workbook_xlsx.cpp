// The sheets of an Office Open XML workbook (ECMA-376, part 1, section 18).

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/errors.hpp"
#include "io/table/workbook_parts.hpp"

namespace pipefit {
namespace {

using Attributes = Package::Attributes;

/// What a number's format adds to its meaning: a name's leading zeros, a unit, a date or a time.
struct Format {
  std::string before, after;
  int digits = 0;  ///< The least before the decimal mark.
  bool is_date = false;
  bool is_time = false;
};

Format parse_format(std::string_view code) {
  Format format;
  bool has_number = false, has_decimals = false;
  if (constexpr std::string_view general = "General"; code.starts_with(general)) {
    code.remove_prefix(general.size());
    has_number = true;
  }
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    std::string& literal = has_number ? format.after : format.before;
    const char letter = code[at];
    if (letter == '"' || letter == '[') {
      const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
      const std::string_view inside = code.substr(at + 1, end - at - 1);
      if (letter == '"') literal += inside;
      format.is_time |= letter == '[' && inside.starts_with('h');
      at = end;
    } else if (letter == '\\' || letter == '_' || letter == '*') {
      if (++at < code.size() && letter == '\\') literal += code[at];
    } else if (letter == '0' || letter == '#') {
      has_number = true;
      format.digits += letter == '0' && !has_decimals ? 1 : 0;
    } else {
      has_decimals |= letter == '.' || letter == 'E';
      format.is_date |= std::string_view("dDyY").find(letter) != std::string_view::npos;
      format.is_time |= letter == 'h' || letter == 'H';
      if (letter == '-' && !has_number) literal += letter;
    }
  }
  return format;
}

class Reader {
 public:
  explicit Reader(const Package& package) : package_(package) {}

  Sheets read() && {
    std::map<std::string, std::string> worksheets;  // By the ids that the workbook knows them by.
    package_.walk("xl/_rels/workbook.xml.rels", {[&](std::string_view element, const Attributes& attributes) {
                    if (element != "Relationship") return;
                    const std::string target(attributes["Target"]);
                    const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
                    if (attributes["Type"].ends_with("/worksheet"))
                      worksheets[std::string(attributes["Id"])] = part;
                    if (attributes["Type"].ends_with("/sharedStrings")) strings_part_ = part;
                    if (attributes["Type"].ends_with("/styles")) styles_part_ = part;
                  }});
    std::vector<std::pair<std::string, std::string>> named;
    package_.walk("xl/workbook.xml", {[&](std::string_view element, const Attributes& attributes) {
                    if (element == "workbookPr")
                      counts_from_1904_ = attributes["date1904"] == "1" || attributes["date1904"] == "true";
                    if (element == "sheet")
                      named.emplace_back(attributes["name"], worksheets[std::string(attributes["id"])]);
                  }});
    if (package_.has(strings_part_)) read_strings();
    if (package_.has(styles_part_)) read_styles();
    std::set<std::string> seen{""};
    for (const auto& [name, part] : named)
      if (seen.insert(part).second) read_sheet(name, part);
    return std::move(sheets_);
  }

 private:
  /// Gathers the text of the elements <t> and <v>, without that of a phonetic guide.
  Package::Visitor gathering(const Package::Visitor& visitor) {
    return {[&](std::string_view element, const Attributes& attributes) {
              is_phonetic_ |= element == "rPh";
              is_gathering_ = (element == "t" || element == "v") && !is_phonetic_;
              visitor.open(element, attributes);
            },
            [&](std::string_view element) {
              is_gathering_ = false;
              is_phonetic_ &= element != "rPh";
              visitor.close(element);
            },
            [&](std::string_view text) {
              if (is_gathering_) text_ += text;
            }};
  }

  void read_strings() {
    package_.walk(strings_part_, gathering({[](std::string_view, const Attributes&) {},
                                            [&](std::string_view element) {
                                              if (element == "si")
                                                strings_.push_back(sheets_.store(std::exchange(text_, {})));
                                            }}));
  }

  void read_styles() {
    std::map<std::uint64_t, Format> known;
    for (std::uint64_t id = 14; id <= 22; ++id)
      known[id] = {.is_date = id < 18 || id == 22, .is_time = id >= 18};
    bool is_of_cells = false;
    package_.walk(styles_part_, {[&](std::string_view element, const Attributes& attributes) {
                                   constexpr std::size_t longest_code = 255;
                                   is_of_cells |= element == "cellXfs";
                                   const std::uint64_t id = attributes.count("numFmtId", 0);
                                   if (element == "numFmt")
                                     known[id] =
                                         parse_format(attributes["formatCode"].substr(0, longest_code));
                                   if (element == "xf" && is_of_cells) formats_.push_back(known[id]);
                                 },
                                 [&](std::string_view element) { is_of_cells &= element != "cellXfs"; }});
  }

  std::string formatted(double value, const Format& format) const {
    using namespace std::chrono;
    constexpr double last_day = 2'958'465;
    if (format.is_date && value >= 0 && value <= last_day) {
      const year_month_day date(sys_days(counts_from_1904_ ? 1904y / 1 / 1 : 1899y / 12 / 30) +
                                days(static_cast<int>(value)));
      return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                         static_cast<unsigned>(date.day()));
    }
    if (format.is_time && value >= 0 && value <= last_day) {
      const long minutes = std::lround(value * 24 * 60) % (24L * 60);
      return fmt::format("{}:{:02}", minutes / 60, minutes % 60);
    }
    const bool is_whole = value >= 0 && value == std::floor(value);
    std::string figures = number_text(value);
    if (is_whole && std::ssize(figures) < format.digits)
      figures.insert(0, format.digits - figures.size(), '0');
    return format.before + std::move(figures) + format.after;
  }

  Sheets::Text cell_text(std::string_view type, std::uint64_t style, bool has_formula) {
    const std::optional<double> value = xml_number(text_);
    if (type == "s" && !text_.empty()) {
      if (!value || !(*value >= 0 && *value < static_cast<double>(strings_.size())))
        throw InputError("the workbook is damaged (a cell's text is missing): save it again");
      return strings_[static_cast<std::size_t>(*value)];
    }
    if (type == "b") return sheets_.store(text_ == "1" ? "TRUE" : "FALSE");
    if (has_formula && text_.empty() && type != "str") return sheets_.store("#FORMULA NEVER CALCULATED");
    if (!value || !(type.empty() || type == "n")) return sheets_.store(text_);
    return sheets_.store(style < formats_.size() ? formatted(*value, formats_[style]) : number_text(*value));
  }

  /// From a reference such as "AB12", counting from 0.
  static std::optional<std::uint64_t> column_of(std::string_view reference) {
    std::uint64_t column = 0;
    for (const char letter : reference.substr(0, 4))
      if (letter >= 'A' && letter <= 'Z') column = 26 * column + (letter - 'A' + 1);
    return column > 0 ? std::optional(column - 1) : std::nullopt;
  }

  void read_sheet(const std::string& name, const std::string& part) {
    sheets_.start_sheet(name);
    std::uint64_t row = 0, column = 0, style = 0;
    std::string type;
    bool has_formula = false;
    const auto open = [&](std::string_view element, const Attributes& attributes) {
      if (element == "c") {
        column = column_of(attributes["r"]).value_or(column);
        style = attributes.count("s", 0);
        type = attributes["t"];
        has_formula = false;
        text_.clear();
      } else if (element == "row") {
        row = attributes.count("r", row + 1);
        column = 0;
      }
      has_formula |= element == "f";
    };
    const auto close = [&](std::string_view element) {
      if (element == "c") sheets_.put(column++, cell_text(type, style, has_formula));
      if (element == "row") sheets_.end_row(row);
    };
    package_.walk(part, gathering({open, close}));
  }

  const Package& package_;
  Sheets sheets_;
  std::string strings_part_, styles_part_;
  std::vector<Sheets::Text> strings_;
  std::vector<Format> formats_;  ///< By a cell's style.
  bool counts_from_1904_ = false;
  std::string text_;
  bool is_gathering_ = false;
  bool is_phonetic_ = false;
};

}  // namespace

Sheets read_xlsx(const Package& package) {
  return Reader(package).read();
}

}  // namespace pipefit
