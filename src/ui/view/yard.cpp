#include "ui/view/yard.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pipefit {
namespace {

constexpr Rgba pad = rgb(0x5B616B), post = rgb(0x4D5A6B), link = rgb(0xD9B23C);
constexpr double rack_pitch = 2.9;
constexpr std::size_t most_layers = 5, most_in_layer = 12;

/// It runs along z, from the ground up to the pipes.
Prop skid(double x, double from_z, double to_z, const glm::dvec3& anchor, const Scale& scale) {
  const double top = -1 - scale.drawn_wall(), height = std::max(top - yard_ground_y, 0.1),
               y = top - height / 2;
  return Prop::beam(glm::dvec3(x, y, from_z) - anchor, glm::dvec3(x, y, to_z) - anchor, {0.85, height},
                    colours::timber, Surface::timber);
}

}  // namespace

void add_rack_frame(std::vector<Prop>& props, const Bounds& stack, double pitch, const glm::dvec3& anchor,
                    const Scale& scale) {
  const double girth = 1 + scale.drawn_wall();
  const auto layers = static_cast<int>(std::lround(stack.size().y / pitch)) + 1;
  for (const double share : {0.3, 0.7}) {
    const double z = glm::mix(stack.low.z, stack.high.z, share), left = stack.low.x - 1.7,
                 right = stack.high.x + 1.7;
    for (int layer = 0; layer < layers; ++layer) {
      const double height = std::max(layer == 0 ? -girth - yard_ground_y : pitch - 2 * girth, 0.1);
      const double y = layer * pitch - girth - height / 2;
      props.push_back(Prop::beam(glm::dvec3(left, y, z) - anchor, glm::dvec3(right, y, z) - anchor,
                                 {0.8, height}, colours::timber, Surface::timber));
    }
    for (const double x : {left, right})
      props.push_back(Prop::beam(glm::dvec3(x, yard_ground_y, z) - anchor,
                                 glm::dvec3(x, stack.high.y + 1, z) - anchor, {0.9, 0.45}, post,
                                 Surface::paint));
  }
}

std::vector<Rack> racks_of(const Report& report, const Bounds& string, const Scale& scale) {
  const double length = scale.drawn_length(report.lot(), 0);
  const auto count = static_cast<double>(report.spares.size() + report.held.size() + report.rejected.size());
  const double width = std::max({string.size().x, 60.0, std::sqrt(count * (length + 8))});
  glm::dvec3 place(0, 0, string.high.z + 9);
  std::vector<Rack> racks;
  for (const auto& [pipes, title, colour, steel] :
       {std::tuple{&report.spares, "spare", rgb(0xB4BAC4), colours::steel},
        {&report.held, "on hold", rgb(0xFFB454), rgb(0xC0A070)},
        {&report.rejected, "rejected", rgb(0xFF8560), rgb(0xC08478)}}) {
    if (pipes->empty()) continue;
    Rack& rack = racks.emplace_back(Rack{fmt::format("{} {}", pipes->size(), title), colour, steel});
    const std::size_t in_layer =
        std::min({static_cast<std::size_t>(std::ceil(std::sqrt(3.0 * static_cast<double>(pipes->size())))),
                  most_in_layer, pipes->size()});
    for (std::size_t at = 0; at < pipes->size(); ++at) {
      const std::size_t nth = at % (in_layer * most_layers), layer = nth / in_layer;
      if (nth == 0 && at > 0) place.x = rack.stacks.back().high.x + 7;
      if (nth == 0 && place.x + rack_pitch * static_cast<double>(in_layer) > width)
        place = {0, 0, place.z + length + 10};
      const Pipe pipe = (*pipes)[at];
      const double own_length = scale.drawn_length(report.lot(), pipe);
      const PipePose pose{
          End::of(pipe, Side::north),
          place + glm::dvec3(rack_pitch * glm::dvec2(nth % in_layer, layer), (length - own_length) / 2),
          own_length,
          137.5 * pipe,
          std::isnan(report.lot().seam_deg({2 * pipe})) ? 0 : report.lot().seam_deg({2 * pipe}),
          {0, 0, 1}};
      if (nth == 0) rack.stacks.push_back({place, place});
      rack.stacks.back() = rack.stacks.back().with({pose.start, pose.finish()});
      rack.pipes.push_back(pose);
    }
    place.x = rack.stacks.back().high.x + std::max(14.0, 0.08 * width);
  }
  return racks;
}

