#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class WeldTable {
 public:
  void draw(Ui& ui);

 private:
  std::vector<std::uint32_t> rows_;
  std::uint64_t plan_revision_ = 0;
  std::uint32_t followed_weld_ = 0;
};

}  // namespace pipefit
