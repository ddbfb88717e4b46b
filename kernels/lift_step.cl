// Modal warping (Choi and Ko, IEEE TVCG 2005). Follows lift_node.cl; lift::HostStepper is the reference.
//
// Φ and Ψ hold a float4 for each node and mode: xyz is the displacement or the rotation, and w one of the two
// stresses. They are stored by tile of TILE nodes, then by mode, so that a tile is one run of memory and
// neighbouring work-items read neighbouring addresses. The nodes that pad the last tile hold zeros.
//
// Built with TILE and four powers of two. GROUP items share a sum over the nodes or the modes, and
// lift_warp's groups are LANES items along the pipe by SLICES parts of the modes. An item takes RUN nodes in
// a row: one on a GPU, and a whole tile on a CPU, which runs the items of a group one after another.

#if RUN == 1
#define KEEP_READS_IN_FLIGHT _Pragma("unroll 4")
#else
#define KEEP_READS_IN_FLIGHT
#endif

typedef struct {
  float omega;  // rad/s.
  float damping_ratio;
  float limit;  // Of the amplitude.
} Oscillator;

uint entry_of(uint mode, uint node, uint modes) {
  return (node / TILE * modes + mode) * TILE + node % TILE;
}

// Every item of the group gets the sum.
float3 group_sum(float3 value, local float4* scratch) {
  const uint item = get_local_id(0);
  scratch[item] = (float4)(value, 0.0f);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
    if (item < stride) scratch[item] += scratch[item + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const float4 sum = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return sum.xyz;
}

// R, as a quaternion.
float4 rotation_by(float3 w) {
  const float angle = length(w);
  return (float4)(w * (angle < 1e-4f ? 0.5f : sin(angle / 2.0f) / angle), cos(angle / 2.0f));
}

// R~ u: the mean of u turned by every rotation from none to w.
float3 warp(float3 u, float3 w) {
  const float square = dot(w, w);
  const float angle = sqrt(square);
  const bool small = angle < 0.1f;  // Where the closed forms cancel.
  const float first = small ? 0.5f - square / 24.0f : (1.0f - cos(angle)) / square;
  const float second = small ? 1.0f / 6.0f - square / 120.0f : (1.0f - sin(angle) / angle) / square;
  const float3 across = cross(w, u);
  return u + first * across + second * cross(w, across);
}

// The exact step of a damped oscillator under a steady force. With d its distance from balance and p its
// speed over omega, d gains y p - x d, and p loses y d + z p. Gains, unlike the new values, keep their digits
// when a step is a sliver of the period.
float3 response(Oscillator mode, float dt, float damping) {
  const float zeta = damping * mode.damping_ratio;
  const float phase = mode.omega * dt;
  const float root = fmax(sqrt(fabs((1.0f - zeta) * (1.0f + zeta))), 1e-6f);
  float fall, swing;
  if (zeta < 1.0f) {
    const float decay = expm1(-zeta * phase);
    const float half_sine = sin(root * phase / 2.0f);
    fall = 2.0f * half_sine * half_sine * (1.0f + decay) - decay;
    swing = (1.0f + decay) * sin(root * phase) / root;
  } else {
    const float slow = phase / (zeta + root);
    fall = -(expm1(-slow) + expm1(-(zeta + root) * phase)) / 2.0f;
    swing = -exp(-slow) * expm1(-2.0f * root * phase) / (2.0f * root);
  }
  return (float3)(fmax(fall - zeta * swing, 0.0f), swing, fall + zeta * swing);
}

// Φᵀ F, a group to RUN modes.
kernel void lift_project(global const float4* restrict phi, global const float4* restrict forces, uint tiles,
                         uint modes, global float* restrict modal_forces) {
  local float4 scratch[GROUP];
  const uint first = get_group_id(0) * RUN;
  float4 sums[RUN];
  for (uint k = 0; k < RUN; ++k) sums[k] = 0.0f;
  KEEP_READS_IN_FLIGHT
  for (uint node = get_local_id(0) * RUN; node < tiles * TILE; node += GROUP * RUN) {
    for (uint k = 0; k < RUN; ++k) {
      global const float4* shape = phi + entry_of(first + k < modes ? first + k : 0, node, modes);
      float4 sum = 0.0f;
      for (uint i = 0; i < RUN; ++i) sum += shape[i] * forces[node + i];
      sums[k] += sum;
    }
  }
  for (uint k = 0; k < RUN; ++k) {
    const float3 total = group_sum(sums[k].xyz, scratch);
    if (get_local_id(0) == 0 && first + k < modes) modal_forces[first + k] = total.x + total.y + total.z;
  }
}

float3 shape_at(global const float4* basis, uint mode, uint modes, uint node, float share) {
  return mix(basis[entry_of(mode, node, modes)].xyz, basis[entry_of(mode, node + 1, modes)].xyz, share);
}

// Steps every mode, in one group. A hand holds the pipe `share` of the way from `node` to the next, with a
// force `push` and a spring towards spring.xyz whose stiffness is spring.w. `states` are (q, p).
kernel void lift_advance(global const float4* phi, global const float4* psi, global const LiftNode* rest,
                         global const Oscillator* oscillators, global const float* modal_forces,
                         global float2* states, uint modes, float dt, float damping, int warped, int loaded,
                         uint node, float share, float4 push, float4 spring) {
  local float4 scratch[GROUP];
  float3 u = 0.0f, w = 0.0f;
  float3 drift = 0.0f;       // How far the point would move in this step without the hand.
  float3 compliance = 0.0f;  // How much further for each newton.
  float3 strain = 0.0f;      // The share of the modes' limits that a steady newton uses up.
  for (uint mode = get_local_id(0); mode < modes; mode += GROUP) {
    const Oscillator oscillator = oscillators[mode];
    const float softness = 1.0f / (oscillator.omega * oscillator.omega);
    const float3 gain = response(oscillator, dt, damping);
    const float3 shape = shape_at(phi, mode, modes, node, share);
    const float2 state = states[mode];
    const float balance = loaded ? modal_forces[mode] * softness : 0.0f;
    u += shape * state.x;
    w += shape_at(psi, mode, modes, node, share) * state.x;
    drift += shape * (gain.y * state.y - gain.x * (state.x - balance));
    compliance += shape * shape * gain.x * softness;
    strain += fabs(shape) * softness / oscillator.limit;
  }
  u = group_sum(u, scratch);
  w = group_sum(warped ? w : 0.0f, scratch);
  drift = group_sum(drift, scratch);
  compliance = group_sum(compliance, scratch);
  strain = group_sum(strain, scratch);

  // The spring pulls as it will at the end of the step, which is stable at any stiffness. It slides along x,
  // where the pipe cannot give. R lags by a step, so the spring softens before it can turn the pipe much past
  // 45 degrees and chatter.
  const float4 rotation = rotation_by(w);
  const float3 held = mix(rest[node].position.xyz, rest[node + 1].position.xyz, share) + warp(u, w);
  const float3 stretch = lift_turn_back(rotation, (float3)(0.0f, spring.yz - held.yz));
  const float stiffness = spring.w / fmax(2.0f * spring.w * length(stretch * strain), 1.0f);
  const float3 steady = lift_turn_back(rotation, push.xyz);
  const float3 force = (steady / fmax(length(steady * strain), 1.0f) + stiffness * (stretch - drift)) /
                       (1.0f + stiffness * compliance);

  for (uint mode = get_local_id(0); mode < modes; mode += GROUP) {
    const Oscillator oscillator = oscillators[mode];
    const float3 gain = response(oscillator, dt, damping);
    const float spread = loaded ? modal_forces[mode] : 0.0f;
    const float modal = dot(shape_at(phi, mode, modes, node, share), force) + spread;
    float2 state = states[mode];
    const float away = state.x - modal / (oscillator.omega * oscillator.omega);
    state += (float2)(gain.y * state.y - gain.x * away, -gain.y * away - gain.z * state.y);
    states[mode] = clamp(state, -oscillator.limit, oscillator.limit);
  }
}

// `u` and `w` are the node's Φq and Ψq.
LiftNode moved_node(LiftNode node, float4 u, float4 w, float4 rotation, bool warped, float reach) {
  const float4 before = node.orientation;
  const float3 moved = warped ? warp(u.xyz, w.xyz) : u.xyz;
  node.position.xyz += moved / fmax(length(moved) / reach, 1.0f);
  node.orientation.xyz = rotation.w * before.xyz + before.w * rotation.xyz + cross(rotation.xyz, before.xyz);
  node.orientation.w = rotation.w * before.w - dot(rotation.xyz, before.xyz);
  node.stress_mpa += (float2)(u.w, w.w);
  return node;
}

// Sums Φq and Ψq, warps and writes the nodes. It also leaves Rᵀ F of the line load for lift_project.
// There are too few nodes to keep a GPU's memory busy, so there SLICES items share each node's modes.
kernel void lift_warp(global const float4* restrict phi, global const float4* restrict psi,
                      global const LiftNode* restrict rest, global const float2* restrict states, uint count,
                      uint modes, int warped, float reach, float4 line_load, global LiftNode* restrict nodes,
                      global float4* restrict forces) {
  const uint item = get_local_id(0);
  const uint first = (get_group_id(0) * LANES + item % LANES) * RUN;
  float4 u[RUN], w[RUN];
  for (uint i = 0; i < RUN; ++i) u[i] = w[i] = 0.0f;
  KEEP_READS_IN_FLIGHT
  for (uint mode = item / LANES; mode < modes; mode += SLICES) {
    const size_t at = entry_of(mode, first, modes);
    const float q = states[mode].x;
    for (uint i = 0; i < RUN; ++i) {
      u[i] += phi[at + i] * q;
      w[i] += psi[at + i] * q;
    }
  }
#if SLICES > 1  // Then RUN is 1.
  local float4 u_parts[LANES * SLICES], w_parts[LANES * SLICES];
  u_parts[item] = u[0];
  w_parts[item] = w[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item >= LANES) return;
  for (uint slice = 1; slice < SLICES; ++slice) {
    u[0] += u_parts[slice * LANES + item];
    w[0] += w_parts[slice * LANES + item];
  }
#endif
  for (uint i = 0; i < RUN && first + i < count; ++i) {
    const LiftNode node = rest[first + i];
    const float4 rotation = rotation_by(w[i].xyz);
    const float3 load = warped ? lift_turn_back(rotation, line_load.xyz) : line_load.xyz;
    nodes[first + i] = moved_node(node, u[i], w[i], rotation, warped, reach);
    forces[first + i] = (float4)(node.share_m * load, 0.0f);
  }
}
