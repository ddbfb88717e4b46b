#include "ui/workspace.hpp"

#include <algorithm>
#include <utility>

#include "ui/panels/plain_panels.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// The gutter `gap` is dragged to resize a pane; `size_at` gives the pane's size for a place of the mouse.
template <typename Function>
void splitter(Ui& ui, Pane pane, const Rect& gap, const Function& size_at) {
  const std::string name = fmt::format("{} splitter", name_in(pane_names, pane));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const Region region(name.c_str(), gap, still);
  ImGui::PopStyleVar();
  surface(ui, name, gap.size());
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw::box(gap, lit ? theme::accent : theme::well);
  if (lit)
    ImGui::SetMouseCursor(gap.width() < gap.height() ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && vec(ImGui::GetIO().MouseDelta) != glm::vec2(0))
    ui.issue("pane-size", name_in(pane_names, pane), size_at(mouse()));
}

void draw_splitters(Ui& ui, const Floorplan& plan) {
  const auto length = [](float pixels) { return std::clamp(pixels / px(1), 60.0F, 4000.0F); };
  const Rect& side = plan.weld.is_empty() ? plan.matrix : plan.weld;
  const bool is_matrix_layout = ui.view.layout == Layout::matrix;
  const float top = (plan.job.is_empty() ? is_matrix_layout ? plan.matrix : plan.viewport : plan.job).low.y,
              bottom = plan.caption.is_empty() ? plan.status.low.y : plan.caption.low.y;
  if (!plan.job.is_empty() && plan.sides.is_empty())
    splitter(ui, Pane::job, {plan.job.at(1, 0), plan.job.high + glm::vec2(gutter(), 0)},
             [&](glm::vec2 at) { return length(at.x); });
  if (const float edge = is_matrix_layout ? plan.matrix.high.x : side.low.x - gutter();
      !side.is_empty() && plan.sides.is_empty())
    splitter(ui, Pane::weld, {{edge, top}, {edge + gutter(), bottom}},
             [&](glm::vec2 at) { return length(plan.whole.high.x - at.x); });
  if (!plan.details.is_empty())
    splitter(ui, Pane::details, {plan.viewport.at(0, 1), plan.details.at(1, 0)},
             [&](glm::vec2 at) { return length(bottom - at.y); });
  if (!plan.matrix.is_empty() && !plan.weld.is_empty() && !is_matrix_layout)
    splitter(ui, Pane::matrix, {plan.matrix.at(0, 1), plan.weld.at(1, 0)},
             [&](glm::vec2 at) { return std::clamp((at.y - top) / (bottom - top), 0.1F, 0.9F); });
}

/// Messages lie over the 3-D view where that is large, and else at the top of whatever fills the window.
bool has_notices_in_view(const Ui& ui, const Floorplan& plan) {
  const View& view = ui.view;
  return !plan.viewport.is_empty() &&
         (view.layout == Layout::live ? ui.live.lot() != nullptr
                                      : view.layout != Layout::matrix || view.maximised);
}

