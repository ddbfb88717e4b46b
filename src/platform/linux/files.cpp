#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace pipefit::platform {
namespace {

namespace fs = std::filesystem;

int descriptor_of(const Handle& handle) {
  return static_cast<int>(handle.get());
}

Handle open_folder(const fs::path& folder) {
  return Handle(open(folder.c_str(), O_DIRECTORY | O_CLOEXEC));
}

/// Only root may give a file away, but any member of its group may keep it in that group.
void take_over_rights(int descriptor, const struct stat& old) {
  for (const uid_t owner : {old.st_uid, static_cast<uid_t>(-1)})
    if (fchown(descriptor, owner, old.st_gid) == 0) break;
  fchmod(descriptor, old.st_mode & 0777);
}

}  // namespace

bool Handle::close() {
  return !*this || ::close(static_cast<int>(std::exchange(value_, none))) == 0;
}

Draft::Draft(fs::path path) : path_(std::move(path)) {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail();
  if (exists && !S_ISREG(old.st_mode)) {
    handle_ = Handle(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    if (exists && access(path_.c_str(), W_OK) != 0) fail();
    target_ = real_path(path_);
    handle_ = Handle(open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    if (!handle_ && errno == EOPNOTSUPP) {  // Memory sticks and network shares have no unnamed files.
      temporary_ = temporary_name(getpid());
      handle_ = Handle(open(temporary_.c_str(), O_CREAT | O_TRUNC | O_NOFOLLOW | O_WRONLY | O_CLOEXEC, 0666));
    }
    if (exists && handle_) take_over_rights(descriptor_of(handle_), old);
  }
  if (!handle_) fail();
}

void Draft::fail() const {
  const int error = errno;
  fail(std::strerror(error), error == ENOSPC || error == EDQUOT || error == EFBIG ? Obstacle::full
                             : error == ENOENT || error == ENOTDIR                ? Obstacle::no_folder
                                                                                  : Obstacle::other);
}

void Draft::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_of(handle_), bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(static_cast<std::size_t>(written));
    else if (errno != EINTR)
      fail();
  }
}

void Draft::clear() {
  const int descriptor = descriptor_of(handle_);
  if (lseek(descriptor, 0, SEEK_SET) != 0 || (!target_.empty() && ftruncate(descriptor, 0) != 0)) fail();
}

void Draft::sync() {
  if (!target_.empty() && fsync(descriptor_of(handle_)) != 0) fail();
}

void Draft::commit() {
  if (target_.empty()) return;
  if (temporary_.empty()) {
    temporary_ = temporary_name(getpid());
    unlink(temporary_.c_str());  // A killed process with our number may have left it.
    const std::string unnamed = fmt::format("/proc/self/fd/{}", handle_.get());
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
  }
  // The shared folder of a virtual machine cannot rename an open file.
  if (!handle_.close() || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  // The new name survives a power cut only once the folder is on the disk too. Until then the old file does.
  if (const Handle folder = open_folder(target_.parent_path())) fsync(descriptor_of(folder));
}

fs::path real_path(const fs::path& path) {
  std::error_code unreachable;
  const fs::path whole = fs::absolute(path, unreachable);
  const fs::path real = fs::weakly_canonical(whole, unreachable);
  return !real.empty() ? real : !whole.empty() ? whole : path;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

std::FILE* open_to_read(const fs::path& path) {
  return std::fopen(path.c_str(), "rbe");
}

Handle lock_folder(const fs::path& folder, Waiting waiting) {
  Handle lock = open_folder(folder);
  if (lock && flock(descriptor_of(lock), waiting == Waiting::never ? LOCK_EX | LOCK_NB : LOCK_EX) != 0)
    lock.close();
  return lock;
}

std::vector<std::pair<std::string, fs::path>> disks() {
  return {{"Drives", fs::path("/media") / g_get_user_name()}, {"Computer", "/"}};
}

}  // namespace pipefit::platform
