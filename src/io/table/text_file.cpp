#include "io/table/text_file.hpp"

#include <fmt/format.h>
#include <uchardet.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ranges>
#include <utility>

#include "core/limits.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

/// Holds the longest header there can be, in UTF-16.
constexpr std::size_t piece_bytes = std::size_t{4} << 20;

/// For text that is not UTF-8. The detector needs words: it takes a lone "ø" or "µ" for DOS text. Such signs
/// stand nearly alone among ASCII, where other scripts come in runs, and UTF-16 has its mark.
std::string guess_encoding(std::string_view bytes) {
  const auto high = [](char byte, int /*unused*/) { return static_cast<unsigned char>(byte) >= 0x80; };
  const Owned<uchardet, uchardet_delete> detector(uchardet_new());
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      std::search_n(bytes.begin(), bytes.end(), 4, 0, high) != bytes.end())
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  return name.empty() ? "WINDOWS-1252" : name;
}

/// Files that were joined end to end have one each.
void drop_byte_order_marks(std::string& text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string kept;
  for (const auto part : std::views::split(text, mark)) kept.append(part.begin(), part.end());
  text = std::move(kept);
}

}  // namespace

void check_input_size(std::uint64_t bytes, std::string_view what) {
  if (bytes > limits::max_input_bytes)
    throw LimitError(fmt::format("{} takes the input past the limit of {} GiB: split the lot", what,
                                 limits::max_input_bytes >> 30));
}

TextFile::TextFile(const std::filesystem::path& path, const std::string& encoding, Purpose purpose)
    : name_(printable(path.string())), purpose_(purpose), file_(std::fopen(path.c_str(), "rbe")) {
  if (!file_)
    throw InputError(fmt::format("cannot open {}: {}; check the path", name_, std::strerror(errno)));
  if (!encoding.empty()) choose(encoding);
}

void TextFile::choose(const std::string& encoding) {
  iconv_t decoder = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1)
    throw InputError(fmt::format("{}: cannot decode '{}'; give --encoding a name such as UTF-8, UTF-16LE or "
                                 "WINDOWS-1252",
                                 name_, printable(encoding)),
                     "encoding");
  decoder_.reset(decoder);
  encoding_ = encoding;
}

void TextFile::read_more() {
  std::array<char, 1 << 16> block;
  while (bytes_.size() < piece_bytes && std::feof(file_.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file_.get());
    if (std::ferror(file_.get()) != 0)
      throw InputError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
    const std::string_view fresh(block.data(), count);
    check_input_size(size_ += count, name_);
    if (purpose_ == Purpose::read) checksum_.add(fresh);
    bytes_ += fresh;
  }
}

/// Moves whole characters from bytes_ to text_. On failure bytes_ stays, and text_ holds the good start.
bool TextFile::decode() {
  text_.resize(4 * bytes_.size());
  char* in = bytes_.data();
  char* out = text_.data();
  std::size_t in_left = bytes_.size();
  std::size_t out_left = text_.size();
  const bool whole = iconv(decoder_.get(), &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1);
  const bool good = whole || (errno == EINVAL && std::feof(file_.get()) == 0);
  text_.resize(text_.size() - out_left);
  if (good) bytes_.erase(0, bytes_.size() - in_left);
  return good;
}

std::string_view TextFile::first_bytes() {
  read_more();
  return bytes_;
}

std::string TextFile::next_bytes() {
  read_more();
  return std::exchange(bytes_, {});
}

std::string_view TextFile::next() {
  read_more();
  const bool undecided = encoding_.empty();
  bool good = true;
  if ((undecided || encoding_ == "UTF-8") && is_ascii(bytes_)) {
    text_.swap(bytes_);
    bytes_.clear();
  } else {
    if (undecided) choose("UTF-8");
    good = decode();
    if (!good && undecided) {
      choose(guessed_ = guess_encoding(bytes_));
      good = decode();
    }
    drop_byte_order_marks(text_);
  }
  for (std::size_t at = 0; (at = text_.find('\n', at)) != std::string::npos; ++at) ++lines_;
  if (!good)
    throw InputError(fmt::format("{}, row {}: this is not {} text; name the file's encoding with --encoding",
                                 name_, lines_ + 1, encoding_),
                     "encoding");
  return text_;
}

}  // namespace pipefit
