#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "ui/kit/draw.hpp"

namespace pipefit {

/// Places tags so that none hides another or leaves the view.
class Tags {
 public:
  explicit Tags(const Rect& area) : area_{area.low + px(0, 58), area.high - px(0, 40)} {}

  bool add(std::optional<glm::vec2> at, glm::vec2 align, const std::string& text, Rgba colour,
           Face face = Face::small) {
    if (!at) return false;
    const Rect rect = draw::tag_rect(*at, align, text, face);
    if (!area_.contains(rect.low) || !area_.contains(rect.high)) return false;
    if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(rect.inset(-px(2, 2))); }))
      return false;
    taken_.push_back(rect);
    draw::tag(*at, align, text, colour, face);
    return true;
  }

 private:
  Rect area_;
  std::vector<Rect> taken_;
};

}  // namespace pipefit
