// The matrix on a GPU, for profiles of up to a few hundred points. A work-item owns one pair of a tile
// held in local memory. A window is WINDOW neighbouring rotations.
//
//   1. Bound every window, in registers, from every WINDOW-th sample against its wedge: the least and
//   greatest
//      radius that faces it during the window. Float subtraction is monotonic, so pruning by this is exact.
//   2. Measure the window with the least bound.
//   3. If that left most of the tile's windows open, the ends are rough: repeat both steps with the
//      samples that stick out farthest, rotation by rotation.
//   4. Queue the windows that can still win. The whole group glances at them, by a part of their samples, and
//      measures those that pass. Pairs differ tenfold in how many they have; without the queue a warp would
//      wait for its unluckiest lane.

#define WINDOWS ((POINTS + WINDOW - 1) / WINDOW)  // At most 32: they are bits of a uint.
#define SPAN (POINTS + WINDOW)                    // A mirrored profile, going on past a full turn.
#define FIXED_STRIDE (POINTS | 1)                 // Odd, so that rows start in different banks.
#define WEDGES (2 * WINDOWS)                      // Of each side.
#define GLANCE 4                                  // A glance takes in every such sample.
#define NO_STEP 0xFFFFu

/// Writes the mirrored ends, interleaved COLUMNS at a time so that a pair's work-item keeps its bank; then
/// their wedges, likewise; then each end's EXTREMES samples that lie farthest from the middle of its range.
kernel void prepare(global const float* radii, global const Span* spans, uint ends, uint count,
                    global float* prepared) {
  const uint at = (uint)get_global_id(0);
  const uint padded_ends = count / (SPAN + 2 * WEDGES + EXTREMES);
  if (at < padded_ends * SPAN) {
    const uint end = min(at / (SPAN * COLUMNS) * COLUMNS + at % COLUMNS, ends - 1);
    prepared[at] = profile_of(radii, end)[facing_sample(at / COLUMNS % SPAN, 0, POINTS)];
  }
  if (at < padded_ends * 2 * WEDGES) {
    const uint end = min(at / (2 * WEDGES * COLUMNS) * COLUMNS + at % COLUMNS, ends - 1);
    const uint wedge = at / COLUMNS % (2 * WEDGES);
    const float side = wedge < WEDGES ? 1.0f : -1.0f;
    const uint start = wedge % WEDGES * WINDOW;
    float farthest = -MAXFLOAT;
    for (uint r = 0; r < WINDOW; ++r)
      farthest = fmax(farthest, side * profile_of(radii, end)[facing_sample(start, r, POINTS)]);
    prepared[padded_ends * SPAN + at] = side * farthest;
  }

  if (at >= ends * POINTS) return;
  global const float* profile = profile_of(radii, at / POINTS);
  const uint sample = at % POINTS;
  float least = MAXFLOAT, greatest = -MAXFLOAT;
  for (uint j = 0; j < POINTS; ++j) {
    least = min(least, profile[j]);
    greatest = max(greatest, profile[j]);
  }
  const float middle = 0.5f * least + 0.5f * greatest;
  uint rank = 0;
  for (uint j = 0; j < POINTS; ++j)
    rank += beats(-fabs(profile[j] - middle), j, -fabs(profile[sample] - middle), sample);
  if (rank < EXTREMES)
    ((global uint*)prepared)[padded_ends * (SPAN + 2 * WEDGES) + at / POINTS * EXTREMES + rank] = sample;
}

/// A bound on each window. Window w meets sample k·WINDOW in a wedge that depends only on w + k, so each
/// value that is read serves up to WINDOWS gaps.
void bound_windows(local const Span* fixed, global const float* wedges, uint2 forbidden, float* bounds) {
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w)
    bounds[w] = is_forbidden(forbidden, w * WINDOW) &&
                        wrapped(w * WINDOW + POINTS - forbidden.x) + WINDOW <= forbidden.y
                    ? MAXFLOAT
                    : 0.0f;
#pragma unroll 1
  for (uint pass = 0; pass < 2; ++pass, wedges += WEDGES * COLUMNS) {
    const float side = pass == 0 ? 1.0f : -1.0f;
    float facing[WINDOWS];
#pragma unroll
    for (uint w = 0; w < WINDOWS; ++w) facing[w] = side * wedges[w * COLUMNS];
#pragma unroll
    for (uint k = 0; k < WINDOWS; ++k) {
      if (k > 0 && POINTS % WINDOW != 0) facing[k - 1] = side * wedges[(k + WINDOWS - 1) * COLUMNS];
#if MISSED
      const float probe = side * (pass == 0 ? fixed[k * WINDOW].y : fixed[k * WINDOW].x);
#else
      const float probe = side * fixed[k * WINDOW];
#endif
#pragma unroll
      for (uint w = 0; w < WINDOWS; ++w) bounds[w] = fmax(bounds[w], probe - facing[(w + k) % WINDOWS]);
    }
  }
}

