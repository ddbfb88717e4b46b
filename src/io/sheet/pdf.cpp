#include "io/sheet/pdf.hpp"

#include <cairo-pdf.h>
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/errors.hpp"
#include "platform/fonts.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

constexpr double smallest_type = 6;

cairo_status_t collect(void* to, const unsigned char* bytes, unsigned size) {
  static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(bytes), size);
  return CAIRO_STATUS_SUCCESS;
}

PangoLayout* layout_with_own_fonts(cairo_t* cairo) {
  platform::use_own_fonts();
  return pango_cairo_create_layout(cairo);
}

}  // namespace

std::string isolated(std::string_view text) {
  bool runs_leftwards = false;
  for_each_character(std::string(text), [&](gunichar character, std::string_view /*bytes*/) {
    runs_leftwards = runs_leftwards || (character >= 0x590 && character < 0x900) ||
                     (character >= 0xFB1D && character < 0xFF00);
  });
  constexpr std::string_view first_strong_isolate = "\xE2\x81\xA8";
  constexpr std::string_view pop_isolate = "\xE2\x81\xA9";
  return runs_leftwards ? fmt::format("{}{}{}", first_strong_isolate, text, pop_isolate) : std::string(text);
}

Pdf::Pdf(double width, double height, const std::string& title, double pixels_per_point)
    : surface_(pixels_per_point > 0 ? cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                                                 static_cast<int>(width * pixels_per_point),
                                                                 static_cast<int>(height * pixels_per_point))
                                    : cairo_pdf_surface_create_for_stream(collect, &bytes_, width, height)),
      cairo_(cairo_create(surface_.get())),
      layout_(layout_with_own_fonts(cairo_.get())) {
  if (pixels_per_point > 0) {
    cairo_scale(cairo_.get(), pixels_per_point, pixels_per_point);
    fill({0, 0, width, height}, Ink::white);
    // Letters that were fitted to pixels would break lines elsewhere than on paper.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> unfitted(cairo_font_options_create());
    cairo_font_options_set_hint_metrics(unfitted.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(unfitted.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(unfitted.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango_layout_get_context(layout_.get()), unfitted.get());
  } else {
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_CREATOR, "pipefit");
  }
  // Paper has no pixels to round letters to.
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout_.get()), FALSE);
  pango_layout_set_auto_dir(layout_.get(), FALSE);
  pango_context_set_base_dir(pango_layout_get_context(layout_.get()), PANGO_DIRECTION_LTR);
  pango_layout_set_wrap(layout_.get(), PANGO_WRAP_WORD_CHAR);
  // A hyphen at a break would read as part of a pipe's name.
  const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
  pango_attr_list_insert(attributes.get(), pango_attr_insert_hyphens_new(FALSE));
  pango_layout_set_attributes(layout_.get(), attributes.get());
}

void Pdf::use(Ink ink) {
  const auto channel = [&](int shift) { return (static_cast<unsigned>(ink) >> shift & 0xFF) / 255.0; };
  cairo_set_source_rgb(cairo_.get(), channel(16), channel(8), channel(0));
}

void Pdf::stroke(Ink ink, double thickness) {
  use(ink);
  cairo_set_line_width(cairo_.get(), thickness);
  cairo_stroke(cairo_.get());
}

