// GCC 12's std::filesystem::path gives its text as UTF-8, but takes text as Latin-1, by this function of the
// C++ runtime. The linker prefers the program's own, so every path that is made from text takes it as UTF-8.

#include <locale>

#include "platform/windows/system.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(
    std::mbstate_t& /*state*/, const char* from, const char* from_end, const char*& from_next, wchar_t* to,
    wchar_t* to_end, wchar_t*& to_next) const {
  to_next = to + MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                     static_cast<int>(to_end - to));
  from_next = to_next != to ? from_end : from;
  return from_next == from_end ? ok : error;
}