void draw_notices_on_top(Ui& ui, const Floorplan& plan) {
  if (!has_notices(ui)) return;
  const float width = std::min(plan.whole.width(), px(640));
  ImGui::SetNextWindowPos({plan.whole.centre().x, px(26)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints({width, 1}, {width, plan.whole.height()});
  ImGui::Begin("notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  draw_notices(ui, Rect::sized(vec(ImGui::GetWindowPos()), {width, plan.whole.height()}),
               ImGui::GetWindowPos().y);
  ImGui::Dummy(im(px(1, 24)));
  ImGui::End();
}

void draw_side_choice(Ui& ui, const Rect& area) {
  const Region region("sides", area, still);
  ImGui::SetCursorPosY(px(5));
  const auto side = [&](const char* title, Pane pane) {
    return RowButton{title,
                     {"pane", std::string(name_in(pane_names, pane)), "on"},
                     true,
                     ui.view.side == pane ? Weight::primary : Weight::plain};
  };
  if (ui.view.mode == Mode::lift)
    return button_row(ui, {side("Stalk", Pane::job), side("At rest", Pane::weld)});
  button_row(ui, {side(ui.job.is_job() ? "Job" : "Lot", Pane::job), side("This weld", Pane::weld),
                  side("Every pair", Pane::matrix)});
}

glm::vec2 size_of(Dialog dialog, const JobState& job) {
  if (dialog < Dialog::help) return px(700, 460);
  if (dialog == Dialog::changes && !job.is_held()) return px(600, 130);
  static const std::map<Dialog, glm::vec2> sizes{
      {Dialog::help, {720, 900}},    {Dialog::preview, {900, 510}},  {Dialog::rules, {900, 560}},
      {Dialog::reading, {460, 404}}, {Dialog::papers, {780, 1100}},  {Dialog::choices, {840, 460}},
      {Dialog::changes, {840, 400}}, {Dialog::proposal, {840, 400}}, {Dialog::find, {400, 250}}};
  return px(1) * (sizes.contains(dialog) ? sizes.at(dialog) : glm::vec2(400, 126));
}

}  // namespace

void Workspace::draw_details(Ui& ui) {
  constexpr std::array<std::string_view, 7> titles{"Chart",    "Table",   "Scans",    "Rack",
                                                   "Readings", "History", "Screening"};
  if (ui.view.mode == Mode::lift) return draw_stress_diagram(ui);
  if (const bool has_all = ui.job.is_job() || ui.view.tab > Tab::table; room().x > px(has_all ? 460 : 130)) {
    segments(ui, "tab", std::span(tab_names).first(has_all ? tab_names.size() : 2),
             static_cast<std::size_t>(ui.view.tab), titles);
  } else {
    ImGui::SetNextItemWidth(px(110));
    if (const auto title = choice(ui, "tab", titles, static_cast<std::size_t>(ui.view.tab)))
      ui.issue("tab",
               tab_names.at(static_cast<std::size_t>(std::ranges::find(titles, *title) - titles.begin())));
  }
  if (ui.view.tab == Tab::welds) strip_.draw(ui);
  if (ui.view.tab == Tab::rack) rack_.draw(ui);
  if (ui.view.tab == Tab::table) table_.draw(ui);
  if (ui.view.tab == Tab::scans) scans_.draw(ui);
  if (ui.view.tab == Tab::readings) draw_readings_panel(ui);
  if (ui.view.tab == Tab::history) draw_history_panel(ui);
  if (ui.view.tab == Tab::screening) screening_.draw(ui);
}

void Workspace::fill_dialog(Ui& ui, Dialog dialog, bool appearing) {
  if (dialog < Dialog::help) return file_dialog_.draw(ui, dialog, appearing);
  switch (dialog) {
    case Dialog::help:
      return draw_help(ui);
    case Dialog::preview:
      return ui.job.preview ? draw_preview(ui) : ui.issue("dialog", "none");
    case Dialog::rules:
      return draw_rules_form(ui);
    case Dialog::reading:
      return draw_scan_options(ui);
    case Dialog::papers:
      return papers_.draw(ui);
    case Dialog::find:
      return ui.job.plan() != nullptr ? draw_find_dialog(ui, appearing) : ui.issue("dialog", "none");
    case Dialog::unsaved:
      return draw_unsaved_warning(ui);
    case Dialog::dropped:
      return draw_drop_question(ui);
    default:
      draw_line_dialog(ui, dialog, appearing);
  }
}

void Workspace::draw_dialog(Ui& ui, const Floorplan& plan) {
  const Dialog dialog = shown_dialog(ui.job, ui.view);
  const bool appearing = std::exchange(dialog_, dialog) != dialog;
  if (appearing && dialog != Dialog::none) ImGui::OpenPopup("dialog");
  if (appearing && dialog != Dialog::reading) errors_before_dialog_ = ui.refusals + ui.failures;
  // A dialog would hide the message of what was refused in it.
  const bool has_error = ui.view.message.is_error && dialog != Dialog::preview &&
                         ui.refusals + ui.failures > errors_before_dialog_;
  const std::string error = has_error ? with_titles_for_options(ui.view.message.text) : "";
  const glm::vec2 size = glm::min(size_of(dialog, ui.job), 0.96F * plan.whole.high);
  const float error_height =
      has_error ? ImGui::CalcTextSize(error.c_str(), nullptr, false, size.x - px(20)).y + px(6) : 0;
  const glm::vec2 corner = glm::floor((plan.whole.high - size) / 2.0F),
                  grown(0, std::min(error_height, corner.y));
  ImGui::SetNextWindowSize(im(size + grown));
  ImGui::SetNextWindowPos(im(corner - grown));
  if (!ImGui::BeginPopupModal(
          "dialog", nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  if (has_error) paragraph(error, theme::fail, Face::body);
  if (dialog == Dialog::none)
    ImGui::CloseCurrentPopup();
  else
    fill_dialog(ui, dialog, appearing);
  ImGui::EndPopup();
}

void Workspace::draw_live_panes(Ui& ui, const Floorplan& plan) {
  const auto pane = [&](const char* name, const Rect& rect, const auto& fill) {
    const Region region(name, rect, still);
    if (ui.live.lot() && !rect.is_empty()) fill(ui, rect);
  };
  pane("live sliders", plan.sliders, draw_live_sliders);
  pane("live map", plan.matrix, [&](Ui& /*ui*/, const Rect& rect) { live_map_.draw(ui, rect); });
  pane("live view", plan.viewport, draw_live_view);
  pane("live meter", plan.meter, ui.live.sweep() ? draw_live_sweep : draw_live_meter);
  const Region region("live figures", plan.figures, still);
  draw_live_figures(ui, plan.figures);
}

void Workspace::draw_panes(Ui& ui, const Floorplan& plan) {
  const bool fitting = ui.view.mode == Mode::fit_up;
  const auto pane = [&](Pane which, const Rect& rect, ImGuiWindowFlags flags, const auto& fill) {
    if (rect.is_empty()) return;
    const Region region(std::string(name_in(pane_names, which)).c_str(), rect, flags);
    if (ui.view.has_chrome && which != Pane::view) corner_button(ui, which);
    fill();
  };
  pane(Pane::job, plan.job, 0, [&] {
    !fitting ? draw_lift_setup(ui) : ui.job.is_job() ? steps_.draw(ui) : lot_.draw(ui);
  });
  if (!plan.sides.is_empty()) draw_side_choice(ui, plan.sides);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  pane(Pane::view, plan.viewport, still, [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(px(10, 8)));
    viewport_.draw(ui, has_notices_in_view(ui, plan));
    ImGui::PopStyleVar();
  });
  ImGui::PopStyleVar();
  pane(Pane::details, plan.details, still, [&] { draw_details(ui); });
  pane(Pane::matrix, plan.matrix, still, [&] { draw_matrix_panel(ui, matrix_); });
  pane(Pane::weld, plan.weld, 0, [&] { fitting ? draw_weld_panel(ui) : draw_lift_results(ui); });
  if (!plan.race.is_empty()) {
    const Region region("race", plan.race, still);
    race_.draw(ui, plan.race);
  }
}

void Workspace::draw(Ui& ui, const Floorplan& plan) {
  const Font font(Face::body);  // Newer versions of ImGui would keep the old size after a change of scale.
  ui.places.clear();
  ui.labels.clear();
  ui.has_open_list = false;
  ui.cursor_deg = std::exchange(ui.next_cursor_deg, std::nullopt);
  if (ui.view.has_chrome) draw_menu_bar(ui);
  if (ui.view.layout == Layout::live)
    draw_live_panes(ui, plan);
  else
    draw_panes(ui, plan);
  if (!has_notices_in_view(ui, plan)) draw_notices_on_top(ui, plan);
  if (!plan.caption.is_empty()) {
    const Region region("caption", plan.caption, still);
    draw_caption(ui, plan.caption);
  }
  if (!plan.status.is_empty()) {
    const Region region("status", plan.status, still);
    draw_status_bar(ui);
  }
  if (ui.view.has_chrome && !ui.view.maximised && ui.view.layout != Layout::race &&
      ui.view.layout != Layout::live)
    draw_splitters(ui, plan);
  draw_weld_menu(ui);
  draw_dialog(ui, plan);
}

void Workspace::draw_heatmap_poster(Ui& ui, const Rect& page) {
  const Region region("poster", page, still);
  if (ui.live.lot()) return live_map_.draw_poster(ui, page);
  draw_matrix_poster(ui, matrix_, page);
}

void Workspace::draw_view_poster(Ui& ui, const Rect& page) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const Region region("view poster", page, still | ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar();
  ui.places.clear();
  ui.labels.clear();
  if (ui.view.layout == Layout::live) return draw_live_labels(ui, page);
  ui.cursor_deg.reset();
  Tags tags(ui, page);
  draw_legend(ui, tags);
  draw_labels(ui, tags);
}

}  // namespace pipefit
