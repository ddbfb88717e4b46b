#include "report/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_unsaved_warning(Ui& ui) {
  label("There is unsaved work", theme::text, Face::large);
  const bool can_save = ui.job.unsaved || ui.job.is_recording;
  paragraph(can_save ? "Rotations set by hand, made welds, readings and revisions will be lost unless the "
                       "project is saved."
            : ui.job.proposal
                ? "A change waits for your answer, and would be lost."
                : "The new rules would be lost. A project holds them only once it is sorted by them.",
            theme::dim, Face::body);
  ImGui::Spacing();
  if (can_save) {
    button(ui, "Save", {"save-project"}, px(90), Weight::primary);
    ImGui::SameLine();
  }
  if (button(ui, "Discard", {}, px(90))) ui.requests.push_back({ui.view.postponed, true});
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(90));
}

void draw_drop_question(Ui& ui) {
  label("Whose scans are these?", theme::text, Face::large);
  paragraph(
      fmt::format("In {}, they would bring new pipes, and replace the scans of ends that have their names.",
                  ui.job.name()),
      theme::dim, Face::body);
  ImGui::Spacing();
  for (const auto& [title, command] : {std::pair{"This job's", "remeasure"}, {"A new job's", "open"}}) {
    if (button(ui, title, {"dialog", "none"}, px(110))) {
      for (const Words& words : ui.view.dropped) ui.requests.push_back({words});
      ui.requests.back().words.front() = command;
    }
    ImGui::SameLine();
  }
  button(ui, "Cancel", {"dialog", "none"}, px(90));
}

void draw_find_dialog(Ui& ui, bool appearing) {
  constexpr std::size_t most_listed = 9;
  if (appearing) {
    ui.draft.clear();
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-1);
  const bool entered = entry(ui, "find", ui.draft, "A pipe's name, or a weld's tag");
  const Lot& lot = *ui.job.lot();
  const Report& report = *ui.job.report;
  std::vector<std::pair<std::string, std::string>> found;  // What to find, and what it is.
  for (const WeldRow& weld : report.welds)
    if (weld.tag == Tag::parse(ui.draft))
      found.emplace_back("t" + weld.tag.text(), fmt::format("Weld {}: {} with {}", weld.tag.text(),
                                                            lot.label(weld.fixed), lot.label(weld.loose)));
  const ImGuiTextFilter filter(ui.draft.c_str());
  const auto add = [&](Pipe pipe) {
    found.emplace_back(lot.names[pipe], fmt::format("{}: {}", lot.names[pipe],
                                                    whereabouts(report, End::of(pipe, Side::north)).text));
  };
  if (const auto exact = lot.find(ui.draft)) add(*exact);
  for (Pipe pipe = 0; !ui.draft.empty() && pipe < lot.pipes() && found.size() < most_listed; ++pipe)
    if (lot.names[pipe] != ui.draft && filter.PassFilter(lot.names[pipe].c_str())) add(pipe);
  for (std::size_t at = 0; at < found.size(); ++at) {
    if (!selectable(static_cast<int>(at), found[at].second, at == 0) && !(entered && at == 0)) continue;
    ui.issue("dialog", "none");
    ui.issue("find", found[at].first);
  }
  if (found.empty())
    label(ui.draft.empty() ? "Enter goes to the first; Escape closes." : "Nothing has that name.",
          theme::dim);
  if (entered && found.empty()) ImGui::SetKeyboardFocusHere(-1);
}

}  // namespace pipefit
