#pragma once

#include <filesystem>
#include <optional>

#include "platform/files.hpp"

namespace pipefit {

/// Where a window keeps its unsaved work, and finds that of one that crashed. Each window has a folder
/// under pipefit/recovery in the user's state folder, locked while it lives and removed when it closes in
/// peace.
class Recovery {
 public:
  Recovery();
  ~Recovery();

  /// The project that a dead window left.
  std::optional<std::filesystem::path> orphan() const;
  /// Makes the orphan this window's own copy.
  void adopt_orphan();
  void discard_orphan();

  /// Throws MachineError if the folder cannot be made.
  std::filesystem::path own_path();
  void forget();

 private:
  /// A folder that this process has locked.
  struct Claim {
    std::filesystem::path folder;
    platform::Handle lock;

    bool take(const std::filesystem::path& path);
    void remove();
  };

  void find_orphan();

  Claim own_;
  Claim orphan_;
};

}  // namespace pipefit
