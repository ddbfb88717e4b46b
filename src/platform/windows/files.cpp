#include "platform/files.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "platform/windows/system.hpp"

namespace pipefit::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE native(const Handle& handle) {
  return reinterpret_cast<HANDLE>(handle.get());  // NOLINT(performance-no-int-to-ptr)
}

Handle open(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags = 0) {
  return Handle(reinterpret_cast<std::intptr_t>(
      CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr)));
}

bool is_in_use(DWORD error) {
  return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION || error == ERROR_USER_MAPPED_FILE;
}

/// Tries for three seconds while another program has the file. Virus scanners and indexers hold a new file
/// for a moment, and a name that is being replaced or deleted is said to be denied.
template <typename Attempt>
bool patiently(const Attempt& attempt) {
  for (int tries = 0; !attempt(); ++tries) {
    const DWORD error = GetLastError();
    if (tries == 100 || (!is_in_use(error) && error != ERROR_ACCESS_DENIED)) return false;
    Sleep(30);
  }
  return true;
}

/// While this is so, the file goes when it is closed, even by the death of the process.
bool set_doomed(const Handle& file, bool is_doomed) {
  FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(is_doomed)};
  return SetFileInformationByHandle(native(file), FileDispositionInfo, &disposition, sizeof disposition) !=
         FALSE;
}

/// Other drives may refuse to write a doomed file, or to reprieve it.
bool is_on_local_ntfs(const fs::path& real, const Handle& file) {
  std::array<wchar_t, MAX_PATH + 1> system{};
  GetVolumeInformationByHandleW(native(file), nullptr, 0, nullptr, nullptr, nullptr, system.data(),
                                MAX_PATH + 1);
  return !real.native().starts_with(LR"(\\)") && std::wstring_view(system.data()) == L"NTFS";
}

/// Empty if there is no such file.
std::wstring final_name(const fs::path& path) {
  const Handle file = open(path, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file) return {};
  const std::wstring name = text_from(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(native(file), text, size, 0); });
  if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

}  // namespace

bool Handle::close() {
  if (!*this) return true;
  const bool closed = CloseHandle(native(*this)) != FALSE;
  value_ = none;
  return closed;
}

Draft::Draft(fs::path path) : path_(std::move(path)), target_(real_path(path_)) {
  if (target_.native().starts_with(LR"(\\.\)")) {  // Such as NUL and CON.
    handle_ = open(std::exchange(target_, {}), GENERIC_WRITE, share_all, OPEN_EXISTING);
    if (!handle_) fail();
    return;
  }
  if (const DWORD attributes = GetFileAttributesW(target_.c_str()); attributes != INVALID_FILE_ATTRIBUTES) {
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) fail("Is a directory", Obstacle::other);
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) fail("it is read-only", Obstacle::other);
    // A file that a spreadsheet or a reader has open cannot be replaced. That is better known before the
    // work.
    if (!patiently([&] { return bool(open(target_, GENERIC_WRITE | DELETE, 0, OPEN_EXISTING)); })) fail();
  } else if (const DWORD error = GetLastError(); error != ERROR_FILE_NOT_FOUND) {
    fail();
  }
  const fs::path name = temporary_name(GetCurrentProcessId());
  handle_ = open(name, GENERIC_WRITE | DELETE, 0, CREATE_ALWAYS);
  if (!handle_) fail();
  temporary_ = name;
  if (is_on_local_ntfs(target_, handle_)) set_doomed(handle_, true);
}

void Draft::fail() const {
  const DWORD error = GetLastError();
  constexpr DWORD over_quota = 1295;
  const bool is_full = error == ERROR_DISK_FULL || error == ERROR_HANDLE_DISK_FULL || error == over_quota;
  fail(std::system_category().message(static_cast<int>(error)), is_full ? Obstacle::full
                                                                : error == ERROR_PATH_NOT_FOUND
                                                                    ? Obstacle::no_folder
                                                                : is_in_use(error) ? Obstacle::in_use
                                                                                   : Obstacle::other);
}

void Draft::write(std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
    if (WriteFile(native(handle_), bytes.data(), size, &written, nullptr) == FALSE) fail();
  }
}

void Draft::clear() {
  if (SetFilePointerEx(native(handle_), {}, nullptr, FILE_BEGIN) == FALSE ||
      (!target_.empty() && SetEndOfFile(native(handle_)) == FALSE))
    fail();
}

void Draft::sync() {
  if (!target_.empty() && FlushFileBuffers(native(handle_)) == FALSE) fail();
}

void Draft::commit() {
  if (target_.empty()) return;
  set_doomed(handle_, false);  // If that fails, either it never was doomed or the move finds no file.
  const auto move = [&] {
    return MoveFileExW(temporary_.c_str(), target_.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE;
  };
  if (!handle_.close()) fail();
  if (!patiently(move)) {
    const DWORD error = GetLastError();
    // Some network drives delete the old file first, and the draft may then be all there is.
    if (GetFileAttributesW(target_.c_str()) == INVALID_FILE_ATTRIBUTES && error != ERROR_FILE_NOT_FOUND)
      fail("its contents are left in " + std::exchange(temporary_, {}).string(), Obstacle::other);
    SetLastError(error);
    fail();
  }
  temporary_.clear();
}

// The standard library of MinGW knows neither links nor the names of network shares.
fs::path real_path(const fs::path& path) {
  fs::path whole = text_from(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
  if (whole.empty()) return path;
  if (whole.native().starts_with(LR"(\\.\)")) return whole;
  if (std::wstring file = final_name(whole); !file.empty()) return file;
  const std::wstring folder = final_name(whole.parent_path());
  return folder.empty() ? whole : folder / whole.filename();
}

// By name, since some network drives give every file the same number.
bool is_same_file(const fs::path& a, const fs::path& b) {
  return GetFileAttributesW(a.c_str()) != INVALID_FILE_ATTRIBUTES && real_path(a) == real_path(b);
}

std::FILE* open_to_read(const fs::path& path) {
  std::FILE* file = nullptr;
  patiently([&] {
    file = _wfopen(path.c_str(), L"rbN");
    return file != nullptr;
  });
  return file;
}

// Windows locks only files. This one is hidden, and goes with its handle.
Handle lock_folder(const fs::path& folder, Waiting waiting) {
  Handle lock;
  const auto take = [&] {
    lock = open(folder / ".pipefit-lock", GENERIC_WRITE, 0, OPEN_ALWAYS,
                FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE);
    return bool(lock);
  };
  if (waiting == Waiting::never) take();
  while (waiting == Waiting::for_its_turn && !patiently(take) && is_in_use(GetLastError())) {
  }
  return lock;
}

std::vector<std::pair<std::string, fs::path>> disks() {
  std::vector<std::pair<std::string, fs::path>> found;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter)
    if (const std::string name{letter, ':'}; (present >> (letter - 'A') & 1) != 0)
      found.emplace_back(name, name + '\\');
  return found;
}

}  // namespace pipefit::platform
