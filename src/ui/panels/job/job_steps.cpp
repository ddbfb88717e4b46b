#include <fmt/ranges.h>

#include <algorithm>

#include "ui/panels/job/job_pane.hpp"
#include "workflow/naming.hpp"

namespace pipefit {

bool JobSteps::draw_title(Ui& ui, int number, const std::string& title, bool is_due, const RowButton& action,
                          const std::function<void()>& menu) {
  const bool is_next = is_due && !std::exchange(has_next_, true);
  ImGui::Separator();
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x, ImGui::GetFrameHeight()});
  const glm::vec2 lamp = row.at(0, 0.5F) + px(9, 0);
  draw::dot(lamp, 9, is_next ? theme::accent : theme::control);
  if (has_next_)
    draw::text(lamp, {0.5F, 0.5F}, std::to_string(number), is_next ? theme::white : theme::text);
  else
    draw::tick(lamp, theme::pass);
  draw::text(lamp + px(15, 0), {0, 0.5F}, title, theme::text, Face::strong);
  ImGui::SetCursorScreenPos(im(row.at(1, 0) - px(146, 0)));
  ImGui::BeginDisabled(!action.enabled);
  const bool is_pressed =
      button(ui, action.title, action.command, px(118), is_next ? Weight::primary : Weight::plain);
  ImGui::EndDisabled();
  ImGui::SameLine(0, px(3));
  menu_button(ui, "…##" + title, menu, -1);
  return is_pressed;
}

void JobSteps::draw_scans(Ui& ui) {
  const Project& project = *ui.job.project;
  const EndCounts& ends = ends_.of(project.prepared, [&] {
    EndCounts counts;
    for (const EndReport& end : project.prepared->ends) {
      counts.warned += end.warnings().empty() ? 0 : 1;
      counts.repaired += end.repairs.empty() ? 0 : 1;
    }
    return counts;
  });
  const std::size_t awaited = project.ledger.void_scans.size();
  draw_title(ui, 1, "Scans", awaited > 0, {"Add scans…", {"dialog", "remeasure"}}, [&] {
    menu_item(ui, "Read a tally…", {"dialog", "new-tally"});
    menu_item(ui, "How scans are read…", {"dialog", "reading"});
    menu_item(ui, "Look at each end", {"tab", "scans"});
    menu_item(ui, "Screen the ends", {"tab", "screening"});
  });
  const bool has_tally = std::ranges::any_of(project.survey->inputs, &Input::is_tally);
  paragraph(fmt::format("{} pipes, {}{}",
                        grouped(project.lot().pipes() - static_cast<Pipe>(project.lot().items.size())),
                        has_tally ? "with a tally" : "no tally",
                        ends.repaired > 0 ? fmt::format("; {} repaired", counted(ends.repaired, "end")) : ""),
            theme::text);
  for (const std::string& line : reading_in_force(ui.job.settings)) paragraph(line, theme::text);
  if (const std::vector<std::string>& notes = project.prepared->notes; !notes.empty()) {
    paragraph(counted(notes.size(), "note") + " on how they were read");
    hint(fmt::format("{}", fmt::join(notes, "\n")));
  }
  if (ends.warned > 0)
    button(ui, fmt::format("{} with a warning", counted(ends.warned, "end")), {"tab", "scans"}, -1);
  if (awaited > 0) paragraph(counted(awaited, "end") + " to scan again", theme::limit);
  for (const std::string& warning : project.prepared->warnings)
    paragraph(fmt::format("Warning: {}.", warning), theme::fail);
}

void JobSteps::draw_rules(Ui& ui) {
  const bool is_untouched = ui.job.settings.plan == PlanOptions{} && ui.job.settings.sheet == SheetOptions{};
  draw_title(ui, 2, "Rules", is_untouched && !ui.job.is_held(), {"Edit rules…", {"dialog", "rules"}}, [&] {
    menu_item(ui, "Load a specification…", {"dialog", "spec"});
    menu_item(ui, "Save as a specification…", {"dialog", "own-spec"},
              ui.job.plan() != nullptr && !ui.job.is_out_of_date);
  });
  const std::string rules = fmt::format("{}", fmt::join(rules_in_force(ui.job.settings), "\n"));
  paragraph(rules, theme::text);
  ui.labels.push_back({rules, last_item()});
}

