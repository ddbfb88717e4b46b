#pragma once

#include "report/due.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

/// The left pane of a generated lot: generate, compute and sort.
class LotPane {
 public:
  void draw(Ui& ui);

 private:
  void draw_recipe(Ui& ui);
  void draw_more(Ui& ui);

  std::size_t model_ = static_cast<std::size_t>(LotRecipe{}.model);
  std::string pipes_ = "400", points_ = "200", seed_ = "1";
  bool has_outside_ = false;
  std::uint64_t lot_revision_ = 0;
};

/// The left pane of a job: its steps, each with its state and one next action.
class JobSteps {
 public:
  void draw(Ui& ui);

 private:
  struct EndCounts {
    std::size_t warned = 0, repaired = 0;
  };

  /// The button of the first step that `is_due` stands out. Says whether this one was pressed.
  bool draw_title(Ui& ui, int number, const std::string& title, bool is_due, const RowButton& action,
                  const std::function<void()>& menu);
  void draw_scans(Ui& ui);
  void draw_rules(Ui& ui);
  void draw_plan(Ui& ui);
  void draw_issue(Ui& ui);
  void draw_line(Ui& ui);

  bool has_next_ = false;
  Memo<EndCounts, std::shared_ptr<const PreparedLot>> ends_;
  Memo<std::vector<Due>, std::shared_ptr<const Report>> due_;
};

/// The worst weld, the proof, and the other orders. Needs a plan.
void draw_result(Ui& ui);

void draw_rules_form(Ui& ui);

}  // namespace pipefit
