#include "ui/panels/files/file_dialog.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <glib.h>

#include <algorithm>
#include <utility>

#include "platform/files.hpp"
#include "text/phrases.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

namespace fs = std::filesystem;

void FileDialog::enter(const fs::path& folder) {
  std::error_code unreadable;
  folder_ = platform::real_path(folder / ".");
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  chosen_.clear();
  filter_.clear();
  fault_.clear();
  entries_.clear();
  for (const auto& entry : fs::directory_iterator(folder_, unreadable)) {
    const std::string name = entry.path().filename().string();
    const auto written = std::chrono::floor<std::chrono::seconds>(
        std::chrono::file_clock::to_sys(entry.last_write_time(unreadable)));
    const std::string date =
        unreadable ? ""
                   : fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(written.time_since_epoch().count()));
    if (!name.starts_with('.')) entries_.push_back({!entry.is_directory(unreadable), name, date});
  }
  std::ranges::sort(entries_);
  fonts::ask_for(printable(folder_.string()));
  for (const Entry& entry : entries_) fonts::ask_for(printable(entry.name));
}

void FileDialog::draw_places(Ui& ui) {
  ImGui::BeginChild("places", {px(104), 0});
  const auto place = [&](const char* title, const char* path) {
    if (std::error_code absent;
        path != nullptr && fs::is_directory(path, absent) &&
        button(ui, title, {}, -1, platform::is_same_file(path, folder_) ? Weight::primary : Weight::plain))
      enter(path);
  };
  place("This job", home_.string().c_str());
  place("Working folder", ".");
  place("Home", g_get_home_dir());
  place("Documents", g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS));
  place("Downloads", g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD));
  for (const auto& [title, path] : platform::disks()) place(title.c_str(), path.string().c_str());
  ImGui::EndChild();
}

void FileDialog::draw_tools(Ui& ui, const Purpose& purpose) {
  if (button(ui, "Up", {})) enter(folder_.parent_path());
  ImGui::SameLine();
  label(draw::fitted(printable(folder_.string()), room().x - px(310), Face::body));
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(300));
  ImGui::SetNextItemWidth(px(120));
  entry(ui, "filter", filter_, "Filter");
  ImGui::SameLine();
  ImGui::Checkbox("All kinds", &shows_all_);
  hint(fmt::format("Not only {}", fmt::join(purpose.extensions, ", ")));
  ImGui::SameLine();
  menu_button(
      ui, "New folder",
      [&] {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(px(180));
        if (!entry(ui, "folder name", new_folder_, "Its name, then Enter") || new_folder_.empty()) return;
        std::error_code error;
        const fs::path path = folder_ / std::exchange(new_folder_, "");
        fs::create_directories(path, error);
        if (!error) enter(path);
        fault_ = error ? "The folder cannot be made: " + error.message() : "";
        ImGui::CloseCurrentPopup();
      },
      -1);
}

bool FileDialog::draw_entries(Ui& ui, const Purpose& purpose) {
  const ImGuiTextFilter filter(filter_.c_str());
  std::vector<const Entry*> shown;
  for (const Entry& entry : entries_)
    if (filter.PassFilter(entry.name.c_str()) &&
        (!entry.is_file || shows_all_ ||
         std::ranges::count(purpose.extensions, extension_of(entry.name)) > 0))
      shown.push_back(&entry);
  std::optional<Entry> clicked;
  titled_table(
      "entries", {"Name", "Changed"},
      ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersOuter | ImGuiTableFlags_SizingStretchProp, 0,
      shown.size(),
      [&](std::size_t row) {
        const Entry& entry = *shown[row];
        ImGui::TableNextColumn();
        if (selectable(static_cast<int>(row),
                       draw::fitted(printable(entry.name) + (entry.is_file ? "" : "/"), room().x, Face::body),
                       chosen_.contains(entry.name), entry.is_file ? theme::text : theme::fixed_end,
                       ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_SpanAllColumns |
                           ImGuiSelectableFlags_DontClosePopups))
          clicked = entry;
        ui.places["file " + printable(entry.name)] = last_item();
        table_cell(entry.date, theme::dim);
      },
      std::array{3.2F, 1.0F});
  if (!clicked) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (!clicked->is_file) {
    if (!twice) enter(folder_ / clicked->name);
    return false;
  }
  const bool takes_several = ui.commands.find(purpose.command.front()).usage.ends_with("...");
  if (!takes_several || !ImGui::GetIO().KeyCtrl) chosen_.clear();
  if (chosen_.erase(clicked->name) == 0) chosen_.insert(clicked->name);
  name_ = chosen_.size() == 1 ? *chosen_.begin() : "";
  return twice;
}

