#include "ui/panels/line/change_list.hpp"

#include "project/plan_phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

void draw_string(Ui& ui, const Plan& plan, const Changes& changes) {
  const Rect box = surface(ui, "changed string", {room().x, px(64)});
  const Rect plot{box.low + px(6, 8), box.high - px(6, 4)};
  draw::box(box, theme::well, 4);
  const auto welds = static_cast<float>(plan.welds.size());
  const float top = static_cast<float>(std::max(plan.share_at(plan.worst_weld()), 1.0));
  const auto bar = [&](std::size_t at, Rgba colour, float least_width) {
    const float x = plot.at((static_cast<float>(at) + 0.5F) / welds, 0).x;
    const float half = std::clamp(0.4F * plot.width() / welds, least_width / 2, px(12));
    draw::box(
        {{x - half, plot.at(0, 1 - static_cast<float>(plan.share_at(at)) / top).y}, {x + half, plot.high.y}},
        colour);
  };
  for (std::size_t at = 0; at < plan.welds.size(); at += 1 + plan.welds.size() / 1000)
    bar(at, plan.is_made(at) ? rgb(0x76695B) : plan.passes(at) ? rgb(0x3B6A8E) : theme::fail, 1);
  for (const Stalk& stalk :
       std::span(plan.stalks).subspan(1).first(plan.stalks.size() < 100 ? plan.stalks.size() - 1 : 0)) {
    const float x = (static_cast<float>(stalk.first) - 0.5F) / welds;
    draw::line(plot.at(x, 0), plot.at(x, 1), theme::faded(theme::dim, 150));
  }
  draw::dashes(plot.at(0, 1 - 1 / top), plot.at(1, 1 - 1 / top), theme::faded(theme::limit, 150));
  for (const Changes::OfWeld& change : changes.welds)
    if (change.now) bar(*change.now, plan.passes(*change.now) ? theme::limit : theme::fail, px(3));
}

void draw_row(const Project& project, const Changes::OfWeld& change) {
  const Lot& lot = project.lot();
  const Plan& plan = *project.plan;
  const auto cell = [](const std::string& text, Rgba colour) {
    ImGui::TableNextColumn();
    label(text, colour, Face::small);
  };
  const auto text_of = [&](End fixed, End loose, Step step) {
    return fmt::format("{} to {}, {:.1f}°", lot.label(fixed), lot.label(loose), mark_deg(step, lot.points));
  };
  cell(change.tag.text(), theme::limit);
  cell(change.was ? text_of(change.was->fixed, change.was->loose, change.was->step) : "new", theme::dim);
  if (!change.now) return cell("removed", theme::dim);
  const Weld& weld = plan.welds[*change.now];
  cell(text_of(weld.fixed, weld.loose, weld.fit.step), theme::text);
  const auto window =
      project.rule().window(weld.fixed, weld.loose, weld.fit.step, plan.limit_at(*change.now));
  const bool passes = plan.passes(*change.now);
  cell(weld.awaiting_scan ? "awaits a scan"
                          : fmt::format("{:.3f} mm{}", weld.judged_mm(),
                                        !passes                        ? ", fails"
                                        : window && window->is_tight() ? ", tight"
                                                                       : ""),
       passes ? theme::pass : theme::fail);
}

std::string pipes_text(const Lot& lot, const Changes& changes) {
  std::array<std::vector<std::string>, 3> lists;
  for (const auto& [pipe, was, now] : changes.pipes)
    lists.at(!was   ? 0
             : !now ? 1
                    : 2)
        .push_back(lot.names[pipe] + (was && now ? fmt::format(" ({} to {})", *was + 1, *now + 1) : ""));
  constexpr std::array titles{"In", "Out", "To another stalk"};
  std::string text;
  for (std::size_t at = 0; at < lists.size(); ++at)
    if (!lists.at(at).empty()) text += fmt::format("{}: {}.  ", titles.at(at), listed(lists.at(at), 5));
  return text;
}

}  // namespace

void draw_change_list(Ui& ui, const Project& project, const Changes& changes, glm::vec2 size) {
  ImGui::BeginChild("changes", im(size));
  draw_string(ui, *project.plan, changes);
  if (const std::string pipes = pipes_text(project.lot(), changes); !pipes.empty())
    paragraph(pipes, theme::text);
  if (const std::string shortness = shortness_verdict(*project.plan); !shortness.empty())
    paragraph(shortness, theme::fail);
  if (!changes.welds.empty() &&
      ImGui::BeginTable(
          "welds", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) {
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const auto& [title, width] :
         {std::pair{"Weld", 1.0F}, {"Was", 4.0F}, {"Now", 4.0F}, {"Hi-lo", 2.0F}})
      ImGui::TableSetupColumn(title, 0, width);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(changes.welds.size())); clipper.Step();)
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        ImGui::TableNextRow();
        draw_row(project, changes.welds[row]);
      }
    ImGui::EndTable();
  }
  ImGui::EndChild();
}

}  // namespace pipefit