Bounds yard_bounds(const ShownString& shown) {
  Bounds bounds = shown.layout.folding.bounds;
  for (const Rack& rack : shown.racks)
    for (const Bounds& stack : rack.stacks) bounds = bounds.with(stack);
  // At a fold, the lead weld's loose pipe stands out of the rows.
  const glm::dvec3 loose = shown.layout.pipes[shown.lead + 1].finish();
  bounds = bounds.with({loose, loose}).grown({shown.is_yard ? 3.5 : 0, 1.2, 1.2});
  if (shown.is_yard) bounds.low.x -= 0.07 * bounds.size().x;
  return bounds;
}

std::vector<Prop> yard_props(const ShownString& shown, const glm::dvec3& anchor, const Scale& scale) {
  const Folding& folding = shown.layout.folding;
  std::vector<Prop> props;
  const YardRow& row = folding.rows.front();
  const double pipe_length = (row.finish.x - row.start.x) / static_cast<double>(row.count);
  for (const Bounds& file : folding.files) {
    // Under the middle of each pipe, or of every few in a wide yard, where so many would be a weave.
    const int pipes = std::max(static_cast<int>(std::lround(file.size().x / pipe_length)), 1);
    const int stride = pipes / 20 + 1;
    for (int pipe = (pipes - 1) % stride / 2; pipe < pipes; pipe += stride)
      props.push_back(skid(file.low.x + (pipe + 0.5) * file.size().x / pipes, file.low.z - 2.4,
                           file.high.z + 2.4, anchor, scale));
  }
  // Where some stalks have several rows, each lies on a pad of its own.
  if (folding.stalks.size() > 1 && folding.rows.size() > folding.stalks.size())
    for (const Bounds& stalk : folding.stalks) {
      const glm::dvec3 middle(0, yard_ground_y, stalk.centre().z);
      props.push_back(Prop::beam(middle + glm::dvec3(stalk.low.x - 4, 0, 0) - anchor,
                                 middle + glm::dvec3(stalk.high.x + 4, 0, 0) - anchor,
                                 {stalk.size().z + 5.6, 0.4}, pad, Surface::concrete));
    }
  for (const Rack& rack : shown.racks)
    for (const Bounds& stack : rack.stacks) add_rack_frame(props, stack, rack_pitch, anchor, scale);
  return props;
}

std::vector<Prop> fold_links(const ShownString& shown, const glm::dvec3& anchor) {
  constexpr double radius = 0.3;
  const StringLayout& layout = shown.layout;
  std::vector<Prop> props;
  for (std::size_t row = 1; row < layout.folding.rows.size(); ++row) {
    if (layout.folding.rows[row].stalk != layout.folding.rows[row - 1].stalk) continue;
    std::size_t weld = layout.folding.rows[row].first - 1;
    if (weld == shown.lead) ++weld;
    if (weld + 1 >= layout.pipes.size()) break;
    const glm::dvec3 out = layout.pipes[weld].axis;
    const std::array mouths{layout.pipes[weld].finish() - anchor, layout.pipes[weld + 1].start - anchor};
    const double reach = std::max(glm::dot(mouths[0], out), glm::dot(mouths[1], out)) + 0.3;
    const auto turn = [&](const glm::dvec3& mouth) { return mouth + (reach - glm::dot(mouth, out)) * out; };
    for (const glm::dvec3& mouth : mouths)
      props.push_back(Prop::rod(mouth - 0.5 * out, turn(mouth), radius, link));
    props.push_back(Prop::rod(turn(mouths[0]), turn(mouths[1]), radius, link));
    props.back().bow = std::min(std::abs(mouths[1].z - mouths[0].z) / 2, 3.0) * out;
  }
  return props;
}

std::vector<Prop> skids_under(std::span<const PipePose> pipes, const glm::dvec3& anchor, const Scale& scale) {
  std::vector<Prop> props;
  for (const PipePose& pipe : pipes)
    for (const double share : {0.28, 0.72})
      if (pipe.length > 4)
        props.push_back(skid(pipe.start.x + share * pipe.length, -2.1, 2.1, anchor, scale));
  return props;
}

}  // namespace pipefit