/// The least bound in each window from the fixed end's extreme samples, at one read from local memory for
/// each gap.
void bound_windows_by_extremes(local const Span* fixed, global const uint* extremes,
                               local const float* mirrored, uint2 forbidden, float* bounds) {
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) {
    float hilo[WINDOW] = {0.0f};
#pragma unroll 2
    for (uint k = 0; k < EXTREMES; ++k) {
      const Span radius = fixed[extremes[k]];
      local const float* facing = mirrored + wrapped(extremes[k] + w * WINDOW) * COLUMNS;
#pragma unroll
      for (uint r = 0; r < WINDOW; ++r) hilo[r] = WIDEN_SPAN(hilo[r], radius, facing[r * COLUMNS]);
    }
    bounds[w] = MAXFLOAT;
#pragma unroll
    for (uint r = 0; r < WINDOW; ++r)
      if (!is_forbidden(forbidden, w * WINDOW + r)) bounds[w] = min(bounds[w], hilo[r]);
  }
}

/// Takes `count` samples into a window's hi-lo values. `facing` is a ring of the radii under the window.
void slide(local const Span* fixed, local const float* mirrored, uint count, uint stride, float* facing,
           float* hilo) {
#pragma unroll
  for (uint j = 0; j < WINDOW; ++j) {
    if (j >= count) continue;
    facing[(j + WINDOW - 1) % WINDOW] = mirrored[j * COLUMNS];
    if (j % stride != stride / 2) continue;
    const Span radius = fixed[j];
#pragma unroll
    for (uint r = 0; r < WINDOW; ++r) hilo[r] = WIDEN_SPAN(hilo[r], radius, facing[(j + r) % WINDOW]);
  }
}

/// The best fit in the window that starts at `*step`, to which its step is written. The last window
/// may go on past a full turn; those steps lose their ties with the same rotations in the first.
/// With a `stride` above 1 it is only a bound.
float measure_window(local const Span* fixed, local const float* mirrored, uint2 forbidden, uint stride,
                     uint* step) {
  const uint first = *step;
  float facing[WINDOW], hilo[WINDOW];
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) {
    facing[r] = mirrored[(first + r) * COLUMNS];
    hilo[r] = is_forbidden(forbidden, first + r) ? MAXFLOAT : 0.0f;
  }
  uint next = wrapped(first + WINDOW - 1);
#pragma unroll 1
  for (uint chunk = 0; chunk < POINTS / WINDOW; ++chunk, fixed += WINDOW, next = wrapped(next + WINDOW))
    slide(fixed, mirrored + next * COLUMNS, WINDOW, stride, facing, hilo);
  slide(fixed, mirrored + next * COLUMNS, POINTS % WINDOW, stride, facing, hilo);

  float best = hilo[0];
#pragma unroll
  for (uint r = 1; r < WINDOW; ++r) {
    if (hilo[r] < best) *step = first + r;
    best = min(best, hilo[r]);
  }
  return best;
}

/// Measures the window with the least bound, and returns those that can still win, as bits.
uint try_least_bound(local const Span* fixed, local const float* mirrored, uint2 forbidden,
                     const float* bounds, float* best, uint* best_step) {
  float least = MAXFLOAT;
  uint measured = 0;
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) {
    if (bounds[w] < least) measured = w;
    least = min(least, bounds[w]);
  }
  uint step = measured * WINDOW;
  const float hilo = measure_window(fixed, mirrored, forbidden, 1, &step);
  keep_better(hilo, step, best, best_step);
  uint open = 0;
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) open |= beats(bounds[w], w * WINDOW, *best, *best_step) ? 1u << w : 0;
  return open & ~(1u << measured);
}

/// A window of another work-item's pair.
#define MEASURE_FOR(owner, stride, step)                                                                    \
  measure_window(                                                                                           \
      fixed + (owner) / COLUMNS * FIXED_STRIDE, mirrored + (owner) % COLUMNS,                               \
      forbidden_steps(seams, seam_gap, corner.x + (owner) / COLUMNS, corner.y + (owner) % COLUMNS), stride, \
      step)

