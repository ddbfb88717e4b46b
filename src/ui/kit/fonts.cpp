#include "ui/kit/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "embedded/embedded.hpp"
#include "platform/fonts.hpp"
#include "text/utf8.hpp"

namespace pipefit::fonts {
namespace {

/// In the order of Face.
constexpr std::array<std::pair<std::string_view, float>, 4> faces{{{"Roboto-Regular.ttf", 15},
                                                                   {"Roboto-Regular.ttf", 13},
                                                                   {"Roboto-Medium.ttf", 15},
                                                                   {"Roboto-Medium.ttf", 21}}};

/// As ImGui takes ranges: first and last in turn, and then 0.
constexpr std::array<ImWchar, 11> built_in_ranges{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF,
                                                  0x2010, 0x2030, 0x2212, 0x2265, 0};

constexpr std::array display_sizes{34.0F, 56.0F, 100.0F};
constexpr std::array<ImWchar, 9> display_ranges{0x20, 0x7E, 0xB0, 0xB7, 0xD7, 0xD7, 0x2026, 0x2026, 0};

/// Every glyph of every face must fit one texture.
constexpr std::size_t most_characters = 2000;

/// A font of this machine, and the characters that are taken from it.
struct Installed {
  Owned<GMappedFile, g_mapped_file_unref> file;
  int index = 0;  ///< In a collection.
  Owned<FcCharSet, FcCharSetDestroy> has;
  std::vector<ImWchar> ranges{0};

  std::string_view bytes() const {
    return {g_mapped_file_get_contents(file.get()), g_mapped_file_get_length(file.get())};
  }
  void take(ImWchar character) { ranges.insert(ranges.end() - 1, 2, character); }
};

/// Like ImGui's context, there is one.
struct Library {
  float scale = 0;
  float enlarged = 1;
  bool uses_enlarged = false;
  std::set<gunichar> asked;
  std::vector<ImWchar> wanted;  ///< Asked for since the last load.
  std::vector<Installed> installed;
};

Library& library() {
  static Library one;
  return one;
}

bool is_in(std::span<const ImWchar> ranges, gunichar character) {
  for (std::size_t at = 0; ranges[at] != 0; at += 2)
    if (character >= ranges[at] && character <= ranges[at + 1]) return true;
  return character < ranges.front();
}

/// ImGui would give up on all its fonts for one that it cannot read, such as a bitmap font.
bool is_drawable(const Installed& font) {
  if (!font.file || font.bytes().empty()) return false;
  const auto* bytes = reinterpret_cast<const unsigned char*>(font.bytes().data());
  const int offset = stbtt_GetFontOffsetForIndex(bytes, font.index);
  stbtt_fontinfo info;
  return offset >= 0 && stbtt_InitFont(&info, bytes, offset) != 0;
}

/// The desktop's sans-serif fonts, in its order of preference.
std::span<FcPattern*> preferred_fonts() {
  static const Owned<FcFontSet, FcFontSetDestroy> sorted([] {
    platform::use_own_fonts();
    const Owned<FcPattern, FcPatternDestroy> wish(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")));
    FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    return FcFontSort(nullptr, wish.get(), FcFalse, nullptr, &result);
  }());
  return sorted ? std::span(sorted->fonts, sorted->nfont) : std::span<FcPattern*>();
}

/// Null if there is none.
Installed* font_for(ImWchar character) {
  for (Installed& font : library().installed)
    if (FcCharSetHasChar(font.has.get(), character) != FcFalse) return &font;
  for (const FcPattern* candidate : preferred_fonts()) {
    FcCharSet* has = nullptr;
    FcChar8* path = nullptr;
    Installed font;
    if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &has) != FcResultMatch ||
        FcCharSetHasChar(has, character) == FcFalse ||
        FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch)
      continue;
    FcPatternGetInteger(candidate, FC_INDEX, 0, &font.index);
    font.index &= 0xFFFF;  // The upper half chooses a variation, which ImGui cannot.
    font.file.reset(g_mapped_file_new(reinterpret_cast<const char*>(path), FALSE, nullptr));
    if (!is_drawable(font)) continue;
    font.has.reset(FcCharSetCopy(has));
    return &library().installed.emplace_back(std::move(font));
  }
  return nullptr;
}

void add(std::string_view bytes, float size, const ImWchar* ranges, ImFontConfig config) {
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = size > 50 ? 1 : 2;
  config.RasterizerMultiply = 1.15F;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             std::round(size), &config, ranges);
}

