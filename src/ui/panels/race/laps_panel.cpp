#include <algorithm>

#include "ui/panels/plain_panels.hpp"
#include "ui/panels/race/race_stage.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// The bar's length is the logarithm of the speed-up, so each tenfold gain adds as much.
void draw_lap(const Lap& lap, const Rect& row, const Rect& track, const Lap& baseline, double decades,
              Rgba colour) {
  const double speed_up = baseline.compute_ms / lap.compute_ms;
  const auto length = static_cast<float>(std::clamp(std::log10(speed_up) / decades, 0.008, 1.0));
  const Rect bar{track.low, track.at(length, 1)};

  draw::box(bar, theme::faded(colour, lap.share < 1 ? 150 : 255), 2);
  draw::text(bar.at(1, 0.5F) + px(6, 0), {0, 0.5F}, speed_up_text(lap, baseline), theme::text, Face::strong);
  draw::text(row.at(1, 0.5F) - px(24, 0), {1, 0.5F}, about(lap) + duration_text(lap.compute_ms), theme::text,
             Face::body);
  if (lap.check == Check::equal) draw::tick(row.at(1, 0.5F) - px(10, 0), theme::pass);
  if (lap.check == Check::different)
    draw::text(row.at(1, 0.5F) - px(10, 0), {0.5F, 0.5F}, "≠", theme::fail, Face::strong);
  if (!ImGui::IsWindowHovered() || !row.contains(mouse())) return;
  tooltip(fmt::format(
      "{}\n{}{}", lap.device,
      lap.share < 1 ? fmt::format("Estimated from the first {:.2g}% of the pairs. ", 100 * lap.share) : "",
      lap.check == Check::equal       ? "Its results were checked, and are equal bit for bit."
      : lap.check == Check::different ? "Its results DIFFER from the others'."
                                      : "It finished no row to check."));
}

}  // namespace

void draw_race_panel(Ui& ui) {
  const Race& race = ui.job.results.race;
  ImGui::SameLine(0, px(12));
  button(ui, race.lanes.empty() ? "Start the race" : "Show it large",
         race.lanes.empty() ? Words{"show-race"} : Words{"layout", "race"}, 0, Weight::bare);
  if (race.lanes.empty())
    return paragraph("Every engine computes the whole matrix of this lot in turn.", theme::dim, Face::body);
  const Rect box = surface(ui, "race", room());
  const Rect field{box.low + px(0, 2), box.high - px(0, 15)};
  double decades = 2;
  for (const Lap& lap : race.laps)
    decades = std::max(decades, std::log10(race.laps[0].compute_ms / lap.compute_ms));
  const Rect tracks{field.low + glm::vec2(std::min(px(200), 0.36F * field.width()), 0),
                    field.high - glm::vec2(std::min(px(200), 0.44F * field.width()), 0)};
  if (tracks.is_empty()) return;
  for (int decade = 0; decade <= static_cast<int>(decades); ++decade) {
    const auto x = static_cast<float>(decade / decades);
    draw::line(tracks.at(x, 0), tracks.at(x, 1), theme::rule);
    if (decade == 0 || tracks.width() > px(44) * decades)
      draw::text(tracks.at(x, 1) + px(0, 2), {0.5F, 0}, grouped(std::pow(10, decade)) + "×", theme::dim);
  }
  const float pitch = field.height() / static_cast<float>(race.lanes.size());
  for (std::size_t at = 0; at < race.lanes.size(); ++at) {
    const Rect row =
        Rect::sized(field.low + glm::vec2(0, pitch * static_cast<float>(at)), {field.width(), pitch});
    const Rect track{{tracks.low.x, row.low.y + 0.16F * pitch}, {tracks.high.x, row.high.y - 0.16F * pitch}};
    ImGui::PushClipRect(im(row.low), im(track.at(0, 1) + px(-4, 4)), true);
    draw::text(row.at(0, 0.5F), {0, 0.5F}, race.lanes[at].title,
               at <= race.laps.size() ? theme::text : theme::dim);
    ImGui::PopClipRect();
    if (at < race.laps.size())
      draw_lap(race.laps[at], row, track, race.laps[0], decades,
               race.winner() == at ? theme::pass : also_ran);
    if (at == race.laps.size() && race.running)
      draw::text(track.at(0, 0.5F) + px(6, 0), {0, 0.5F},
                 fmt::format("running: {:.0f}%", 100 * std::max(ui.job.progress, 0.0F)), theme::limit,
                 Face::body);
  }
}

}  // namespace pipefit
