#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pipefit::platform {

/// Owns one of the system's open files.
class Handle {
 public:
  Handle() = default;
  explicit Handle(std::intptr_t value) : value_(value) {}
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, none)) {}
  Handle& operator=(Handle&& other) noexcept {
    close();
    value_ = std::exchange(other.value_, none);
    return *this;
  }
  ~Handle() { close(); }

  explicit operator bool() const { return value_ != none; }
  std::intptr_t get() const { return value_; }
  /// False if the system reports a failure, as a network share may for a late write.
  bool close();

 private:
  static constexpr std::intptr_t none = -1;  ///< What both systems return when opening fails.
  std::intptr_t value_ = none;
};

/// New bytes for a file. Until commit() the file stays as it was, and a killed process leaves nothing behind.
/// A device is written in place. Every failure is a MachineError.
class Draft {
 public:
  explicit Draft(std::filesystem::path path);
  Draft(Draft&& other) noexcept;
  Draft& operator=(Draft&&) = delete;
  ~Draft();

  const std::filesystem::path& path() const { return path_; }
  /// The real path; empty for a device.
  const std::filesystem::path& target() const { return target_; }

  void write(std::string_view bytes);
  void clear();
  /// Puts the bytes on the disk.
  void sync();
  /// Gives synced bytes the file's name.
  void commit();

 private:
  enum class Obstacle { full, no_folder, in_use, other };

  /// With the system's last error.
  [[noreturn]] void fail() const;
  [[noreturn]] void fail(std::string_view cause, Obstacle obstacle) const;
  /// A name beside the target that no living process uses.
  std::filesystem::path temporary_name(unsigned process) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  ///< The new bytes' name, while they have one.
  Handle handle_;
};

/// The one spelling of a path: absolute, with links followed, and on Windows in the disk's own upper and
/// lower case. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

/// False if either is absent.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// As bytes. Null, with errno set, if it cannot be opened.
std::FILE* open_to_read(const std::filesystem::path& path);

enum class Waiting { never, for_its_turn };

/// Keeps other processes from locking the folder until the handle closes, or its process dies. Without a
/// handle if another has the lock, or the file system has no locks.
Handle lock_folder(const std::filesystem::path& folder, Waiting waiting);

/// Where a person starts to look for a disk: a title, and its folder, which may not exist.
std::vector<std::pair<std::string, std::filesystem::path>> disks();

}  // namespace pipefit::platform
