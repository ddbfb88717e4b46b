#include "ui/view/drawn_pipes.hpp"

#include <map>
#include <numbers>

#include "opencl/launch.hpp"
#include "text/utf8.hpp"
#include "ui/kit/fonts.hpp"

namespace pipefit {
namespace {

constexpr Rgba chosen_steel = rgb(0x8DB7EA);
/// A pipe that would come from farther along a straight string would pass unseen, so it comes in from the
/// side.
constexpr double longest_straight_flight = 30;
constexpr glm::dvec3 from_the_side{0, 0, 4};
constexpr std::size_t most_glyphs = 1024;

/// A pipe is lifted, carried and swung round, and rolls to its mark as it comes down.
PipePose in_flight(PipePose from, const PipePose& to, double done, bool is_yard) {
  if (from.length == 0 || done >= 1) return to;
  if (from.front != to.front) {
    from.start = from.finish();
    from.axis = -from.axis;
    from.roll_deg = -from.roll_deg;
  }
  const double carried = glm::smoothstep(0.0, 0.85, done);
  glm::dvec3 way = to.middle() - from.middle();
  if (!is_yard && glm::length(way) > longest_straight_flight) {
    way = to.front.pipe() % 2 == 0 ? from_the_side : -from_the_side;
    from.axis = to.axis;
  }
  const double heading = std::atan2(to.axis.z, to.axis.x);
  const double swing = std::remainder(heading - std::atan2(from.axis.z, from.axis.x), 2 * std::numbers::pi);
  const double height = std::min(0.3 * glm::length(way) + 2 * std::abs(swing), 4 + 0.15 * glm::length(way));
  PipePose pose = to;
  pose.axis = {std::cos(heading - (1 - carried) * swing), 0, std::sin(heading - (1 - carried) * swing)};
  pose.start = to.middle() - (1 - carried) * way - to.length / 2 * pose.axis;
  pose.start.y += height * std::sin(std::numbers::pi * std::min(done / 0.9, 1.0));
  pose.roll_deg -= (1 - glm::smoothstep(0.3, 1.0, done)) * signed_degrees(to.roll_deg - from.roll_deg);
  return pose;
}

/// Until a pipe comes down, its bands keep the colours of the welds that it left.
void keep_old_shares(Tubes& tubes, const Fade& fade, std::size_t pipes) {
  for (std::size_t at = 0; at < 2 * pipes; ++at) {
    TubeEnd& end = tubes.ends[at];
    const float before = fade.departures[End{end.end}.pipe()].shares.at(end.end % 2);
    if (before < 0) continue;
    end.whole_share = glm::mix(before / weld_palette_span, end.whole_share,
                               static_cast<float>(glm::smoothstep(0.5, 1.0, fade.done_at(at / 2, pipes))));
  }
}

}  // namespace

WeldLook look_of(const ShownString& shown, std::size_t weld) {
  using enum TubeEnd::State;
  const WeldRow& row = shown.row_at(weld);
  const bool is_open =
      weld == shown.lead && shown.fixed_pipe().finish() != shown.layout.pipes[weld + 1].start;
  return {row.limit_mm, share_of(row),
          is_open                          ? apart
          : row.made                       ? made
          : shown.layout.is_together(weld) ? closed
                                           : apart,
          row.printed_deg()};
}

Tubes tubes_of(const ShownString& shown, const View& view, bool shows_seams) {
  const std::vector<PipePose>& pipes = shown.layout.pipes;
  const Fade& fade = view.fade;
  const bool flies = view.is_flying();
  Tubes tubes;
  tubes.tubes.reserve(pipes.size() + 2);
  tubes.ends.reserve(2 * pipes.size() + 4);
  const auto add = [&](const PipePose& pipe, Rgba steel, double done) {
    tubes.add(flies ? in_flight(fade.departures[pipe.front.pipe()].pose, pipe, done, shown.is_yard) : pipe,
              pipe.front.pipe() == view.pipe ? chosen_steel : steel, shows_seams);
  };
  for (std::size_t at = 0; at < pipes.size(); ++at)
    add(pipes[at], colours::steel, fade.done_at(at, pipes.size()));
  for (std::size_t at = 0; at + 1 < pipes.size(); ++at) {
    WeldLook look = look_of(shown, at);
    if (flies && look.state == TubeEnd::State::closed && fade.done_at(at + 1, pipes.size()) < 0.9)
      look.state = TubeEnd::State::apart;
    tubes.join(at, shown.welds[at], look);
  }
  if (flies) keep_old_shares(tubes, fade, pipes.size());
  for (const Rack& rack : shown.racks)
    for (const PipePose& pipe : rack.pipes) add(pipe, rack.steel, fade.done_at(0, 1));
  if (shown.is_cut && !flies) tubes.cut_open(shown.lead);
  return tubes;
}

std::vector<Fade::Departure> departures_of(const ShownString& shown, const Lot& lot) {
  std::vector<Fade::Departure> departures(lot.pipes(), {{}, {-1, -1}});
  for (const PipePose& pipe : shown.layout.pipes) departures[pipe.front.pipe()].pose = pipe;
  for (const Rack& rack : shown.racks)
    for (const PipePose& pipe : rack.pipes) departures[pipe.front.pipe()].pose = pipe;
  for (std::size_t at = 0; at < shown.welds.size(); ++at)
    for (const End end : {shown.welds[at].fixed, shown.welds[at].loose})
      departures[end.pipe()].shares.at(end.index % 2) = shown.shares[at];
  return departures;
}

Stencils stencils_of(const Project& project) {
  constexpr std::size_t line = Stencils::most_letters + 1, across = Stencils::across;
  constexpr std::size_t width = Stencils::cell.x, height = Stencils::cell.y;
  const Lot& lot = project.lot();
  Stencils stencils{
      .texts = std::vector<std::uint16_t>(opencl::round_up(lot.pipes(), across) * Stencils::lines * line)};
  std::map<gunichar, std::uint16_t> cells{{' ', 0}};
  const auto write = [&](std::size_t nth, const std::string& text) {
    std::vector<gunichar> letters;
    for_each_character(
        text, [&](gunichar character, std::string_view /*spelling*/) { letters.push_back(character); });
    // The serial is at the end, so a text that is too long loses its start.
    if (letters.size() > Stencils::most_letters) {
      letters.erase(letters.begin(), letters.end() - Stencils::most_letters);
      letters.front() = U'…';
    }
    stencils.texts[nth * line] = static_cast<std::uint16_t>(letters.size());
    for (std::size_t at = 0; at < letters.size(); ++at)
      if (cells.size() < most_glyphs || cells.contains(letters[at]))
        stencils.texts[nth * line + 1 + at] = cells.try_emplace(letters[at], cells.size()).first->second;
  };
  for (Pipe pipe = 0; pipe < lot.pipes(); ++pipe) {
    write(std::size_t{Stencils::lines} * pipe, lot.short_name(pipe));
    if (const std::string& heat = project.surveyed(pipe).heat; !heat.empty())
      write(std::size_t{Stencils::lines} * pipe + 1, "HT " + heat);
  }
  stencils.glyphs.resize(opencl::round_up(cells.size(), across) * width * height);
  for (const auto& [character, cell] : cells) {
    const std::vector<std::uint8_t> field =
        fonts::distance_field(character, Stencils::cell.x, Stencils::cell.y);
    for (std::size_t y = 0; y < height; ++y)
      std::copy_n(&field[y * width], width,
                  &stencils.glyphs[((cell / across * height + y) * across + cell % across) * width]);
  }
  return stencils;
}

}  // namespace pipefit
