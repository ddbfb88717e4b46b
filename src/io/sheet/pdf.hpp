#pragma once

#include <pango/pangocairo.h>

#include <functional>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "text/owned.hpp"

namespace pipefit {

/// In points, from the page's top left corner.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
};

/// As 0xRRGGBB.
enum class Ink : unsigned {
  black = 0x1A1D21,
  grey = 0x5F666E,
  rule = 0xC3C8CE,
  shade = 0xEFF1F3,
  white = 0xFFFFFF,
  blue = 0x1F5F9E,
  pale_blue = 0x86ADD3,
  red = 0xB3261E,
  amber = 0xFFE9A8,
};

struct TextStyle {
  double size = 9;  ///< Points.
  Ink ink = Ink::black;
  bool bold = false;
  PangoAlignment align = PANGO_ALIGN_LEFT;
};

inline constexpr TextStyle small_print{7.5, Ink::grey};
inline constexpr TextStyle small_print_right{7.5, Ink::grey, false, PANGO_ALIGN_RIGHT};
inline constexpr TextStyle small_print_centred{7.5, Ink::grey, false, PANGO_ALIGN_CENTER};

/// A user's words, such that a script which runs from right to left does not turn the words around them.
std::string isolated(std::string_view text);

/// Pages of lines, shapes and plain text, which is never taken for markup.
class Pdf {
 public:
  /// With `pixels_per_point` it is one page of pixels, and no file.
  Pdf(double width, double height, const std::string& title, double pixels_per_point = 0);
  Pdf(const Pdf&) = delete;
  Pdf& operator=(const Pdf&) = delete;

  /// Wraps within `width`, and gives the height taken. Text past `max_height` ends in an ellipsis.
  double paragraph(Spot top_left, double width, std::string_view text, const TextStyle& style,
                   double max_height = 1000);
  /// One line, in smaller type where it would not fit. The smallest type may take three lines in the same
  /// room, and only then is the middle left out. Gives the width taken.
  double label(Spot top_left, double width, std::string_view text, const TextStyle& style);

  void fill(const Box& box, Ink ink);
  void fill(std::initializer_list<Spot> corners, Ink ink);
  void outline(const Box& box, Ink ink, double thickness);
  void line(Spot from, Spot to, Ink ink, double thickness);
  /// Counter-clockwise on the page, in degrees from the top.
  void arc(Spot centre, double radius, double from_deg, double to_deg, Ink ink, double thickness);

  void end_page();
  /// Gives the file's bytes, or four for each pixel: blue, green, red and none. Call it last.
  std::string finish();
  /// The texts so far with characters that no installed font has.
  const std::set<std::string>& unprintable() const { return unprintable_; }

 private:
  void use(Ink ink);
  void stroke(Ink ink, double thickness);
  void set_text(std::string_view text, const TextStyle& style);
  void show(Spot top_left, Ink ink);

  std::string bytes_;
  std::set<std::string> unprintable_;
  Owned<cairo_surface_t, cairo_surface_destroy> surface_;
  Owned<cairo_t, cairo_destroy> cairo_;
  Owned<PangoLayout, g_object_unref> layout_;
};

/// Each draws one page.
using Pages = std::vector<std::function<void(Pdf&)>>;

}  // namespace pipefit
