#pragma once

#include "workflow/actions.hpp"
#include "workflow/apply.hpp"
#include "workflow/changes.hpp"

namespace pipefit {

/// What one command line asks of a project, in the user's words.
struct Amendment {
  Patch patch;
  std::vector<Words> actions;
  std::string why;
  bool lists_choices = false;
  std::optional<std::uint32_t> choice;

  bool has(Action::Phase phase) const;
};

struct Amended {
  Edit edit;
  std::vector<Choice> choices;  ///< If they were asked for; nothing has then changed.
};

/// Takes the steps in the order that docs/command-line.md states. It sorts if there is no plan, or the patch
/// asks for another order.
Amended amend(Edit edit, const Amendment& amendment, Pairs& pairs, const std::stop_token& stop = {});

}  // namespace pipefit
