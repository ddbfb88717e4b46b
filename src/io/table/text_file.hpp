#pragma once

#include <glib.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/errors.hpp"
#include "text/checksum.hpp"
#include "text/owned.hpp"

namespace pipefit {

/// Each is a name that iconv knows, and then who writes it.
inline constexpr auto usual_encodings = std::to_array<std::string_view>(
    {"UTF-8", "windows-1252 (western Europe, Americas)", "windows-1250 (central Europe)",
     "windows-1251 (Cyrillic)", "windows-1253 (Greek)", "windows-1254 (Turkish)", "windows-1255 (Hebrew)",
     "windows-1256 (Arabic)", "windows-1257 (Baltic)", "windows-1258 (Vietnamese)", "windows-874 (Thai)",
     "GB18030 (simplified Chinese)", "BIG5 (traditional Chinese)", "CP932 (Japanese)", "CP949 (Korean)",
     "CP850 (DOS)", "macintosh (classic Mac OS)", "UTF-16LE", "UTF-16BE"});

/// Input past a limit. It ends the whole read, where another InputError might spoil only one end.
struct LimitError : InputError {
  using InputError::InputError;
};

/// Throws LimitError, naming `what`, if that much input is too much.
void check_input_size(std::uint64_t bytes, std::string_view what);

inline constexpr std::string_view remedy_for_nul_bytes =
    "the file holds NUL bytes, so it is binary, or UTF-16 that needs --encoding UTF-16LE";

/// A file's text as UTF-8, a large piece at a time.
class TextFile {
 public:
  /// Skimming leaves out the checksum.
  enum class Purpose { read, skim };

  /// The encoding is the one that a byte order mark declares, else `encoding`, else UTF-8. Throws InputError,
  /// as does next().
  TextFile(const std::filesystem::path& path, const std::string& encoding, Purpose purpose = Purpose::read);

  /// Lasts until the next call. Empty at the end of the file.
  std::string_view next();

  /// Before anything else is asked: the start of the file as it is, to tell its kind.
  std::string_view first_bytes() const { return bytes_; }
  /// In place of next(), for a file that is not text.
  std::string next_bytes();

  /// The path, fit to print.
  const std::string& name() const { return name_; }
  /// Of the bytes read so far. Call it once.
  std::string sha256() { return checksum_.finish(); }

 private:
  void read_more();
  bool decode();
  std::string_view likely_remedy() const;

  std::string name_;
  Purpose purpose_;
  Owned<std::FILE, std::fclose> file_;
  Owned<std::remove_pointer_t<GIConv>, g_iconv_close> decoder_;
  std::string encoding_;
  bool is_marked_ = false;
  std::string bytes_;  ///< Read, and not yet decoded.
  std::string text_;
  std::uint64_t size_ = 0;
  std::uint64_t lines_ = 0;
  Checksum checksum_;
};

}  // namespace pipefit
