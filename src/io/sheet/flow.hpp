#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/sheet/pdf.hpp"

namespace pipefit {

void draw_title(Pdf& pdf, const Box& page, std::string_view title, std::string_view subtitle);

/// Titles, remarks and tables, one under another over as many pages as they take.
class Flow {
 public:
  struct Column {
    std::string title;
    double share;  ///< Of the page's width.
  };

  /// A figure, with a smaller one under it.
  struct Cell {
    enum class Look { plain, bold, struck, alarm };

    std::string main;
    std::string detail;
    Look look = Look::plain;
  };

  using Row = std::vector<Cell>;

  Flow(const Box& page, const std::string& title, const std::string& subtitle);

  void remark(const std::string& text, bool is_loud = false);
  /// Nothing is added without rows. The heading is repeated on each page.
  void table(const std::string& heading, const std::vector<Column>& columns, std::span<const Row> rows);

  Pages pages() const;

 private:
  using Part = std::function<void(Pdf&, const Box&)>;

  void add(double height, Part part);

  Box page_;
  double y_;
  std::vector<std::vector<std::pair<Box, Part>>> pages_;
};

}  // namespace pipefit
