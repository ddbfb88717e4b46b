#include "io/scan/end_names.hpp"

#include <algorithm>

#include "io/table/cells.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct Split {
  std::string_view head;  ///< Empty if there is only one word.
  std::string_view last;
};

Split split_off_last_word(std::string_view stem) {
  constexpr std::string_view marks = "_-. ";
  const std::size_t cut = stem.find_last_of(marks);
  if (cut == std::string_view::npos) return {{}, stem};
  return {stem.substr(0, stem.find_last_not_of(marks, cut) + 1), stem.substr(cut + 1)};
}

/// Such as "2", "02" or "run2".
bool counts_scans(std::string_view text) {
  const std::string word = keyword(text);
  const std::size_t figures = word.find_last_not_of("0123456789") + 1;
  constexpr auto nouns = std::to_array<std::string_view>({"", "run", "scan", "pass", "rev", "take", "v"});
  return figures < word.size() && word.size() - figures <= 3 &&
         std::ranges::count(nouns, word.substr(0, figures)) > 0;
}

/// A pipe's own name may well end in A, B, 1 or 2.
bool can_only_be_an_end(std::string_view text) {
  const std::string word = keyword(text);
  return parse_side(text) && word != "a" && word != "b" && word != "1" && word != "2";
}

}  // namespace

std::optional<EndName> end_named_by(const std::filesystem::path& path) {
  const std::string stem = printable(path.stem().string());
  Split name = split_off_last_word(stem);
  if (const Split before = split_off_last_word(name.head);
      !before.head.empty() &&
      (keyword(name.last) == "end" || (counts_scans(name.last) && can_only_be_an_end(before.last))))
    name = before;
  const auto side = parse_side(name.last);
  if (!side || name.head.empty()) return std::nullopt;
  return EndName{parse_pipe_name(name.head), *side, is_lettered_side(name.last)};
}

}  // namespace pipefit