void Pdf::set_text(std::string_view text, const TextStyle& style) {
  const Owned<PangoFontDescription, pango_font_description_free> description(pango_font_description_new());
  pango_font_description_set_family_static(description.get(), "Roboto,sans-serif");
  pango_font_description_set_weight(description.get(), style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(description.get(), style.size * PANGO_SCALE);
  pango_layout_set_font_description(layout_.get(), description.get());
  pango_layout_set_alignment(layout_.get(), style.align);
  pango_layout_set_text(layout_.get(), text.empty() ? "" : text.data(), static_cast<int>(text.size()));
}

void Pdf::show(Spot top_left, Ink ink) {
  use(ink);
  cairo_move_to(cairo_.get(), top_left.x, top_left.y);
  pango_cairo_show_layout(cairo_.get(), layout_.get());
  cairo_new_path(cairo_.get());
  if (pango_layout_get_unknown_glyphs_count(layout_.get()) > 0)
    unprintable_.emplace(pango_layout_get_text(layout_.get()));
}

double Pdf::paragraph(Spot top_left, double width, std::string_view text, const TextStyle& style,
                      double max_height) {
  set_text(text, style);
  pango_layout_set_width(layout_.get(), pango_units_from_double(width));
  pango_layout_set_height(layout_.get(), pango_units_from_double(std::max(max_height, 0.0)));
  pango_layout_set_ellipsize(layout_.get(), PANGO_ELLIPSIZE_END);
  show(top_left, style.ink);
  int height = 0;
  pango_layout_get_size(layout_.get(), nullptr, &height);
  return pango_units_to_double(height);
}

double Pdf::label(Spot top_left, double width, std::string_view text, const TextStyle& style) {
  set_text(text, style);
  pango_layout_set_width(layout_.get(), pango_units_from_double(width));
  pango_layout_set_height(layout_.get(), -1);
  pango_layout_set_ellipsize(layout_.get(), PANGO_ELLIPSIZE_MIDDLE);
  TextStyle smaller = style;
  const auto cut = [&] { return pango_layout_is_ellipsized(layout_.get()) != 0; };
  while (cut() && smaller.size > smallest_type) {
    smaller.size -= 0.5;
    top_left.y += 0.4;
    set_text(text, smaller);
  }
  if (cut()) {
    pango_layout_set_height(layout_.get(), -2);
    top_left.y -= smallest_type * 0.8;
  }
  if (cut()) {
    smaller.size = smallest_type * 2 / 3;
    set_text(text, smaller);
    pango_layout_set_height(layout_.get(), -3);
  }
  show(top_left, style.ink);
  int taken = 0;
  pango_layout_get_size(layout_.get(), &taken, nullptr);
  return pango_units_to_double(taken);
}

void Pdf::fill(const Box& box, Ink ink) {
  fill({{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}, ink);
}

void Pdf::fill(std::initializer_list<Spot> corners, Ink ink) {
  for (const Spot corner : corners) cairo_line_to(cairo_.get(), corner.x, corner.y);
  use(ink);
  cairo_fill(cairo_.get());
}

void Pdf::outline(const Box& box, Ink ink, double thickness) {
  cairo_rectangle(cairo_.get(), box.x, box.y, box.width, box.height);
  stroke(ink, thickness);
}

void Pdf::line(Spot from, Spot to, Ink ink, double thickness) {
  cairo_move_to(cairo_.get(), from.x, from.y);
  cairo_line_to(cairo_.get(), to.x, to.y);
  stroke(ink, thickness);
}

void Pdf::arc(Spot centre, double radius, double from_deg, double to_deg, Ink ink, double thickness) {
  const auto on_page = [](double degrees) { return -(90 + degrees) * std::numbers::pi / 180; };
  cairo_arc_negative(cairo_.get(), centre.x, centre.y, radius, on_page(from_deg), on_page(to_deg));
  stroke(ink, thickness);
}

void Pdf::end_page() {
  cairo_show_page(cairo_.get());
}

std::string Pdf::finish() {
  if (cairo_surface_t* image = surface_.get(); cairo_surface_get_type(image) == CAIRO_SURFACE_TYPE_IMAGE) {
    cairo_surface_flush(image);
    bytes_.assign(reinterpret_cast<const char*>(cairo_image_surface_get_data(image)),
                  static_cast<std::size_t>(cairo_image_surface_get_stride(image)) *
                      cairo_image_surface_get_height(image));
  }
  cairo_surface_finish(surface_.get());
  for (const cairo_status_t status : {cairo_status(cairo_.get()), cairo_surface_status(surface_.get())})
    if (status != CAIRO_STATUS_SUCCESS)
      throw MachineError(std::string("cannot draw the sheet: ") + cairo_status_to_string(status) +
                         "; check the memory, and that fonts are installed");
  return std::move(bytes_);
}

}  // namespace pipefit
