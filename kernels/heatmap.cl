// Paints the matrix into OpenGL's texture. Where cells share a pixel it shows the least hi-lo, so that a
// good partner never vanishes.

/// The twin of Heatmap::Grid in src/scene/heatmap.hpp. Lengths count 65,536ths of a cell.
typedef struct {
  long start_x, start_y;
  long step;  // From one pixel to the next.
  long span;  // What a pixel stands for; at least one cell is taken.
  uint ends, finished_rows;
} Grid;

typedef struct {
  float hilo;  // MAXFLOAT if no pair under the pixel is computed.
  uint row, column;
  bool is_inside, is_awaited;
} Least;

/// The cells [x, y) under a pixel.
int2 cells_under(Grid grid, long start, uint pixel) {
  const long first = (start + pixel * grid.step) >> 16;
  const long last = max((start + pixel * grid.step + grid.span) >> 16, first + 1);
  return (int2)((int)clamp(first, 0L, (long)grid.ends), (int)clamp(last, 0L, (long)grid.ends));
}

/// `order` gives the end in each row and column.
Least least_under(global const float* matrix, global const uint* order, Grid grid, uint x, uint y) {
  const int2 columns = cells_under(grid, grid.start_x, x);
  const int2 rows = cells_under(grid, grid.start_y, y);
  Least least = {MAXFLOAT, rows.x, columns.x, rows.x < rows.y && columns.x < columns.y,
                 grid.finished_rows == 0};
  for (int row = rows.x; row < rows.y && grid.finished_rows > 0; ++row) {
    const uint a = order[row];
    for (int column = columns.x; column < columns.y; ++column) {
      const uint b = order[column];
      if (a / 2 == b / 2) continue;
      const bool finished = min(a, b) < grid.finished_rows;
      const float hilo = finished ? matrix[pair_index(min(a, b), max(a, b), grid.ends)] : MAXFLOAT;
      least.is_awaited |= !finished;
      if (hilo >= least.hilo) continue;
      least.hilo = hilo;
      least.row = row;
      least.column = column;
    }
  }
  return least;
}

// What a pixel shows in place of a hi-lo.
#define OUTSIDE -1.0f
#define OWN_PIPE -2.0f
#define AWAITED -3.0f

/// Finds what the pixels of the rows from `first_y` show. A work-item takes one.
kernel void reduce_heatmap(global const float* matrix, global const uint* order, Grid grid, uint width,
                           uint first_y, uint pixels, global float* shown) {
  if (get_global_id(0) >= pixels) return;
  const uint pixel = (uint)get_global_id(0) + first_y * width;
  const Least least = least_under(matrix, order, grid, pixel % width, pixel / width);
  shown[pixel] = !least.is_inside        ? OUTSIDE
                 : least.hilo < MAXFLOAT ? least.hilo
                 : least.is_awaited      ? AWAITED
                                         : OWN_PIPE;
}

/// Colours them, which is all that a new limit takes. `scale_mm` is the bottom of the colours, the limit and
/// their top. `greys` holds the colours of a pipe's own two ends, and of pairs not yet computed.
kernel void paint_heatmap(global const float* shown, uint width, uint first_y, uint pixels, float4 scale_mm,
                          global const uchar4* palette, uint2 greys, write_only image2d_t texture) {
  if (get_global_id(0) >= pixels) return;
  const uint pixel = (uint)get_global_id(0) + first_y * width;
  const float hilo = shown[pixel];
  uchar4 colour = as_uchar4(hilo == AWAITED ? greys.y : hilo == OWN_PIPE ? greys.x : 0u);
  if (hilo >= 0) {
    const float share = hilo <= scale_mm.y
                            ? min(0.5f * (hilo - scale_mm.x) / max(scale_mm.y - scale_mm.x, 1e-6f), 0.498f)
                            : 0.5f + 0.5f * (hilo - scale_mm.y) / max(scale_mm.z - scale_mm.y, 1e-6f);
    colour = (uchar4)(palette[(uint)clamp(share * 256.0f, 0.0f, 255.0f)].xyz, 255);
  }
  write_imagef(texture, (int2)(pixel % width, pixel / width), convert_float4(colour) / 255.0f);
}

/// The column and row of the cell that one pixel shows.
kernel void find_shown_cell(global const float* matrix, global const uint* order, Grid grid, uint x, uint y,
                            global uint2* cell) {
  if (get_global_id(0) > 0) return;
  const Least least = least_under(matrix, order, grid, x, y);
  *cell = (uint2)(least.column, least.row);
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
