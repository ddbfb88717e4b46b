// The matrix on a CPU device: one work-item takes a run of pairs, with rotations or samples in the
// lanes of a float16, and prunes as the cpu engine does (src/match/pruned_fit.hpp). It needs no local
// memory and no work-group, so it also serves devices too small for the other kernels.

#define PROBES 16
#define VECTORS ((POINTS + 15) / 16)
#define CHUNK (VECTORS <= 16 ? VECTORS : 4)  // Vectors measured between two chances to give up.
#define CHUNKS ((VECTORS + CHUNK - 1) / CHUNK)
#define PADDED (CHUNKS * CHUNK * 16)
#define CUTTING_ROUNDS 3
#define INDEX_BITS 0xFFF  // Gaps carry an index in these bits, so that a minimum says where it was.
#define LANES ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

// Some compilers make a call of vload16, where this is one instruction.
typedef float16 __attribute__((aligned(4))) Unaligned;
#define AT(pointer) (*(const Unaligned*)(pointer))

// With a miss, the mirrored end's greatest radii follow its least.
#define MIRRORED (POINTS + PADDED)
#if MISSED
#define GAPS(fixed, facing) max((fixed) - AT(facing), AT((facing) + MIRRORED) - (fixed))
#else
#define GAPS(fixed, facing) fabs((fixed) - AT(facing))
#endif

/// In each sector of each end, the sample farthest from the mean radius.
PREPARE_KERNEL(uint) {
  const uint at = first + (uint)get_global_id(0);
  if (at >= last) return;
  global const float* profile = profile_of(radii, min(at / PROBES, ends - 1));
  float mean = 0.0f;
  for (uint j = 0; j < POINTS; ++j) mean += profile[j] - profile[0];
  mean = profile[0] + mean / POINTS;
  uint farthest = at % PROBES * POINTS / PROBES;
  for (uint j = farthest; j < (at % PROBES + 1) * POINTS / PROBES; ++j)
    if (fabs(profile[j] - mean) > fabs(profile[farthest] - mean)) farthest = j;
  prepared[at] = farthest;
}

#define DEFINE_FOLD(name, pick)      \
  int name(int16 a) {                \
    const int8 b = pick(a.lo, a.hi); \
    const int4 c = pick(b.lo, b.hi); \
    const int4 d = pick(c, c.zwxy);  \
    return pick(d, d.yxwz).x;        \
  }
DEFINE_FOLD(least_lane, min)
DEFINE_FOLD(greatest_lane, max)

int16 tagged(float16 gaps, uint vector) {
  return (as_int16(gaps) & ~INDEX_BITS) | (LANES + (int)vector * 16);
}

/// Measures one rotation in full, and names a sample at which it is worst, or nearly so.
float measure(const float* fixed, const float* facing, uint* worst_sample) {
  float16 widest = 0.0f;
  int16 where = 0;
  for (uint v = 0; v < VECTORS; ++v) {
    const float16 gaps = GAPS(AT(fixed + 16 * v), facing + 16 * v);
    widest = max(widest, gaps);
    where = max(where, tagged(gaps, v));
  }
  *worst_sample = wrapped(greatest_lane(where) & INDEX_BITS);
  return as_float(greatest_lane(as_int16(widest)));
}

/// Adds a sample to every rotation's bound, and returns the least bound, tagged with its step.
int cut(const float* fixed, const float* mirrored, uint sample, float16* bounds) {
  int16 least = INT_MAX;
  const float radius = fixed[sample];
  for (uint v = 0; v < VECTORS; ++v) {
    bounds[v] = max(bounds[v], GAPS(radius, mirrored + sample + 16 * v));
    least = min(least, tagged(bounds[v], v));
  }
  return least_lane(least);
}

