#include "ui/panels/file_dialog.hpp"

#include <algorithm>
#include <utility>

#include "text/phrases.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

struct Purpose {
  std::string title;
  Words command;
  std::string suggestion;  ///< The name to save under; empty for opening.
};

/// A list under the file's name.
struct Option {
  struct Entry {
    std::string_view title;
    std::string_view words;   ///< They follow the file's name.
    std::string_view before;  ///< A command that comes first.
  };

  std::string name;
  std::vector<Entry> entries;
};

std::vector<Option> options_of(Dialog dialog) {
  if (dialog == Dialog::view)
    return {{"size",
             {{"1920 × 1080", "1920 1080"},
              {"3840 × 2160", "3840 2160"},
              {"7680 × 4320", "7680 4320"},
              {"A4 cover, 2480 × 3508", "2480 3508"}}},
            {"background", {{"With the ground", ""}, {"Transparent", "transparent"}}}};
  if (dialog == Dialog::film)
    return {
        {"subject",
         {{"The camera circling", "", "turntable on"},
          {"A ride down the bore", "", "ride on"},
          {"The assembly", "", "assemble on"},
          {"The tour", "", "tour on"},
          {"What plays now", ""}}},
        {"length", {{"5 seconds", "5"}, {"10 seconds", "10"}, {"30 seconds", "30"}, {"60 seconds", "60"}}}};
  return {};
}

/// That of the selected weld, from 1.
std::string stalk_in_hand(const Ui& ui) {
  if (ui.job.plan() == nullptr) return "1";
  const std::vector<Stalk>& stalks = ui.job.report->string().stalks;
  return std::to_string(std::ranges::upper_bound(stalks, ui.view.selected.back(), {}, &Stalk::first) -
                        stalks.begin());
}

Purpose purpose_of(const Ui& ui, Dialog dialog) {
  static const std::map<Dialog, Purpose> purposes{
      {Dialog::open, {"Open scans, a folder of them, or a project", {"open"}}},
      {Dialog::remeasure, {"Add a delivery, or new scans of some ends", {"remeasure"}}},
      {Dialog::tally, {"Choose the tally", {"set", "tally"}}},
      {Dialog::zones, {"Choose a table of zones", {"set", "zones"}}},
      {Dialog::new_tally, {"Read a tally into this job", {"tally"}}},
      {Dialog::readings, {"Add files of gauge readings", {"record"}}},
      {Dialog::changes_page, {"Save the changes page", {"changes"}, "changes.pdf"}},
      {Dialog::spec, {"Choose a specification", {"spec"}}},
      {Dialog::report, {"Save the engineer's report", {"report"}, "report.pdf"}},
      {Dialog::log, {"Save the weld log as .pdf, .csv or .xlsx", {"log"}, "log.pdf"}},
      {Dialog::ends, {"Save each end's figures as .csv or .xlsx", {"save-ends"}, "ends.csv"}},
      {Dialog::families, {"Save the families as .csv or .xlsx", {"save-families"}, "families.csv"}},
      {Dialog::counterbores,
       {"Save the machinist's list as .csv or .xlsx", {"save-counterbores"}, "counterbores.csv"}},
      {Dialog::save, {"Save the project", {"save"}, "job.pipefit"}},
      {Dialog::sheet, {"Save the marking sheet", {"save"}, "sheet.pdf"}},
      {Dialog::plan,
       {"Save the plan as .csv, .xlsx or .json, or its settings as .toml", {"save"}, "plan.csv"}},
      {Dialog::screenshot, {"Save a screenshot", {"screenshot"}, "pipefit.png"}},
      {Dialog::view, {"Save the 3-D view", {"save-view"}, "view.png"}},
      {Dialog::film, {"Film the window", {"film"}, "film.webp"}},
      {Dialog::sweep, {"Save the sweep as .csv or .xlsx", {"save-sweep"}, "sweep.csv"}},
      {Dialog::heatmap, {"Save the heatmap", {"save-heatmap"}, "heatmap.png"}},
  };
  if (dialog != Dialog::stalk_sheet) return purposes.at(dialog);
  const std::string stalk = stalk_in_hand(ui);
  return {"Save the sheet of stalk " + stalk, {"stalk", stalk}, "stalk-" + stalk + ".pdf"};
}

template <std::size_t size>
void assign(std::array<char, size>& buffer, std::string_view text) {
  buffer = {};
  text.copy(buffer.data(), size - 1);
}

}  // namespace

void FileDialog::enter(const fs::path& folder) {
  std::error_code unreadable;
  folder_ = fs::weakly_canonical(folder, unreadable);
  chosen_.clear();
  entries_ = {{false, ".."}};
  for (const auto& entry : fs::directory_iterator(folder_, unreadable))
    if (const std::string name = entry.path().filename().string(); !name.starts_with('.'))
      entries_.push_back({!entry.is_directory(unreadable), name});
  std::ranges::sort(entries_);
  fonts::ask_for(printable(folder_.string()));
  for (const Entry& entry : entries_) fonts::ask_for(printable(entry.name));
}

