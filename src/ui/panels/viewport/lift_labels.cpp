#include "ui/panels/viewport/viewport_overlay.hpp"

namespace pipefit {

void draw_lift_labels(const Ui& ui, Tags& tags) {
  const LiftDisplay* stalk = ui.display.lift();
  if (stalk == nullptr || !stalk->ready() || !ui.lift.at_rest()) return;
  const auto place = [&](const glm::dvec3& metres) { return tags.place(metres * stalk->scale()); };

  const lift::Gap& gap = stalk->clearance().least();
  if (const auto here = place(gap.here), there = place(gap.there); here && there) {
    const Rgba colour = gap.contact() ? theme::fail : theme::pass;
    draw::line(*here, *there, colour, 1.5F);
    draw::dot(*there, gap.contact() ? 7 : 3, colour);
    tags.add(*there + px(0, 8), {0.5F, 0},
             gap.contact() ? "Contact"
                           : fmt::format("{:.2f} m clear of {}", gap.distance_m,
                                         &gap == &stalk->clearance().ground ? "the ground" : "another stalk"),
             colour);
  }
  const auto& [planned, statics] = *ui.lift.at_rest();
  for (std::size_t at = 0; at < statics.supports.size(); ++at) {
    const lift::Support& support = planned.setup.supports[at];
    const bool hook = support.kind == lift::SupportKind::hook;
    const double y = hook ? support.height_m + planned.setup.sling_length_m + planned.setup.outside_diameter_m
                          : lift::ground_level(planned.setup);
    if (statics.supports[at].bears)
      tags.add(place({support.at_m, y, 0}), {0.5F, hook ? 1 : -0.3F},
               fmt::format("{:.1f} kN", statics.supports[at].load_n / 1000), hook ? theme::limit : theme::dim,
               hook ? Face::strong : Face::small);
  }
}

}  // namespace pipefit
