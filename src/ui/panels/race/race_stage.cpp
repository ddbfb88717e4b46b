#include "ui/panels/race_stage.hpp"

#include <algorithm>
#include <ranges>

#include "match/kept_matrix.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/view/matrix_order.hpp"
#include "ui/view/replay.hpp"

namespace pipefit {
namespace {

std::string times(double ratio) {
  return (ratio < 10 ? fmt::format("{:.1f}", ratio) : grouped(ratio)) + "×";
}

std::string about(const Lap& lap) {
  return lap.share < 1 ? "about " : "";
}

/// The rows that hold this share of the pairs.
std::uint32_t rows_for(double share, std::uint32_t ends) {
  const auto rows = std::views::iota(0U, ends - 1);
  const auto is_done = [&](std::uint32_t row) { return Rows{0, row + 1, ends}.progress() <= share; };
  return static_cast<std::uint32_t>(std::ranges::partition_point(rows, is_done) - rows.begin());
}

std::string speed_text(double speed) {
  if (speed < 0.9) return fmt::format("Replay in slow motion: {} slower than it was", times(1 / speed));
  return speed > 1.1 ? fmt::format("Replay speeded up: {} faster than it was", times(speed))
                     : "Replay at the true speed";
}

/// The last lane is pipefit's kernel, and the one before it the textbook's.
void draw_verdict(const Race& race, const Rect& box, float unit) {
  const Lap &own = race.laps.back(), &textbook = race.laps[race.laps.size() - 2];
  const bool is_gpu = race.lanes.back().is_gpu;
  const Lap& host = race.laps[is_gpu && race.laps[1].compute_ms < race.laps[0].compute_ms ? 1 : 0];
  const auto count = [&](Check check) { return std::ranges::count(race.laps, check, &Lap::check); };
  const float y = draw::headline(
      box.at(0.5F, 0), box.width(), 7.5F * unit,
      fmt::format("{} pairs in {}{}", grouped(static_cast<double>(pair_count(race.prepared->lot.ends()))),
                  duration_text(own.compute_ms), is_gpu ? "" : ", with no GPU"),
      theme::pass);
  draw::headline(
      {box.centre().x, y + 0.6F * unit}, box.width(), 4.8F * unit,
      fmt::format("{}{} {}  ·  {}{} the textbook kernel  ·  {}", about(host),
                  times(host.compute_ms / own.compute_ms), is_gpu ? "this CPU's best" : "one plain core",
                  about(textbook), times(textbook.compute_ms / own.compute_ms),
                  count(Check::different) > 0 ? "THE RESULTS DIFFER"
                  : count(Check::none) > 0    ? "identical bits where finished"
                                              : "identical bits"),
      count(Check::different) > 0 ? theme::fail : theme::text);
}

void draw_buttons(Ui& ui) {
  const Race& race = ui.job.results.race;
  const bool is_own = !race.prepared || race.prepared == ui.job.project->prepared;
  const Words again = is_own ? Words{"show-race"}
                             : Words{"show-race", std::to_string(race.prepared->lot.pipes()),
                                     std::to_string(race.prepared->lot.points)};
  button(ui,
         race.running         ? "Stop"
         : race.lanes.empty() ? "Start the race"
                              : "Run again",
         race.running ? Words{"cancel"} : again, px(110), Weight::primary);
  ImGui::SameLine();
  ImGui::BeginDisabled(!race.is_finished());
  button(ui, "Replay", {"replay"});
  ImGui::EndDisabled();
  ImGui::SameLine(0, px(20));
  label("Race on", theme::dim);
  for (const auto& [title, line] : {std::pair{"this lot", "show-race"},
                                    {"400 pipes", "show-race 400"},
                                    {"4,000 pipes", "show-race 4000"},
                                    {"1,000 laser scans", "show-race 1000 2048"}}) {
    ImGui::SameLine();
    button(ui, title, split_words(line));
  }
}

/// The bar's length is the logarithm of the speed-up, so each tenfold gain adds as much.
void draw_lap(const Lap& lap, const Rect& row, const Rect& track, double baseline_ms, double decades) {
  const double speed_up = baseline_ms / lap.compute_ms;
  const auto length = static_cast<float>(std::clamp(std::log10(speed_up) / decades, 0.008, 1.0));
  const Rect bar{track.low, track.at(length, 1)};
  const Rgba colour = lap.engine == "opencl" ? theme::pass
                      : lap.engine == "cpu"  ? colours::fixed_end
                                             : rgb(0x66758A);
  draw::box(bar, theme::faded(colour, lap.share < 1 ? 150 : 255), 2);
  draw::text(bar.at(1, 0.5F) + px(6, 0), {0, 0.5F}, times(speed_up), theme::text, Face::strong);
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

void RaceStage::draw_lane(Ui& ui, std::size_t lane, const Rect& box, float unit,
                          std::optional<double> clock_ms) {
  const Race& race = ui.job.results.race;
  const Lap* lap = lane < race.laps.size() ? &race.laps[lane] : nullptr;
  const bool is_timed_now = race.running && lane == race.laps.size();
  const Rgba colour = lane + 1 == race.lanes.size() ? theme::pass : theme::text;
  float y = draw::headline(box.at(0.5F, 0), box.width(), 4 * unit, race.lanes[lane].title,
                           lap != nullptr || is_timed_now ? colour : theme::dim);
  y = draw::headline({box.centre().x, y}, box.width(), 2.2F * unit, race.lanes[lane].device, theme::dim) +
      unit;
  const float side = std::floor(std::max(std::min(box.width(), box.high.y - y - 11 * unit), 2.0F));
  const Rect map = Rect::sized(glm::floor(glm::vec2(box.centre().x - side / 2, y)), glm::vec2(side));

  const auto ends = static_cast<std::uint32_t>(order_.size());
  const double share = clock_ms ? std::min(*clock_ms / lap->compute_ms, 1.0) : 1;
  const std::uint32_t rows = clock_ms || race.is_finished() ? rows_for(share, ends)
                             : lap != nullptr               ? lap->rows
                             : is_timed_now && race.matrix  ? race.matrix->finished_rows()
                                                            : 0;
  const int pixels = std::clamp(static_cast<int>(side), 1, 1024);
  ui.heatmaps.push_back({HeatmapRequest::first_lane + lane,
                         race.matrix,
                         &order_,
                         {glm::ivec2(pixels),
                          {},
                          static_cast<double>(ends) / pixels,
                          {0, top_mm_},
                          ui.job.limit_mm(),
                          true,
                          rows}});
  draw::image(map, ui.display.heatmap_texture(HeatmapRequest::first_lane + lane));
  ui.places[fmt::format("lane {}", lane + 1)] = map;

  const bool is_home = lap != nullptr && share == 1;
  const std::string time = is_home        ? about(*lap) + duration_text(lap->compute_ms)
                           : clock_ms     ? duration_text(*clock_ms)
                           : is_timed_now ? "timing…"
                           : race.running ? "waiting"
                                          : "stopped";
  y = draw::headline(map.at(0.5F, 1) + glm::vec2(0, unit), box.width(), 6.5F * unit, time,
                     is_home ? colour : theme::dim);
  const std::string note =
      !is_home                         ? (clock_ms || is_timed_now
                                              ? fmt::format("{:.0f}% of the pairs", 100 * Rows{0, rows, ends}.progress())
                                              : "")
      : lap->check == Check::different ? "its results DIFFER"
      : lap->share < 1                 ? fmt::format("from the first {:.2g}% of the pairs", 100 * lap->share)
                                       : "every pair";
  draw::headline({box.centre().x, y}, box.width(), 2.6F * unit, note,
                 is_home && lap->check == Check::different ? theme::fail : theme::dim);
}

void RaceStage::draw(Ui& ui, const Rect& area) {
  if (ui.job.lot() == nullptr) return;
  const Race& race = ui.job.results.race;
  if (ui.view.has_chrome) draw_buttons(ui);
  const Rect stage{{area.low.x + px(12), ui.view.has_chrome ? last_item().high.y : area.low.y},
                   area.high - px(12, 0)};
  const float unit = std::min(stage.height() / 100, stage.width() / 150);
  if (race.lanes.empty()) {
    const float y = draw::headline(stage.at(0.5F, 0.36F), stage.width(), 7 * unit,
                                   "How much does a GPU gain?", theme::text);
    draw::headline({stage.centre().x, y + 2 * unit}, stage.width(), 3.6F * unit,
                   ui.job.activity.empty()
                       ? "Four engines each try every pipe end against every other, at every rotation."
                       : ui.job.activity + "…",
                   theme::dim);
    return;
  }
  const Lot& lot = race.prepared->lot;
  if (std::exchange(ordered_for_, race.prepared) != race.prepared) {
    const Project bare{.prepared = race.prepared};
    order_ = order_ends(bare, MatrixOrder::input);
    top_mm_ = std::max(usual_top(bare), 2 * ui.job.limit_mm());
  }
  const auto clock_ms = ui.view.replayed && race.is_finished()
                            ? std::optional(Replay(race.laps).clock_ms(*ui.view.replayed))
                            : std::nullopt;
  const auto lanes = static_cast<float>(race.lanes.size());
  const float lane_height =
      std::min(stage.width() / lanes - 2 * unit + 18.5F * unit, stage.height() - 27 * unit);
  const float top = stage.centre().y - (lane_height + 23 * unit) / 2;
  draw::headline({stage.centre().x, top}, stage.width(), 3.6F * unit,
                 fmt::format("The best fit of every pair of ends: {} pipes, {} rotations each",
                             grouped(lot.pipes()), grouped(lot.points)),
                 theme::dim);
  for (std::size_t lane = 0; lane < race.lanes.size(); ++lane)
    draw_lane(ui, lane,
              Rect::sized({stage.at(static_cast<float>(lane) / lanes, 0).x + unit, top + 7 * unit},
                          {stage.width() / lanes - 2 * unit, lane_height}),
              unit, clock_ms);
  const Rect foot{{stage.low.x, top + lane_height + 9.5F * unit}, stage.high};
  if (race.is_finished() && !clock_ms && race.laps.size() > 2) return draw_verdict(race, foot, unit);
  draw::headline(foot.at(0.5F, 0) + glm::vec2(0, 3 * unit), foot.width(), 5 * unit,
                 clock_ms       ? speed_text(Replay(race.laps).speed(*ui.view.replayed))
                 : race.running ? "Each is timed alone, and then they are replayed together"
                                : "The race was stopped",
                 theme::limit);
}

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
                    field.high - glm::vec2(std::min(px(168), 0.44F * field.width()), 0)};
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
    if (at < race.laps.size()) draw_lap(race.laps[at], row, track, race.laps[0].compute_ms, decades);
    if (at == race.laps.size() && race.running)
      draw::text(track.at(0, 0.5F) + px(6, 0), {0, 0.5F},
                 fmt::format("running: {:.0f}%", 100 * std::max(ui.job.progress, 0.0F)), theme::limit,
                 Face::body);
  }
}

}  // namespace pipefit
