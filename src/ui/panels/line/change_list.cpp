#include "ui/panels/line/change_list.hpp"

#include "report/phrases.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

void draw_string(Ui& ui, const Report& report, const Changes& changes) {
  const Rect box = surface(ui, "changed string", {room().x, px(64)});
  const Rect plot{box.low + px(6, 8), box.high - px(6, 4)};
  draw::box(box, theme::well, 4);
  const auto welds = static_cast<float>(report.welds.size());
  const float top = static_cast<float>(std::max(report.verdict.worst_share, 1.0));
  const auto bar = [&](std::size_t at, Rgba colour, float least_width) {
    const float x = plot.at((static_cast<float>(at) + 0.5F) / welds, 0).x;
    const float half = std::clamp(0.4F * plot.width() / welds, least_width / 2, px(12));
    draw::box({{x - half, plot.at(0, 1 - static_cast<float>(report.welds[at].share()) / top).y},
               {x + half, plot.high.y}},
              colour);
  };
  for (std::size_t at = 0; at < report.welds.size(); at += 1 + report.welds.size() / 1000)
    bar(at,
        !report.welds[at].passes() ? theme::fail
        : report.welds[at].made    ? rgb(0x76695B)
                                   : rgb(0x3B6A8E),
        1);
  for (const Stalk& stalk :
       std::span(report.string().stalks)
           .subspan(1)
           .first(report.string().stalks.size() < 100 ? report.string().stalks.size() - 1 : 0)) {
    const float x = (static_cast<float>(stalk.first) - 0.5F) / welds;
    draw::line(plot.at(x, 0), plot.at(x, 1), theme::faded(theme::dim, 150));
  }
  draw::dashes(plot.at(0, 1 - 1 / top), plot.at(1, 1 - 1 / top), theme::faded(theme::limit, 150));
  for (const Changes::OfWeld& change : changes.welds)
    if (change.now) bar(*change.now, report.welds[*change.now].passes() ? theme::limit : theme::fail, px(3));
}

void draw_row(const Report& report, const Changes::OfWeld& change) {
  const Lot& lot = report.lot();
  const auto cell = [](const std::string& text, Rgba colour) { table_cell(text, colour, Face::small); };
  const std::optional<Mark>& was = change.was;
  cell(change.tag.text(), theme::limit);
  cell(was ? joint_phrase(lot, was->fixed, was->loose, was->printed_deg(lot.points)) : "new", theme::dim);
  if (!change.now) return cell("removed", theme::dim);
  const WeldRow& row = report.welds[*change.now];
  cell(joint_phrase(lot, row.fixed, row.loose, row.printed_deg()), theme::text);
  cell(step_phrase(row) + (row.fails()      ? ", fails"
                           : row.is_tight() ? ", tight"
                                            : ""),
       row.passes() ? theme::pass : theme::fail);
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

void draw_change_list(Ui& ui, const Report& report, const Changes& changes, glm::vec2 size) {
  ImGui::BeginChild("changes", im(size));
  draw_string(ui, report, changes);
  if (const std::string pipes = pipes_text(report.lot(), changes); !pipes.empty())
    paragraph(pipes, theme::text);
  for (const std::string& alert : {breach_verdict(report), shortness_verdict(report)})
    if (!alert.empty()) paragraph(alert, theme::fail);
  if (!changes.welds.empty())
    titled_table(
        "welds", {"Weld", "Was", "Now", "Hi-lo"}, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp,
        0, changes.welds.size(), [&](std::size_t row) { draw_row(report, changes.welds[row]); },
        std::array{1.0F, 4.0F, 4.0F, 2.0F});
  ImGui::EndChild();
}

}  // namespace pipefit
