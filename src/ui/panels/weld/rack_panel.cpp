#include "ui/panels/weld/rack_panel.hpp"

#include <algorithm>

#include "text/phrases.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr std::uint32_t usual_reach = 10;

}  // namespace

Partner RackPanel::best_end(const Ui& ui, End fixed, Pipe pipe) {
  const WeldRule rule = ui.job.project->rule();
  if (const std::pair wanted(ui.job.judging(), fixed); std::exchange(hilos_for_, wanted) != wanted)
    hilos_.clear();
  const auto partner = [&](Side side) {
    const auto [entry, added] = hilos_.try_emplace(End::of(pipe, side));
    if (added) entry->second = rule.best(fixed, entry->first).hilo;
    return Partner{entry->second, entry->first};
  };
  return ui.job.plan()->options.most_turns() == 0U ? partner(Side::north)
                                                   : std::min(partner(Side::north), partner(Side::south));
}

void RackPanel::draw(Ui& ui) {
  const Report* report = ui.job.report.get();
  if (report == nullptr) return label("Sort the pipes to see the rack here.", theme::dim);
  const Lot& lot = *ui.job.lot();
  const std::uint32_t lead = ui.view.selected.back();
  const WeldRow& weld = report->welds[lead];
  if (report->welds[lead].made)
    return label("This weld is made. Select a later one to see the pipes within reach.", theme::dim);
  const Reached& reached = reached_.of(ui.job.report, lead, [&] {
    std::vector<Pipe> all = report->rack_at(lead);
    const auto depth = static_cast<std::size_t>(std::ranges::find(all, weld.loose.pipe()) - all.begin());
    all.resize(std::min<std::size_t>(all.size(), report->options().reach.value_or(usual_reach)));
    return Reached{all, depth};
  });
  const std::vector<Pipe>& rack = reached.pipes;
  const std::size_t depth = reached.depth;
  label(fmt::format("{} for weld {}, by fit to {}. The plan takes no. {}.",
                    counted(rack.size(), "nearest pipe"), report->welds[lead].tag.text(),
                    lot.short_label(weld.fixed), depth + 1),
        theme::dim, Face::small);
  if (rack.empty()) return;

  ImGui::BeginChild("rack");
  const auto columns = static_cast<std::size_t>(std::max(room().x / px(58), 1.0F));
  const glm::vec2 size(room().x / static_cast<float>(columns), px(66));
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>((rack.size() + columns - 1) / columns)); clipper.Step();)
    for (std::size_t at = clipper.DisplayStart * columns;
         at < std::min(clipper.DisplayEnd * columns, rack.size()); ++at) {
      if (at % columns > 0) ImGui::SameLine(0, 0);
      const Partner best = at == depth && weld.mark ? Partner{weld.decisive_mm(), weld.loose}
                                                    : best_end(ui, weld.fixed, rack[at]);
      const bool is_weldable = best.hilo < unweldable_mm;
      const Rect cell = surface(ui, fmt::format("rack {}", at + 1), size);
      const glm::vec2 centre = cell.at(0.5F, 0) + px(0, 25);
      if (at == depth || ImGui::IsItemHovered())
        draw::dot(centre, 24.5F, at == depth ? theme::strong : theme::dim);
      draw::dot(centre, 22, weld_palette().at(best.hilo / report->welds[lead].limit_mm / weld_palette_span));
      draw::dot(centre, 15, theme::well);
      draw::text(centre, {0.5F, 0.5F},
                 is_weldable ? fmt::format("{:.{}f}", best.hilo, best.hilo < 10 ? 2 : 0) : "wall",
                 passes(best.hilo, report->welds[lead].limit_mm) ? theme::text : theme::fail);
      draw::text(cell.at(0.5F, 1), {0.5F, 1}, draw::fitted(lot.short_label(best.end), cell.width() - px(2)),
                 at == depth ? theme::strong : theme::dim);
      hint(fmt::format(
          "No. {} on the rack: {}, {}.\nClick: we took this one instead. Right-click: only try it.", at + 1,
          lot.label(best.end),
          is_weldable ? fmt::format("{:.3f} mm", best.hilo) : "over a limit on the wall at every mark"));
      if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) try_pair(ui, weld.fixed, best.end);
      if (at != depth && was_tapped() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        ui.issue("took",
                 fmt::format("{}:{}:{}", weld_word(lead), lot.names[best.end.pipe()], best.end.letter()));
      }
    }
  ImGui::EndChild();
}

}  // namespace pipefit
