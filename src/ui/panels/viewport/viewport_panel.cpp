#include "ui/panels/viewport/viewport_panel.hpp"

#include "report/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/viewport/ring_handle.hpp"
#include "ui/panels/viewport/viewport_overlay.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

constexpr float orbit_deg_per_px = 0.32F;

std::string describe(const Ui& ui, const Pick& pick) {
  if (ui.view.mode == Mode::lift) {
    if (!pick.support)
      return pick.at_m ? fmt::format("{:.1f} m along the stalk", *pick.at_m) : "Another stalk";
    const lift::Support& support = ui.display.lift()->setup().supports[*pick.support];
    return fmt::format("Support {}: a {} at {:.1f} m", *pick.support + 1, lift::name_of(support.kind),
                       support.at_m);
  }
  const Lot& lot = *ui.job.lot();
  const ShownString& shown = ui.display.string();
  const Weld& weld = shown.welds[pick.weld];
  const auto sample = static_cast<std::size_t>(std::lround(pick.clock_deg / 360 * lot.points)) % lot.points;
  std::string text = fmt::format("{}{}  ·  {}: {}", lot.names[shown.layout.pipes[pick.position].front.pipe()],
                                 pick.in_bore ? "'s bore" : "", shown.title(pick.weld),
                                 step_phrase(shown.row_at(pick.weld)));
  if (!shown.row_at(pick.weld).mark) return text;
  const float here = signed_gaps(lot.profile(weld.fixed), lot.profile(weld.loose), weld.step)[sample];
  return fmt::format("{}, here {:.3f} at {:.0f}°", text, std::abs(here), pick.clock_deg);
}

void tap(Ui& ui, const Pick& pick) {
  if (ui.view.mode == Mode::lift) {
    if (ui.view.tool == Tool::remove && pick.support) ui.issue("remove-support", *pick.support + 1);
    if (ui.view.tool == Tool::pull || ui.view.tool == Tool::remove || !pick.at_m) return;
    double height = 0;  // A new hook joins the others.
    for (const lift::Support& support : ui.display.lift()->setup().supports)
      if (support.kind == lift::SupportKind::hook && ui.view.tool == Tool::hook) height = support.height_m;
    return ui.issue("add-support", name_in(tool_names, ui.view.tool),
                    fmt::format("{:.2f}:{}", std::floor(*pick.at_m * 100) / 100, height));
  }
  if (ui.view.trial) return;
  const ShownString& shown = ui.display.string();
  click_weld(ui, std::min(pick.weld, ui.job.report->welds.size() - 1));
  const bool on_body = std::abs(pick.point.x - shown.layout.weld_centre(pick.weld).x) > 1;
  if (on_body && !ImGui::GetIO().KeyCtrl)
    ui.issue("select-pipe", ui.job.lot()->names[shown.layout.pipes[pick.position].front.pipe()]);
}

}  // namespace

void drag_camera(Ui& ui, const Rect& area, bool pans) {
  const glm::vec2 delta = vec(ImGui::GetIO().MouseDelta);
  if (delta == glm::vec2(0) || ImGui::IsItemActivated()) return;
  if (pans) return ui.issue("pan", 2 * delta.x / area.width(), -2 * delta.y / area.height());
  ui.issue("orbit", -delta.x * orbit_deg_per_px / px(1), delta.y * orbit_deg_per_px / px(1));
}

void zoom_by_wheel(Ui& ui, const Rect& area) {
  const glm::dvec2 screen = glm::clamp(to_screen(area, mouse()), -1.0, 1.0);
  if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0)
    ui.issue("zoom", std::pow(1.22F, wheel), screen.x, screen.y);
}

void ViewportPanel::begin_drag(Ui& ui, std::optional<double> handle_deg) {
  drag_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().KeyShift ? Drag::orbit : Drag::pan;
  double_click_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (drag_ == Drag::pan) return;
  if (handle_deg) {
    drag_ = Drag::handle;
    handle_deg_ = *handle_deg;
    mark_offset_deg_ = mark_deg(ui.display.string().weld().step, ui.job.lot()->points) - handle_deg_;
    return;
  }
  const auto pick = ui.view.mode == Mode::lift && ui.view.tool == Tool::pull ? ui.under_mouse : std::nullopt;
  if (!pick || (!pick->at_m && !pick->support)) return;
  drag_ = pick->support ? Drag::support : Drag::pull;
  grip_ = pick->point;
  support_ = pick->support.value_or(0);
  const LiftDisplay& stalk = *ui.display.lift();
  if (!pick->support) return;
  const lift::Support& support = stalk.setup().supports[support_];
  support_offset_m_ = glm::dvec2(support.at_m, support.height_m) - glm::dvec2(grip_ / stalk.scale());
}

