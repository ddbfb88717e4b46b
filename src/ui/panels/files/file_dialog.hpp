#pragma once

#include <set>

#include "ui/panels/files/purposes.hpp"

namespace pipefit {

class FileDialog {
 public:
  void draw(Ui& ui, Dialog dialog, bool appearing);

 private:
  struct Entry {
    bool is_file = false;
    std::string name, date;
    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  void draw_places(Ui& ui);
  void draw_tools(Ui& ui, const Purpose& purpose);
  /// Says whether a file was double-clicked.
  bool draw_entries(Ui& ui, const Purpose& purpose);
  void draw_options(Ui& ui, const Purpose& purpose);
  void accept(Ui& ui, const Purpose& purpose);

  std::filesystem::path folder_, home_;  ///< The second is the job's own, when that was last asked.
  std::vector<Entry> entries_;
  std::set<std::string> chosen_;
  std::string name_, filter_, new_folder_, fault_;
  bool shows_all_ = false;
  std::array<std::size_t, 2> options_{};  ///< What is chosen in each list of a picture or a film.
  std::filesystem::path warned_of_;       ///< It exists, and the user has been told.
};

/// The pages of the papers as they would be saved.
class PapersDialog {
 public:
  void draw(Ui& ui);

 private:
  void draw_page(Ui& ui, const ShownPage& page);

  std::shared_ptr<const Printed> printed_;
  std::optional<PanelImage> image_;  ///< Of that.
};

}  // namespace pipefit
