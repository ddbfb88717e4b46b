#pragma once

#include "ui/panels/weld/zone_bands.hpp"

namespace pipefit {

/// The chart of every weld, under its zones.
class WeldStrip {
 public:
  void draw(Ui& ui);

 private:
  ZoneBands zones_;
};

}  // namespace pipefit
