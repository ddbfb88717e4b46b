#include "io/table/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ranges>
#include <utility>

#include "core/limits.hpp"
#include "platform/files.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

/// Holds the longest header there can be, in UTF-16.
constexpr std::size_t piece_bytes = std::size_t{4} << 20;

/// The encoding that a byte order mark declares, or nothing.
std::string_view marked_encoding(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("\xEF\xBB\xBF")) return "UTF-8";
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
  return {};
}

/// Files that were joined end to end have one each.
void drop_byte_order_marks(std::string& text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string kept;
  for (const auto part : std::views::split(text, mark)) kept.append(part.begin(), part.end());
  text = std::move(kept);
}

/// A byte that a code page leaves unassigned is an error to Linux's decoder, and one of U+0080 to U+009F to
/// Windows's.
bool cut_at_unassigned_byte(std::string& text) {
  const auto control = std::ranges::adjacent_find(
      text, [](unsigned char first, unsigned char second) { return first == 0xC2 && second < 0xA0; });
  const bool has_one = control != text.end();
  text.erase(control, text.end());
  return has_one;
}

}  // namespace

void check_input_size(std::uint64_t bytes, std::string_view what) {
  if (bytes > limits::max_input_bytes)
    throw LimitError(fmt::format("{} takes the input past the limit of {} GiB: split the lot", what,
                                 limits::max_input_bytes >> 30));
}

TextFile::TextFile(const std::filesystem::path& path, const std::string& encoding, Purpose purpose)
    : name_(printable(path.string())), purpose_(purpose), file_(platform::open_to_read(path)) {
  if (!file_)
    throw InputError(fmt::format("cannot open {}: {}; check the path", name_, std::strerror(errno)));
  read_more();
  const std::string_view marked = marked_encoding(bytes_);
  is_marked_ = !marked.empty();
  encoding_ = is_marked_ ? marked : encoding.empty() ? "UTF-8" : std::string_view(encoding);
  GIConv decoder = g_iconv_open("UTF-8", encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1)
    throw InputError(fmt::format("{}: cannot decode '{}'; give --encoding a name such as UTF-8, UTF-16LE or "
                                 "WINDOWS-1252",
                                 name_, printable(encoding_)),
                     "encoding");
  decoder_.reset(decoder);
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
  const bool whole = g_iconv(decoder_.get(), &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1);
  bool good = whole || (errno == EINVAL && std::feof(file_.get()) == 0);
  text_.resize(text_.size() - out_left);
  if (!keyword(encoding_).starts_with("utf") && cut_at_unassigned_byte(text_)) good = false;
  if (good) bytes_.erase(0, bytes_.size() - in_left);
  return good;
}

std::string TextFile::next_bytes() {
  read_more();
  return std::exchange(bytes_, {});
}

std::string_view TextFile::likely_remedy() const {
  if (is_marked_) return "its byte order mark says that it is, so it is damaged: export it again";
  if (encoding_ != "UTF-8") return "give --encoding the name of the file's own, or save it as UTF-8";
  if (bytes_.find('\0') != std::string::npos) return remedy_for_nul_bytes;
  return "save it as UTF-8, or name its encoding: Windows writes --encoding windows-1252 in western Europe "
         "and "
         "the Americas, windows-1250 in central Europe and windows-1251 for Cyrillic";
}

std::string_view TextFile::next() {
  read_more();
  bool good = true;
  if (encoding_ == "UTF-8" && is_ascii(bytes_)) {
    text_.swap(bytes_);
    bytes_.clear();
  } else {
    good = decode();
    drop_byte_order_marks(text_);
  }
  const char line_end = text_.find('\n') == std::string::npos ? '\r' : '\n';
  for (std::size_t at = 0; (at = text_.find(line_end, at)) != std::string::npos; ++at) ++lines_;
  if (!good)
    throw InputError(fmt::format("{}, row {}: this is not {} text; {}", name_, lines_ + 1,
                                 printable(encoding_), likely_remedy()),
                     "encoding");
  return text_;
}

}  // namespace pipefit