/// A rotation's hi-lo, or any value above `best` once it is known to be. Starts at the chunk that
/// ended the rotation before: neighbours fail in the same places.
float measure_or_give_up(const float* fixed, const float* facing, float best, uint* chunk) {
  float16 widest = 0.0f;
  float hilo = 0.0f;
  for (uint tried = 0; tried < CHUNKS; ++tried) {
    for (uint v = 0; v < CHUNK; ++v) {
      const uint j = (*chunk * CHUNK + v) * 16;
      widest = max(widest, GAPS(AT(fixed + j), facing + j));
    }
    hilo = as_float(greatest_lane(as_int16(widest)));
    if (hilo > best) break;
    *chunk = (*chunk + 1) % CHUNKS;
  }
  return hilo;
}

float fit_pair(const float* fixed, global const uint* probes, const float* mirrored, uint2 forbidden,
               float best, uint* best_step) {
  float16 bounds[VECTORS];
  float* bound = (float*)bounds;
  for (uint v = 0; v < VECTORS; ++v) {
    float16 widest = 0.0f;
#pragma unroll
    for (uint k = 1; k < PROBES; ++k)
      widest = max(widest, GAPS(fixed[probes[k]], mirrored + probes[k] + 16 * v));
    bounds[v] = widest;
  }
  for (uint r = POINTS; r < VECTORS * 16; ++r) bound[r] = MAXFLOAT;
  for (uint r = 0; r < forbidden.y; ++r) bound[wrapped(forbidden.x + r)] = MAXFLOAT;

  uint sample = probes[0];
  for (uint round = 0;; ++round) {
    const int least = cut(fixed, mirrored, sample, bounds);
    if (as_float(least & ~INDEX_BITS) > best) return best;
    if (round == CUTTING_ROUNDS) break;
    const uint step = least & INDEX_BITS;
    const float hilo = measure(fixed, mirrored + step, &sample);
    bound[step] = MAXFLOAT;
    keep_better(hilo, step, &best, best_step);
  }

  uint chunk = sample / (CHUNK * 16);
  ushort open[POINTS];
  uint opened = 0;
  for (uint step = 0; step < POINTS; ++step) {
    open[opened] = (ushort)step;
    opened += bound[step] <= best;
  }
  for (uint k = 0; k < opened; ++k) {
    const uint step = open[k];
    if (!beats(bound[step], step, best, *best_step)) continue;
    const float hilo = measure_or_give_up(fixed, mirrored + step, best, &chunk);
    keep_better(hilo, step, &best, best_step);
  }
  return best;
}

/// A fit is the same with its ends swapped, so the tile's one row is mirrored, not its many columns.
MATCH_KERNEL(match) {
  const uint2 corner = tile_corner(ends, first_row, first_tile);
  const uint row = corner.x;
  if (row >= last_row || row >= corner.y + COLUMNS) return;

  float mirrored[(MISSED ? 2 : 1) * MIRRORED];
  for (uint k = 0; k < POINTS; ++k) {
    const float2 span = spans[(ulong)row * POINTS + facing_sample(k, 0, POINTS)];
    mirrored[k] = span.x;
    if (MISSED) mirrored[MISSED * MIRRORED + k] = span.y;
  }
  for (uint first = 0; first <= MISSED * MIRRORED; first += MIRRORED)
    for (uint k = first; k < first + PADDED; ++k) mirrored[POINTS + k] = mirrored[k];

  for (uint column = max(corner.y, row + 1); column < min(corner.y + COLUMNS, ends); ++column) {
    float fixed[PADDED];
    for (uint j = 0; j < POINTS; ++j) fixed[j] = profile_of(radii, column)[j];
    for (uint j = POINTS; j < PADDED; ++j) fixed[j] = fixed[j - POINTS];
    uint step = 0;
    const float hilo = fit_pair(fixed, (global const uint*)prepared + column * PROBES, mirrored,
                                forbidden_steps(seams, seam_gap, row, column), CUT_OFF(row, column), &step);
    STORE_FIT(row, column, hilo, step);
  }
}
