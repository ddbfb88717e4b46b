#include "io/sheet/flow.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {
namespace {

// In points.
constexpr double one_line_height = 18;
constexpr double two_lines_height = 26;
constexpr double heading_height = 44;

void draw_cell(Pdf& pdf, const Box& box, const Flow::Cell& cell) {
  using enum Flow::Cell::Look;
  const Ink ink = cell.look == alarm ? Ink::white : cell.look == struck ? Ink::grey : Ink::black;
  if (cell.look == alarm) pdf.fill({box.x - 2, box.y + 2, box.width + 2, 13}, Ink::red);
  const double width = pdf.label({box.x, box.y + 3}, box.width, cell.main,
                                 {9.5, ink, cell.look == bold || cell.look == alarm});
  if (cell.look == struck) pdf.line({box.x - 1, box.y + 9}, {box.x + width + 1, box.y + 9}, Ink::black, 0.6);
  if (!cell.detail.empty())
    pdf.label({box.x, box.y + 15}, box.width, cell.detail, {7.5, cell.look == bold ? Ink::black : Ink::grey});
}

}  // namespace

void draw_title(Pdf& pdf, const Box& page, std::string_view title, std::string_view subtitle) {
  pdf.label({page.x, page.y - 4}, page.width, title, {22, Ink::black, true});
  pdf.label({page.x, page.y + 24}, page.width, subtitle, {10, Ink::grey});
}

Flow::Flow(const Box& page, const std::string& title, const std::string& subtitle)
    : page_(page), y_(page.y), pages_(1) {
  add(subtitle.empty() ? 26 : 46, [=](Pdf& pdf, const Box& box) { draw_title(pdf, box, title, subtitle); });
}

void Flow::add(double height, Part part) {
  if (y_ + height > page_.bottom()) {
    pages_.emplace_back();
    y_ = page_.y;
  }
  pages_.back().emplace_back(Box{page_.x, y_, page_.width, height}, std::move(part));
  y_ += height;
}

void Flow::remark(const std::string& text, bool is_loud) {
  constexpr double line_height = 12, letter_width = 4.9;
  const double lines = std::ceil(static_cast<double>(text.size()) * letter_width / page_.width);
  add(lines * line_height + 4, [=](Pdf& pdf, const Box& box) {
    if (is_loud) pdf.fill({box.x - 6, box.y, 3, box.height - 5}, Ink::black);
    pdf.paragraph({box.x, box.y}, box.width, text, {9.5, Ink::black, is_loud}, box.height);
  });
}

void Flow::table(const std::string& heading, const std::vector<Column>& columns, std::span<const Row> rows) {
  const auto each_cell = [columns](Box box, const auto& draw) {
    const double width = box.width;
    for (std::size_t at = 0; at < columns.size(); box.x += columns[at++].share * width)
      draw(at, Box{box.x + 2, box.y, columns[at].share * width - 6, box.height});
  };
  const auto has_detail = [](const Row& row) {
    return std::ranges::any_of(row, [](const Cell& cell) { return !cell.detail.empty(); });
  };
  const double height = std::ranges::any_of(rows, has_detail) ? two_lines_height : one_line_height;
  for (const Row& row : rows) {
    if (&row == rows.data() || y_ + height > page_.bottom()) {
      if (y_ + heading_height + height > page_.bottom()) y_ = page_.bottom();
      add(heading_height, [=](Pdf& pdf, const Box& box) {
        pdf.label({box.x, box.y + 9}, box.width, heading, {11, Ink::black, true});
        pdf.fill({box.x, box.y + 27, box.width, box.height - 27}, Ink::shade);
        pdf.line({box.x, box.y + 27}, {box.right(), box.y + 27}, Ink::black, 1);
        each_cell(box, [&](std::size_t at, const Box& cell) {
          pdf.label({cell.x, cell.y + 30}, cell.width, columns[at].title, {8.5, Ink::black, true});
        });
      });
    }
    add(height, [=](Pdf& pdf, const Box& box) {
      each_cell(box, [&](std::size_t at, const Box& cell) { draw_cell(pdf, cell, row.at(at)); });
      pdf.line({box.x, box.bottom()}, {box.right(), box.bottom()}, Ink::rule, 0.5);
    });
  }
}

Pages Flow::pages() const {
  Pages pages;
  for (const auto& parts : pages_)
    pages.emplace_back([parts](Pdf& pdf) {
      for (const auto& [box, part] : parts) part(pdf, box);
    });
  return pages;
}

}  // namespace pipefit
