#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// A strip across the view with a text and some buttons. Returns its bottom.
float draw_banner(Ui& ui, const Rect& area, float top, const std::string& text, Rgba colour,
                  const std::vector<std::pair<std::string, Words>>& actions) {
  const float wrap = std::max(area.width() - px(36), px(40));
  const glm::vec2 size = vec(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap));
  const float height = std::min(size.y, area.height() / 2);
  const Rect plate{{area.low.x + px(8), top}, {area.high.x - px(8), top + height + px(44)}};
  draw::box(plate, theme::faded(theme::well, 240), 4);
  draw::box(Rect::sized(plate.low, {px(3), plate.height()}), colour);
  ImGui::SetCursorScreenPos(im(plate.low + px(11, 7)));
  ImGui::BeginChild(actions.back().first.c_str(), {wrap + px(10), height + px(2)});
  paragraph(text, theme::text, Face::body);
  ImGui::EndChild();
  ImGui::SetCursorScreenPos(im(plate.at(0, 1) + px(11, -29)));
  for (const auto& [title, command] : actions) {
    button(ui, title, command);
    ImGui::SameLine();
  }
  return plate.high.y + px(6);
}

}  // namespace

void draw_notices(Ui& ui, const Rect& area, float top) {
  if (ui.can_recover && ui.view.has_chrome)
    top = draw_banner(ui, area, top, "A window closed without saving its work.", theme::limit,
                      {{"Recover it", {"recover"}}, {"Discard it", {"discard-recovery"}}});
  const Message& message = ui.view.message;
  if (message.text.empty()) return;
  if (message.is_error) {
    draw_banner(ui, area, top, message.text, theme::fail, {{"Dismiss", {"dismiss"}}});
  } else if (!ui.job.found_tally.empty() &&
             message.text.find(printable(ui.job.found_tally.string())) != std::string::npos) {
    draw_banner(ui, area, top,
                printable(ui.job.found_tally.filename().string()) + " looks like this lot's tally.",
                theme::limit,
                {{"Read it as the tally", {"tally", ui.job.found_tally.string()}}, {"Dismiss", {"dismiss"}}});
  } else if (draw::measure(message.text, Face::body).x > area.width() - px(150)) {
    draw_banner(ui, area, top, message.text, theme::pass, {{"Dismiss", {"dismiss"}}});
  } else {
    draw::tag({area.low.x + px(8), top}, {0, 0}, message.text, theme::pass, Face::body);
  }
}

void draw_caption(const Ui& ui, const Rect& area) {
  const std::string_view text = ui.view.caption;
  draw::box(area, theme::well);
  if (const auto& tour = ui.view.tour)
    draw::lettering(area.high - px(8, 2), {1, 1}, area.width(), std::max(0.12F * area.height(), px(11)),
                    fmt::format("{} of {}  ·  Page Up and Page Down step  ·  {}", tour->scene + 1,
                                tour->scenes, tour->is_paused ? "paused: P goes on" : "P pauses"),
                    tour->is_paused ? theme::limit : theme::dim);
  const float size = 0.3F * area.height();
  // Two lines, parted at the space nearest the middle, unless one will do.
  const std::size_t middle = static_cast<float>(text.size()) * 0.47F * size > area.width()
                                 ? text.find(' ', text.size() / 2 - 2)
                                 : std::string_view::npos;
  const float y = draw::headline(area.at(0.5F, middle == std::string_view::npos ? 0.3F : 0.1F),
                                 0.96F * area.width(), size, text.substr(0, middle), theme::text);
  if (middle != std::string_view::npos)
    draw::headline({area.centre().x, y + 0.15F * size}, 0.96F * area.width(), size, text.substr(middle + 1),
                   theme::text);
}

}  // namespace pipefit
