#pragma once

struct ImFont;

#include <cstdint>
#include <string_view>
#include <vector>

namespace pipefit::fonts {

enum class Face { body, small, strong, large };

/// Gives ImGui its fonts, unless it has them at this scale with every character asked for. Call it between
/// frames.
/// The small and the strong face are loaded once more, `enlarged` so many times.
void load(float scale, float enlarged);
/// Whether of() gives those.
void use_enlarged(bool on);

ImFont* of(Face face);
/// For text that scales with the window: the face to draw it from. The largest have little more than ASCII.
ImFont* at_least(float height, std::string_view text);

/// The built-in font has Latin, Greek and Cyrillic. After the next load(), other characters of this UTF-8
/// text are drawn too, if an installed font has them.
void ask_for(std::string_view text);

/// One character in the middle of a cell, top row first: 128 on its edge, and 16 more for each texel inside.
/// A wide one is narrowed. All is 0 if no font has it.
std::vector<std::uint8_t> distance_field(char32_t character, int width, int height);

}  // namespace pipefit::fonts