void FileDialog::draw_options(Ui& ui, const Purpose& purpose) {
  const std::vector<FileOption>& options = purpose.options;
  for (std::size_t at = 0; at < options.size(); ++at) {
    std::vector<std::string_view> titles;
    for (const FileOption::Entry& entry : options[at].entries) titles.push_back(entry.title);
    if (at > 0) ImGui::SameLine();
    ImGui::SetNextItemWidth(share_of_row(static_cast<int>(options.size() - at)));
    if (const auto title = choice(ui, options[at].name, titles, options_.at(at)))
      options_.at(at) = static_cast<std::size_t>(std::ranges::find(titles, *title) - titles.begin());
  }
}

/// A dialog for saving stays until its command has been taken, so that a name that is refused can be mended.
void FileDialog::accept(Ui& ui, const Purpose& purpose) {
  fs::path path = name_ == "~" || name_.starts_with("~/") ? fs::path(g_get_home_dir() + name_.substr(1))
                  : name_.empty()                         ? folder_
                                                          : folder_ / name_;
  std::error_code absent;
  if (!name_.empty() && fs::is_directory(path, absent)) {
    enter(path);
    name_ = purpose.name.value_or("");
    return;
  }
  if (purpose.name) {
    if (name_.empty()) return;
    if (std::ranges::count(purpose.extensions, extension_of(path)) == 0) path += purpose.extensions.front();
    if (fs::exists(path, absent) && std::exchange(warned_of_, path) != path) return;
  } else if (!fs::exists(path, absent)) {
    fault_ = "There is no " + printable(path.filename().string());
    return;
  }
  Words words = purpose.command;
  const bool issues = words.front() == "issue-and-save";
  if (issues) words.push_back(project_path_for_issue(ui.job, path.parent_path()).string());
  if (!name_.empty() || chosen_.empty()) words.push_back(path.string());
  for (const std::string& name : chosen_)
    if (name_.empty()) words.push_back((folder_ / name).string());
  for (std::size_t at = 0; at < purpose.options.size(); ++at) {
    const FileOption::Entry& entry = purpose.options[at].entries[options_.at(at)];
    if (!entry.before.empty()) ui.requests.push_back({split_words(std::string(entry.before))});
    for (const std::string& word : split_words(std::string(entry.words))) words.push_back(word);
  }
  if (!purpose.name) ui.issue("dialog", "none");
  ui.requests.push_back({words});
  if (purpose.name) ui.issue("dialog", "none");
  if (issues) ui.issue("dialog", "none");
}

void FileDialog::draw(Ui& ui, Dialog dialog, bool appearing) {
  const Purpose purpose = purpose_of(ui, dialog);
  if (appearing) {
    const bool has_moved = std::exchange(home_, folder_of(ui.job)) != home_ && !home_.empty();
    enter(has_moved ? home_ : folder_.empty() ? "." : folder_);
    name_ = purpose.name.value_or("");
    warned_of_.clear();
    options_ = {};
  }
  label(purpose.title, theme::text, Face::large);
  draw_tools(ui, purpose);
  ImGui::BeginChild("folder",
                    {0, (purpose.options.empty() ? -2.0F : -3.0F) * ImGui::GetFrameHeightWithSpacing()});
  draw_places(ui);
  ImGui::SameLine();
  bool accepted = draw_entries(ui, purpose);
  ImGui::EndChild();
  if (appearing) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  accepted |= entry(ui, "name", name_, purpose.name ? "Name" : "Name or path; Ctrl+click chooses several");
  if (ImGui::IsItemEdited()) std::tie(warned_of_, fault_) = std::pair("", "");
  draw_options(ui, purpose);
  const bool has_none = name_.empty() && chosen_.empty(),
             takes_a_folder = dialog == Dialog::open || dialog == Dialog::remeasure;
  ImGui::BeginDisabled(has_none && !takes_a_folder);
  accepted |= button(ui,
                     !warned_of_.empty()          ? "Replace"
                     : dialog == Dialog::issue    ? "Issue"
                     : purpose.name               ? "Save"
                     : has_none && takes_a_folder ? "Open this folder"
                                                  : "Open",
                     {}, px(130), Weight::primary);
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Cancel", {"dialog", "none"}, px(90));
  ImGui::SameLine();
  const std::string note = !warned_of_.empty() ? printable(warned_of_.filename().string()) + " exists already"
                           : !fault_.empty()   ? fault_
                           : dialog == Dialog::issue
                               ? "The project is saved with it, as " +
                                     printable(project_path_for_issue(ui.job, folder_).filename().string())
                           : purpose.name && purpose.extensions.size() > 1
                               ? fmt::format("As {}", fmt::join(purpose.extensions, ", "))
                               : "";
  label(draw::fitted(note, room().x, Face::body),
        warned_of_.empty() && fault_.empty() ? theme::dim : theme::limit);
  if (accepted && (!has_none || takes_a_folder)) accept(ui, purpose);
}

}  // namespace pipefit