void ViewportPanel::continue_drag(Ui& ui, const Rect& area) {
  const glm::vec2 delta = vec(ImGui::GetIO().MouseDelta);
  if (delta == glm::vec2(0) || ImGui::IsItemActivated()) return;
  const Camera& camera = ui.view.camera;
  const Ray ray = camera.ray(to_screen(area, mouse()));
  const LiftDisplay* stalk = ui.display.lift();
  if (drag_ == Drag::orbit || drag_ == Drag::pan) drag_camera(ui, area, drag_ == Drag::pan);
  if (const auto handle = RingHandle::of(ui, area); handle && drag_ == Drag::handle) {
    handle_deg_ = handle->follow(mouse(), handle_deg_);
    ui.issue("scrub", 180 - handle_deg_ - mark_offset_deg_);
  }
  if (stalk == nullptr || !stalk->ready()) return;
  if (drag_ == Drag::pull) {
    const glm::dvec3 target = ray.meet(grip_, camera.backward()) / stalk->scale();
    ui.issue("pull", grip_.x / stalk->scale().x, target.y, target.z);
  }
  if (drag_ != Drag::support || support_ >= stalk->setup().supports.size()) return;
  const lift::Support& support = stalk->setup().supports[support_];
  const glm::dvec2 to =
      glm::dvec2(ray.meet(grip_, camera.backward() * glm::dvec3(0, 1, 1)) / stalk->scale()) +
      support_offset_m_;
  // A hook goes the way that the drag mostly does.
  const glm::vec2 way = glm::abs(vec(ImGui::GetMouseDragDelta()));
  if (support.kind == lift::SupportKind::hook && way.y > way.x) {
    const double height =
        ray.meet(grip_, camera.backward() * glm::dvec3(1, 0, 1)).y / stalk->scale().y + support_offset_m_.y;
    ui.issue("move-support", support_ + 1,
             fmt::format("{}:{:.2f}", support.at_m, std::clamp(height, 0.0, 100.0)));
  } else if (way.x > 0) {
    ui.issue("move-support", support_ + 1,
             fmt::format("{:.2f}", std::clamp(to.x, 0.0, lift::length_of(stalk->setup()) - 0.005)));
  }
}

void ViewportPanel::draw(Ui& ui, bool shows_notices) {
  const theme::OverPicture dark;
  const Rect area = Rect::sized(vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize()));

  const auto handle = RingHandle::of(ui, area);
  const auto handle_deg = handle && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)
                              ? handle->grab(mouse())
                              : std::nullopt;
  if (handle) {
    handle->draw(Marks(ui), drag_ == Drag::handle || (drag_ == Drag::none && handle_deg));
    ui.places["handle"] = Rect{handle->knob(), handle->knob()}.inset(-px(6, 6));
  }
  if (ui.view.has_chrome) corner_button(ui, Pane::view);
  const float top = draw_viewport_controls(ui, area);
  if (shows_notices) draw_notices(ui, area, top);
  if (ui.view.shows_start && has_controls(ui, area)) draw_start_card(ui, area.at(0, 1) + px(8, -40));
  draw_advice(ui, area, top);
  if (ui.job.lot() != nullptr) {
    const theme::Enlarged enlarged;
    Tags tags(ui, area);
    if (has_controls(ui, area) || !ui.view.has_chrome) draw_legend(ui, tags);
    draw_labels(ui, tags);
    if (handle) handle->draw_degrees(Marks(ui), tags);
  }

  // It comes last, so the controls above it get the mouse first.
  ImGui::SetCursorScreenPos(im(area.low));
  surface(ui, "viewport", area.size());
  if (ImGui::IsItemActivated()) begin_drag(ui, handle_deg);
  if (ImGui::IsItemActive()) return continue_drag(ui, area);
  const bool tapped = was_tapped() && drag_ == Drag::orbit;
  if (drag_ == Drag::handle) ui.issue("scrub", "end");
  if (drag_ == Drag::pull) ui.issue("release");
  drag_ = Drag::none;
  if (!ImGui::IsItemHovered() && !tapped) return;

  zoom_by_wheel(ui, area);
  if (handle_deg) return tooltip("Drag to turn the loose pipe");
  const std::optional<Pick>& pick = ui.under_mouse;
  if (!pick) return;
  tooltip(describe(ui, *pick));
  if (ui.view.mode == Mode::fit_up && pick->weld == ui.display.string().lead)
    point_round_weld(ui, pick->clock_deg);
  if (ui.view.mode == Mode::fit_up && !ui.view.trial)
    offer_menu(ui, pick->weld, ui.display.string().layout.pipes[pick->position].front.pipe());
  if (!tapped) return;
  if (!double_click_) return tap(ui, *pick);
  if (ui.view.mode == Mode::lift)
    ui.issue("focus", pick->point.x, pick->point.y, pick->point.z);
  else
    ui.issue("frame");
}

}  // namespace pipefit
