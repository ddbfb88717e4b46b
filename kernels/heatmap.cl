// Paints the matrix into OpenGL's texture. A pixel has the mean of its cells' colours, as a photograph of the
// whole map would, so each pair counts for as much at any zoom.

/// The twin of Heatmap::Grid in src/scene/heatmap.hpp. Lengths count 65,536ths of a cell.
typedef struct {
  long start_x, start_y;
  long step;         // From one pixel to the next.
  uint most_across;  // Of the cells under a pixel, only so many are read each way, evenly spaced.
  uint ends, finished_rows;
  uint stale_rows;  // Those of them beyond the finished ones hold an earlier matrix.
  uint filling;
  uint shows_best;  // A pixel has the colour of its least hi-lo.
} Grid;

/// As Filling has them there.
enum { BY_END, REVEALED_IN_ORDER, STORED_IN_ORDER };

/// The twin of Heatmap::Colouring there.
typedef struct {
  float low_mm, limit_mm, high_mm;
  uchar4 own_pipe, not_computed;
  uint finished_light, stale_light;  // Out of 256.
} Colouring;

typedef struct {
  float hilo;  // MAXFLOAT unless it is finished or stale.
  bool is_own_pipe, is_stale;
} Cell;

/// `order` gives the end in each row and column.
Cell cell_at(global const float* matrix, global const uint* order, Grid grid, uint row, uint column) {
  const uint2 ends = (uint2)(order[row], order[column]), places = (uint2)(row, column);
  const uint2 stored = grid.filling == STORED_IN_ORDER ? places : ends;
  const uint turn = grid.filling == BY_END ? min(ends.x, ends.y) : min(row, column);
  // The last row has no pairs of its own, so it is finished with the one before it.
  const bool is_known = min(turn, grid.ends - 2) < max(grid.finished_rows, grid.stale_rows);
  Cell cell = {MAXFLOAT, is_known && ends.x / 2 == ends.y / 2, turn >= grid.finished_rows};
  if (is_known && !cell.is_own_pipe)
    cell.hilo = matrix[pair_index(min(stored.x, stored.y), max(stored.x, stored.y), grid.ends)];
  return cell;
}

uint4 colour_of_cell(Cell cell, Colouring colouring, global const uchar4* palette) {
  if (cell.hilo == MAXFLOAT)
    return convert_uint4(cell.is_own_pipe ? colouring.own_pipe : colouring.not_computed);
  const float low = colouring.low_mm, limit = colouring.limit_mm;
  const float share = cell.hilo <= limit
                          ? min(0.5f * (cell.hilo - low) / max(limit - low, 1e-6f), 0.498f)
                          : 0.5f + 0.5f * (cell.hilo - limit) / max(colouring.high_mm - limit, 1e-6f);
  const uint4 colour = convert_uint4(palette[(int)clamp(share * 256.0f, 0.0f, 255.0f)]);
  const uint light = cell.is_stale ? colouring.stale_light : colouring.finished_light;
  return colour * (uint4)(light, light, light, 256) >> 8;
}

/// The first (x) and the number (y) of the cells under a pixel. Each cell is under one at least.
uint2 cells_under(Grid grid, long start, uint pixel) {
  const long first = (start + pixel * grid.step) >> 16;
  const long last = max((start + (pixel + 1) * grid.step) >> 16, first + 1);
  const uint from = (uint)clamp(first, 0L, (long)grid.ends);
  return (uint2)(from, (uint)clamp(last, 0L, (long)grid.ends) - from);
}

typedef struct {
  uint4 colour;
  uint2 best;  // The column and row of the least hi-lo.
} Pixel;

Pixel pixel_at(global const float* matrix, global const uint* order, Grid grid, Colouring colouring,
               global const uchar4* palette, uint x, uint y) {
  const uint2 columns = cells_under(grid, grid.start_x, x), rows = cells_under(grid, grid.start_y, y);
  const uint across = min(columns.y, grid.most_across), down = min(rows.y, grid.most_across);
  Pixel pixel = {(uint4)(0), (uint2)(columns.x, rows.x)};
  if (across * down == 1) {
    pixel.colour = colour_of_cell(cell_at(matrix, order, grid, rows.x, columns.x), colouring, palette);
    return pixel;
  }
  Cell best = {MAXFLOAT, false, false};
  float4 sum = 0.0f;
  for (uint i = 0; i < down; ++i) {
    const uint row = rows.x + (down == rows.y ? i : i * rows.y / down);
    uint4 row_sum = 0;
    for (uint j = 0; j < across; ++j) {
      const uint column = columns.x + (across == columns.y ? j : j * columns.y / across);
      const Cell cell = cell_at(matrix, order, grid, row, column);
      row_sum += colour_of_cell(cell, colouring, palette);
      if (cell.hilo >= best.hilo) continue;
      best = cell;
      pixel.best = (uint2)(column, row);
    }
    sum += convert_float4(convert_int4(row_sum));
  }
  const float count = (float)max(across * down, 1u);
  pixel.colour = grid.shows_best && best.hilo < MAXFLOAT ? colour_of_cell(best, colouring, palette)
                                                         : as_uint4(convert_int4(sum / count + 0.5f));
  return pixel;
}

/// A work-item takes one pixel of the rows from `first_y`.
kernel void paint_heatmap(global const float* matrix, global const uint* order, Grid grid,
                          Colouring colouring, global const uchar4* palette, uint width, uint first_y,
                          uint pixels, write_only image2d_t texture) {
  if (get_global_id(0) >= pixels) return;
  const uint x = (uint)get_global_id(0) % width, y = (uint)get_global_id(0) / width + first_y;
  write_imagef(
      texture, (int2)(x, y),
      convert_float4(as_int4(pixel_at(matrix, order, grid, colouring, palette, x, y).colour)) / 255.0f);
}

/// The column and row of the best cell under one pixel.
kernel void find_best_cell(global const float* matrix, global const uint* order, Grid grid,
                           Colouring colouring, global const uchar4* palette, uint x, uint y,
                           global uint2* cell) {
  if (get_global_id(0) == 0) *cell = pixel_at(matrix, order, grid, colouring, palette, x, y).best;
}

/// Adds to the counts of `count` ends from `first` their partners that pass. A work-item takes one end and
/// one of `slices` runs of partners. The matrix must be whole.
kernel void count_passing(global const float* matrix, uint ends, uint first, uint count, uint slices,
                          float limit_mm, global uint* counts) {
  const uint a = first + (uint)get_global_id(0) % count;
  const uint slice = (uint)get_global_id(0) / count;
  if (slice >= slices) return;
  const uint from = slice * ends / slices, to = (slice + 1) * ends / slices;
  uint passing = 0;
  for (uint b = from; b < min(a / 2 * 2, to); ++b) passing += matrix[pair_index(b, a, ends)] <= limit_mm;
  for (uint b = max(a / 2 * 2 + 2, from); b < to; ++b) passing += matrix[pair_index(a, b, ends)] <= limit_mm;
  atomic_add(&counts[a], passing);
}
