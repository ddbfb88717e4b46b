#pragma once

#include <iconv.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/errors.hpp"
#include "text/checksum.hpp"
#include "text/owned.hpp"

namespace pipefit {

/// Input past a limit. It ends the whole read, where another InputError might spoil only one end.
struct LimitError : InputError {
  using InputError::InputError;
};

/// Throws LimitError, naming `what`, if that much input is too much.
void check_input_size(std::uint64_t bytes, std::string_view what);

/// A file's text as UTF-8, a large piece at a time.
class TextFile {
 public:
  /// Skimming leaves out the checksum.
  enum class Purpose { read, skim };

  /// An empty `encoding` is detected. Throws InputError, as does next().
  TextFile(const std::filesystem::path& path, const std::string& encoding, Purpose purpose = Purpose::read);

  /// Lasts until the next call. Empty at the end of the file.
  std::string_view next();

  /// Before anything else is asked: the start of the file as it is, to tell its kind.
  std::string_view first_bytes();
  /// In place of next(), for a file that is not text.
  std::string next_bytes();

  /// The path, fit to print.
  const std::string& name() const { return name_; }
  /// The encoding that had to be guessed; empty for UTF-8 and for one that was given.
  const std::string& guessed_encoding() const { return guessed_; }
  /// Of the bytes read so far. Call it once.
  std::string sha256() { return checksum_.finish(); }

 private:
  void read_more();
  void choose(const std::string& encoding);
  bool decode();

  std::string name_;
  Purpose purpose_;
  Owned<std::FILE, std::fclose> file_;
  Owned<void, iconv_close> decoder_;
  std::string encoding_;  ///< Empty while all has been ASCII, which leaves the choice open.
  std::string guessed_;
  std::string bytes_;  ///< Read, and not yet decoded.
  std::string text_;
  std::uint64_t size_ = 0;
  std::uint64_t lines_ = 0;
  Checksum checksum_;
};

}  // namespace pipefit
