// What stands about the pipes. A prop's rings are its back face, its outside, its front face and its bore.

#define NO_NODE UINT_MAX

/// The twin of Prop in src/scene/prop_mesh.hpp.
typedef struct {
  float from[3], to[3];
  float bow[3];  // If it has one, it is half an ellipse that reaches this far.
  float radius;
  float half_width;  // If it has one, it is a beam, and `radius` half its height.
  float bore;
  uchar4 colour;
  uint surface;
  uint node;  // If there is one, `from` is an offset from that node of the stalk.
} Prop;

/// A work-item takes one column of one prop. `segments` is a multiple of 4, and at least 8.
kernel void extrude_props(global const Prop* props, global const LiftNode* nodes, uint count, uint segments,
                          uint spans, float4 scale, global Vertex* vertices) {
  const uint column = (uint)get_global_id(0) % (segments + 1);
  const uint tube = (uint)get_global_id(0) / (segments + 1);
  if (tube >= count) return;
  global const Prop* prop = props + tube;
  const float3 origin = prop->node == NO_NODE ? (float3)0.0f : nodes[prop->node].position.xyz * scale.xyz;
  const float3 from = origin + vload3(0, prop->from), to = vload3(0, prop->to), bow = vload3(0, prop->bow);
  const float3 chord = to - from;
  const bool is_bowed = dot(bow, bow) > 0.0f;
  const float3 up = fabs(normalize(chord).y) < 0.7f ? (float3)(0.0f, 1.0f, 0.0f) : (float3)(1.0f, 0.0f, 0.0f);

  // Upwards and sideways. A beam's face has a quarter of the columns, so each corner has two.
  const uint quarter = segments / 4, nth = column % segments;
  const float angle = prop->half_width > 0.0f ? 0.5f * (nth / quarter) : 2.0f * nth / segments;
  const float2 facing = (float2)(cospi(angle), sinpi(angle));
  const float across = 2.0f * (nth % quarter) / (quarter - 1) - 1.0f;
  const float2 offset = prop->half_width > 0.0f ? (facing + across * (float2)(-facing.y, facing.x)) *
                                                      (float2)(prop->radius, prop->half_width)
                                                : facing * prop->radius;

  global Vertex* out = column_of(vertices, tube, spans + 7, segments, column);
  for (uint ring = 0; ring < spans + 7; ++ring) {
    const bool is_outside = ring >= 2 && ring <= spans + 2, is_bore = ring >= spans + 5;
    const float t = ring == spans + 6 ? 0.0f : (float)(clamp(ring, 2u, spans + 2) - 2) / spans;
    const float3 centre = from + (is_bowed ? 0.5f - 0.5f * cospi(t) : t) * chord + sinpi(t) * bow;
    const float3 along = normalize(is_bowed ? 0.5f * sinpi(t) * chord + cospi(t) * bow : chord);
    const float3 level = normalize(cross(along, up)), upward = cross(level, along);
    const float3 outward = facing.x * upward + facing.y * level;
    const uint face = prop->bore > 0.0f ? MACHINED : prop->surface;
    Vertex vertex = bare_vertex(prop->colour,
                                is_outside ? prop->surface
                                : is_bore  ? BORE
                                           : face,
                                is_outside || is_bore ? (float)column / segments : 0.0f);
    vertex.along = t * length(chord);
    const float3 rim =
        ring == 0 || ring >= spans + 4 ? prop->bore * outward : offset.x * upward + offset.y * level;
    put(out, segments, ring, vertex, centre + rim,
        is_outside ? outward
        : is_bore  ? -outward
        : ring < 2 ? -along
                   : along,
        0);
  }
}
