#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class WeldTable {
 public:
  void draw(Ui& ui);

 private:
  std::vector<std::uint32_t> rows_;
  std::pair<std::uint64_t, const Report*> sorted_for_;
  std::uint32_t followed_weld_ = 0;
};

}  // namespace pipefit
