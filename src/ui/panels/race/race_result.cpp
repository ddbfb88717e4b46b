// How a race ends: on bars, or on a sweep of lot sizes. Both scales are logarithmic.

#include <algorithm>

#include "ui/kit/chart.hpp"
#include "ui/panels/race/race_stage.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// The winner against the best of the other kind of processor or, with no GPU, against one plain core.
void draw_verdict(Ui& ui, const Rect& box, float unit) {
  const Race& race = ui.job.results.race;
  const std::size_t winner = *race.winner();
  const Lap& won = race.laps[winner];
  std::optional<std::size_t> rival;
  for (std::size_t lane = 0; lane < race.lanes.size(); ++lane)
    if (race.lanes[lane].is_gpu != race.lanes[winner].is_gpu &&
        (!rival || race.laps[lane].compute_ms < race.laps[*rival].compute_ms))
      rival = lane;
  const Lap& beaten = race.laps[rival.value_or(0)];
  const auto count = [&](Check check) { return std::ranges::count(race.laps, check, &Lap::check); };
  const std::string headline =
      fmt::format("{} wins: {} pairs in {}{}", race.lanes[winner].title,
                  pairs_text(race.prepared->lot.pipes()), about(won), duration_text(won.compute_ms));
  const float y = draw::headline(box.at(0.5F, 0), box.width(), 7.5F * unit, headline, theme::pass);
  ui.labels.push_back({headline, {box.low, {box.high.x, y}}});
  draw::headline({box.centre().x, y + 0.6F * unit}, box.width(), 4.4F * unit,
                 fmt::format("{} {}  ·  {}", speed_up_text(won, beaten),
                             !rival                      ? "one plain core; this machine has no GPU"
                             : race.lanes[winner].is_gpu ? "this CPU's best"
                                                         : "this GPU's best",
                             count(Check::different) > 0 ? "THE RESULTS DIFFER"
                             : count(Check::none) > 0    ? "identical bits where finished"
                                                         : "identical bits"),
                 count(Check::different) > 0 ? theme::fail : theme::text);
}

struct SpeedBar {
  std::string title;
  double speed_up;
  std::string speed_up_text;
  Rgba colour;
  bool is_estimate = false;
};

/// One under another, filling the chart.
void draw_speed_bars(const Chart& chart, const Chart::Decades& decades, std::span<const SpeedBar> bars,
                     float unit) {
  const Rect& plot = chart.plot();
  const float pitch = plot.height() / static_cast<float>(bars.size()),
              letters = std::min(3.6F * unit, 0.3F * pitch);
  for (std::size_t at = 0; at < bars.size(); ++at) {
    const SpeedBar& bar = bars[at];
    const glm::vec2 middle(plot.low.x, plot.low.y + (static_cast<float>(at) + 0.47F) * pitch);
    const float length = std::max(decades.share_of(bar.speed_up), 0.006F) * plot.width();
    const Rect rect = Rect::sized(middle, {length, 1.4F * letters});
    draw::lettering(middle + glm::vec2(unit, -0.1F * letters), {0, 1}, plot.width() - unit, letters,
                    bar.title, theme::text);
    draw::box(rect, theme::faded(bar.colour, bar.is_estimate ? 150 : 255), 2);
    const bool is_inside = length > 0.6F * plot.width();
    draw::lettering(rect.at(1, 0.5F) + glm::vec2(is_inside ? -unit : unit, 0), {is_inside ? 1 : 0, 0.5F},
                    plot.width(), 1.2F * letters, bar.speed_up_text,
                    is_inside && !bar.is_estimate ? theme::well : theme::text);
  }
}

std::string tidy_duration(double ms) {
  return ms < 1000 ? fmt::format("{:g} ms", ms) : grouped(ms / 1000) + " s";
}

}  // namespace

std::string speed_up_text(const Lap& lap, const Lap& other) {
  const double ratio = other.compute_ms / lap.compute_ms,
               unit = std::pow(10, std::floor(std::log10(ratio)) - 1);
  return &lap == &other || (lap.share >= 1 && other.share >= 1)
             ? times_text(ratio)
             : "about " + times_text(unit * std::round(ratio / unit));
}

