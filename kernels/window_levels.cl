// Bounding and measuring a pair's windows in 16 bits, two gaps at a time, for match_windows.cl.
//
// A radius becomes a level: whole 4,096ths of a millimetre above its end's base, which is its least radius. A
// word holds the levels of samples j and j + HALF. The mirrored end's are stored as TOP less the level, so
// one plain addition gives two gaps, each TOP too high. A rotation's level is within one of its hi-lo, so
// only those within TIE of the least can be the best. Floats decide among them.

#define LEVELS_PER_MM 4096.0f
#define TOP 0x7FFF
#define TOPS 0x7FFF7FFFu
#define TIE 2
#define WIDEST_RADIUS 1000.0f  // Within this, a float's rounding moves no gap by a level.
#define NO_BASE INT_MIN        // Of an end that levels cannot hold.

#define HALF ((POINTS + 1) / 2)
#define PHASES 2        // The samples of each WINDOW that meet wedges.
#define LEVEL_GLANCE 2  // A glance takes in every such sample.
#define PROBES ((HALF + WINDOW - 1) / WINDOW)
#define LEVEL_WEDGES (WINDOWS + PROBES - 1)  // Of each side and phase.

// An end's words after those of window_floats.cl.
#define LEVELS_AT FLOAT_WORDS
#define LEVEL_WEDGES_AT (LEVELS_AT + SPAN)
#define BASE_AT (LEVEL_WEDGES_AT + 2 * PHASES * LEVEL_WEDGES)
#define MEAN_AT (BASE_AT + 1)

#if PREPARED_WORDS < (LEVELS ? MEAN_AT + 1 : FLOAT_WORDS)
#error "the layout leaves too little room for an end"
#endif

// A rotation's key orders by level, then by step.
#define KEY(level, step) ((uint)(level) << 9 | (step))
#define LEVEL_OF(key) ((key) >> 9)
#define STEP_OF(key) ((key) & 0x1FF)
#define NO_KEY 0x7FF00000u

#if MISSED
typedef uint2 LevelSpan;
#define LOWER(span) (span).x
#define UPPER(span) (span).y
#else
typedef uint LevelSpan;
#define LOWER(span) (span)
#define UPPER(span) (span)
#endif

// The greatest or least of three words, half by half. That is one instruction on compute capability 9, but
// NVIDIA's compiler takes a ushort2 apart.
#ifdef PAIRED_PTX
#define DEFINE_PAIRED(name, pick)                                              \
  uint name(uint a, uint b, uint c) {                                          \
    uint d;                                                                    \
    asm("{.reg .b32 t; " #pick ".u16x2 t, %1, %2; " #pick ".u16x2 %0, t, %3;}" \
        : "=r"(d)                                                              \
        : "r"(a), "r"(b), "r"(c));                                             \
    return d;                                                                  \
  }
#else
#define DEFINE_PAIRED(name, pick)                                            \
  uint name(uint a, uint b, uint c) {                                        \
    return as_uint(pick(pick(as_ushort2(a), as_ushort2(b)), as_ushort2(c))); \
  }
#endif
DEFINE_PAIRED(greatest_halves, max)
DEFINE_PAIRED(least_halves, min)

int level_of(float radius) {
  return convert_int_rtn(radius * LEVELS_PER_MM);
}

uint word_of(float first, float second, int base) {
  return (uint)(level_of(first) - base) | (uint)(level_of(second) - base) << 16;
}

uint mirrored_word(global const float* profile, uint sample, int base) {
  return TOPS ^ word_of(profile[facing_sample(sample, 0, POINTS)],
                        profile[facing_sample(sample, HALF, POINTS)], base);
}

LevelSpan fixed_word(global const Span* spans, uint sample, int base) {
  const Span first = spans[sample], second = spans[wrapped(sample + HALF)];
#if MISSED
  return (uint2)(word_of(first.x, second.x, base), word_of(first.y, second.y, base));
#else
  return word_of(first, second, base);
#endif
}

