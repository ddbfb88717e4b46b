#include "io/scan/pipe_status.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr auto bars = std::to_array<std::string_view>(
    {"hold", "held", "quarantin", "reject", "scrap", "donotuse", "notreleased"});
/// Before a bar, as in "Not on hold".
constexpr auto denials =
    std::to_array<std::string_view>({"no", "not", "noton", "notin", "off", "releasedfrom"});
/// After one, as in "Hold lifted".
constexpr auto liftings = std::to_array<std::string_view>({"released", "lifted", "cleared"});
constexpr auto fit_words = std::to_array<std::string_view>(
    {"", "ok", "good", "fit", "pass", "passed", "accept", "accepted", "approved", "release", "released",
     "cleared", "available", "ready", "instock", "received", "delivered"});

}  // namespace

PipeStatus parse_pipe_status(std::string_view cell) {
  const std::string text = keyword(cell);
  bool is_fit = std::ranges::count(fit_words, text) > 0;
  for (const std::string_view bar : bars)
    for (std::size_t at = text.find(bar); at != std::string::npos; at = text.find(bar, at + 1)) {
      std::string_view after = std::string_view(text).substr(at + bar.size());
      if (bar == "quarantin" && after.starts_with('e')) after.remove_prefix(1);
      if (std::ranges::count(denials, text.substr(0, at)) == 0 &&
          std::ranges::none_of(liftings, [&](std::string_view word) { return after.starts_with(word); }))
        return PipeStatus::held;
      is_fit = true;
    }
  return is_fit ? PipeStatus::fit : PipeStatus::unknown;
}

}  // namespace pipefit
