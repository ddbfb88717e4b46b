#include "report/phrases.hpp"
#include "report/verdicts.hpp"
#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

void draw_row(const Report& report, const Changes::OfWeld& change) {
  const auto cell = [](const std::string& text, Rgba colour) {
    ImGui::TableNextColumn();
    label(draw::fitted(text, room().x), colour, Face::small);
  };
  const auto [was, now] = change_phrases(report, change);
  cell(change.tag.text(), theme::limit);
  cell(was, theme::dim);
  if (!change.now) return cell(now, theme::dim);
  const WeldRow& row = report.welds[*change.now];
  cell(now, theme::text);
  cell(step_phrase(row) + (row.fails()      ? ", fails"
                           : row.is_tight() ? ", tight"
                                            : ""),
       row.passes() ? theme::pass : theme::fail);
}

std::string pipes_text(const Lot& lot, const Changes& changes) {
  std::array<std::vector<std::string>, 3> lists;
  for (const auto& [pipe, was, now] : changes.pipes)
    lists.at(!was   ? 0
             : !now ? 1
                    : 2)
        .push_back(lot.names[pipe] + (was && now ? fmt::format(" ({} to {})", *was + 1, *now + 1) : ""));
  constexpr std::array titles{"In", "Out", "To another stalk"};
  std::string text;
  for (std::size_t at = 0; at < lists.size(); ++at)
    if (!lists.at(at).empty()) text += fmt::format("{}: {}.  ", titles.at(at), listed(lists.at(at), 5));
  return text;
}

/// What changes, old beside new.
void draw_change_list(const Report& report, const Changes& changes) {
  ImGui::BeginChild("changes", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (const std::string pipes = pipes_text(report.lot(), changes); !pipes.empty())
    paragraph(pipes, theme::text);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) paragraph(alert, theme::fail);
  if (!changes.welds.empty())
    titled_table(
        "welds", {"Weld", "Was", "Now", "Hi-lo"}, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp,
        0, changes.welds.size(), [&](std::size_t row) { draw_row(report, changes.welds[row]); },
        std::array{0.7F, 5.0F, 5.0F, 1.7F});
  ImGui::EndChild();
}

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

void draw_choices(Ui& ui) {
  const Offer& offer = *ui.job.offer;
  const std::size_t shown = std::min(ui.view.previewed, offer.choices.size() - 1);
  label(title_of(offer.asked), theme::text, Face::large);
  paragraph("Nothing has changed yet. Click a mend to see it, and then take it.");
  titled_table("choices", {"Mend", "Welds changed", "Failing", "Worst to make", "Least window", "Length"}, 0,
               0, offer.choices.size(), [&](std::size_t at) {
                 draw_choice_row(ui, offer.choices[at], offer.changes[at], at, at == shown);
               });
  draw_change_list(offer.choices[shown].report, offer.changes[shown]);
  const Words take{"take", std::to_string(shown + 1), ui.draft};
  if (offer.asked[0] == "reject" || offer.asked[0] == "hold") {
    ImGui::SetNextItemWidth(-px(240));
    if (entry(ui, "why", ui.draft, "Why? It goes into the log")) ui.requests.push_back({take});
    ImGui::SameLine();
  }
  ImGui::BeginDisabled(ui.job.is_recording);
  button(ui, "Take this mend", ui.draft.empty() ? Words{take[0], take[1]} : take, px(130), Weight::primary);
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Cancel", {"take", "none"}, px(90));
}

void draw_changes(Ui& ui) {
  const Changes& changes = ui.job.report->changes;
  const bool is_first = changes.since == nullptr;
  label(is_first ? "Issue the plan to the crew" : "Changes since revision " + changes.since->name,
        theme::text, Face::large);
  paragraph(
      ui.job.is_recording     ? "Mending…"
      : ui.job.is_out_of_date ? "The plan is out of date: sort it before you issue it."
      : is_first
          ? fmt::format("{} of {} pass. Once it is issued, nothing changes the plan without asking.",
                        grouped(ui.job.report->verdict.passing), counted(ui.job.report->welds.size(), "weld"))
          : changes_phrase(changes),
      theme::limit, Face::body);
  const Changes none;
  draw_change_list(*ui.job.report, ui.job.is_held() ? changes : none);
  ImGui::BeginDisabled(ui.history.neighbour(History::Way::back) == nullptr || changes.empty() ||
                       !ui.job.is_held());
  button(ui, "Undo", {"undo"}, px(70));
  ImGui::EndDisabled();
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(350));
  label("Revision", theme::dim);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-px(196));
  if (entry(ui, "revision", ui.draft, "such as A")) ui.issue("name-revision", ui.draft);
  ImGui::SameLine();
  button(ui, "Issue and save…", {"name-revision", ui.draft}, px(116), Weight::primary);
  ImGui::SameLine();
  button(ui, "Close", {"dialog", "none"}, -1);
}

