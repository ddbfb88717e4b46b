// The least distance between two sets of capsules. Follows lift_node.cl; lift::find_clearance is the
// reference. Built with GROUP, a power of two.

typedef struct {
  float4 from;
  float4 to;
} Segment;

// The best of some of the stalk's segments. The host picks among those of the groups.
typedef struct {
  float4 here;    // On the stalk's centre line; w is how far along.
  float4 there;   // On the other's; w is the distance, or infinity if there is no other.
  float4 lowest;  // The lowest node; w is how far along.
  uint neighbour;
  uint padding[3];
} Nearest;

float share_of(float numerator, float denominator) {
  return denominator > 0.0f ? clamp(numerator / denominator, 0.0f, 1.0f) : 0.0f;
}

float nearest_share(float3 from, float3 to, float3 point) {
  return share_of(dot(point - from, to - from), dot(to - from, to - from));
}

// The share of ab that is nearest to cd. Cross products keep the digits that the usual determinant of dot
// products loses between stalks that are nearly parallel.
float closest_share(float3 a, float3 b, float3 c, float3 d) {
  const float3 normal = cross(b - a, d - c);
  const float share = share_of(dot(cross(c - a, d - c), normal), dot(normal, normal));
  return nearest_share(a, b, mix(c, d, nearest_share(c, d, mix(a, b, share))));
}

// An item takes one segment of the stalk against all `stalks`, skipping those whose bounding boxes are
// further than its best so far. It skips most when the nearest come first.
kernel void lift_clearance(global const LiftNode* nodes, uint count, global const Segment* stalks,
                           uint stalk_count, global Nearest* results) {
  const uint segment = min((uint)get_global_id(0), count - 2);
  const float4 a = (float4)(nodes[segment].position.xyz, nodes[segment].at_m);
  const float4 b = (float4)(nodes[segment + 1].position.xyz, nodes[segment + 1].at_m);
  float4 best_here = 0.0f, best_there = INFINITY;
  uint neighbour = 0;
  for (uint stalk = 0; stalk < stalk_count; ++stalk) {
    const float3 c = stalks[stalk].from.xyz, d = stalks[stalk].to.xyz;
    const float3 apart = fmax(fmax(fmin(a.xyz, b.xyz) - fmax(c, d), fmin(c, d) - fmax(a.xyz, b.xyz)), 0.0f);
    if (dot(apart, apart) >= best_there.w * best_there.w) continue;
    const float4 here = mix(a, b, closest_share(a.xyz, b.xyz, c, d));
    const float3 there = mix(c, d, nearest_share(c, d, here.xyz));
    const float between = distance(here.xyz, there);
    if (between >= best_there.w) continue;
    best_here = here;
    best_there = (float4)(there, between);
    neighbour = stalk;
  }
  const float4 lowest = b.y < a.y ? b : a;

  // Items are folded in order, so that the first of equals wins. x is the distance and y the height.
  local float2 least[GROUP];
  local uint2 owner[GROUP];
  const uint item = get_local_id(0);
  least[item] = (float2)(best_there.w, lowest.y);
  owner[item] = (uint2)(item);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = 1; stride < GROUP; stride *= 2) {
    if (item % (2 * stride) == 0) {
      owner[item] = select(owner[item], owner[item + stride], least[item + stride] < least[item]);
      least[item] = fmin(least[item], least[item + stride]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  global Nearest* result = results + get_group_id(0);
  const uint2 winners = owner[0];
  if (item == winners.x) {
    result->here = best_here;
    result->there = best_there;
    result->neighbour = neighbour;
  }
  if (item == winners.y) result->lowest = lowest;
}
