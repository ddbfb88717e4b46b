#pragma once

#include "ui/panels/ui.hpp"

namespace pipefit {

class ScansPanel {
 public:
  void draw(Ui& ui);

 private:
  void draw_list(const Ui& ui);
  void draw_overlay(Ui& ui);

  std::uint64_t lot_revision_ = 0;
  std::vector<End> listed_;  ///< Those with repairs or warnings first.
  End end_;
  std::optional<std::vector<RawSample>> raw_;
};

}  // namespace pipefit
