#include <map>

#include "project/settings.hpp"
#include "ui/panels/widgets.hpp"
#include "workflow/lift_settings.hpp"

namespace pipefit {

void explain(std::string_view term) {
  static const std::map<std::string_view, std::string_view> words{
      {"hi-lo",
       "Hi-lo is the step inside the bore where two pipe ends meet. A weld fails if its largest step is over "
       "the limit."},
      {"fixed",
       "The fixed end is already on the string. The straight line is its datum, the mark from which angles "
       "are "
       "counted."},
      {"loose",
       "The loose end is on the pipe being added, which can be turned. The straight line is its datum."},
      {"both",
       "The two ends face each other, so the loose one is mirrored. Colour shows the step between them."},
      {"mark",
       "The crew paints the mark on the fixed end, counter-clockwise from its datum, and turns the loose "
       "pipe until its datum meets it. The window is how far they may miss the mark with the weld still "
       "passing."},
      {"wall",
       "Round the weld: the step on the outside, in blue the offset between the middles of the two walls, "
       "and the "
       "stress concentration factor that the offset is estimated to cause."},
      {"families",
       "Any two ends of a family pass at any rotation. A wide end is too far out of round to have one."},
      {"partners", "The ends of other pipes that fit this end best. Click one to try it."},
      {"matrix",
       "The least hi-lo of every pair of ends. Blue cells pass. Scroll to zoom, drag to pan, and click "
       "a cell to try that pair."},
      {"compute",
       "Every end is tried against every other at every rotation. All engines give the same bits, at very "
       "different speeds."},
      {"string",
       "The string is all the pipes, welded end to end. Sorting chooses their order, and which way round "
       "each goes."},
      {"model",
       "The kind of pipe to simulate: the classic ellipses, pure noise, seamless 12-inch pipe or seam-welded "
       "24-inch pipe."},
      {"samples", "How many radii are measured round each end."},
      {"seed", "The same seed always gives the same lot."},
      {"sag", "The greatest drop of the pipe below the lines between its supports."},
      {"stress", "Bending stress at the pipe's surface. At the yield strength the steel bends for good."},
      {"clearance", "The least distance from this stalk to the ground, and to the stalks beside it."},
      {"lift-off", "Where the pipe leaves the last skid, or the ground."},
      {"modes", "A mode is a shape in which the stalk vibrates at one frequency."},
      {"skid",
       "A skid is a timber that the pipe rests on: it can only push. A hook's sling can only pull. A clamp "
       "holds the pipe level."},
  };
  if (!ImGui::IsItemHovered()) return;
  if (words.contains(term)) return hint(words.at(term));
  for (const Setting& setting : all_settings())
    if (setting.name == term) return hint(setting.help);
  for (const LiftSetting& setting : all_lift_settings())
    if (setting.name == term) return hint(setting.help);
}

}  // namespace pipefit
