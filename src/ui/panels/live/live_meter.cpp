#include <algorithm>

#include "ui/kit/chart.hpp"
#include "ui/panels/live/live_panels.hpp"

namespace pipefit {
namespace {

std::string bytes_text(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  return bytes < 1'000'000 ? fmt::format("{} kB", bytes / 1000)
                           : amount_text(static_cast<double>(bytes) / 1e6) + " MB";
}

std::string matrices_text(const LiveLap& lap) {
  return (lap.histogram ? "" : "about ") + amount_text(1000 / lap.whole_ms());
}

/// Pairs a second, for the last matrices or bands.
void draw_speeds(const LiveJob& live, const Rect& box, float letters) {
  if (live.speeds().empty() || box.height() < 2 * letters) return;
  const auto [least, most] = std::ranges::minmax(live.speeds(), {}, &LiveJob::Speed::pairs_per_s);
  const Chart::Decades decades(least.pairs_per_s / 1.5, 1.1 * most.pairs_per_s);

  const Chart chart(box, letters, {},
                    decades.ticks(amount_text, std::max(static_cast<int>(box.height() / letters / 1.2F), 2)));
  constexpr float width = 1.0F / LiveJob::speeds_kept;
  float left = 1 - width * static_cast<float>(live.speeds().size());
  for (const auto& [engine, pairs_per_s] : live.speeds()) {
    draw::box({chart.at(left, decades.share_of(pairs_per_s)), chart.at(left + width, 0)},
              theme::faded(engine_colour(engine), 190));
    if (ImGui::IsWindowHovered() && Rect{chart.at(left, 1), chart.at(left + width, 0)}.contains(mouse()))
      tooltip(fmt::format("{}: {} pairs a second", engine_title(live, engine), amount_text(pairs_per_s)));
    left += width;
  }
  draw::lettering(chart.at(0, 1) + glm::vec2(letters / 3, 0), {0, 0}, chart.plot().width(), letters,
                  "pairs a second", theme::text);
}

}  // namespace

void draw_live_meter(Ui& ui, const Rect& area) {
  const LiveJob& live = ui.live;
  const Rect box = area.inset(px(8, 4));
  const float letters = std::min(live_letters(), box.height() / 14.5F);
  ui.places["meter"] = area;
  const std::optional<LiveLap>& own = live.lap_of(live.engine());
  const float used = draw::lettering(box.low, {0, 0}, 0.6F * box.width(), 3.6F * letters,
                                     own ? matrices_text(*own) : "…", engine_colour(live.engine()));
  const glm::vec2 beside = box.low + glm::vec2(used + 0.6F * letters, 0.55F * letters);
  draw::lettering(beside, {0, 0}, box.high.x - beside.x, 1.45F * letters, "matrices a second", theme::text);
  if (own)
    draw::lettering(beside + glm::vec2(0, 1.45F * letters), {0, 0}, box.high.x - beside.x, letters,
                    fmt::format("every pair of {} pipes in {}{}", grouped(own->rows.ends / 2.0),
                                own->histogram ? "" : "about ", duration_text(own->whole_ms())),
                    theme::dim);

  float y = box.low.y + 3.8F * letters;
  const auto row = [&](const std::array<std::string, 5>& cells, Rgba colour) {
    constexpr std::array<float, 5> rights{0.28F, 0.38F, 0.59F, 0.79F, 1};
    draw::lettering({box.low.x, y}, {0, 0}, rights[0] * box.width(), 0.95F * letters, cells[0], colour);
    for (std::size_t at = 1; at < cells.size(); ++at)
      draw::lettering({box.at(rights.at(at), 0).x, y}, {1, 0},
                      0.95F * (rights.at(at) - rights.at(at - 1)) * box.width(), 0.95F * letters,
                      cells.at(at), colour);
    y += 1.15F * letters;
  };
  const bool any_miss = std::ranges::any_of(all_live_engines, [&](LiveEngine engine) {
    return live.lap_of(engine) && live.lap_of(engine)->has_miss;
  });
  row({any_miss ? "* with a mark error" : "", "pipes", "matrices a second", "pairs a second",
       "through the host"},
      theme::dim);
  for (const LiveEngine engine : all_live_engines)
    if (const std::optional<LiveLap>& lap = live.lap_of(engine))
      row({engine_title(live, engine), grouped(lap->rows.ends / 2.0) + (lap->has_miss ? "*" : ""),
           matrices_text(*lap), amount_text(lap->pairs_per_s()),
           bytes_text(lap->host_bytes) + (lap->histogram ? "" : " so far")},
          engine_colour(engine));
  draw_speeds(live, {{box.low.x, y + 0.2F * letters}, box.high}, 0.8F * letters);
}

}  // namespace pipefit