MATCH_KERNEL(match) {
  local float mirrored[SPAN * COLUMNS];
  local Span fixed[FIXED_STRIDE * ROWS];
  local uint queue[QUEUE];  // The owner in the high half; in the low, a window's first step, then its best.
  local uint queue_hilo[QUEUE];           // Hi-lo is never negative, so its bits order as integers do.
  local uint* const unseen = queue_hilo;  // The same room first holds the entries that wait for a glance.
  local uint least_hilo[GROUP];
  local uint least_step[GROUP];
  local uint queued, passed, open_in_group;

  const uint item = (uint)get_local_id(0);
  const uint2 corner = tile_corner(ends, first_row, first_tile);
  const uint row = corner.x + item / COLUMNS;
  const uint padded_ends = (ends + COLUMNS - 1) / COLUMNS * COLUMNS;
  const uint column = corner.y + item % COLUMNS;
  if (corner.x < last_row && corner.x < corner.y + COLUMNS - 1) {
    for (uint k = item; k < SPAN * COLUMNS; k += GROUP) mirrored[k] = prepared[(ulong)corner.y * SPAN + k];
    for (uint j = item % COLUMNS; j < POINTS; j += COLUMNS)
      fixed[item / COLUMNS * FIXED_STRIDE + j] = spans[(ulong)min(row, ends - 1) * POINTS + j];
  }
  if (item == 0) queued = passed = open_in_group = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  float best = MAXFLOAT;
  uint best_step = 0;
  uint open = 0;
  local const Span* own_fixed = fixed + item / COLUMNS * FIXED_STRIDE;
  local const float* own_mirrored = mirrored + item % COLUMNS;
  const uint2 forbidden = forbidden_steps(seams, seam_gap, min(row, ends - 1), min(column, ends - 1));
  if (IN_BAND(row, column)) {
    float bounds[WINDOWS];
    bound_windows(own_fixed, prepared + padded_ends * SPAN + corner.y * 2 * WEDGES + item % COLUMNS,
                  forbidden, bounds);
    open = try_least_bound(own_fixed, own_mirrored, forbidden, bounds, &best, &best_step);
    atomic_add(&open_in_group, popcount(open));
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (open_in_group > GROUP * WINDOWS * 3 / 4 && open != 0) {
    global const uint* extremes = (global const uint*)prepared + padded_ends * (SPAN + 2 * WEDGES);
    float bounds[WINDOWS];
    bound_windows_by_extremes(own_fixed, extremes + row * EXTREMES, own_mirrored, forbidden, bounds);
    open &= try_least_bound(own_fixed, own_mirrored, forbidden, bounds, &best, &best_step);
  }

  uint wanted;
  do {
    least_hilo[item] = as_uint(best);
    least_step[item] = NO_STEP;
    while (open != 0) {
      const uint place = atomic_inc(&queued);
      if (place >= QUEUE) break;
      const uint window = 31 - clz(open);
      unseen[place] = item << 16 | window * WINDOW;
      open ^= 1u << window;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    wanted = queued;
    for (uint place = item; place < min(wanted, (uint)QUEUE); place += GROUP) {
      const uint owner = unseen[place] >> 16;
      uint step = unseen[place] & NO_STEP;
      if (MEASURE_FOR(owner, GLANCE, &step) <= as_float(least_hilo[owner]))
        queue[atomic_inc(&passed)] = unseen[place];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint count = passed;
    for (uint place = item; place < count; place += GROUP) {
      const uint owner = queue[place] >> 16;
      uint step = queue[place] & NO_STEP;
      const float hilo = MEASURE_FOR(owner, 1, &step);
      queue[place] = owner << 16 | step;
      queue_hilo[place] = as_uint(hilo);
      atomic_min(&least_hilo[owner], as_uint(hilo));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // OpenCL 1.2 has no 64-bit atomics, so the step is a second minimum, among the equal best.
    for (uint place = item; place < count; place += GROUP) {
      const uint owner = queue[place] >> 16;
      if (queue_hilo[place] == least_hilo[owner]) atomic_min(&least_step[owner], queue[place] & NO_STEP);
    }
    if (item == 0) queued = passed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    keep_better(as_float(least_hilo[item]), least_step[item], &best, &best_step);
  } while (wanted > QUEUE);

  if (IN_BAND(row, column)) STORE_FIT(row, column, best, best_step);
}
