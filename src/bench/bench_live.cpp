#include "bench/driver.hpp"

namespace pipefit {
namespace {

/// An engine that would take longer over a matrix is not waited for.
constexpr double longest_wait_ms = 3000;

/// Gives the pairs that pass where the hand stops, unless the engine is too slow for that.
std::optional<std::uint32_t> time_live_drag(Driver& driver, LiveEngine engine, double mark_error_deg) {
  const LiveJob& live = driver.ui().live;
  const std::string_view name = name_in(live_engine_names, engine);
  driver.run("live", "reset");
  driver.run("live", "mark-error", mark_error_deg);
  driver.viewer().settle();
  driver.run("live", "engine", name);
  Stopwatch since_move;
  Json& row = driver.time_at_once(
      fmt::format("live drag{}, {}", mark_error_deg > 0 ? " under a mark error" : "", name), [&](int frame) {
        // Over the slider's whole length, ending elsewhere than it started.
        const int hundredths = (100 + 7 * (frame + 1)) % 300;
        driver.request("live", "ovality", hundredths / 100.0);
        since_move = {};
      });
  while (!live.lap_of(engine)) driver.viewer().timed_frame(0);
  const LiveLap lap = *live.lap_of(engine);
  const bool is_awaited = lap.whole_ms() < longest_wait_ms;
  if (is_awaited) driver.viewer().settle();
  row.update({{"engine", name},
              {"pipes", live.what_if().pipes},
              {"matched_frames", driver.matched_frames()},
              {"matrix_ms", lap.whole_ms()},
              {"estimate", !lap.histogram},
              {"string_ms", is_awaited ? Json(since_move.ms()) : Json()}});
  if (!is_awaited) return std::nullopt;
  if (!live.is_count_current() || !live.is_string_current())
    throw MachineError("the Live layout did not catch up. " + driver.ui().view.message.text);
  return live.pass()->lap.histogram->passing;
}

}  // namespace

void bench_live(Driver& driver) {
  for (const double mark_error_deg : {0.0, 3.0}) {
    std::optional<std::uint32_t> agreed;
    for (const LiveEngine engine : all_live_engines)
      if (const auto passing = time_live_drag(driver, engine, mark_error_deg);
          passing && std::exchange(agreed, passing).value_or(*passing) != *passing)
        throw MachineError("the live engines disagree on the pairs that pass");
  }
}

}  // namespace pipefit