bool FileDialog::draw_entries(bool several, int rows_below) {
  std::optional<Entry> clicked;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
  ImGui::BeginChild("entries", {0, static_cast<float>(-rows_below) * ImGui::GetFrameHeightWithSpacing()},
                    true);
  rows_in_sight(entries_.size(), [&](std::size_t row) {
    const Entry& entry = entries_[row];
    if (selectable(static_cast<int>(row), printable(entry.name) + (entry.is_file ? "" : "/"),
                   chosen_.contains(entry.name), entry.is_file ? theme::text : colours::fixed_end,
                   ImGuiSelectableFlags_AllowDoubleClick))
      clicked = entry;
  });
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!clicked) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (!clicked->is_file) {
    if (!twice) enter(folder_ / clicked->name);
    return false;
  }
  if (!several || !ImGui::GetIO().KeyCtrl) chosen_.clear();
  if (chosen_.erase(clicked->name) == 0) chosen_.insert(clicked->name);
  assign(name_, chosen_.size() == 1 ? *chosen_.begin() : "");
  return twice;
}

void FileDialog::draw_options(Ui& ui, Dialog dialog) {
  const std::vector<Option> options = options_of(dialog);
  for (std::size_t at = 0; at < options.size(); ++at) {
    std::vector<std::string_view> titles;
    for (const Option::Entry& entry : options[at].entries) titles.push_back(entry.title);
    if (at > 0) ImGui::SameLine();
    ImGui::SetNextItemWidth(share_of_row(static_cast<int>(options.size() - at)));
    if (const auto title = choice(ui, options[at].name, titles, options_.at(at)))
      options_.at(at) = static_cast<std::size_t>(std::ranges::find(titles, *title) - titles.begin());
  }
}

void FileDialog::accept(Ui& ui, Dialog dialog) {
  const Purpose purpose = purpose_of(ui, dialog);
  fs::path path = folder_ / name_.data();
  std::error_code absent;
  if (name_[0] != 0 && fs::is_directory(path, absent)) {
    enter(path);
    return assign(name_, purpose.suggestion);
  }
  if (!purpose.suggestion.empty()) {
    if (name_[0] == 0) return;
    if (!path.has_extension()) path += fs::path(purpose.suggestion).extension();
    if (fs::exists(path, absent) && std::exchange(warned_of_, path) != path) return;
  }
  Words words = purpose.command;
  if (name_[0] != 0 || chosen_.empty()) words.push_back(path.string());
  if (name_[0] == 0)
    for (const std::string& name : chosen_) words.push_back((folder_ / name).string());
  ui.issue("dialog", "none");
  const std::vector<Option> options = options_of(dialog);
  for (std::size_t at = 0; at < options.size(); ++at) {
    const Option::Entry& entry = options[at].entries[options_.at(at)];
    if (!entry.before.empty()) ui.requests.push_back({split_words(std::string(entry.before))});
    for (const std::string& word : split_words(std::string(entry.words))) words.push_back(word);
  }
  ui.requests.push_back({words});
}

void FileDialog::draw(Ui& ui, Dialog dialog, bool appearing) {
  const Purpose purpose = purpose_of(ui, dialog);
  const bool saving = !purpose.suggestion.empty();
  if (appearing) {
    enter(folder_.empty() ? "." : folder_);
    assign(name_, purpose.suggestion);
    warned_of_.clear();
    options_ = {};
  }
  label(purpose.title, theme::text, Face::large);
  paragraph(printable(folder_.string()), theme::dim, Face::body);
  bool accepted = draw_entries(purpose.command.size() == 1 && !saving, options_of(dialog).empty() ? 2 : 3);
  if (appearing) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  accepted |= ImGui::InputTextWithHint(
      "##name", saving ? "Name" : "Name or path; Ctrl+click chooses several", name_.data(), name_.size(),
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemEdited()) warned_of_.clear();
  draw_options(ui, dialog);
  const bool whole_folder = !saving && name_[0] == 0 && chosen_.empty();
  accepted |= button(ui,
                     !warned_of_.empty() ? "Replace"
                     : saving            ? "Save"
                     : whole_folder      ? "Open this folder"
                                         : "Open",
                     {}, px(130), Weight::primary);
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(90));
  if (!warned_of_.empty()) {
    ImGui::SameLine();
    label(printable(warned_of_.filename().string()) + " exists already.", theme::limit);
  }
  if (accepted) accept(ui, dialog);
}

}  // namespace pipefit
