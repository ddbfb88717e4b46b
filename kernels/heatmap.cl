// Paints the matrix into OpenGL's texture. Where cells share a pixel it shows the least hi-lo, so that a
// good partner never vanishes.

/// The cells [x, y) under a pixel. `start` and `step` count 65,536ths of a cell.
int2 cells_under(long start, long step, uint pixel, uint ends) {
  const long first = (start + pixel * step) >> 16;
  const long last = max((start + (pixel + 1) * step) >> 16, first + 1);
  return (int2)((int)clamp(first, 0L, (long)ends), (int)clamp(last, 0L, (long)ends));
}

/// `order` gives the end in each row and column. `greys` holds the colours of a pipe's own two ends, and of
/// pairs not yet computed. A work-item takes a pixel of the rows from `first_y`.
kernel void paint_heatmap(global const float* matrix, uint ends, uint finished_rows, global const uint* order,
                          long2 start, long step, uint width, uint first_y, uint pixels, float2 range_mm,
                          global const uchar4* palette, uint2 greys, write_only image2d_t texture) {
  if (get_global_id(0) >= pixels) return;
  const uint x = (uint)get_global_id(0) % width;
  const uint y = (uint)get_global_id(0) / width + first_y;
  const int2 columns = cells_under(start.x, step, x, ends);
  const int2 rows = cells_under(start.y, step, y, ends);

  float least = INFINITY;
  bool awaited = finished_rows == 0;
  for (int row = rows.x; row < rows.y && finished_rows > 0; ++row) {
    const uint a = order[row];
    for (int column = columns.x; column < columns.y; ++column) {
      const uint b = order[column];
      const bool other_pipe = a / 2 != b / 2;
      const bool finished = min(a, b) < finished_rows;
      if (other_pipe && finished) least = min(least, matrix[pair_index(min(a, b), max(a, b), ends)]);
      awaited |= other_pipe && !finished;
    }
  }

  uchar4 colour = as_uchar4(awaited ? greys.y : greys.x);
  if (least < INFINITY)
    colour = (uchar4)(paint(palette, (least - range_mm.x) / (range_mm.y - range_mm.x)).xyz, 255);
  if (rows.x == rows.y || columns.x == columns.y) colour = (uchar4)0;
  write_imagef(texture, (int2)(x, y), convert_float4(colour) / 255.0f);
}
