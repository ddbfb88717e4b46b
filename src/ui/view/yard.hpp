#pragma once

// What lies about a string: its skids and, when it is folded, the links of its folds and the racks.

#include <vector>

#include "scene/prop_mesh.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {

inline constexpr double yard_ground_y = -1.95;

/// The spare, held and rejected pipes, in front of a string with these bounds.
std::vector<Rack> racks_of(const Report& report, const Bounds& string, const Scale& scale);
/// The string and its racks, with room for their labels.
Bounds yard_bounds(const ShownString& shown);

// These are relative to the anchor.
std::vector<Prop> yard_props(const ShownString& shown, const glm::dvec3& anchor, const Scale& scale);
/// Bearers under each layer of pipes that lie along z, and posts at each side.
void add_rack_frame(std::vector<Prop>& props, const Bounds& stack, double pitch, const glm::dvec3& anchor,
                    const Scale& scale);
/// A hoop from the bore at the end of each row into that of the next, where a stalk goes on.
std::vector<Prop> fold_links(const ShownString& shown, const glm::dvec3& anchor);
/// Under these pipes of a straight string.
std::vector<Prop> skids_under(std::span<const PipePose> pipes, const glm::dvec3& anchor, const Scale& scale);

}  // namespace pipefit
