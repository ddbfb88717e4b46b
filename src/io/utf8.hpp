#pragma once

#include <glib.h>

#include <string>
#include <string_view>

#include "io/owned.hpp"

namespace pipefit {

using GlibText = Owned<gchar, g_free>;

/// Calls `visit(character, its bytes)` along valid UTF-8.
template <typename Visit>
void for_each_character(const std::string& text, Visit visit) {
  for (const char* at = text.c_str(); *at != 0; at = g_utf8_next_char(at))
    visit(g_utf8_get_char(at), std::string_view(at, g_utf8_next_char(at)));
}

}  // namespace pipefit
