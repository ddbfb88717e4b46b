// The matrix on a GPU, for profiles of up to a few hundred points. A work-item owns one pair of a tile
// held in local memory.
//
//   1. Bound every window, in registers, from some of the samples against their wedges.
//   2. Measure the window with the least bound.
//   3. If that left most of the tile's windows open, the ends are rough: repeat both steps with the
//      samples that stick out farthest, rotation by rotation.
//   4. Queue the windows that can still win. The whole group glances at them, by a part of their samples, and
//      measures those that pass. Pairs differ tenfold in how many they have; without the queue a warp would
//      wait for its unluckiest lane.
//
// With LEVELS, steps 1, 2 and 4 are first taken in 16 bits. That leaves floats to measure one rotation, and
// those that tie with it. It does not pay on ends that are rough, or so even that most pairs tie. So each
// tile votes, and once most are against it the rest go without.

#define MOST_TIES 32  // In a tile; a usual one has 10.
#define NO_STEP 0xFFFFu
#define IS_ROUGH(open_in_group) ((open_in_group) > GROUP * WINDOWS * 3 / 4)

PREPARE_KERNEL(float) {
  const uint at = first + (uint)get_global_id(0);
  if (at >= last) return;
  global const float* profile = profile_of(radii, min(at / SPAN, ends - 1));
  float least = MAXFLOAT, greatest = -MAXFLOAT, sum = 0.0f;
  for (uint j = 0; j < POINTS; ++j) {
    least = min(least, profile[j]);
    greatest = max(greatest, profile[j]);
    sum += profile[j];
  }
  prepare_floats(profile, at % SPAN, 0.5f * least + 0.5f * greatest, PREPARED(at / SPAN));
  if (LEVELS)
    prepare_levels(profile, at % SPAN, least, greatest, sum / POINTS, (global uint*)PREPARED(at / SPAN));
}

/// A group's local memory. Levels and floats take turns in the first two.
typedef struct {
  float mirrored[SPAN * COLUMNS];
  Span fixed[FIXED_STRIDE * ROWS];
  // An entry has its owner in the high half. The low has a window's first step, then its best or its ties.
  uint queue[QUEUE];
  uint results[QUEUE];   // Keys, or the bits of hi-lo. The same room first holds the entries to glance at.
  uint least[GROUP];     // Of each owner's results.
  uint detail[GROUP];    // The step of that, or the windows that levels leave to the floats' queue.
  uint ties[MOST_TIES];  // An owner and a step, like the queue's.
  float tie_hilos[MOST_TIES];
  uint tie_count, queued, passed, open_in_group, shuns_levels;
} __attribute__((aligned(16))) Room;

/// Where a tile lies, and what its pairs' ends are.
typedef struct {
  uint2 corner;
  uint last_end;
  global const uint* seams;
  uint seam_gap;
} Tile;

uint row_of(Tile tile, uint owner) {
  return min(tile.corner.x + owner / COLUMNS, tile.last_end);
}

uint column_of(Tile tile, uint owner) {
  return min(tile.corner.y + owner % COLUMNS, tile.last_end);
}

uint2 forbidden_for(Tile tile, uint owner) {
  return forbidden_steps(tile.seams, tile.seam_gap, row_of(tile, owner), column_of(tile, owner));
}

#define FIXED_OF(owner) (room->fixed + (owner) / COLUMNS * FIXED_STRIDE)
#define MIRRORED_OF(owner) (room->mirrored + (owner) % COLUMNS)
#define FIXED_LEVELS_OF(owner) ((local LevelSpan*)FIXED_OF(owner))
#define MIRRORED_LEVELS_OF(owner) ((local const uint*)MIRRORED_OF(owner))

void load_mirrored(local Room* room, global const uint* words) {
#pragma unroll
  for (uint first = 0; first < SPAN * COLUMNS / 4; first += GROUP) {
    const uint k = first + (uint)get_local_id(0);
    if (k < SPAN * COLUMNS / 4) ((local uint4*)room->mirrored)[k] = ((global const uint4*)words)[k];
  }
}

/// Returns the windows for which there was no room.
uint enqueue(local Room* room, uint open) {
  while (open != 0) {
    const uint place = atomic_inc(&room->queued);
    if (place >= QUEUE) break;
    const uint window = 31 - clz(open);
    room->results[place] = (uint)get_local_id(0) << 16 | window * WINDOW;
    open ^= 1u << window;
  }
  return open;
}

/// The first arguments of what takes a window of the levels' queue.
#define LEVELS_OF(entry)                                                                              \
  FIXED_LEVELS_OF((entry) >> 16), MIRRORED_LEVELS_OF((entry) >> 16),                                  \
      shift_between(PREPARED(row_of(tile, (entry) >> 16)), PREPARED(column_of(tile, (entry) >> 16))), \
      forbidden_for(tile, (entry) >> 16), (entry) & NO_STEP

