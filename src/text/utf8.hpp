#pragma once

#include <glib.h>

#include <string>
#include <string_view>

#include "text/owned.hpp"

namespace pipefit {

using GlibText = Owned<gchar, g_free>;

inline bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char byte : text) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

/// `text` must be valid UTF-8, and is cut at any NUL.
inline std::string normalised(std::string_view text, GNormalizeMode mode) {
  const GlibText result(g_utf8_normalize(std::string(text).c_str(), -1, mode));
  return result ? result.get() : "";
}

/// Calls `visit(character, its bytes)` along valid UTF-8.
template <typename Visit>
void for_each_character(const std::string& text, Visit visit) {
  for (const char* at = text.c_str(); *at != 0; at = g_utf8_next_char(at))
    visit(g_utf8_get_char(at), std::string_view(at, g_utf8_next_char(at)));
}

}  // namespace pipefit
