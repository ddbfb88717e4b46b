// The zip archive of a workbook, and the XML in it.

// The parser asserts things of its input that damaged files do not keep, and throws without the assertions.
#ifndef NDEBUG
#define NDEBUG
#endif

#include <fmt/format.h>
#include <unzip.h>

#include <charconv>
#include <orcus/sax_parser.hpp>

#include "core/limits.hpp"
#include "io/table/text_file.hpp"
#include "io/table/workbook_parts.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

[[noreturn]] void refuse_as_damaged(std::string_view why) {
  throw InputError(fmt::format("the workbook is damaged ({}): save it again, or save the sheet as CSV", why));
}

std::uint64_t unpacked_size(unzFile zip) {
  unz_file_info64 info{};
  if (unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    refuse_as_damaged("its list of parts cannot be read");
  return info.uncompressed_size;
}

/// The parser gives an element's attributes before the element.
class Handler : public orcus::sax_handler {
 public:
  explicit Handler(const Package::Visitor& visitor) : visitor_(visitor) {}

  void attribute(const orcus::sax::parser_attribute& attribute) {
    attributes_.all.emplace_back(attribute.name, attribute.value);
  }
  void start_element(const orcus::sax::parser_element& element) {
    ++depth;
    visitor_.open(element.name, attributes_);
    attributes_.all.clear();
  }
  void end_element(const orcus::sax::parser_element& element) {
    --depth;
    visitor_.close(element.name);
  }
  void characters(std::string_view text, bool /*is_transient*/) { visitor_.text(text); }

  std::int64_t depth = 0;

 private:
  const Package::Visitor& visitor_;
  Package::Attributes attributes_;
};

}  // namespace

Package::Package(const std::filesystem::path& path) {
  Owned<void, unzClose> zip(unzOpen64(path.c_str()));
  if (!zip) refuse_as_damaged("it may be cut short");
  std::uint64_t total = 0;
  for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK; status = unzGoToNextFile(zip.get())) {
    total += std::min(unpacked_size(zip.get()), limits::max_workbook_bytes + 1);
    if (total > limits::max_workbook_bytes)
      throw LimitError(
          fmt::format("the workbook unpacks to more than the limit of {} MiB: save the sheet as CSV",
                      limits::max_workbook_bytes >> 20));
  }
  zip_ = zip.release();
}

Package::~Package() {
  unzClose(zip_);
}

bool Package::has(const std::string& part) const {
  constexpr int any_case = 2;
  return unzLocateFile(zip_, part.c_str(), any_case) == UNZ_OK;
}

void Package::walk(const std::string& part, const Visitor& visitor) const {
  if (!has(part) || unzOpenCurrentFile(zip_) != UNZ_OK) refuse_as_damaged("it lacks " + quote(part));
  // No more is unpacked than the size that was checked. The parser may look a little past the end.
  const std::size_t size = unpacked_size(zip_);
  std::string xml(size + 16, '\0');
  const int count = unzReadCurrentFile(zip_, xml.data(), static_cast<unsigned>(size));
  if (unzCloseCurrentFile(zip_) != UNZ_OK || count != static_cast<int>(size))
    refuse_as_damaged(quote(part) + " cannot be unpacked");
  Handler handler(visitor);
  try {
    orcus::sax_parser<Handler>(xml.data(), size, handler).parse();
  } catch (const orcus::general_error&) {
    refuse_as_damaged(quote(part) + " is not XML; a password does that too");
  }
  if (handler.depth != 0) refuse_as_damaged(quote(part) + " is cut short");
}

std::string_view Package::Attributes::operator[](std::string_view name) const {
  for (const auto& [key, value] : all)
    if (key == name) return value;
  return {};
}

std::uint64_t Package::Attributes::count(std::string_view name, std::uint64_t absent) const {
  const std::string_view text = (*this)[name];
  std::uint32_t value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{} ? value : absent;
}

}  // namespace pipefit
