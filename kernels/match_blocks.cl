// The matrix on a GPU, for long profiles. A work-group takes one pair at a time.
//
// Rotations come in windows of BLOCK, and samples in blocks of BLOCK. The least and greatest radius of
// a block, and of the stretch of the other end that faces it during a window, bracket all BLOCK² of
// their gaps. Float subtraction is monotonic, so the brackets are exact. They prune twice:
//
//   - a window whose lower bound exceeds the best fit so far is skipped;
//   - within a window, so is a block whose upper bound is no more than the window's lower bound.
//
// A team of TEAM work-items measures a window, each taking every TEAM-th block. BLOCK is odd, so that
// they read different banks.

#define BLOCKS ((POINTS + BLOCK - 1) / BLOCK)  // Also the number of windows. At most 32 * TEAM.
#define TEAMS (GROUP / TEAM)
#define FACING (2 * BLOCK - 1)             // Samples that face a block during a window.
#define RANGES (3 * BLOCKS + 1)            // For each end: its blocks, its facing stretches, and all of it.
#define PROBE_STRIDE ((BLOCKS + 31) / 32)  // Lower bounds use at most 32 blocks.
#define NO_WINDOW UINT_MAX

#if FIXED_IS_LOCAL
typedef local const Span* FixedRadii;
#define FIXED_AT(j) fixed[j]
#else
typedef global const Span* FixedRadii;
#define FIXED_AT(j) fixed[wrapped(j)]
#endif

/// The least (x) and greatest (y) radius of each block and stretch.
PREPARE_KERNEL(float2) {
  const uint at = first + (uint)get_global_id(0);
  if (at >= last) return;
  global const float* profile = profile_of(radii, at / RANGES);
  const uint index = at % RANGES;
  float2 range = (float2)(MAXFLOAT, -MAXFLOAT);
  for (uint k = 0; k < (index < BLOCKS ? BLOCK : index < RANGES - 1 ? FACING : POINTS); ++k) {
    const float2 span = index < BLOCKS
                            ? (float2)spans[(ulong)(at / RANGES) * POINTS + wrapped(index * BLOCK + k)]
                            : (float2)profile[facing_sample((index - BLOCKS) * BLOCK + k, 0, POINTS)];
    range = (float2)(min(range.x, span.x), max(range.y, span.y));
  }
  prepared[at] = range;
}

float bound_window(local const float2* blocks, local const float2* stretches) {
  float bound = 0.0f;
#pragma unroll
  for (uint b = 0; b < BLOCKS; b += PROBE_STRIDE) {
    const float2 excess = blocks[b] - stretches[b];
    bound = max(bound, max(excess.y, -excess.x));
  }
  return fabs(bound);  // Never -0, whose bits would order last.
}

/// This member's blocks that could hold a gap wider than `bound`, as bits.
uint hot_blocks(local const float2* blocks, local const float2* stretches, uint member, float bound) {
  uint hot = 0;
#pragma unroll
  for (uint bit = 0; bit * TEAM < BLOCKS; ++bit) {
    const uint b = bit * TEAM + member;
    if (b < BLOCKS && max(blocks[b].y - stretches[b].x, stretches[b].y - blocks[b].x) > bound)
      hot |= 1u << bit;
  }
  return hot;
}

/// This member's share of each rotation's hi-lo in a window, into a column of `shares`.
void measure_share(FixedRadii fixed, local const float* mirrored, uint window, uint member, uint hot,
                   float bound, local float* shares) {
  float hilo[BLOCK];
#pragma unroll
  for (uint r = 0; r < BLOCK; ++r) hilo[r] = bound;
  while (hot != 0) {
    const uint bit = 31 - clz(hot);
    hot ^= 1u << bit;
    const uint first = (bit * TEAM + member) * BLOCK;
    local const float* stretch = mirrored + wrapped(first + window * BLOCK);
    float facing[FACING];
#pragma unroll
    for (uint k = 0; k < FACING; ++k) facing[k] = stretch[k];
#pragma unroll
    for (uint j = 0; j < BLOCK; ++j) {
      const Span radius = FIXED_AT(first + j);
#pragma unroll
      for (uint r = 0; r < BLOCK; ++r) hilo[r] = WIDEN_SPAN(hilo[r], radius, facing[j + r]);
    }
  }
#pragma unroll
  for (uint r = 0; r < BLOCK; ++r) shares[r * (GROUP + 1)] = hilo[r];
}

/// Joins a team's shares for some of the window's rotations, and keeps the best.
void join_shares(local const float* shares, uint window, uint member, uint2 forbidden, float* best,
                 uint* best_step) {
  for (uint r = member; r < BLOCK; r += TEAM) {
    if (is_forbidden(forbidden, window * BLOCK + r)) continue;
    float hilo = 0.0f;
#pragma unroll
    for (uint other = 0; other < TEAM; ++other) hilo = max(hilo, shares[r * (GROUP + 1) + other]);
    keep_better(hilo, wrapped(window * BLOCK + r), best, best_step);
  }
}

