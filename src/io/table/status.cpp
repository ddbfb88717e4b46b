#include "io/table/status.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "io/table/vocabulary.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr auto bars = std::to_array<std::string_view>({"hold", "held", "quarantined", "quarantine",
                                                       "rejected", "reject", "scrapped", "scrap", "donotuse",
                                                       "notreleased", "failed", "fail", "nonconform"});
/// These count only as whole words.
constexpr std::string_view other_bars = "ncr nok ng rej unsat";
/// Before a bar, as in "Not on hold".
constexpr auto denials =
    std::to_array<std::string_view>({"no", "not", "noton", "notin", "off", "releasedfrom"});
/// After one, as in "Hold lifted".
constexpr auto liftings = std::to_array<std::string_view>({"released", "lifted", "cleared"});
constexpr auto fit_words = std::to_array<std::string_view>(
    {"ok", "good", "acc", "sat", "go", "fit", "pass", "passed", "accept", "accepted", "approved", "release",
     "released", "cleared", "available", "ready", "instock", "received", "delivered"});

bool is_blank(std::string_view cell) {
  return cell.find_first_not_of("- ") == std::string_view::npos;
}

bool is_only_a_date(std::string text) {
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  if (text.starts_with("on")) text.erase(0, 2);
  return text.empty() ||
         (text.size() <= 9 && mentions(text.substr(0, 3), "jan feb mar apr may jun jul aug sep oct nov dec"));
}

}  // namespace

Status status_of(std::string_view cell) {
  const std::string text = keyword(cell);
  const bool is_asked = cell.find('?') != std::string_view::npos;
  for (const std::string_view bar : bars) {
    const std::size_t at = text.find(bar);
    if (at == std::string::npos) continue;
    const std::string before = text.substr(0, at), after = text.substr(at + bar.size());
    const bool is_lifted = (before.empty() || before == "qc" || before == "on") &&
                           std::ranges::any_of(liftings, [&](std::string_view word) {
                             return after.starts_with(word) && is_only_a_date(after.substr(word.size()));
                           });
    const bool is_denied = std::ranges::count(denials, before) > 0 && is_only_a_date(after);
    return (is_lifted || is_denied) && !is_asked ? Status::fit : Status::held;
  }
  if (mentions(cell, other_bars) || text == "nogo") return Status::held;
  return is_blank(cell) || (std::ranges::count(fit_words, text) > 0 && !is_asked) ? Status::fit
                                                                                  : Status::unknown;
}

Status status_of(std::string_view cell, std::string_view column) {
  const std::string question = keyword(column), answer = keyword(cell);
  if (question.empty() || mentions(column, "not no") || column.find('/') != std::string_view::npos)
    return status_of(cell);
  Status if_yes = status_of(question);
  if (if_yes == Status::unknown && mentions(column, "passed accepted approved released fit"))
    if_yes = Status::fit;
  if (if_yes == Status::unknown) return status_of(cell);
  if (is_blank(cell) || answer == "n" || answer == "no" || answer == "false" || answer == "0")
    return if_yes == Status::fit ? Status::held : Status::fit;
  return answer == "y" || answer == "yes" || answer == "true" || answer == "1" ||
                 (answer == "x" && if_yes == Status::held)
             ? if_yes
             : status_of(cell);
}

bool are_one_status(std::string_view a, std::string_view b) {
  return a == b || (!keyword(a).empty() && keyword(a) == keyword(b) &&
                    std::ranges::count(a, '?') == std::ranges::count(b, '?'));
}

bool plainly_holds(std::string_view cell) {
  const std::string clause = keyword(cell.substr(0, cell.find_first_of(",;:.(-0123456789")));
  const auto opens = [&](std::string_view words) { return clause.starts_with(words); };
  constexpr std::array<std::string_view, 9> openings{"placedonhold", "rejected", "scrapped",
                                                     "quarantine",   "failed",   "onhold",
                                                     "holdfor",      "heldfor",  "donotuse"};
  return (std::ranges::count(bars, clause) > 0 || mentions(clause, other_bars) ||
          mentions(clause, "qchold notok nogo") || std::ranges::any_of(openings, opens)) &&
         status_of(cell) != Status::fit;
}

}  // namespace pipefit
