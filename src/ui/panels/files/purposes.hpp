#pragma once

#include "job/file_names.hpp"
#include "ui/panels/ui.hpp"

namespace pipefit {

/// A list under the file's name.
struct FileOption {
  struct Entry {
    std::string_view title;
    std::string_view words;   ///< They follow the file's name.
    std::string_view before;  ///< A command that comes first.
  };

  std::string name;
  std::vector<Entry> entries;
};

/// What a file is chosen for.
struct Purpose {
  std::string title;
  Words command;                        ///< The file follows.
  std::vector<std::string> extensions;  ///< The first is the usual one.
  std::optional<std::string> name;      ///< To save under; none for opening.
  std::vector<FileOption> options;
};

Purpose purpose_of(const Ui& ui, Dialog dialog);

}  // namespace pipefit
