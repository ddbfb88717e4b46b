// A ray against the triangles of two meshes, as they stand in the vertex buffers.

typedef struct {
  float distance;
  uint mesh, tube, strip;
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
  if (determinant == 0.0f) return INFINITY;
  const float u = dot(from_a, p) / determinant, v = dot(direction, q) / determinant;
  const float t = dot(ac, q) / determinant;
  return u >= -slack && v >= -slack && u + v <= 1.0f + slack && t > 0.0f ? t : INFINITY;
}

/// The same test as in shaders/tube.frag.
bool is_cut_away(float3 point, float4 cut, float3 cut_normal) {
  const float3 offset = point - cut.xyz;
  return dot(offset.yz, offset.yz) < 7.0f && fabs(offset.x) < cut.w && dot(offset, cut_normal) > 0.0f;
}

/// A work-item takes one strip, and adds its nearest hit to the list. A shape is (tubes, strips, segments).
kernel void pick(global const Vertex* vertices0, global const float4* spheres0, uint4 shape0,
                 global const Vertex* vertices1, global const float4* spheres1, uint4 shape1, float4 origin,
                 float4 direction, float4 cut, float4 cut_normal, global uint* hit_count, global Hit* hits) {
  const uint mesh = get_global_id(0) >= shape0.x * shape0.y;
  const uint4 shape = mesh ? shape1 : shape0;
  const uint strip = (uint)get_global_id(0) - mesh * shape0.x * shape0.y;
  if (strip >= shape.x * shape.y) return;
  const float4 sphere = (mesh ? spheres1 : spheres0)[strip / shape.y];
  if (length(cross(sphere.xyz - origin.xyz, direction.xyz)) > sphere.w) return;

  global const Vertex* first = (mesh ? vertices1 : vertices0) + (ulong)strip * 2 * (shape.z + 1);
  global const Vertex* second = first + shape.z + 1;
  float nearest = INFINITY;
  for (uint k = 0; k < 2 * shape.z; ++k) {
    const uint column = k / 2;
    const float t =
        distance_to(origin.xyz, direction.xyz, position_of(k % 2 ? second + column + 1 : first + column),
                    position_of(first + column + 1), position_of(second + column));
    if (t < nearest && !is_cut_away(origin.xyz + t * direction.xyz, cut, cut_normal.xyz)) nearest = t;
  }
  if (nearest < INFINITY) {
    const Hit hit = {nearest, mesh, strip / shape.y, strip % shape.y};
    hits[atomic_inc(hit_count)] = hit;
  }
}
