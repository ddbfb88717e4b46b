#include "ui/panels/files/file_dialog.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// As paper_kind_names has them.
std::size_t paper_index(Papers::Kind kind) {
  return kind == Papers::Kind::plan     ? 0
         : kind == Papers::Kind::report ? 2
         : kind == Papers::Kind::log    ? 3
                                        : 1;
}

/// Pages count from 0, and a stalk of 0 is all of them.
Words page_command(const ShownPage& shown, std::size_t page, std::size_t stalk) {
  Words words{"paper", std::string(paper_kind_names.at(paper_index(shown.papers.kind))),
              std::to_string(page + 1)};
  if (stalk > 0) words.push_back(std::to_string(stalk));
  return words;
}

void draw_paper_choices(Ui& ui, const ShownPage& shown) {
  segments(ui, "paper", paper_kind_names, paper_index(shown.papers.kind),
           std::array<std::string_view, 4>{"Marking sheet", "Changes", "Report", "Log"});
  const std::size_t stalks = ui.job.plan()->string.stalks.size(), stalk = shown.papers.stalk.value_or(0);
  if (shown.papers.kind == Papers::Kind::plan && stalks > 1) {
    const auto name = [](std::size_t at) { return at == 0 ? "All stalks" : fmt::format("Stalk {}", at); };
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(110));
    if (const auto chosen =
            pick_name(ui, "stalk", name(stalk), theme::text, static_cast<std::uint32_t>(stalks + 1), name))
      ui.requests.push_back({page_command(shown, 0, *chosen)});
  }
  const std::size_t pages = shown.printed ? shown.printed->pages : 1, page = std::min(shown.page, pages - 1);
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(230));
  label(fmt::format("Page {} of {}", page + 1, pages));
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(130));
  button_row(ui, {{"Back", page_command(shown, page - 1, stalk), page > 0},
                  {"Next##page", page_command(shown, page + 1, stalk), page + 1 < pages}});
}

}  // namespace

void PapersDialog::draw_page(Ui& ui, const ShownPage& page) {
  const bool is_new = std::exchange(printed_, page.printed) != page.printed;
  if (is_new && printed_) image_.emplace(printed_->bytes, printed_->pixels_across);
  ImGui::BeginChild("page", {0, -ImGui::GetFrameHeightWithSpacing()}, false,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (is_new) ImGui::SetScrollY(0);
  if (const glm::vec2 size = image_ ? image_->size() : glm::ivec2(1); printed_)
    draw::image(surface(ui, "page", size * room().x / size.x), image_->texture());
  ImGui::EndChild();
}

void PapersDialog::draw(Ui& ui) {
  const JobState& job = ui.job;
  if (job.plan() == nullptr) return ui.issue("dialog", "none");
  if (!job.page) return ui.issue("paper", "sheet");
  const ShownPage& shown = *job.page;
  if (shown.source != job.page_source())
    ui.requests.push_back({page_command(
        shown, shown.page,
        std::min<std::size_t>(shown.papers.stalk.value_or(0), job.plan()->string.stalks.size()))});
  draw_paper_choices(ui, shown);
  draw_page(ui, shown);
  constexpr std::array dialogs{"sheet", "changes-page", "report", "log"};
  const bool is_draft = job.unsaved || job.project_path.empty();
  ImGui::BeginDisabled(job.is_out_of_date);
  button(ui, "Save…",
         {"dialog", shown.papers.stalk ? "stalk-sheet" : dialogs.at(paper_index(shown.papers.kind))}, px(90),
         is_draft ? Weight::plain : Weight::primary);
  ImGui::SameLine();
  button(ui, "Open to print", {"open-paper"});
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Close", {"dialog", "none"}, px(90));
  ImGui::SameLine(0, px(20));
  if (job.is_out_of_date) return label("The plan is out of date: sort it first.", theme::limit);
  if (!is_draft) return;
  button(ui, "Save the project", {"save-project"}, 0, Weight::primary);
  ImGui::SameLine();
  label("Papers of a plan that is not saved are drafts.", theme::limit);
}

}  // namespace pipefit
