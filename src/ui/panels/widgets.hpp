#pragma once

// Controls that issue commands. `term` names an entry of the glossary, shown as a tooltip.

#include <functional>
#include <initializer_list>
#include <optional>

#include "report/setting_words.hpp"
#include "ui/kit/chart.hpp"
#include "ui/kit/draw.hpp"
#include "ui/panels/ui.hpp"

namespace pipefit {

/// A window without decoration that fills `rect`, for as long as it lives.
class Region {
 public:
  Region(const char* name, const Rect& rect, ImGuiWindowFlags flags = 0);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region() { ImGui::End(); }
};

glm::vec2 room();
glm::vec2 mouse();
Rect last_item();
/// Takes up space that the mouse can press with any button, and notes its place.
Rect surface(Ui& ui, const std::string& name, glm::vec2 size);
/// Whether the last item was just clicked without being dragged.
bool was_tapped();

void label(std::string_view text, Rgba colour = theme::text, Face face = Face::body);
void paragraph(std::string_view text, Rgba colour = theme::dim, Face face = Face::small);
void heading(std::string_view title);
void tooltip(std::string_view text);
/// A tooltip for the last item.
void hint(std::string_view text);
/// The same, with the meaning of a trade word or the help of a setting.
void explain(std::string_view term);
/// Starts a row of a form: a caption, and a control that fills the rest.
void caption(std::string_view text, std::string_view term = {});

/// A button is primary if it is the usual thing, or the chosen one of a row.
enum class Weight { plain, primary };
/// The command's help and key are its tooltip. A `width` of 0 fits the title.
bool button(Ui& ui, const std::string& title, const Words& command, float width = 0,
            Weight weight = Weight::plain);
struct RowButton {
  std::string title;
  Words command;
  bool enabled = true;
  Weight weight = Weight::plain;
};
/// Buttons that share the rest of the row equally.
void button_row(Ui& ui, std::initializer_list<RowButton> buttons);
/// A bar that fills up to its value, so that no grip hides its text. Says whether it was moved.
bool slider(Ui& ui, const std::string& name, float& value, glm::vec2 range, const std::string& text,
            bool is_logarithmic = false);
/// The small button in the top right corner of the pane in hand, while the mouse is on that. Its content must
/// leave `corner_width` free.
void corner_button(Ui& ui, Pane pane);
inline constexpr float corner_width = 24;
/// Call it inside a menu or a list that has dropped down.
void close_on_escape(Ui& ui);
/// A button under which `fill` draws a menu.
void menu_button(Ui& ui, const std::string& title, const std::function<void()>& fill, float width = 0);
/// A list of so many names, with a filter. Those that are empty are left out. Gives the one just chosen, if
/// any.
std::optional<std::uint32_t> pick_name(Ui& ui, const std::string& name, std::string_view shown, Rgba colour,
                                       std::uint32_t count,
                                       const std::function<std::string(std::uint32_t)>& name_of);
/// Small text in which the names of pipes are links.
void linked_paragraph(Ui& ui, std::string_view text, Rgba colour = theme::dim);
void menu_item(Ui& ui, const char* title, const Words& command, bool enabled = true, bool ticked = false);
/// The width for each of `count` controls that share the rest of the row.
float share_of_row(int count);
/// Buttons in a row, each of which runs `command` with its name.
void segments(Ui& ui, std::string_view command, std::span<const std::string_view> names, std::size_t chosen,
              std::span<const std::string_view> titles);
/// The name that was just chosen, if any.
std::optional<std::string_view> choice(Ui& ui, const std::string& name,
                                       std::span<const std::string_view> names, std::size_t chosen);
/// The text, once it has been changed and left by any way but Escape; "none" if it was emptied.
std::optional<std::string> field(Ui& ui, const std::string& name, const std::string& text,
                                 const char* placeholder = "");

/// A field that keeps what is typed in `text`. Says whether Enter was pressed in it.
bool entry(Ui& ui, const std::string& name, std::string& text, const char* placeholder);
/// Rows for `set NAME VALUE`, or for another command of that form.
void setting_field(Ui& ui, std::string_view title, const std::string& name, const std::string& text,
                   const char* placeholder = "", std::string_view command = "set");
/// The row that suits a setting that has words: a switch, a choice, or a figure with its unit.
void setting_row(Ui& ui, std::string_view name);
void setting_rows(Ui& ui, SettingWords::Part part);
void setting_switch(Ui& ui, const char* title, const std::string& name, bool on,
                    std::string_view command = "set");

using DrawRow = std::function<void(std::size_t)>;
/// Draws those of so many rows that are in sight. They have one `pitch`, which is measured if it is not
/// given.
void rows_in_sight(std::size_t rows, const DrawRow& draw_row, float pitch = -1);
/// A striped table whose titles stay in sight. Its columns' `widths` are in proportion.
void titled_table(const char* name, std::initializer_list<const char*> titles, ImGuiTableFlags flags,
                  float height, std::size_t rows, const DrawRow& draw_row,
                  std::span<const float> widths = {});
/// A label in a table's next column.
void table_cell(std::string_view text, Rgba colour = theme::text, Face face = Face::body);

/// A row that can be chosen, whatever characters its text holds.
bool selectable(int id, std::string_view text, bool selected, Rgba colour = theme::text,
                ImGuiSelectableFlags flags = 0);
/// Puts the one cursor that runs through the lead weld's plots and its pipe on the nearest sample.
void point_round_weld(Ui& ui, std::optional<double> degrees);
/// Selects a weld; with Ctrl held, adds it to the selection.
void click_weld(Ui& ui, std::size_t weld);
/// Asks for the weld's menu if the right button has just been tapped on the last item.
void offer_menu(Ui& ui, std::size_t weld, std::optional<Pipe> pipe = {});
void try_pair(Ui& ui, End fixed, End loose);

}  // namespace pipefit
