#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pipefit {

/// A file that appears whole or not at all. Until commit() a file already at the path stays as it was,
/// and the new bytes have no name, so even a killed process leaves nothing behind.
/// Open it before long work: an unwritable path fails at once. Every failure is a MachineError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  const std::filesystem::path& path() const { return path_; }
  /// With links followed; empty for a device.
  const std::filesystem::path& target() const { return target_; }
  /// Forgets all that was written.
  void restart();
  /// Buffered.
  void write(std::string_view bytes);
  /// Puts the bytes on the disk, still without their name. Of several files, flush all before committing any.
  void flush();

  /// Flushes, and gives the bytes the name. Call it once, last.
  void commit();

 private:
  void write_through(std::string_view bytes);
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< With links followed; empty for a device, which is written in place.
  std::filesystem::path draft_;   ///< The new bytes' temporary name, while they have one.
  int descriptor_ = -1;
  std::string buffer_;
};

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace pipefit
