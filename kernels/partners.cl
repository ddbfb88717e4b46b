// Each end's LENGTH nearest partners, kept up to date band by band. A key is a hi-lo's bits above an
// end's index: keys are unique, so ties lose no partner and go to the lower end.

/// Sinks a key into a sorted list, without branches; the farthest drops out.
void insert(ulong* list, ulong key) {
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) {
    const ulong nearer = min(list[k], key);
    key = max(list[k], key);
    list[k] = nearer;
  }
}

/// A work-item takes one end: its column of the band, then its row if the band holds that.
kernel void gather_partners(global const float* band_hilo, uint ends, uint first_row, uint last_row,
                            global ulong* lists) {
  const uint end = first_row + (uint)get_global_id(0);
  if (end >= ends) return;
  ulong list[LENGTH];
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) list[k] = lists[k * ends + end];

  const ulong band_start = row_start(first_row, ends);
  for (uint other = first_row; other < (end < last_row ? ends : last_row); ++other) {
    if (other / 2 == end / 2) continue;
    const float hilo = band_hilo[pair_index(min(end, other), max(end, other), ends) - band_start];
    const ulong key = upsample(as_uint(hilo), other);
    if (key < list[LENGTH - 1]) insert(list, key);
  }
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) lists[k * ends + end] = list[k];
}
