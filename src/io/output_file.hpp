#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "platform/files.hpp"

namespace pipefit {

/// A file that appears whole or not at all, as a platform::Draft does.
/// Open it before long work: an unwritable path fails at once. Every failure is a MachineError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path) : draft_(std::move(path)) {}

  const std::filesystem::path& path() const { return draft_.path(); }
  /// With links followed; empty for a device.
  const std::filesystem::path& target() const { return draft_.target(); }
  /// Forgets all that was written.
  void restart();
  /// Buffered.
  void write(std::string_view bytes);
  /// Puts the bytes on the disk, still without their name. Of several files, flush all before committing any.
  void flush();

  /// Flushes, and gives the bytes the name. Call it once, last.
  void commit();

 private:
  platform::Draft draft_;
  std::string buffer_;
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace pipefit
