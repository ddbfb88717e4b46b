#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "core/errors.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_bytes = 1 << 20;

fs::path draft_beside(const fs::path& target) {
  static std::atomic<unsigned> drafts;
  return target.parent_path() / fmt::format(".pipefit-{}-{}.tmp", getpid(), drafts++);
}

/// Only root may give a file away, but any member of its group may keep it in that group.
void take_over_rights(int descriptor, const struct stat& old) {
  for (const uid_t owner : {old.st_uid, static_cast<uid_t>(-1)})
    if (fchown(descriptor, owner, old.st_gid) == 0) break;
  fchmod(descriptor, old.st_mode & 0777);
}

std::string_view remedy_for(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "free some space, or write to another disk";
    case ENOENT:
    case ENOTDIR:
      return "create the folder first, or choose another";
    default:
      return "choose a file that you may write";
  }
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail(errno);
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
    std::error_code error;
    target_ = fs::weakly_canonical(fs::current_path(error) / path_, error);
    if (error) fail(error.value());
    descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno == EOPNOTSUPP) {  // Memory sticks and network shares have no unnamed files.
      draft_ = draft_beside(target_);
      descriptor_ = open(draft_.c_str(), O_CREAT | O_TRUNC | O_NOFOLLOW | O_WRONLY | O_CLOEXEC, 0666);
    }
    if (exists && descriptor_ >= 0) take_over_rights(descriptor_, old);
  }
  if (descriptor_ < 0) fail(errno);
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      draft_(std::exchange(other.draft_, {})),
      descriptor_(std::exchange(other.descriptor_, -1)),
      buffer_(std::move(other.buffer_)) {}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::fail(int error) const {
  throw MachineError(fmt::format("cannot write {}: {}; {}", printable(path_.string()), std::strerror(error),
                                 remedy_for(error)));
}

void OutputFile::write_through(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(static_cast<std::size_t>(written));
    else if (errno != EINTR)
      fail(errno);
  }
}

void OutputFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() <= buffer_bytes) {
    buffer_ += bytes;
    return;
  }
  write_through(buffer_);
  buffer_.clear();
  write_through(bytes);
}

void OutputFile::restart() {
  buffer_.clear();
  if (lseek(descriptor_, 0, SEEK_SET) != 0 || (!target_.empty() && ftruncate(descriptor_, 0) != 0))
    fail(errno);
}

void OutputFile::flush() {
  write_through(std::exchange(buffer_, {}));
  if (!target_.empty() && fsync(descriptor_) != 0) fail(errno);
}

void OutputFile::commit() {
  flush();
  if (target_.empty()) return;
  if (draft_.empty()) {
    draft_ = draft_beside(target_);
    unlink(draft_.c_str());  // A killed process with our number may have left it.
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
  }
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
  draft_.clear();
  // The new name survives a power cut only once the folder is on the disk too. Until then the old file does.
  if (const int folder = open(target_.parent_path().c_str(), O_DIRECTORY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension)
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  return extension;
}

}  // namespace pipefit
