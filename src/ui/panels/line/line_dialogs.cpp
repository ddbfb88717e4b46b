#include "ui/panels/line/line_dialogs.hpp"

#include "report/phrases.hpp"
#include "ui/panels/line/change_list.hpp"

namespace pipefit {
namespace {

/// The letter or number after the last revision's, if it is one.
std::string next_revision_name(const Project& project) {
  const std::string last = project.ledger.revision() != nullptr ? project.ledger.revision()->name : "@";
  const bool steps = last.size() == 1 && std::string_view("Zz9").find(last[0]) == std::string_view::npos;
  return steps ? std::string(1, static_cast<char>(last[0] + 1)) : "";
}

std::string title_of(const Words& asked) {
  if (asked.size() == 1) return "Mend the string";
  return fmt::format("{}{} {}", static_cast<char>(std::toupper(asked[0][0])), asked[0].substr(1), asked[1]);
}

void draw_choice_row(Ui& ui, const Choice& choice, const Changes& changes, std::size_t at, bool is_shown) {
  const Verdict& verdict = choice.report.verdict;
  ImGui::TableNextColumn();
  if (selectable(static_cast<int>(at), fmt::format("{}{}", at + 1, at == 0 ? "  best" : ""), is_shown,
                 theme::text, ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_DontClosePopups))
    ui.issue("preview", at + 1);
  ui.places[fmt::format("choice {}", at + 1)] = last_item();
  for (const std::string& text :
       {std::to_string(changes.new_marks()), std::to_string(verdict.failing_remaining),
        fmt::format("{:.3f} mm", verdict.worst_remaining_mm),
        choice.least_window_deg ? fmt::format("{:.1f}°", *choice.least_window_deg) : "none",
        fmt::format("{:.1f} m", choice.report.length_m())})
    table_cell(text, verdict.failing_remaining > ui.job.report->verdict.failing_remaining ? theme::fail
                                                                                          : theme::text);
}

}  // namespace

void LineDialogs::draw_choices(Ui& ui) {
  const Offer& offer = *ui.job.offer;
  const std::size_t shown = std::min(ui.view.previewed, offer.choices.size() - 1);
  label(title_of(offer.asked), theme::text, Face::large);
  paragraph("Nothing has changed yet. Click a mend to see it, and then take it.");
  titled_table("choices", {"Mend", "Welds changed", "Failing", "Worst to make", "Least window", "Length"}, 0,
               0, offer.choices.size(), [&](std::size_t at) {
                 draw_choice_row(ui, offer.choices[at], offer.changes[at], at, at == shown);
               });
  draw_change_list(ui, offer.choices[shown].report, offer.changes[shown],
                   {0, -ImGui::GetFrameHeightWithSpacing()});
  const Words take{"take", std::to_string(shown + 1), text_};
  if (offer.asked[0] == "reject" || offer.asked[0] == "hold") {
    ImGui::SetNextItemWidth(-px(240));
    if (entry(ui, "why", text_, "Why? It goes into the log")) ui.requests.push_back({take});
    ImGui::SameLine();
  }
  ImGui::BeginDisabled(ui.job.is_recording);
  button(ui, "Take this mend", text_.empty() ? Words{take[0], take[1]} : take, px(130), Weight::primary);
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Cancel", {"take", "none"}, px(90));
}

void LineDialogs::draw_changes(Ui& ui) {
  const Changes& changes = ui.job.report->changes;
  label(changes.since != nullptr ? "Changes since revision " + changes.since->name : "Changes so far",
        theme::text, Face::large);
  paragraph(ui.job.is_recording ? "Mending…" : changes_phrase(changes), theme::limit, Face::body);
  draw_change_list(ui, *ui.job.report, changes, {0, -ImGui::GetFrameHeightWithSpacing()});
  button(ui, "Changes page…", {"dialog", "changes-page"}, px(120));
  ImGui::SameLine();
  ImGui::BeginDisabled(ui.history.neighbour(History::Way::back) == nullptr);
  button(ui, "Undo", {"undo"}, px(70));
  ImGui::EndDisabled();
  ImGui::SameLine(0, px(24));
  ImGui::SetNextItemWidth(-px(240));
  bool issues = entry(ui, "revision", text_, "Revision");
  ImGui::SameLine();
  issues |= button(ui, "Issue and print…", {}, px(130));
  hint("Freeze the plan under this name, and save the marking sheet");
  if (issues) {
    ui.issue("issue", text_);
    ui.issue("dialog", text_.empty() ? "changes" : "sheet");
  }
  ImGui::SameLine();
  button(ui, "Close", {"dialog", "none"}, px(90), Weight::primary);
}

void LineDialogs::draw_cut(Ui& ui) {
  const Lot& lot = *ui.job.lot();
  const std::uint32_t lead = ui.view.selected.back();
  const WeldRow& weld = ui.job.report->welds[lead];
  const bool made = weld.made;
  label(made ? "Cut out weld " + weld.tag.text() : "Cut back an end of weld " + weld.tag.text(), theme::text,
        Face::large);
  paragraph(made ? "Both its ends will need new scans. This cannot be undone."
                 : "That end will need a new scan. This cannot be undone.",
            theme::dim, Face::body);
  const auto cut = [&](const std::string& title, const Words& command) {
    if (button(ui, title, command, px(90), Weight::primary)) ui.issue("dialog", "none");
    ImGui::SameLine();
  };
  if (made) {
    cut("Cut out", {"cut-out", std::to_string(lead + 1)});
  } else {
    ImGui::SetNextItemWidth(px(70));
    entry(ui, "cut", text_, "mm");
    ImGui::SameLine();
    for (const auto& [title, end] : {std::pair{"Fixed end", weld.fixed}, {"Loose end", weld.loose}})
      cut(title, {"cut-back", fmt::format("{}:{}:{}", lot.names[end.pipe()], end.letter(), text_)});
  }
  button(ui, "Cancel", {"dialog", "none"}, px(80));
  paragraph(fmt::format("Fixed end {}, loose end {}.", lot.label(weld.fixed), lot.label(weld.loose)));
}

void LineDialogs::draw(Ui& ui, Dialog dialog, bool appearing) {
  if (ui.job.plan() == nullptr || (dialog == Dialog::choices && !ui.job.offer))
    return ui.issue("dialog", "none");
  if (appearing) text_ = dialog == Dialog::changes ? next_revision_name(*ui.job.project) : "";
  if (dialog == Dialog::choices) draw_choices(ui);
  if (dialog == Dialog::changes) draw_changes(ui);
  if (dialog == Dialog::cut_back) draw_cut(ui);
}

}  // namespace pipefit
