#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// Strips across a pane, one under another, each with a text and some buttons.
class Banners {
 public:
  Banners(Ui& ui, const Rect& area, float top) : ui_(ui), area_(area), top_(top) {}

  void add(const std::string& text, Rgba colour, const std::vector<std::pair<std::string, Words>>& actions) {
    float buttons = 0;
    for (const auto& action : actions) buttons += draw::measure(action.first, Face::body).x + px(20);
    const float whole = std::max(area_.width() - px(36), px(40));
    const bool is_beside = whole - buttons > std::min(draw::measure(text, Face::body).x, px(380));
    const float wrap = whole - (is_beside ? buttons : 0);
    const glm::vec2 size =
        glm::min(vec(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap)), {wrap, area_.height() / 2});
    const Rect plate = Rect::sized(
        {area_.low.x + px(8), top_},
        {px(20) + (is_beside ? size.x + buttons + px(4) : whole), size.y + px(is_beside ? 14 : 42)});
    draw::box(plate, theme::faded(theme::well, 245), 4);
    draw::box(Rect::sized(plate.low, {px(3), plate.height()}), colour);
    ui_.labels.push_back({text, plate});
    ImGui::SetCursorScreenPos(im(plate.low + px(11, 7)));
    ImGui::PushID(++count_);
    ImGui::BeginChild("text", im(size + px(4, 2)));
    paragraph(text, theme::text, Face::body);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos(
        im(is_beside ? plate.at(1, 0) + glm::vec2(-buttons, px(4)) : plate.at(0, 1) + px(11, -28)));
    for (const auto& [title, command] : actions) {
      button(ui_, title, command);
      ImGui::SameLine();
    }
    ImGui::PopID();
    top_ = plate.high.y + px(6);
  }

 private:
  Ui& ui_;
  Rect area_;
  float top_;
  int count_ = 0;
};

void draw_state_banners(Ui& ui, Banners& banners) {
  const JobState& job = ui.job;
  if (ui.can_recover)
    banners.add("A window closed without saving its work.", theme::limit,
                {{"Recover it", {"recover"}}, {"Discard it", {"discard-recovery"}}});
  if (!job.found_project.empty())
    banners.add(
        fmt::format("That folder holds the project {}.", printable(job.found_project.filename().string())),
        theme::limit,
        {{"Open the project", {"open", job.found_project.string()}}, {"Start afresh", {"dismiss"}}});
  if (ui.view.layout == Layout::live) return;
  if (job.is_out_of_date)
    banners.add("The plan is out of date: the rules have changed since it was made.", theme::limit,
                {{"Sort now", {"sort"}}, {"Take them back", {"revert-rules"}}});
  if (job.has_trial())
    banners.add("A trial. " + job.proposal->notes.front(), theme::limit,
                {{"Keep", {"keep"}}, {"Discard", {"discard"}}});
  if (const auto limit_mm = ui.view.matrix.limit_mm; limit_mm && job.is_held())
    banners.add(fmt::format("A trial limit of {} mm. The plan has {} mm.", *limit_mm, job.limit_mm()),
                theme::limit,
                {{"Keep the limit…", {"set", "limit", fmt::format("{}", *limit_mm)}},
                 {"Discard the limit", {"heatmap-limit", "none"}}});
}

}  // namespace

bool has_notices(const Ui& ui) {
  const JobState& job = ui.job;
  return !ui.view.message.text.empty() || ui.can_recover || !job.found_project.empty() ||
         job.is_out_of_date || job.has_trial() || (ui.view.matrix.limit_mm && job.is_held());
}

void draw_notices(Ui& ui, const Rect& area, float top) {
  Banners banners(ui, area, top);
  if (ui.view.has_chrome || ui.job.has_trial()) draw_state_banners(ui, banners);
  const Message& message = ui.view.message;
  if (message.text.empty()) return;
  std::vector<std::pair<std::string, Words>> actions{{"Dismiss", {"dismiss"}}};
  if (message.is_about_reading)
    actions.insert(actions.begin(), {"How scans are read…", {"dialog", "reading"}});
  if (const std::filesystem::path& tally = ui.job.found_tally;
      !message.is_error && !tally.empty() &&
      message.text.find(printable(tally.string())) != std::string::npos)
    return banners.add(printable(tally.filename().string()) + " looks like this lot's tally.", theme::limit,
                       {{"Read it as the tally", {"tally", tally.string()}}, actions.back()});
  if (!message.is_error && draw::measure(message.text, Face::body).x < area.width() - px(150))
    actions.clear();
  banners.add(with_titles_for_options(message.text), message.is_error ? theme::fail : theme::pass, actions);
}

void draw_start_card(Ui& ui, glm::vec2 corner) {
  const auto recent = std::span(ui.view.recent).first(std::min<std::size_t>(ui.view.recent.size(), 3));
  const Rect plate{corner - px(0, 76 + 26 * static_cast<float>(recent.size())), corner + px(264, 0)};
  draw::box(plate, theme::faded(theme::well, 245), 6);
  ui.labels.push_back({"", plate});
  ImGui::SetCursorScreenPos(im(plate.low + px(10, 8)));
  ImGui::BeginChild("start", im(plate.size() - px(20, 12)));
  label("This is a simulated lot", theme::text, Face::strong);
  label("Begin with your own scans, or look around.", theme::dim, Face::small);
  button_row(ui, {{"New job…", {"dialog", "open"}, true, Weight::primary},
                  {"Open…", {"dialog", "project"}},
                  {"Tour", {"tour"}}});
  for (const Words& inputs : recent) {
    Words command = inputs;
    command.insert(command.begin(), "open");
    button(ui, fmt::format("##recent {}", &inputs - recent.data() + 1), command, -1);
    draw::text(last_item().at(0, 0.5F) + px(6, 0), {0, 0.5F},
               draw::fitted(printable(inputs.front()), last_item().width() - px(12)), theme::text);
  }
  ImGui::EndChild();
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