/// Lists the rotations of a measured window that tie with its owner's least, other than that one.
void list_ties(local Room* room, uint owner, uint key, uint tied) {
  const uint least = room->least[owner], window = STEP_OF(key) / WINDOW;
  if (LEVEL_OF(key) > LEVEL_OF(least) + TIE) return;
  if (key == least) tied &= ~(1u << STEP_OF(key) % WINDOW);
  for (; tied != 0; tied &= tied - 1) {
    const uint place = atomic_inc(&room->tie_count);
    if (place < MOST_TIES)
      room->ties[place] = owner << 16 | (window * WINDOW + 31 - clz(tied & -tied));
    else
      atomic_or(&room->detail[owner], 1u << window);
  }
}

/// Gives the step of the least level, lists its ties, and leaves `open` the windows for which the queue or
/// that list had no room. False if levels did not serve this tile. The whole group must call it.
bool search_levels(local Room* room, Tile tile, bool has_pair, global const Span* spans,
                   global const uint* prepared, uint* step, uint* open) {
  const uint item = (uint)get_local_id(0);
  global const uint* row_words = PREPARED(row_of(tile, item));
  global const uint* column_words = PREPARED(column_of(tile, item));
  const int base = as_int(row_words[BASE_AT * COLUMNS]);
  const bool fits = base != NO_BASE && as_int(column_words[BASE_AT * COLUMNS]) != NO_BASE;
  load_mirrored(room, PREPARED(tile.corner.y) + LEVELS_AT * COLUMNS);
  for (uint j = item % COLUMNS; base != NO_BASE && j < PROBES * WINDOW; j += COLUMNS)
    FIXED_LEVELS_OF(item)[j] = fixed_word(spans + (ulong)row_of(tile, item) * POINTS, j, base);
  barrier(CLK_LOCAL_MEM_FENCE);

  uint own = NO_KEY, own_tied = 0;
  if (has_pair && fits) {
    const int shift = shift_between(row_words, column_words);
    int bounds[WINDOWS];
    bound_windows_in_levels(
        FIXED_LEVELS_OF(item), column_words + LEVEL_WEDGES_AT * COLUMNS,
        as_float(row_words[MEAN_AT * COLUMNS]) > as_float(column_words[MEAN_AT * COLUMNS]), shift,
        forbidden_for(tile, item), bounds);
    *open = try_least_level(FIXED_LEVELS_OF(item), MIRRORED_LEVELS_OF(item), shift, forbidden_for(tile, item),
                            bounds, &own, &own_tied);
  }
  if (has_pair) atomic_add(&room->open_in_group, fits ? popcount(*open) : GROUP * WINDOWS);
  room->least[item] = own;
  room->detail[item] = 0;
  *open = enqueue(room, *open);
  barrier(CLK_LOCAL_MEM_FENCE);

  const bool serves = !IS_ROUGH(room->open_in_group);
  const uint queued = serves ? min(room->queued, (uint)QUEUE) : 0;
  for (uint place = item; place < queued; place += GROUP) {
    const uint entry = room->results[place];
    if (may_reach(LEVELS_OF(entry), LEVEL_OF(room->least[entry >> 16]) + TIE))
      room->queue[atomic_inc(&room->passed)] = entry;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint passed = room->passed;
  for (uint place = item; place < passed; place += GROUP) {
    const uint entry = room->queue[place];
    uint tied;
    room->results[place] = measure_levels(LEVELS_OF(entry), &tied);
    room->queue[place] = (entry & ~NO_STEP) | tied;
    atomic_min(&room->least[entry >> 16], room->results[place]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  list_ties(room, item, own, own_tied);
  for (uint place = item; place < passed; place += GROUP)
    list_ties(room, room->queue[place] >> 16, room->results[place], room->queue[place] & NO_STEP);
  if (item == 0) room->queued = room->passed = room->open_in_group = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  *step = STEP_OF(room->least[item]);
  if (has_pair) *open |= room->detail[item];
  return serves;
}

float measure_window_for(local Room* room, Tile tile, uint owner, uint stride, uint* step) {
  return measure_window(FIXED_OF(owner), MIRRORED_OF(owner), forbidden_for(tile, owner), stride, step);
}

/// Step 4. The whole group must call it.
void work_off_queue(local Room* room, Tile tile, uint open, float* best, uint* best_step) {
  const uint item = (uint)get_local_id(0);
  uint wanted;
  do {
    room->least[item] = as_uint(*best);
    room->detail[item] = NO_STEP;
    open = enqueue(room, open);
    barrier(CLK_LOCAL_MEM_FENCE);

    wanted = room->queued;
    for (uint place = item; place < min(wanted, (uint)QUEUE); place += GROUP) {
      const uint entry = room->results[place];
      uint step = entry & NO_STEP;
      if (measure_window_for(room, tile, entry >> 16, GLANCE, &step) <= as_float(room->least[entry >> 16]))
        room->queue[atomic_inc(&room->passed)] = entry;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint passed = room->passed;
    for (uint place = item; place < passed; place += GROUP) {
      const uint owner = room->queue[place] >> 16;
      uint step = room->queue[place] & NO_STEP;
      room->results[place] = as_uint(measure_window_for(room, tile, owner, 1, &step));
      room->queue[place] = owner << 16 | step;
      atomic_min(&room->least[owner], room->results[place]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // OpenCL 1.2 has no 64-bit atomics, so the step is a second minimum, among the equal best.
    for (uint place = item; place < passed; place += GROUP) {
      const uint owner = room->queue[place] >> 16;
      if (room->results[place] == room->least[owner])
        atomic_min(&room->detail[owner], room->queue[place] & NO_STEP);
    }
    if (item == 0) room->queued = room->passed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    keep_better(as_float(room->least[item]), room->detail[item], best, best_step);
  } while (wanted > QUEUE);
}

MATCH_KERNEL(match) {
  local Room storage;
  local Room* const room = &storage;
  const uint item = (uint)get_local_id(0);
  const Tile tile = {tile_corner(ends, first_row, first_tile), ends - 1, seams, seam_gap};
  if (tile.corner.x >= last_row || tile.corner.x >= tile.corner.y + COLUMNS - 1) return;
  const uint row = tile.corner.x + item / COLUMNS, column = tile.corner.y + item % COLUMNS;
  const bool has_pair = IN_BAND(row, column);
  if (item == 0) {
    room->tie_count = room->queued = room->passed = room->open_in_group = 0;
    // Under a cut-off, nearly every pair ends at its wedges.
    room->shuns_levels = !LEVELS || cut_offs[row] < MAXFLOAT || atomic_add(votes, 0) < 0;
  }

  uint best_step = 0, open = 0;
  bool has_tried = false, has_step = false;
#if LEVELS
  barrier(CLK_LOCAL_MEM_FENCE);
  has_tried = !room->shuns_levels;
  if (has_tried)
    has_step = search_levels(room, tile, has_pair, spans, (global const uint*)prepared, &best_step, &open);
#endif

  load_mirrored(room, (global const uint*)PREPARED(tile.corner.y));
  for (uint j = item % COLUMNS; j < POINTS; j += COLUMNS)
    FIXED_OF(item)[j] = spans[(ulong)row_of(tile, item) * POINTS + j];
  barrier(CLK_LOCAL_MEM_FENCE);

  float best = MAXFLOAT;
  const uint2 forbidden = forbidden_for(tile, item);
  if (has_pair && has_step) {
    if (!is_forbidden(forbidden, best_step))
      best = measure_step(FIXED_OF(item), MIRRORED_OF(item), best_step);
  } else if (has_pair) {
    float bounds[WINDOWS];
    best = CUT_OFF(row, column);
    best_step = 0;
    bound_windows(FIXED_OF(item), PREPARED(column) + WEDGES_AT * COLUMNS, forbidden, bounds);
    // A cut-off leaves few pairs open, and a whole warp would wait while one of them was measured.
    open = best < MAXFLOAT
               ? open_windows(bounds, best, 0)
               : try_least_bound(FIXED_OF(item), MIRRORED_OF(item), forbidden, bounds, &best, &best_step);
  }
  const uint ties = has_step ? min(room->tie_count, (uint)MOST_TIES) : 0;
  if (item < ties) {
    const uint entry = room->ties[item];
    room->tie_hilos[item] = measure_step(FIXED_OF(entry >> 16), MIRRORED_OF(entry >> 16), entry & NO_STEP);
  }
  if (open != 0) atomic_add(&room->open_in_group, popcount(open));
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint k = 0; k < ties; ++k)
    if (room->ties[k] >> 16 == item)
      keep_better(room->tie_hilos[k], room->ties[k] & NO_STEP, &best, &best_step);
  if (has_tried && item == 0) atomic_add(votes, has_step && room->open_in_group < GROUP / 2 ? 1 : -1);
  if (IS_ROUGH(room->open_in_group) && open != 0) {
    float bounds[WINDOWS];
    bound_windows_by_extremes(FIXED_OF(item), (global const uint*)PREPARED(row) + EXTREMES_AT * COLUMNS,
                              MIRRORED_OF(item), forbidden, bounds);
    open &= try_least_bound(FIXED_OF(item), MIRRORED_OF(item), forbidden, bounds, &best, &best_step);
  }
  if (room->open_in_group > 0) work_off_queue(room, tile, open, &best, &best_step);
  if (has_pair) STORE_FIT(row, column, best, best_step);
}
