// A ray against the triangles of some tubes, as they stand in the vertex buffers.

typedef struct {
  float distance;
  uint tube, surface;
} Hit;

float3 position_of(global const Vertex* vertex) {
  return (float3)(vertex->x, vertex->y, vertex->z);
}

/// Möller and Trumbore (1997), for either face. Infinity for a miss. The slack closes cracks along edges.
float distance_to(float3 origin, float3 direction, float3 a, float3 b, float3 c) {
  const float slack = 1e-4f;
  const float3 ab = b - a, ac = c - a, from_a = origin - a;
  const float3 p = cross(direction, ac), q = cross(from_a, ab);
  const float determinant = dot(ab, p);
  if (fabs(determinant) < 1e-9f) return INFINITY;  // Edge on, or between the two rings of a sharp edge.
  const float u = dot(from_a, p) / determinant, v = dot(direction, q) / determinant;
  const float t = dot(ac, q) / determinant;
  return u >= -slack && v >= -slack && u + v <= 1.0f + slack && t > 0.0f ? t : INFINITY;
}

/// A work-item takes one strip of one of `tubes`, and adds its nearest hit to the list. A tube is its place
/// in the mesh, and the number by which its hits are to name it.
kernel void pick(global const Vertex* vertices, uint rings, uint segments, global const uint2* tubes,
                 uint count, float4 origin, float4 direction, global uint* hit_count, global Hit* hits) {
  const uint item = (uint)get_global_id(0);
  if (item >= count * (rings - 1)) return;
  const uint2 tube = tubes[item / (rings - 1)];
  global const Vertex* first = vertices + ((ulong)tube.x * rings + item % (rings - 1)) * (segments + 1);
  global const Vertex* second = first + segments + 1;
  Hit hit = {INFINITY, tube.y, 0};
  for (uint k = 0; k < 2 * segments; ++k) {
    const uint column = k / 2;
    const float t =
        distance_to(origin.xyz, direction.xyz, position_of(k % 2 ? second + column + 1 : first + column),
                    position_of(first + column + 1), position_of(second + column));
    if (t < hit.distance) hit.surface = first[column].colour.w;
    hit.distance = min(hit.distance, t);
  }
  if (hit.distance < INFINITY) hits[atomic_inc(hit_count)] = hit;
}