/// The share of an end's words that falls to one of SPAN work-items.
void prepare_levels(global const float* profile, uint item, float least, float greatest, float mean,
                    global uint* words) {
  const bool fits = fmax(-least, greatest) <= WIDEST_RADIUS && level_of(greatest) - level_of(least) <= TOP;
  const int base = fits ? level_of(least) : NO_BASE;
  if (item == 0) {
    words[BASE_AT * COLUMNS] = as_uint(base);
    words[MEAN_AT * COLUMNS] = as_uint(mean);
  }
  words[(LEVELS_AT + item) * COLUMNS] = fits ? mirrored_word(profile, item, base) : 0;
  for (uint wedge = item; wedge < 2 * PHASES * LEVEL_WEDGES; wedge += SPAN) {
    const uint side = wedge < PHASES * LEVEL_WEDGES ? 0 : TOPS;
    const uint first = wedge % LEVEL_WEDGES * WINDOW + wedge / LEVEL_WEDGES % PHASES * WINDOW / PHASES;
    uint lenient = TOPS;
    for (uint r = 0; fits && r < WINDOW; ++r)
      lenient = least_halves(lenient, lenient, side ^ mirrored_word(profile, first + r, base));
    words[(LEVEL_WEDGES_AT + wedge) * COLUMNS] = lenient;
  }
}

/// What the two ends' bases add to each gap. Beyond TOP, one side decides every rotation alike.
int shift_between(global const uint* fixed_words, global const uint* mirrored_words) {
  return clamp(as_int(fixed_words[BASE_AT * COLUMNS]) - as_int(mirrored_words[BASE_AT * COLUMNS]), -TOP, TOP);
}

/// A bound on each window, as bound_windows() gives, but only on the side where the wider end sticks out:
/// that decides nine pairs in ten.
void bound_windows_in_levels(local const LevelSpan* fixed, global const uint* wedges, bool is_wider,
                             int shift, uint2 forbidden, int* bounds) {
  const uint side = is_wider ? 0 : TOPS;
  wedges += is_wider ? 0 : PHASES * LEVEL_WEDGES * COLUMNS;
  uint widest[WINDOWS] = {0};
#pragma unroll 1
  for (uint phase = 0; phase < PHASES; ++phase, wedges += LEVEL_WEDGES * COLUMNS) {
    uint probes[PROBES], facing[LEVEL_WEDGES];
#pragma unroll
    for (uint k = 0; k < PROBES; ++k) {
      const LevelSpan span = fixed[k * WINDOW + phase * WINDOW / PHASES];
      probes[k] = side ^ (is_wider ? UPPER(span) : LOWER(span));
    }
#pragma unroll
    for (uint k = 0; k < LEVEL_WEDGES; ++k) facing[k] = wedges[k * COLUMNS];
#pragma unroll
    for (uint w = 0; w < WINDOWS; ++w)
#pragma unroll
      for (uint k = 0; k < PROBES; k += 2) {
        const uint next = min(k + 1, PROBES - 1u);
        widest[w] = greatest_halves(widest[w], probes[k] + facing[w + k], probes[next] + facing[w + next]);
      }
  }
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w)
    bounds[w] = is_shut(forbidden, w * WINDOW, WINDOW)
                    ? LEVEL_OF(NO_KEY)
                    : (int)max(widest[w] >> 16, widest[w] & 0xFFFF) + (is_wider ? shift : -shift) - TOP;
}

/// Reads the words that face the next `count` samples into `facing`, after the WINDOW - 1 that are left from
/// the samples before.
void read_facing(local const uint* mirrored, uint count, uint* facing) {
#pragma unroll
  for (uint k = 0; k < WINDOW - 1; ++k) facing[k] = facing[k + WINDOW];
#pragma unroll
  for (uint j = 0; j < WINDOW; ++j)
    if (j < count) facing[WINDOW - 1 + j] = mirrored[j * COLUMNS];
}

/// Calls `take` with each WINDOW of the samples, and with the rest. It may use `fixed`, `facing` and `count`.
#define SLIDE_LEVELS(take)                                                            \
  uint facing[2 * WINDOW - 1];                                                        \
  _Pragma("unroll") for (uint r = 0; r < WINDOW - 1; ++r) facing[WINDOW + r] =        \
      mirrored[(first + r) * COLUMNS];                                                \
  uint next = wrapped(first + WINDOW - 1);                                            \
  _Pragma("unroll 1") for (uint chunk = 0; chunk < HALF / WINDOW;                     \
                           ++chunk, fixed += WINDOW, next = wrapped(next + WINDOW)) { \
    const uint count = WINDOW;                                                        \
    read_facing(mirrored + next * COLUMNS, count, facing);                            \
    take;                                                                             \
  }                                                                                   \
  const uint count = HALF % WINDOW;                                                   \
  read_facing(mirrored + next * COLUMNS, count, facing);                              \
  take

