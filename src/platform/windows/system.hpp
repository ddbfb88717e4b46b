#pragma once

// windows.h, and text in its encoding.

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>

namespace pipefit::platform {

/// A path is the standard library's way between UTF-8 and UTF-16.
inline std::wstring wide(const std::string& text) {
  return std::filesystem::path(text).wstring();
}

inline std::string narrow(const std::wstring& text) {
  return std::filesystem::path(text).string();
}

/// The longest path there can be, in UTF-16 units.
inline constexpr DWORD longest_path = 32768;

/// The text that `fill(buffer, size)` writes, given that it returns the length. Empty if it fails.
template <typename Fill>
std::wstring text_from(const Fill& fill) {
  std::wstring text(longest_path, 0);
  const DWORD length = fill(text.data(), longest_path);
  return text.substr(0, length < longest_path ? length : 0);
}

}  // namespace pipefit::platform
