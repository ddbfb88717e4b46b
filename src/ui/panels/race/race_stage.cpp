#include "ui/panels/race/race_stage.hpp"

#include <algorithm>
#include <ranges>

#include "match/kept_matrix.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/view/matrix_order.hpp"
#include "ui/view/replay.hpp"

namespace pipefit {
namespace {

/// The rows that hold this share of the pairs.
std::uint32_t rows_for(double share, std::uint32_t ends) {
  const auto rows = std::views::iota(0U, ends - 1);
  const auto is_done = [&](std::uint32_t row) { return Rows{0, row + 1, ends}.progress() <= share; };
  return static_cast<std::uint32_t>(std::ranges::partition_point(rows, is_done) - rows.begin());
}

std::string speed_text(double speed) {
  if (speed < 0.9) return fmt::format("Replay in slow motion: {} slower than it was", times_text(1 / speed));
  return speed > 1.1 ? fmt::format("Replay speeded up: {} faster than it was", times_text(speed))
                     : "Replay at the true speed";
}

void draw_buttons(Ui& ui) {
  const Race& race = ui.job.results.race;
  const bool is_own = !race.prepared || race.prepared == ui.job.project->prepared;
  const Words again = ui.view.shows_sizes ? Words{"race-sizes"}
                      : is_own            ? Words{"show-race"}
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
                                    {"1,000 laser scans", "show-race 1000 2048"},
                                    {"a sweep of sizes", "race-sizes"}}) {
    ImGui::SameLine();
    if (room().x < draw::measure(title, Face::body).x + px(16)) ImGui::NewLine();
    button(ui, title, split_words(line));
  }
}

}  // namespace

double RaceStage::draw_map(Ui& ui, std::size_t lane, const Rect& map, std::optional<double> clock_ms) {
  const Race& race = ui.job.results.race;
  const auto ends = static_cast<std::uint32_t>(order_.size());
  const int pixels = std::clamp(static_cast<int>(map.width()), 1, 1024);
  HeatmapWindow window{glm::ivec2(pixels), {},  static_cast<double>(ends) / pixels, {0, top_mm_},
                       ui.job.limit_mm(),  true};
  if (race.is_finished()) {
    const Lap& lap = race.laps[lane];
    window.rows = rows_for(std::min(clock_ms.value_or(INFINITY) / lap.compute_ms, lap.share), ends);
    window.filling = Filling::revealed_in_order;
  } else {
    const bool is_timed_now = race.running && lane == race.laps.size() && race.matrix;
    window.rows = lane < race.laps.size() ? race.laps[lane].rows
                  : is_timed_now          ? race.matrix->finished_rows()
                                          : 0;
  }
  ui.heatmaps.push_back({HeatmapRequest::first_lane + lane, race.matrix, &order_, window});
  draw::image(map, ui.display.heatmap_texture(HeatmapRequest::first_lane + lane));
  ui.places[fmt::format("lane {}", lane + 1)] = map;
  return Rows{0, *window.rows, ends}.progress();
}

void RaceStage::draw_lane(Ui& ui, std::size_t lane, const Rect& box, float unit,
                          std::optional<double> clock_ms) {
  const Race& race = ui.job.results.race;
  const Lap* lap = lane < race.laps.size() ? &race.laps[lane] : nullptr;
  const bool is_timed_now = race.running && lane == race.laps.size();
  const bool is_home = lap != nullptr && clock_ms.value_or(INFINITY) >= lap->compute_ms;
  const Rgba colour = is_home && race.winner() == lane ? theme::pass : theme::text;
  float y = draw::headline(box.at(0.5F, 0), box.width(), 4 * unit, race.lanes[lane].title,
                           lap != nullptr || is_timed_now ? colour : theme::dim);
  y = draw::headline({box.centre().x, y}, box.width(), 2.2F * unit, race.lanes[lane].device, theme::dim) +
      unit;
  const float side = std::floor(std::max(std::min(box.width(), box.high.y - y - 11 * unit), 2.0F));
  const Rect map = Rect::sized(glm::floor(glm::vec2(box.centre().x - side / 2, y)), glm::vec2(side));
  const double share = draw_map(ui, lane, map, clock_ms);

  const std::string time = is_home        ? about(*lap) + duration_text(lap->compute_ms)
                           : clock_ms     ? "…"
                           : is_timed_now ? "timing…"
                           : race.running ? "waiting"
                                          : "stopped";
  y = draw::headline(map.at(0.5F, 1) + glm::vec2(0, unit), box.width(), 6.5F * unit, time,
                     is_home ? colour : theme::dim);
  ui.labels.push_back({fmt::format("{}: {}", race.lanes[lane].title, time), box});
  const bool differs = is_home && lap->check == Check::different;
  const bool was_cut_short =
      lap != nullptr && lap->share < 1 && clock_ms.value_or(INFINITY) >= lap->share * lap->compute_ms;
  const std::string note =
      differs                    ? "its results DIFFER"
      : was_cut_short            ? fmt::format("estimated from {:.2g}% of the pairs", 100 * lap->share)
      : is_home                  ? "every pair"
      : clock_ms || is_timed_now ? fmt::format("{:.0f}% of the pairs", std::floor(100 * share))
                                 : "";
  draw::headline({box.centre().x, y}, box.width(), 2.6F * unit, note, differs ? theme::fail : theme::dim);
}

void RaceStage::draw_lanes(Ui& ui, const Rect& stage, float unit) {
  const Race& race = ui.job.results.race;
  const Lot& lot = race.prepared->lot;
  const auto clock_ms =
      race.is_finished() ? std::optional(Replay(race.laps).clock_ms(*ui.view.replayed)) : std::nullopt;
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
  const float foot = top + lane_height + 9.5F * unit;
  if (clock_ms)
    draw::headline({stage.centre().x, foot}, stage.width(), 7 * unit, duration_text(*clock_ms), theme::text);
  draw::headline({stage.centre().x, foot + (clock_ms ? 7.0F : 3.0F) * unit}, stage.width(), 4.5F * unit,
                 clock_ms       ? speed_text(Replay(race.laps).speed(*ui.view.replayed))
                 : race.running ? "Each is timed alone, and then they are replayed together"
                                : "The race was stopped",
                 theme::limit);
}

void RaceStage::draw(Ui& ui, const Rect& area) {
  if (ui.job.lot() == nullptr) return;
  const Race& race = ui.job.results.race;
  if (ui.view.has_chrome) draw_buttons(ui);
  const Rect stage{{area.low.x + px(12), ui.view.has_chrome ? last_item().high.y : area.low.y},
                   area.high - px(12, 0)};
  const float unit = std::min(stage.height() / 100, stage.width() / 150);
  if (ui.view.shows_sizes) return draw_race_sizes(ui, stage, unit);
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
  if (std::exchange(ordered_for_, race.prepared) != race.prepared) {
    const Project bare{.prepared = race.prepared};
    order_ = order_ends(bare, MatrixOrder::diameter);
    top_mm_ = std::max(usual_top(bare), 2 * ui.job.limit_mm());
  }
  if (!race.is_finished() || ui.view.replayed) return draw_lanes(ui, stage, unit);
  const std::vector<Rect> maps = draw_race_result(ui, stage, unit);
  for (std::size_t lane = 0; lane < maps.size(); ++lane) draw_map(ui, lane, maps[lane], {});
}

}  // namespace pipefit