void JobSteps::draw_plan(Ui& ui) {
  const Report* report = ui.job.report.get();
  const bool needs_sort = report == nullptr || ui.job.is_out_of_date;
  const bool needs_mend =
      !needs_sort && ui.job.is_held() && (report->verdict.failing_remaining > 0 || !report->breaches.empty());
  const bool leaves_pipes_out =
      !needs_sort && !ui.job.is_held() && !report->spares.empty() && !report->options().chooses_pipes();
  draw_title(ui, 3, "Plan", needs_sort || needs_mend || leaves_pipes_out,
             needs_mend ? RowButton{"Mend…", {"choices"}} : RowButton{"Sort", {"sort"}}, [&] {
               menu_item(ui, "Sort again", {"sort"});
               menu_item(ui, "Mend failing welds…", {"choices"}, !needs_sort);
               menu_item(ui, "Compare reaches", {"compare-reach"}, !needs_sort);
               menu_item(ui, "Engineer's report…", {"paper", "report"}, !needs_sort);
             });
  if (ui.job.is_out_of_date) paragraph("Made under other rules", theme::limit);
  if (leaves_pipes_out) paragraph("A sort would take the spares in", theme::limit);
  if (report != nullptr) draw_result(ui);
}

void JobSteps::draw_issue(Ui& ui) {
  const Report& report = *ui.job.report;
  const Changes& changes = report.changes;
  const bool is_due = changes.since == nullptr || !changes.empty(),
             is_ready = !ui.job.is_out_of_date && !ui.job.proposal;
  draw_title(ui, 4, "Issue", is_due,
             is_due ? RowButton{"Issue…", {"dialog", "changes"}, is_ready}
                    : RowButton{"Papers…", {"paper", "sheet"}, is_ready},
             [&] {
               menu_item(ui, "Marking sheet…", {"paper", "sheet"}, is_ready);
               menu_item(ui, "Changes page…", {"paper", "changes"}, is_ready);
             });
  paragraph(changes.since == nullptr ? "The crew has no revision"
                                     : fmt::format("The crew holds revision {} of {}", changes.since->name,
                                                   changes.since->stamp.date),
            theme::text);
  if (!changes.empty() && ui.job.is_held()) paragraph("Not issued: " + changes_phrase(changes), theme::limit);
}

void JobSteps::draw_line(Ui& ui) {
  const Report& report = *ui.job.report;
  const std::vector<Due>& due = due_.of(ui.job.report, [&] {
    std::vector<Due> all = what_is_due(report);
    std::erase_if(all, [](const Due& one) {
      return one.what == "issue" || one.what == "scan" || one.what == "mend" || one.what == "rules";
    });
    return all;
  });
  const bool is_done = report.verdict.made == report.verdict.welds;
  const bool is_pressed = draw_title(
      ui, 5, "Line", true,
      is_done ? RowButton{"Hand-over log…", {"paper", "log"}} : RowButton{"Record welds", {"tab", "table"}},
      [&] {
        menu_item(ui, "Add a file of readings…", {"dialog", "readings"});
        menu_item(ui, "The crew took another pipe", {"tab", "rack"});
        menu_item(ui, "History", {"tab", "history"});
        menu_item(ui, "Weld log…", {"paper", "log"});
      });
  if (is_pressed && !is_done) ui.issue("select", weld_word(report.verdict.welded));
  const Rect track = surface(ui, "progress", {room().x, px(4)});
  draw::box(track, theme::control, 2);
  draw::box({track.low,
             track.at(static_cast<float>(report.verdict.made) / static_cast<float>(report.welds.size()), 1)},
            theme::pass, 2);
  paragraph(fmt::format("{} of {} made", grouped(report.verdict.made), counted(report.welds.size(), "weld")),
            theme::text);
  if (!report.findings->warnings.empty())
    paragraph("The readings contradict the scans: see Readings.", theme::fail);
  for (const Due& one : due)
    if (ui.job.is_held() || one.what != "weld")
      linked_paragraph(ui, one.detail, one.what == "weld" ? theme::text : theme::limit);
}

void JobSteps::draw(Ui& ui) {
  label(draw::fitted(ui.job.name(), room().x - px(corner_width), Face::large), theme::text, Face::large);
  has_next_ = false;
  draw_scans(ui);
  draw_rules(ui);
  draw_plan(ui);
  if (ui.job.plan() == nullptr) return;
  draw_issue(ui);
  draw_line(ui);
}

}  // namespace pipefit