std::vector<Rect> draw_race_result(Ui& ui, const Rect& stage, float unit) {
  const Race& race = ui.job.results.race;
  const Lot& lot = race.prepared->lot;
  draw_verdict(ui, {stage.low + glm::vec2(0, 4 * unit), stage.high}, unit);
  std::vector<SpeedBar> own, published;
  own.reserve(race.laps.size());
  for (std::size_t lane = 0; lane < race.laps.size(); ++lane) {
    const Lap& lap = race.laps[lane];
    own.push_back(
        {fmt::format("{}: {}{}{}", race.lanes[lane].title, about(lap), duration_text(lap.compute_ms),
                     lap.share < 1 ? fmt::format(", from {:.2g}% of the pairs", 100 * lap.share) : ""),
         race.laps[0].compute_ms / lap.compute_ms, speed_up_text(lap, race.laps[0]),
         race.winner() == lane ? theme::pass : also_ran, lap.share < 1});
  }
  published.reserve(published_laps.size());
  for (const auto& [title, seconds] : published_laps) {
    const double speed_up = std::floor(published_laps[0].seconds / seconds);
    published.push_back(
        {fmt::format("{}: {:g} s", title, seconds), speed_up, times_text(speed_up), theme::dim});
  }

  // A tenfold gain is as long in both charts.
  const Chart::Decades decades(1, std::max(own[*race.winner()].speed_up, 100.0)),
      theirs(1, published.back().speed_up);
  const Rect field{stage.low + glm::vec2(2 * unit, 28 * unit), stage.high - glm::vec2(0, 3 * unit)};
  const float letters = 2.6F * unit,
              pitch = (field.height() - 1.9F * letters) / static_cast<float>(own.size());
  const float side = std::floor(std::max(std::min(0.88F * pitch, 0.12F * field.width()), 2.0F));
  const float decade =
      (field.width() - side - 8 * unit - 3.2F * letters) / static_cast<float>(decades.last + theirs.last);
  const auto spell = [](double ratio) { return grouped(ratio) + "×"; };
  const auto draw_chart = [&](float left, const Chart::Decades& scale, const std::string& title,
                              std::span<const SpeedBar> bars) {
    const Rect box{{left, field.low.y},
                   {left + decade * static_cast<float>(scale.last) + 1.6F * letters, field.high.y}};
    draw::lettering(box.low, {0, 1}, box.width(), 3 * unit, title, theme::dim);
    const Chart chart(box, letters, scale.ticks(spell), {});
    draw_speed_bars(chart, scale, bars, unit);
    ui.labels.push_back({title, box});
    return box;
  };
  const Rect measured = draw_chart(
      field.low.x + side + 2 * unit, decades,
      fmt::format("Measured here: {} pipes, {} rotations each", grouped(lot.pipes()), grouped(lot.points)),
      own);
  draw_chart(measured.high.x + 6 * unit, theirs,
             fmt::format("Published for other hardware: {} pipes", PublishedLap::pipes), published);

  std::vector<Rect> maps(own.size());
  for (std::size_t lane = 0; lane < maps.size(); ++lane)
    maps[lane] = Rect::sized(
        glm::floor(field.low +
                   glm::vec2(0, letters / 2 + (static_cast<float>(lane) + 0.5F) * pitch - side / 2)),
        glm::vec2(side));
  return maps;
}

void draw_race_sizes(Ui& ui, const Rect& stage, float unit) {
  const std::array lane_colours{theme::fail, theme::limit, theme::loose_end, theme::pass};
  const SizeRace& race = ui.job.results.sizes;
  draw::headline(stage.at(0.5F, 0.02F), stage.width(), 5 * unit,
                 "The time for every pair, by the pipes in the lot", theme::text);
  if (race.laps.empty()) return;
  double least_ms = 1, most_ms = 1000 * published_laps[0].seconds;
  bool differs = false;
  for (const std::vector<Lap>& laps : race.laps)
    for (const Lap& lap : laps) {
      least_ms = std::clamp(lap.compute_ms, 1e-3, least_ms);
      most_ms = std::max(most_ms, lap.compute_ms);
      differs |= lap.check == Check::different;
    }
  const auto along = [](double pipes) {
    return static_cast<float>(std::log(pipes / SizeRace::pipes.front()) /
                              std::log(1.0 * SizeRace::pipes.back() / SizeRace::pipes.front()));
  };
  Chart::Ticks sizes;
  for (const std::uint32_t pipes : SizeRace::pipes) sizes.push_back({along(pipes), grouped(pipes)});
  const Chart::Decades times(least_ms, most_ms);
  const Chart chart({stage.at(0.01F, 0.1F), stage.at(0.77F, 0.93F)}, 2.8F * unit, sizes,
                    times.ticks(tidy_duration, 12));
  ui.places["sizes"] = chart.plot();

  for (std::size_t lane = 0; lane < race.lanes.size(); ++lane) {
    const Rgba colour = lane_colours.at(lane);
    std::vector<glm::vec2> points(race.laps.size());
    for (std::size_t size = 0; size < points.size(); ++size)
      points[size] =
          chart.at(along(SizeRace::pipes.at(size)), times.share_of(race.laps[size][lane].compute_ms));
    draw::curve(points, colour, 2.5F);
    for (std::size_t size = 0; size < points.size(); ++size) {
      draw::dot(points[size], 0.8F * unit / px(1), colour);
      if (race.laps[size][lane].share < 1) draw::dot(points[size], 0.5F * unit / px(1), theme::well);
      if (const Lap& lap = race.laps[size][lane];
          ImGui::IsWindowHovered() && glm::distance(points[size], mouse()) < 1.5F * unit)
        tooltip(fmt::format("{}, {} pipes: {}{}", race.lanes[lane].title, sizes[size].text, about(lap),
                            duration_text(lap.compute_ms)));
    }
    const Lap& last = race.laps.back()[lane];
    const glm::vec2 key = stage.at(0.78F, 0.14F + 0.13F * static_cast<float>(lane));
    draw::lettering(key, {0, 0}, stage.high.x - key.x, 3.6F * unit, race.lanes[lane].title, colour);
    draw::lettering(key + glm::vec2(0, 3.8F * unit), {0, 0}, stage.high.x - key.x, 2.8F * unit,
                    fmt::format("{}{} for {} pipes", about(last), duration_text(last.compute_ms),
                                sizes[race.laps.size() - 1].text),
                    theme::dim);
  }
  for (const auto& [title, seconds] : published_laps) {
    const glm::vec2 point = chart.at(along(PublishedLap::pipes), times.share_of(1000 * seconds));
    draw::box(Rect{point, point}.inset(glm::vec2(-0.6F * unit)), theme::strong);
    draw::lettering(point - glm::vec2(1.5F * unit, 0), {1, 0.5F}, stage.width(), 2.4F * unit, title,
                    theme::strong);
  }
  draw::headline(stage.at(0.5F, 0.945F), stage.width(), 2.8F * unit,
                 differs ? "THE RESULTS DIFFER"
                         : "Simulated lots of 200 points. Rings are estimates. Squares were published "
                           "for other hardware.",
                 differs ? theme::fail : theme::dim);
}

}  // namespace pipefit