/// Each rotation keeps its greatest and its least gaps.
void widen_levels(local const LevelSpan* fixed, const uint* facing, uint count, uint* greatest, uint* least) {
#pragma unroll
  for (uint j = 0; j < WINDOW; j += 2) {
    if (j >= count) continue;
    const uint next = min(j + 1, count - 1);
    const LevelSpan a = fixed[j], b = fixed[next];
#pragma unroll
    for (uint r = 0; r < WINDOW; ++r) {
      greatest[r] = greatest_halves(greatest[r], UPPER(a) + facing[j + r], UPPER(b) + facing[next + r]);
      least[r] = least_halves(least[r], LOWER(a) + facing[j + r], LOWER(b) + facing[next + r]);
    }
  }
}

/// Gaps count from `lowest` here. One that is lower wraps round, so the greatest shows both sides.
void glance_at_levels(local const LevelSpan* fixed, const uint* facing, uint count, uint lowest,
                      uint* greatest) {
#pragma unroll
  for (uint j = LEVEL_GLANCE / 2; j < WINDOW; j += 2 * LEVEL_GLANCE) {
    if (j >= count) continue;
    const uint next = j + LEVEL_GLANCE < count ? j + LEVEL_GLANCE : j;
    const LevelSpan a = fixed[j] - lowest, b = fixed[next] - lowest;
#pragma unroll
    for (uint r = 0; r < WINDOW; ++r) {
      greatest[r] = greatest_halves(greatest[r], UPPER(a) + facing[j + r], UPPER(b) + facing[next + r]);
      if (MISSED)
        greatest[r] = greatest_halves(greatest[r], LOWER(a) + facing[j + r], LOWER(b) + facing[next + r]);
    }
  }
}

/// Whether a glance leaves a rotation that may be within `level`, in the window that starts at step `first`.
bool may_reach(local const LevelSpan* fixed, local const uint* mirrored, int shift, uint2 forbidden,
               uint first, int level) {
  const uint lowest = clamp(TOP - shift - level, 0, 0xFFFF), highest = clamp(TOP - shift + level, 0, 0xFFFF);
  const uint widest = (highest - lowest) * 0x10001;
  uint greatest[WINDOW];
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) greatest[r] = is_forbidden(forbidden, first + r) ? UINT_MAX : widest;
  SLIDE_LEVELS(glance_at_levels(fixed, facing, count, lowest * 0x10001, greatest));
  uint least = UINT_MAX;
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) least = min(least, greatest[r]);
  return least == widest;
}

/// The least key in the window that starts at step `first`. Its rotations that tie with that, itself
/// included, are the bits of `tied`.
uint measure_levels(local const LevelSpan* fixed, local const uint* mirrored, int shift, uint2 forbidden,
                    uint first, uint* tied) {
  uint greatest[WINDOW], least[WINDOW];
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) {
    greatest[r] = 0;
    least[r] = UINT_MAX;
  }
  SLIDE_LEVELS(widen_levels(fixed, facing, count, greatest, least));

  uint best = NO_KEY, keys[WINDOW];
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) {
    const int outward = (int)max(greatest[r] >> 16, greatest[r] & 0xFFFF) + shift - TOP;
    const int inward = TOP - shift - (int)min(least[r] >> 16, least[r] & 0xFFFF);
    const bool counts = (POINTS % WINDOW == 0 || first + r < POINTS) && !is_forbidden(forbidden, first + r);
    keys[r] = counts ? KEY(max(outward, inward), first + r) : UINT_MAX;
    best = min(best, keys[r]);
  }
  *tied = 0;
#pragma unroll
  for (uint r = 0; r < WINDOW; ++r) *tied |= keys[r] < KEY(LEVEL_OF(best) + TIE + 1, 0) ? 1u << r : 0;
  return best;
}

/// Measures the window with the least bound, and returns the others that can still win or tie, as bits.
uint try_least_level(local const LevelSpan* fixed, local const uint* mirrored, int shift, uint2 forbidden,
                     const int* bounds, uint* key, uint* tied) {
  int least = INT_MAX;
#pragma unroll
  for (int w = 0; w < WINDOWS; ++w) least = min(least, bounds[w] * 32 + w);
  const uint measured = as_uint(least) % 32;
  *key = measure_levels(fixed, mirrored, shift, forbidden, measured * WINDOW, tied);
  uint open = 0;
#pragma unroll
  for (uint w = 0; w < WINDOWS; ++w) open |= bounds[w] <= (int)LEVEL_OF(*key) + TIE ? 1u << w : 0;
  return open & ~(1u << measured);
}
