#pragma once

#include <filesystem>
#include <set>

#include "ui/panels/ui.hpp"

namespace pipefit {

class FileDialog {
 public:
  void draw(Ui& ui, Dialog dialog, bool appearing);

 private:
  struct Entry {
    bool is_file;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  /// Says whether a file was double-clicked.
  bool draw_entries(bool several, int rows_below);
  void draw_options(Ui& ui, Dialog dialog);
  void accept(Ui& ui, Dialog dialog);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::set<std::string> chosen_;
  std::array<char, 1024> name_{};
  std::array<std::size_t, 2> options_{};  ///< What is chosen in each list of a picture or a film.
  std::filesystem::path warned_of_;       ///< It exists, and the user has been told.
};

}  // namespace pipefit
