#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

/// Every weld as the sheet gives it, with what the line has recorded.
class WeldTable {
 public:
  enum class Column {
    weld,
    fixed,
    loose,
    mark,
    window,
    hilo,
    judged,
    limit,
    welder,
    reading,
    result,
    made,
    outside,
    midwall,
    scf
  };

  void draw(Ui& ui);

 private:
  void sort(const Report& report, std::span<const Column> columns);
  void step(Ui& ui, int rows) const;
  void draw_row(Ui& ui, const WeldRow& row, std::span<const Column> columns);
  void draw_reading(Ui& ui, const WeldRow& row, const std::string& recorded);

  std::vector<std::uint32_t> rows_;
  std::shared_ptr<const Report> sorted_for_;
  std::uint32_t followed_weld_ = 0;
  /// The lead row's reading takes the keyboard once the panels' requests have been served, and not much
  /// later.
  bool wants_caret_ = false;
  int caret_frames_ = 0;
  bool was_typing_ = false;
  std::string welder_, place_;  ///< Of the readings that are typed.
  std::uint64_t lot_revision_ = 0;
};

}  // namespace pipefit
