#pragma once

#include "core/generate.hpp"
#include "core/random.hpp"
#include "scene/tubes.hpp"

namespace pipefit::testing {

/// A string with pipes flipped at random, and welds at random rotations.
struct RandomString {
  explicit RandomString(Lot its_lot) : lot(std::move(its_lot)) {
    Random random(lot.pipes());
    End fixed{random.below(2)};
    for (Pipe pipe = 1; pipe < lot.pipes(); ++pipe) {
      const End loose{2 * pipe + random.below(2)};
      welds.push_back({fixed, loose, static_cast<Step>(random.below(lot.points))});
      fixed = loose.other();
    }
  }
  RandomString(std::uint32_t pipes, std::uint32_t points)
      : RandomString(generate_lot({Model::seamless, pipes, points, 3})) {}

  float hilo(std::size_t weld) const {
    return hilo_at(lot.profile(welds[weld].fixed), lot.profile(welds[weld].loose), welds[weld].step);
  }
  WeldLook look(std::size_t weld) const {
    return {limit_mm, hilo(weld) / limit_mm, weld == arrangement.open_weld ? TubeEnd::State::apart : state};
  }

  /// Lays it out again.
  Tubes tubes() {
    layout = lay_out(lot, welds, welds.size(), scale, arrangement);
    Tubes all;
    for (const PipePose& pipe : layout.pipes) all.add(pipe, colours::steel, false);
    for (std::size_t weld = 0; weld < welds.size(); ++weld) all.join(weld, welds[weld], look(weld));
    return all;
  }

  Lot lot;
  std::vector<Weld> welds;
  Scale scale{140, 24, 7};
  float limit_mm = 2;
  TubeEnd::State state = TubeEnd::State::closed;
  Arrangement arrangement;
  StringLayout layout;
};

}  // namespace pipefit::testing