void add_face(std::string_view file, float size) {
  add(embedded_file(file), size, built_in_ranges.data(), {});
  for (const Installed& font : library().installed) {
    ImFontConfig merging;
    merging.MergeMode = true;
    merging.FontNo = font.index;
    add(font.bytes(), size, font.ranges.data(), merging);
  }
}

}  // namespace

void load(float scale, float enlarged) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (scale == library().scale && enlarged == library().enlarged && !atlas.Fonts.empty() &&
      library().wanted.empty())
    return;
  library().scale = scale;
  library().enlarged = enlarged;
  ImGui_ImplOpenGL3_Shutdown();  // Only a restart makes every version of the back end take new fonts.
  atlas.Clear();
  for (const ImWchar character : std::exchange(library().wanted, {}))
    if (Installed* font = font_for(character)) font->take(character);
  for (const auto& [file, size] : faces) add_face(file, size * scale);
  for (const float size : display_sizes)
    add(embedded_file(faces.back().first), size, display_ranges.data(), {});
  if (enlarged != 1)
    for (const auto& [file, size] : std::span(faces).subspan<1, 2>()) add_face(file, size * scale * enlarged);
  ImGui_ImplOpenGL3_Init();
}

void use_enlarged(bool on) {
  library().uses_enlarged = on;
}

ImFont* of(Face face) {
  const bool is_enlarged =
      library().uses_enlarged && library().enlarged != 1 && (face == Face::small || face == Face::strong);
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face) +
                                     (is_enlarged ? int{faces.size() + display_sizes.size() - 1} : 0)];
}

ImFont* at_least(float height, std::string_view text) {
  height /= ImGui::GetIO().FontGlobalScale;
  for (const Face face : {Face::strong, Face::large})
    if (height <= faces.at(static_cast<std::size_t>(face)).second * library().scale) return of(face);
  bool is_plain = true;
  for_each_character(std::string(text), [&](gunichar character, std::string_view /*spelling*/) {
    is_plain &= is_in(display_ranges, character);
  });
  const auto larger =
      std::lower_bound(display_sizes.begin(), display_sizes.end() - 1, height) - display_sizes.begin();
  return is_plain ? ImGui::GetIO().Fonts->Fonts[static_cast<int>(faces.size() + larger)] : of(Face::large);
}

void ask_for(std::string_view text) {
  for_each_character(std::string(text), [](gunichar character, std::string_view /*spelling*/) {
    if (character > IM_UNICODE_CODEPOINT_MAX || is_in(built_in_ranges, character) ||
        library().asked.size() == most_characters)
      return;
    if (library().asked.insert(character).second) library().wanted.push_back(static_cast<ImWchar>(character));
  });
}

std::vector<std::uint8_t> distance_field(char32_t character, int width, int height) {
  constexpr int padding = 6;
  std::vector<std::uint8_t> field(static_cast<std::size_t>(width) * height);
  const bool is_own = is_in(built_in_ranges, character) || character > IM_UNICODE_CODEPOINT_MAX;
  const Installed* installed = is_own ? nullptr : font_for(static_cast<ImWchar>(character));
  const auto* bytes = reinterpret_cast<const unsigned char*>(
      (installed != nullptr ? installed->bytes() : embedded_file(faces.back().first)).data());
  stbtt_fontinfo font;
  stbtt_InitFont(&font, bytes,
                 stbtt_GetFontOffsetForIndex(bytes, installed != nullptr ? installed->index : 0));
  const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  int wide = 0, high = 0, left = 0, top = 0;
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> own(
      stbtt_GetGlyphSDF(&font, stbtt_ScaleForMappingEmToPixels(&font, 0.82F * static_cast<float>(height)),
                        glyph, padding, 128, 16, &wide, &high, &left, &top),
      [](unsigned char* texels) { stbtt_FreeSDF(texels, nullptr); });
  if (glyph == 0 || !own) return field;
  const double narrowing = std::max((wide - 2.0 * padding) / (width - 4), 1.0);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      const auto from_x = static_cast<int>(std::floor(wide / 2.0 + (x + 0.5 - width / 2.0) * narrowing));
      const int from_y = y - height * 4 / 5 - top;
      if (from_x >= 0 && from_x < wide && from_y >= 0 && from_y < high)
        field[y * width + x] = own.get()[from_y * wide + from_x];
    }
  return field;
}

}  // namespace pipefit::fonts
