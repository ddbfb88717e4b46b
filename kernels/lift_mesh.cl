// A lifted stalk and what stands about it, as tubes of three strips: a side and two caps.

enum { SIDE, BACK_CAP, FRONT_CAP, STRIPS };

#define NO_NODE UINT_MAX

/// The twin of Rod in src/scene/rod_mesh.hpp.
typedef struct {
  float from[3], to[3];
  float radius;
  uchar4 colour;
  uint node;  // If there is one, `from` is an offset from that node of the stalk.
} Rod;

float3 outward_at(float3 along, float3 up, uint column, uint segments) {
  const float angle = 2.0f * M_PI_F * (column % segments) / segments;
  const float3 side = normalize(cross(along, up));
  return cos(angle) * cross(side, along) + sin(angle) * side;
}

/// A work-item takes one column of the pipe between two nodes. `scale` turns metres into space.
kernel void extrude_stalk(global const LiftNode* nodes, global const uchar* is_weld, uint count,
                          uint segments, float4 scale, float palette_mpa, global const uchar4* palette,
                          global Vertex* vertices, global float4* spheres) {
  const uint column = (uint)get_global_id(0) % (segments + 1);
  const uint tube = (uint)get_global_id(0) / (segments + 1);
  if (tube >= count) return;
  global Vertex* out = column_of(vertices, tube, STRIPS, segments, column);
  for (uint side = 0; side < 2; ++side) {
    const LiftNode node = nodes[tube + side];
    const float3 centre = node.position.xyz * scale.xyz;
    const float3 along = normalize(lift_turn(node.orientation, (float3)(1.0f, 0.0f, 0.0f)) * scale.xyz);
    const float3 outward = outward_at(along, lift_normal(node, (float2)(1.0f, 0.0f)), column, segments);
    const float stress = length(node.stress_mpa);  // The section's greatest, so that it reads from any side.
    put(out, segments, SIDE, side,
        make_vertex(outward, 0.0f, paint(palette, stress / palette_mpa), 0.5f, stress), centre + outward);

    // A cap closes the stalk's end. Elsewhere it is a collar that marks a weld, or nothing.
    const bool closes = tube + side == side * count;
    const bool collar = side == 0 && is_weld[tube];
    const float3 facing = side == 1 ? along : -along;
    const Vertex dark = make_vertex(closes ? facing : outward, 0.0f, (uchar4)(38, 42, 50, 0), 0.5f, stress);
    const float3 rim = centre + (closes ? 1.0f : collar ? 1.04f : 0.0f) * outward;
    put(out, segments, BACK_CAP + side, 1 - side, dark, collar ? rim + 0.12f * along : rim);
    put(out, segments, BACK_CAP + side, side, dark, collar ? rim - 0.12f * along : centre);
  }
  if (column == 0) {
    const float3 from = nodes[tube].position.xyz * scale.xyz, to = nodes[tube + 1].position.xyz * scale.xyz;
    spheres[tube] = (float4)((from + to) / 2, distance(from, to) / 2 + 1.2f);
  }
}

/// Skids, slings, clamps and the other stalks.
kernel void extrude_rods(global const Rod* rods, global const LiftNode* nodes, uint count, uint segments,
                         float4 scale, global Vertex* vertices, global float4* spheres) {
  const uint column = (uint)get_global_id(0) % (segments + 1);
  const uint tube = (uint)get_global_id(0) / (segments + 1);
  if (tube >= count) return;
  global const Rod* rod = rods + tube;
  const float3 origin = rod->node == NO_NODE ? (float3)0.0f : nodes[rod->node].position.xyz * scale.xyz;
  const float3 ends[2] = {origin + vload3(0, rod->from), vload3(0, rod->to)};
  const float3 along = normalize(ends[1] - ends[0]);
  const float3 up = fabs(along.y) < 0.7f ? (float3)(0.0f, 1.0f, 0.0f) : (float3)(1.0f, 0.0f, 0.0f);
  const float3 outward = outward_at(along, up, column, segments);
  global Vertex* out = column_of(vertices, tube, STRIPS, segments, column);
  for (uint side = 0; side < 2; ++side) {
    const float3 rim = ends[side] + rod->radius * outward;
    put(out, segments, SIDE, side, make_vertex(outward, 0.0f, rod->colour, 0.5f, 0.0f), rim);
    const Vertex cap = make_vertex(side == 1 ? along : -along, 0.0f, rod->colour, 0.5f, 0.0f);
    put(out, segments, BACK_CAP + side, 1 - side, cap, rim);
    put(out, segments, BACK_CAP + side, side, cap, ends[side]);
  }
  if (column == 0)
    spheres[tube] = (float4)((ends[0] + ends[1]) / 2, distance(ends[0], ends[1]) / 2 + rod->radius);
}
