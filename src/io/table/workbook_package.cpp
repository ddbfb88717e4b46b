// The zip archive of a workbook, and the XML in it.

#include <expat.h>
#include <fmt/format.h>
#include <unzip.h>

#include <algorithm>
#include <charconv>
#include <exception>
#include <new>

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

std::string_view without_prefix(const char* name) {
  const char* start = name;
  for (; *name != '\0'; ++name)
    if (*name == ':') start = name + 1;
  return {start, name};
}

/// Takes expat's calls to a visitor.
struct XmlWalk {
  /// The parser keeps a record of every open element, which is many times the size of its tag.
  static constexpr int deepest = 1000;

  void open(const char* element, const char** pairs) {
    if (++depth > deepest) refuse_as_damaged("its XML is nested too deeply");
    visitor.open(without_prefix(element), Package::Attributes(pairs));
  }
  void close(const char* element) {
    --depth;
    visitor.close(without_prefix(element));
  }
  void text(const char* start, int size) { visitor.text({start, static_cast<std::size_t>(size)}); }
  /// Only a document type can declare entities, which might swell without end or name other files.
  void doctype(const char* /*name*/, const char* /*system_id*/, const char* /*public_id*/,
               int /*has_subset*/) {
    refuse_as_damaged("its XML declares a document type");
  }

  /// An exception must not pass through C, so it stops the parser and is kept.
  template <auto method, typename... Arguments>
  static void call(void* self, Arguments... arguments) {
    XmlWalk& walk = *static_cast<XmlWalk*>(self);
    try {
      if (!walk.failure) (walk.*method)(arguments...);
    } catch (...) {
      walk.failure = std::current_exception();
      XML_StopParser(walk.parser, XML_FALSE);
    }
  }

  XML_Parser parser;
  const Package::Visitor& visitor;
  int depth = 0;
  std::exception_ptr failure;
};

}  // namespace

Package::Package(const std::filesystem::path& path) : zip_(unzOpen64(path.string().c_str()), unzClose) {
  if (!zip_) refuse_as_damaged("it may be cut short");
  std::uint64_t total = 0;
  for (int status = unzGoToFirstFile(zip_.get()); status == UNZ_OK; status = unzGoToNextFile(zip_.get())) {
    total += std::min(unpacked_size(zip_.get()), limits::max_workbook_bytes + 1);
    if (total > limits::max_workbook_bytes)
      throw LimitError(
          fmt::format("the workbook unpacks to more than the limit of {} MiB: save the sheet as CSV",
                      limits::max_workbook_bytes >> 20));
  }
}

bool Package::has(const std::string& part) const {
  constexpr int any_case = 2;
  std::string on_windows = part;  // Some archivers there write the paths as that system does.
  std::ranges::replace(on_windows, '/', '\\');
  return unzLocateFile(zip_.get(), part.c_str(), any_case) == UNZ_OK ||
         unzLocateFile(zip_.get(), on_windows.c_str(), any_case) == UNZ_OK;
}

void Package::walk(const std::string& part, const Visitor& visitor) const {
  if (!has(part) || unzOpenCurrentFile(zip_.get()) != UNZ_OK) refuse_as_damaged("it lacks " + quote(part));
  // No more is unpacked than the size that was checked.
  const auto size = static_cast<int>(unpacked_size(zip_.get()));
  const Owned<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreate(nullptr));
  void* xml = parser ? XML_GetBuffer(parser.get(), size + 1) : nullptr;
  if (xml == nullptr) throw std::bad_alloc();
  const int count = unzReadCurrentFile(zip_.get(), xml, static_cast<unsigned>(size));
  if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || count != size)
    refuse_as_damaged(quote(part) + " cannot be unpacked");

  XmlWalk walk{parser.get(), visitor};
  XML_SetUserData(parser.get(), &walk);
  XML_SetElementHandler(parser.get(), XmlWalk::call<&XmlWalk::open>, XmlWalk::call<&XmlWalk::close>);
  XML_SetCharacterDataHandler(parser.get(), XmlWalk::call<&XmlWalk::text>);
  XML_SetStartDoctypeDeclHandler(parser.get(), XmlWalk::call<&XmlWalk::doctype>);
  const XML_Status status = XML_ParseBuffer(parser.get(), size, XML_TRUE);
  if (walk.failure) std::rethrow_exception(walk.failure);
  if (status == XML_STATUS_OK) return;
  const XML_Error error = XML_GetErrorCode(parser.get());
  if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
  refuse_as_damaged(quote(part) + (error == XML_ERROR_NO_ELEMENTS ? " is cut short"
                                                                  : " is not XML; a password does that too"));
}

std::string_view Package::Attributes::operator[](std::string_view name) const {
  for (const char* const* pair = pairs_; *pair != nullptr; pair += 2)
    if (without_prefix(pair[0]) == name) return pair[1];
  return {};
}

std::uint64_t Package::Attributes::count(std::string_view name, std::uint64_t absent) const {
  const std::string_view text = (*this)[name];
  std::uint32_t value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{} ? value : absent;
}

}  // namespace pipefit
