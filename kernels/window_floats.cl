// Bounding and measuring a pair's windows in floats, for match_windows.cl. A window is WINDOW neighbouring
// rotations. Its wedge at a sample is the least or the greatest radius that faces the sample during it. Float
// subtraction is monotonic, so pruning by wedges is exact.

#define WINDOWS ((POINTS + WINDOW - 1) / WINDOW)   // At most 32: they are bits of a uint.
#define SPAN (POINTS + WINDOW)                     // A mirrored profile, going on past a full turn.
#define FIXED_STRIDE (((POINTS + 3) / 4 | 1) * 4)  // Rows start in different banks, and on whole vectors.
#define WEDGES (2 * WINDOWS)                       // Of each side.
#define GLANCE 4                                   // A glance takes in every such sample.

// An end's prepared words are interleaved with those of its tile's other columns, so that a pair's work-item
// keeps its bank. First is its mirrored profile, then its wedges, then its EXTREMES samples that lie farthest
// from the middle of its range.
#define PREPARED(end) (prepared + (end) / COLUMNS * (COLUMNS * PREPARED_WORDS) + (end) % COLUMNS)
#define WEDGES_AT SPAN
#define EXTREMES_AT (WEDGES_AT + 2 * WEDGES)
#define FLOAT_WORDS (EXTREMES_AT + EXTREMES)

/// The share of an end's words that falls to one of SPAN work-items.
void prepare_floats(global const float* profile, uint item, float middle, global float* words) {
  words[item * COLUMNS] = profile[facing_sample(item, 0, POINTS)];
  if (item < 2 * WEDGES) {
    const float side = item < WEDGES ? 1.0f : -1.0f;
    float farthest = -MAXFLOAT;
    for (uint r = 0; r < WINDOW; ++r)
      farthest = fmax(farthest, side * profile[facing_sample(item % WEDGES * WINDOW, r, POINTS)]);
    words[(WEDGES_AT + item) * COLUMNS] = side * farthest;
  }
  if (item >= POINTS) return;
  uint rank = 0;
  for (uint j = 0; j < POINTS; ++j)
    rank += beats(-fabs(profile[j] - middle), j, -fabs(profile[item] - middle), item);
  if (rank < EXTREMES) ((global uint*)words)[(EXTREMES_AT + rank) * COLUMNS] = item;
}

/// A bound on each window. Window w meets sample k·WINDOW in a wedge that depends only on w + k, so each
/// value that is read serves up to WINDOWS gaps.
void bound_windows(local const Span* fixed, global const float* wedges, uint2 forbidden, float* bounds) {
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) bounds[w] = is_shut(forbidden, w * WINDOW, WINDOW) ? MAXFLOAT : 0.0f;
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
      const uint sample = extremes[k * COLUMNS];
      const Span radius = fixed[sample];
      local const float* facing = mirrored + wrapped(sample + w * WINDOW) * COLUMNS;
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

float measure_step(local const Span* fixed, local const float* mirrored, uint step) {
  float hilo = 0.0f;
#pragma unroll
  for (uint first = 0; first < POINTS; first += WINDOW) {
    local const float* facing = mirrored + wrapped(step + first) * COLUMNS;
#pragma unroll
    for (uint j = 0; j < WINDOW; ++j)
      if (first + j < POINTS) hilo = WIDEN_SPAN(hilo, fixed[first + j], facing[j * COLUMNS]);
  }
  return hilo;
}

uint open_windows(const float* bounds, float best, uint best_step) {
  uint open = 0;
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) open |= beats(bounds[w], w * WINDOW, best, best_step) ? 1u << w : 0;
  return open;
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
  return open_windows(bounds, *best, *best_step) & ~(1u << measured);
}
