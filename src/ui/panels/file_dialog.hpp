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
  bool draw_entries(bool several);
  void accept(Ui& ui, Dialog dialog);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::set<std::string> chosen_;
  std::array<char, 1024> name_{};
  std::filesystem::path warned_of_;  ///< It exists, and the user has been told.
};

}  // namespace pipefit
