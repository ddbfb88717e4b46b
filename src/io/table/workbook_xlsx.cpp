// The sheets of an Office Open XML workbook (ECMA-376, part 1, section 18).

#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "core/errors.hpp"
#include "io/table/number_format.hpp"
#include "io/table/workbook_parts.hpp"

namespace pipefit {
namespace {

using Attributes = Package::Attributes;

/// A character that XML cannot hold is written as _x000D_, and so is the underscore of such a text itself.
std::string unescaped(std::string text) {
  for (std::size_t at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 1)) {
    if (at + 6 >= text.size() || text[at + 6] != '_') continue;
    gunichar character = 0;
    std::array<char, 6> bytes{};
    if (std::from_chars(&text[at + 2], &text[at + 6], character, 16).ptr == &text[at + 6] && character != 0 &&
        g_unichar_validate(character) != 0)
      text.replace(at, 7, bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(character, bytes.data())));
  }
  return text;
}

/// From a reference such as "AB12", counting from 0.
std::optional<std::uint64_t> column_of(std::string_view reference) {
  std::uint64_t column = 0;
  for (const char letter : reference.substr(0, 4))
    if (letter >= 'A' && letter <= 'Z') column = 26 * column + (letter - 'A' + 1);
  return column > 0 ? std::optional(column - 1) : std::nullopt;
}

/// From a range such as "A2:B4".
Sheets::Merge merge_of(std::string_view range) {
  const auto corner = [](std::string_view reference) {
    std::uint32_t row = 0;
    std::from_chars(reference.begin() + std::min(reference.find_first_of("0123456789"), reference.size()),
                    reference.end(), row);
    return std::pair<std::uint64_t, std::uint64_t>(row, column_of(reference).value_or(0));
  };
  const auto [top, left] = corner(range.substr(0, range.find(':')));
  const auto [bottom, right] = corner(range.substr(range.find(':') + 1));
  return {top, left, std::max(top, bottom) - top + 1, std::max(left, right) - left + 1};
}

bool is_true(std::string_view flag) {
  return flag == "1" || flag == "true";
}

class Reader {
 public:
  explicit Reader(const Package& package) : package_(package) {}

  Sheets read() && {
    std::map<std::string, std::string> worksheets;  // By the ids that the workbook knows them by.
    package_.walk("xl/_rels/workbook.xml.rels", {[&](std::string_view element, const Attributes& attributes) {
                    if (element != "Relationship") return;
                    std::string target(attributes["Target"]);
                    std::ranges::replace(target, '\\', '/');
                    const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
                    if (attributes["Type"].ends_with("/worksheet"))
                      worksheets[std::string(attributes["Id"])] = part;
                    if (attributes["Type"].ends_with("/sharedStrings")) strings_part_ = part;
                    if (attributes["Type"].ends_with("/styles")) styles_part_ = part;
                  }});
    std::vector<std::pair<std::string, std::string>> named;
    package_.walk("xl/workbook.xml", {[&](std::string_view element, const Attributes& attributes) {
                    counts_from_1904_ |= element == "workbookPr" && is_true(attributes["date1904"]);
                    lacks_results_ |= element == "calcPr" && is_true(attributes["fullCalcOnLoad"]);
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
    package_.walk(strings_part_,
                  gathering({[](std::string_view, const Attributes&) {},
                             [&](std::string_view element) {
                               if (element == "si")
                                 strings_.push_back(sheets_.store(unescaped(std::exchange(text_, {}))));
                             }}));
  }

  void read_styles() {
    std::map<std::uint64_t, NumberFormat> known;
    bool is_of_cells = false;
    package_.walk(styles_part_,
                  {[&](std::string_view element, const Attributes& attributes) {
                     constexpr std::size_t longest_code = 255;
                     is_of_cells |= element == "cellXfs";
                     const std::uint64_t id = attributes.count("numFmtId", 0);
                     if (element == "numFmt")
                       known[id] = NumberFormat(attributes["formatCode"].substr(0, longest_code));
                     if (element == "xf" && is_of_cells)
                       formats_.push_back(known.try_emplace(id, NumberFormat::built_in(id)).first->second);
                   },
                   [&](std::string_view element) { is_of_cells &= element != "cellXfs"; }});
  }

  Sheets::Text cell_text(std::string_view type, std::uint64_t style, bool has_formula, bool has_value) {
    if (has_formula && (lacks_results_ || !has_value || (text_.empty() && type != "str")))
      return sheets_.store(never_calculated);
    const std::optional<double> value = xml_number(text_);
    if (type == "s" && !text_.empty()) {
      if (!value || !(*value >= 0 && *value < static_cast<double>(strings_.size())))
        throw InputError("the workbook is damaged (a cell's text is missing): save it again");
      return strings_[static_cast<std::size_t>(*value)];
    }
    if (type == "b") return sheets_.store(text_ == "1" ? "TRUE" : "FALSE");

    if (!value || !(type.empty() || type == "n")) return sheets_.store(unescaped(text_));
    return sheets_.store(style < formats_.size() ? formats_[style].show(*value, counts_from_1904_)
                                                 : number_text(*value));
  }

  void read_sheet(const std::string& name, const std::string& part) {
    sheets_.start_sheet(name);
    std::uint64_t row = 0, column = 0, style = 0;
    std::string type;
    bool has_formula = false, has_value = false;
    const auto open = [&](std::string_view element, const Attributes& attributes) {
      if (element == "c") {
        column = column_of(attributes["r"]).value_or(column);
        style = attributes.count("s", 0);
        type = attributes["t"];
        has_formula = has_value = false;
        text_.clear();
      } else if (element == "row") {
        row = attributes.count("r", row + 1);
        column = 0;
      } else if (element == "mergeCell") {
        sheets_.merge(merge_of(attributes["ref"]));
      }
      has_formula |= element == "f";
      has_value |= element == "v" || element == "t";
    };
    const auto close = [&](std::string_view element) {
      if (element == "c") sheets_.put(column++, cell_text(type, style, has_formula, has_value));
      if (element == "row") sheets_.end_row(row);
    };
    package_.walk(part, gathering({open, close}));
  }

  const Package& package_;
  Sheets sheets_;
  std::string strings_part_, styles_part_;
  std::vector<Sheets::Text> strings_;
  std::vector<NumberFormat> formats_;  ///< By a cell's style.
  bool counts_from_1904_ = false;
  /// Libraries that write formulas cannot calculate them: they save a 0, and ask for a calculation on
  /// loading.
  bool lacks_results_ = false;
  std::string text_;
  bool is_gathering_ = false;
  bool is_phonetic_ = false;
};

}  // namespace

Sheets read_xlsx(const Package& package) {
  return Reader(package).read();
}

}  // namespace pipefit
