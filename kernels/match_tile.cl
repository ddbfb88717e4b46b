// How every matrix kernel is called. A band of rows is cut into tiles of ROWS by COLUMNS pairs, and a
// work-group of GROUP items takes one. POINTS is the length of a profile. Only the classic
// kernels go over a band in more than one `pass`.

// OpenCL leaves min and max of an infinity undefined, so MAXFLOAT stands for a rotation that cannot win.

// The rules of src/core/pair_rule.hpp come in two switches. With MISSED, `spans` holds the least and greatest
// radius within the miss of each sample; without, it is the radii again. With SEAMS, some steps are
// forbidden.

#if MISSED
typedef float2 Span;
#define GAP(span, loose) max((span).y - (loose), (loose) - (span).x)
#else
typedef float Span;
#define GAP(span, loose) fabs((span) - (loose))
#endif
#define WIDEN_SPAN(hilo, span, loose) max(hilo, GAP(span, loose))

// NVIDIA's compiler ignores a limit on registers if the group's size is required.
#ifdef LIMITS_REGISTERS
#define OF_GROUP
#else
#define OF_GROUP __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#endif

/// `votes` starts at 0, for the tiles of one matrix to share.
#define MATCH_KERNEL(name)                                                                             \
  kernel OF_GROUP void name(global const float* restrict radii, global const Span* restrict spans,     \
                            global const float* restrict prepared, global const uint* restrict seams,  \
                            uint seam_gap, float scan_error, uint ends, uint first_row, uint last_row, \
                            uint first_tile, uint pass, global const float* restrict cut_offs,         \
                            volatile global int* votes, global float* restrict band_hilo,              \
                            global ushort* restrict band_steps)

/// Its work-items are those from `first` to `last` of all that the ends need. `spans` are ready.
#define PREPARE_KERNEL(Word)                                                                                 \
  kernel void prepare(uint first, uint last, global const float* radii, global const Span* spans, uint ends, \
                      global Word* prepared)

/// A pair whose gaps are no narrower than this is in neither end's list of partners, so a kernel may store it
/// in place of the fit. It is MAXFLOAT if every pair is wanted.
#define CUT_OFF(row, column) max(cut_offs[row], cut_offs[column])

/// The first row (x) and column (y) of this work-group's tile.
uint2 tile_corner(uint ends, uint first_row, uint first_tile) {
  const uint first_block = first_row / COLUMNS;
  const uint across = (ends + COLUMNS - 1) / COLUMNS - first_block;
  const uint tile = first_tile + (uint)get_group_id(0);
  return (uint2)(first_row + tile / across * ROWS, (first_block + tile % across) * COLUMNS);
}

#define IN_BAND(row, column) ((row) < (column) && (row) < last_row && (column) < ends)

#define STORE_FIT(row, column, hilo, step)                                       \
  do {                                                                           \
    const ulong at = pair_index(row, column, ends) - row_start(first_row, ends); \
    band_hilo[at] = (hilo) + scan_error;                                         \
    band_steps[at] = (ushort)(step);                                             \
  } while (0)

global const float* profile_of(global const float* radii, uint end) {
  return radii + (ulong)end * POINTS;
}

/// Needs sample < 2 * POINTS.
uint wrapped(uint sample) {
  return sample < POINTS ? sample : sample - POINTS;
}

/// The first (x) and the number (y) of the steps at which two ends' seams are too near.
uint2 forbidden_steps(global const uint* seams, uint seam_gap, uint a, uint b) {
  if (!SEAMS) return (uint2)(0, 0);
  const uint meeting = ((POINTS / 2 + 3 * POINTS) << 16) - seams[a] - seams[b];
  const uint first = ((meeting - seam_gap) >> 16) + 1;
  return (uint2)(first % POINTS, ((meeting + seam_gap - 1) >> 16) + 1 - first);
}

/// Needs step < 2 * POINTS.
bool is_forbidden(uint2 forbidden, uint step) {
  return SEAMS && wrapped(wrapped(step) + POINTS - forbidden.x) < forbidden.y;
}

/// Whether all the `count` steps from `first` on are forbidden.
bool is_shut(uint2 forbidden, uint first, uint count) {
  return SEAMS && wrapped(first + POINTS - forbidden.x) + count <= forbidden.y;
}

#if MISSED
kernel void spread(uint first, uint last, global const float* radii, uint miss, global float2* spans) {
  const uint at = first + (uint)get_global_id(0);
  if (at >= last) return;
  global const float* profile = profile_of(radii, at / POINTS);
  const uint from = wrapped(at % POINTS + POINTS - miss);
  float2 span = profile[from];
  for (uint k = 1; k <= 2 * miss; ++k) {
    const float radius = profile[wrapped(from + k)];
    span = (float2)(min(span.x, radius), max(span.y, radius));
  }
  spans[at] = span;
}
#endif
