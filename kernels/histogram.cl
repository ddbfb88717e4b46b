// How the hi-lo of all pairs is spread. A pipe's own two ends are no pair.

/// A work-group takes one row, and adds to BINS counts of equal width from `low_mm` to `high_mm`; then to the
/// count of pairs above that; then to that of the pairs that pass. `order` gives the end in each row.
kernel void count_pairs(global const float* matrix, global const uint* order, uint ends, uint first_row,
                        float low_mm, float high_mm, float limit_mm, global uint* counts) {
  local uint own_counts[BINS + 2];
  const uint item = (uint)get_local_id(0), group = (uint)get_local_size(0);
  for (uint bin = item; bin < BINS + 2; bin += group) own_counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint row = first_row + (uint)get_group_id(0);
  const float bins_per_mm = BINS / (high_mm - low_mm);
  uint passing = 0;
  for (uint column = row + 1 + item; column < ends; column += group) {
    if (order[column] / 2 == order[row] / 2) continue;
    const float hilo = matrix[pair_index(row, column, ends)];
    passing += hilo <= limit_mm;
    if (hilo >= low_mm) atomic_inc(&own_counts[(uint)min((hilo - low_mm) * bins_per_mm, (float)BINS)]);
  }
  atomic_add(&own_counts[BINS + 1], passing);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = item; bin < BINS + 2; bin += group)
    if (own_counts[bin] > 0) atomic_add(&counts[bin], own_counts[bin]);
}
