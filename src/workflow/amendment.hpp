#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workflow/change.hpp"

namespace pipefit {

/// What one command line asks of a project, in the user's words.
struct Amendment {
  Patch patch;
  std::optional<std::uint32_t> welded;
  std::vector<MarkMade> made;
  std::vector<std::string> cut_outs, cut_backs, restores, rejects, holds;
  std::string why;
  std::optional<std::string> took;
  bool mends = false;
  bool lists_choices = false;
  std::optional<std::uint32_t> choice;
  std::optional<std::string> issue;
};

struct Amended : Applied {
  std::vector<Choice> choices;  ///< If they were asked for; the string is then not mended.
};

/// Takes the steps in the order that docs/command-line.md states. It sorts if there is no plan, or the patch
/// asks for another order.
Amended amend(Applied opened, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop = {});

}  // namespace pipefit