void draw_proposal(Ui& ui) {
  const Proposal& proposal = *ui.job.proposal;
  label("Change the plan that the crew holds?", theme::text, Face::large);
  paragraph(proposal.changes.empty() ? "No mark would move."
                                     : fmt::format("It would mean {}.", changes_phrase(proposal.changes)),
            theme::limit, Face::body);
  for (const std::string& note : proposal.notes)
    paragraph(capitalised(with_titles_for_options(note)) + '.', theme::text);
  draw_change_list(*proposal.report, proposal.changes);
  button(ui, proposal.is_record ? "Record it" : "Keep the change", {"keep"}, px(130),
         proposal.is_record ? Weight::primary : Weight::plain);
  ImGui::SameLine();
  button(ui, proposal.is_record ? "Do not record it" : "Leave the plan as it is", {"discard"}, px(160),
         proposal.is_record ? Weight::plain : Weight::primary);
}

void draw_cut(Ui& ui) {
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
    cut("Cut out", {"cut-out", weld_word(lead)});
  } else {
    ImGui::SetNextItemWidth(px(50));
    entry(ui, "cut", ui.draft, "");
    ImGui::SameLine();
    label("mm", theme::dim);
    ImGui::SameLine();
    for (const auto& [title, end] : {std::pair{"Fixed end", weld.fixed}, {"Loose end", weld.loose}})
      cut(title, {"cut-back", fmt::format("{}:{}:{}", lot.names[end.pipe()], end.letter(), ui.draft)});
  }
  button(ui, "Cancel", {"dialog", "none"}, px(80));
  paragraph(fmt::format("Fixed end {}, loose end {}.", lot.label(weld.fixed), lot.label(weld.loose)));
}

/// One thing to type, which is the last word of a command. Says whether that was given.
bool ask(Ui& ui, const std::string& title, const std::string& text, const char* placeholder,
         const std::string& verb, Words command) {
  label(title, theme::text, Face::large);
  paragraph(text, theme::dim, Face::body);
  ImGui::SetNextItemWidth(-px(190));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool is_given = entry(ui, "answer", ui.draft, placeholder);
  ImGui::SameLine();
  is_given |= button(ui, verb, {}, px(90), Weight::primary);
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(80));
  if (!is_given || ui.draft.empty()) return false;
  command.push_back(ui.draft);
  ui.issue("dialog", "none");
  ui.requests.push_back({command});
  return true;
}

}  // namespace

void draw_line_dialog(Ui& ui, Dialog dialog, bool appearing) {
  if (ui.job.plan() == nullptr || (dialog == Dialog::choices && !ui.job.offer))
    return ui.issue("dialog", "none");
  if (dialog == Dialog::proposal) draw_proposal(ui);
  if (appearing) ui.draft = dialog == Dialog::changes ? next_revision_name(*ui.job.project) : "";
  if (dialog == Dialog::choices) draw_choices(ui);
  if (dialog == Dialog::changes) draw_changes(ui);
  if (dialog == Dialog::cut_back) draw_cut(ui);
  if (const std::uint32_t lead = ui.view.selected.back(); dialog == Dialog::withdraw)
    ask(ui, "Withdraw the readings of weld " + ui.job.report->welds[lead].tag.text(),
        "They will no longer count. The weld stays made.", "Why? It goes into the log", "Withdraw",
        {"withdraw", weld_word(lead)});
  if (dialog == Dialog::wall &&
      ask(ui, "How thick is the wall?", "Neither the scans nor a tally say, and the weight rests on it.",
          "mm", "Lift", {"lift-set", "wall"}))
    ui.issue("mode", "lift");
}

}  // namespace pipefit
