// How every matrix kernel is called. A band of rows is cut into tiles of ROWS by COLUMNS pairs, and a
// work-group of GROUP items takes one. POINTS is the length of a profile. Only the classic
// kernels go over a band in more than one `pass`.

#define MATCH_KERNEL(name)                                                                                  \
  kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void name(                                      \
      global const float* restrict radii, global const float* restrict prepared, uint ends, uint first_row, \
      uint last_row, uint first_tile, uint pass, global float* restrict band_hilo,                          \
      global ushort* restrict band_steps)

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
    band_hilo[at] = (hilo);                                                      \
    band_steps[at] = (ushort)(step);                                             \
  } while (0)

global const float* profile_of(global const float* radii, uint end) {
  return radii + (ulong)end * POINTS;
}

/// Needs sample < 2 * POINTS.
uint wrapped(uint sample) {
  return sample < POINTS ? sample : sample - POINTS;
}
