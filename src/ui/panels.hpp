#pragma once

// Each panel has a file of its own, and draws into the current ImGui window. What a panel keeps between
// frames is only a draft or a cache.

#include <filesystem>
#include <set>

#include "ui/ui.hpp"

namespace pipefit {

class PipesPanel {
 public:
  void draw(Ui& ui);

 private:
  std::size_t model_ = static_cast<std::size_t>(LotRecipe{}.model);
  std::array<std::string, 3> numbers_{"400", "200", "1"};  ///< Pipes, points, seed.
  std::uint64_t lot_revision_ = 0;
};

void draw_compute_panel(Ui& ui);
void draw_sort_panel(Ui& ui);

/// The mouse in the 3-D view, and what floats over it.
class ViewportPanel {
 public:
  void draw(Ui& ui);

 private:
  enum class Drag { none, orbit, pan, handle, pull, support };

  void begin_drag(Ui& ui, const Rect& area, std::optional<double> handle_deg);
  void continue_drag(Ui& ui, const Rect& area);

  Drag drag_ = Drag::none;
  double handle_deg_ = 0;  ///< Where on the ring the mouse is.
  double mark_offset_deg_ = 0;
  glm::dvec3 grip_{};  ///< The point of the stalk or support that was grabbed.
  std::size_t support_ = 0;
  double support_offset_m_ = 0;
  bool double_click_ = false;  ///< The press that began the drag was the second of two.
};

class MatrixPanel {
 public:
  void draw(Ui& ui);
  /// The heatmap alone, with a title and its legend, for a picture.
  void draw_poster(Ui& ui, const Rect& page);

 private:
  void arrange(const Ui& ui);
  void draw_map(Ui& ui, const Rect& map);
  void draw_marks(const Ui& ui, const Rect& map) const;
  void draw_cell_labels(const Ui& ui, const Rect& map);
  void handle_mouse(Ui& ui, const Rect& map);
  void draw_options(Ui& ui) const;
  Fit fit_of(const Lot& lot, End a, End b);
  glm::vec2 range_mm(const Ui& ui) const {
    return ui.view.matrix.range_mm.value_or(glm::vec2(0, usual_top_mm_));
  }

  std::vector<End> order_;
  std::vector<std::uint32_t> place_;  ///< Of each end in the order.
  std::map<std::pair<End, End>, Fit> fits_;
  float usual_top_mm_ = 1;
  std::tuple<std::uint64_t, std::uint64_t, MatrixOrder> arranged_for_{};
};

class WeldPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_end_chooser(Ui& ui, const Weld& weld, bool fixed);

  std::vector<float> curve_;
  std::tuple<std::uint64_t, End, End> curve_for_{};
  std::array<char, 64> filter_{};
};

void draw_weld_strip(Ui& ui);

class WeldTable {
 public:
  void draw(Ui& ui);

 private:
  std::vector<std::uint32_t> rows_;
  std::uint64_t plan_revision_ = 0;
  std::uint32_t followed_weld_ = 0;
};

void draw_race_panel(Ui& ui);

class ScansPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_list(const Ui& ui);
  void draw_overlay(Ui& ui);

  std::uint64_t lot_revision_ = 0;
  std::vector<End> listed_;  ///< Those with repairs or warnings first.
  End end_;
  std::optional<std::vector<RawSample>> raw_;
};

void draw_lift_setup(Ui& ui);
void draw_lift_results(Ui& ui);

void draw_menu_bar(Ui& ui);
void draw_status_bar(Ui& ui);

class FileDialog {
 public:
  void draw(Ui& ui, Dialog dialog, bool appearing);

 private:
  struct Entry {
    bool is_file;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  /// Says whether a file was double-clicked.
  bool draw_entries(bool several);
  void accept(Ui& ui, Dialog dialog);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::set<std::string> chosen_;
  std::array<char, 1024> name_{};
  std::filesystem::path warned_of_;  ///< It exists, and the user has been told.
};

void draw_help(Ui& ui);

}  // namespace pipefit
