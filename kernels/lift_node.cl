// A cross-section of the stalk. lift::Node is the host's twin.
typedef struct {
  float4 position;     // Of the centre, in metres; w is 0.
  float4 orientation;  // A unit quaternion, scalar in w, from the straight pipe's axes to this section's.
  float2 stress_mpa;   // Tension at the surface on the section's +y side and on its +z side.
  float at_m;          // Along the pipe.
  float share_m;       // The length of pipe that the node stands for.
} LiftNode;

float3 lift_turn(float4 rotation, float3 v) {
  return v + 2.0f * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

float3 lift_turn_back(float4 rotation, float3 v) {
  return lift_turn((float4)(-rotation.xyz, rotation.w), v);
}

// `around` is a unit vector in the section's (y, z), such as (cos, sin) of an angle from the top.
float3 lift_normal(LiftNode node, float2 around) {
  return lift_turn(node.orientation, (float3)(0.0f, around));
}