/// A round: each team measures its `window`, unless that can no longer win. The whole group must call it.
void try_windows(FixedRadii fixed, local const float* mirrored, local const float2* ranges,
                 local const float* bounds, uint window, uint2 forbidden, local float* shares,
                 local uint* least_hilo, float* best, uint* best_step) {
  const uint item = (uint)get_local_id(0);
  const uint member = item % TEAM;
  const bool busy = window != NO_WINDOW && as_uint(bounds[window]) <= *least_hilo;
  if (busy) {
    const uint hot = hot_blocks(ranges, ranges + BLOCKS + window, member, bounds[window]);
    measure_share(fixed, mirrored, window, member, hot, bounds[window], shares + item);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (busy) join_shares(shares + item - member, window, member, forbidden, best, best_step);
  atomic_min(least_hilo, as_uint(*best));
  barrier(CLK_LOCAL_MEM_FENCE);
}

MATCH_KERNEL(match) {
  local float mirrored[POINTS + FACING];
  local float2 ranges[RANGES];
  local float bounds[BLOCKS];
  local ushort open[BLOCKS];
  local float shares[BLOCK * (GROUP + 1)];
  local uint least_bound, least_hilo, least_step, opened;  // Floats are not negative, so order as integers.
#if FIXED_IS_LOCAL
  local Span fixed[POINTS + BLOCK];
#endif

  const uint item = (uint)get_local_id(0);
  const uint team = item / TEAM;
  const uint2 corner = tile_corner(ends, first_row, first_tile);
  const uint column = corner.y;
  const uint end_row = min(min(corner.x + ROWS, last_row), column);
  global const float2* all_ranges = (global const float2*)prepared;
  // No rotation brings two ends nearer than their least radii, or their greatest, are to each other.
  uint rows = 0;
  for (uint row = corner.x; row < end_row; ++row) {
    const float2 apart =
        fabs(all_ranges[row * RANGES + RANGES - 1] - all_ranges[column * RANGES + RANGES - 1]);
    if (max(apart.x, apart.y) < CUT_OFF(row, column))
      rows |= 1u << (row - corner.x);
    else if (item == 0)
      STORE_FIT(row, column, CUT_OFF(row, column), 0);
  }
  if (rows != 0) {
    for (uint k = item; k < POINTS + FACING; k += GROUP)
      mirrored[k] = profile_of(radii, column)[facing_sample(k, 0, POINTS)];
    for (uint k = BLOCKS + item; k < RANGES; k += GROUP) ranges[k] = all_ranges[column * RANGES + k];
  }

  for (; rows != 0; rows &= rows - 1) {
    const uint row = corner.x + 31 - clz(rows & -rows);
#if FIXED_IS_LOCAL
#pragma unroll 8
    for (uint j = item; j < POINTS + BLOCK; j += GROUP) fixed[j] = spans[(ulong)row * POINTS + wrapped(j)];
#else
    FixedRadii fixed = spans + (ulong)row * POINTS;
#endif
    for (uint k = item; k < BLOCKS; k += GROUP) ranges[k] = all_ranges[row * RANGES + k];
    if (item == 0) {
      least_bound = least_step = UINT_MAX;
      least_hilo = as_uint(CUT_OFF(row, column));
      opened = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint2 forbidden = forbidden_steps(seams, seam_gap, row, column);
    uint least = UINT_MAX;  // A bound with its window in the low bits: only a hint.
    for (uint w = item; w < BLOCKS; w += GROUP) {
      bounds[w] = is_shut(forbidden, w * BLOCK, BLOCK) ? MAXFLOAT : bound_window(ranges, ranges + BLOCKS + w);
      least = min(least, (as_uint(bounds[w]) & ~0x3FFu) | w);
    }
    atomic_min(&least_bound, least);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The first round takes the windows about the least bound, and later ones those still open after it.
    const uint first_window = ((least_bound & 0x3FFu) + BLOCKS - TEAMS / 2) % BLOCKS;
    float best = MAXFLOAT;
    uint best_step = 0;
    try_windows(fixed, mirrored, ranges, bounds, (first_window + team) % BLOCKS, forbidden, shares,
                &least_hilo, &best, &best_step);
    for (uint k = TEAMS + item; k < BLOCKS; k += GROUP) {
      const uint w = (first_window + k) % BLOCKS;
      if (bounds[w] <= as_float(least_hilo)) open[atomic_inc(&opened)] = (ushort)w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint taken = 0; taken < opened; taken += TEAMS)
      try_windows(fixed, mirrored, ranges, bounds, taken + team < opened ? open[taken + team] : NO_WINDOW,
                  forbidden, shares, &least_hilo, &best, &best_step);

    if (as_uint(best) == least_hilo) atomic_min(&least_step, best_step);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) STORE_FIT(row, column, as_float(least_hilo), least_step);
  }
}
