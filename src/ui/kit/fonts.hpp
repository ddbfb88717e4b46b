#pragma once

struct ImFont;

#include <string_view>

namespace pipefit::fonts {

enum class Face { body, small, strong, large };

/// Gives ImGui its fonts, unless it has them at this scale with every character asked for. Call it between
/// frames.
void load(float scale);

ImFont* of(Face face);
/// For text that scales with the window: the face to draw it from. The largest have little more than ASCII.
ImFont* at_least(float height, std::string_view text);

/// The built-in font has Latin, Greek and Cyrillic. After the next load(), other characters of this UTF-8
/// text are drawn too, if an installed font has them.
void ask_for(std::string_view text);

}  // namespace pipefit::fonts
