#pragma once

#include "render/palette.hpp"

namespace pipefit::theme {

/// A theme. Each ink for text has a contrast of 4.5 or more on each ground, and white has on the accent. Pass
/// and fail differ in blue, which every common colour blindness sees.
struct Inks {
  Rgba panel, well, control, hover, popup;  // Grounds. Plots lie in a well.
  Rgba text, strong, dim, pass, fail, limit, fixed_end, loose_end, cut_metal;  // For text.
  Rgba accent, rule, bar, made_bar;
};

inline constexpr Inks dark{rgb(0x181C22), rgb(0x11141A), rgb(0x2A303A), rgb(0x363E4B), rgb(0x21262F),
                           rgb(0xE6EAF0), rgb(0xFFFFFF), rgb(0xA6B0BE), rgb(0x6FD8F2), rgb(0xFF9272),
                           rgb(0xFFC061), rgb(0x8CBFFF), rgb(0xE9A8F5), rgb(0xC2A0FF), rgb(0x2468B8),
                           rgb(0x353C48), rgb(0x4C93C9), rgb(0x8A7C6C)};

inline constexpr Inks light{rgb(0xF1F3F6), rgb(0xFFFFFF), rgb(0xDFE3EA), rgb(0xD0D7E1), rgb(0xFAFBFC),
                            rgb(0x1B2028), rgb(0x000000), rgb(0x505A68), rgb(0x005F8C), rgb(0xA82A08),
                            rgb(0x7A4E00), rgb(0x1A53B8), rgb(0x8A2A9E), rgb(0x6535C4), rgb(0x2468B8),
                            rgb(0xC9CFD8), rgb(0x4C8FC7), rgb(0xA89A88)};

}  // namespace pipefit::theme
