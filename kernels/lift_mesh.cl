// A lifted stalk. Each node has a tube: the outside and the bore as far as the next node, and a collar.

enum { STALK_RINGS = 7 };

/// The twin of Collar in src/scene/lift_mesh.cpp.
enum { NO_COLLAR, WELD_BEAD, STRAP, BACK_END, FRONT_END };

/// A work-item takes one column of one tube. `scale` turns metres into space, where the outside's radius is
/// 1.
kernel void extrude_stalk(global const LiftNode* nodes, global const uchar* collars, uint count,
                          uint segments, float4 scale, float bore, float palette_mpa, uchar4 steel,
                          uchar4 sling, global Vertex* vertices) {
  const uint column = (uint)get_global_id(0) % (segments + 1);
  const uint tube = (uint)get_global_id(0) / (segments + 1);
  if (tube >= count) return;
  global Vertex* out = column_of(vertices, tube, STALK_RINGS, segments, column);
  const float around = (float)column / segments, angle = 2.0f * (column % segments) / segments;
  for (uint side = 0; side < 2; ++side) {
    const LiftNode node = nodes[min(tube + side, count - 1)];
    const float3 centre = node.position.xyz * scale.xyz;
    const float3 along = normalize(lift_turn(node.orientation, (float3)(1.0f, 0.0f, 0.0f)) * scale.xyz);
    const float3 level = normalize(cross(along, lift_normal(node, (float2)(1.0f, 0.0f))));
    const float3 outward = cospi(angle) * cross(level, along) + sinpi(angle) * level;
    Vertex vertex = bare_vertex(steel, BORE, around);
    vertex.along = node.at_m * scale.x;
    put(out, segments, 3 - side, vertex, centre + bore * outward, -outward, 0);
    // The section's greatest stress, so that it reads from any side.
    vertex.shares = (ushort2)(palette_place(length(node.stress_mpa) / palette_mpa));
    vertex.colour.w = STRESSED;
    put(out, segments, side, vertex, centre + outward, outward, 0);

    for (uint ring = 0; side == 0 && ring < 3; ++ring) {
      const uint collar = collars[tube];
      const float t = ring - 1.0f, sense = collar == FRONT_END ? 1.0f : -1.0f;
      const bool is_bead = collar == WELD_BEAD || collar == STRAP;
      const float3 bead =
          (ring == 1 ? 1.05f : 0.99f) * outward + (collar == STRAP ? 0.3f : 0.13f) * t * along;
      const float3 end = sense * t < 0.0f ? outward
                                          : mix(bore, 1.0f, ring == 1 ? 0.25f : 0.0f) * outward +
                                                0.45f * (1.0f - bore) * sense * along;
      const float3 normal =
          is_bead ? outward + 0.8f * t * along : sense * along + (sense * t < 0.0f ? 0.6f : 0.2f) * outward;
      put(out, segments, 4 + ring,
          collar == STRAP
              ? bare_vertex(sling, PAINT, around)
              : bare_vertex(is_bead ? WELD_METAL : BRIGHT_METAL, is_bead ? BEAD : MACHINED, around),
          centre + (collar == NO_COLLAR ? bore * outward
                    : is_bead           ? bead
                                        : end),
          normal, 0);
    }
  }
}
