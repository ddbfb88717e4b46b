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

void offer(ulong* list, uint end, uint other, float hilo) {
  const ulong key = upsample(as_uint(hilo), other);
  if (key < list[LENGTH - 1] && other / 2 != end / 2) insert(list, key);
}

void load(ulong* list, global const ulong* lists, uint which, uint count) {
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) list[k] = lists[k * count + which];
}

void store(const ulong* list, global ulong* lists, uint which, uint count) {
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) lists[k * count + which] = list[k];
}

/// A work-item takes one end's column of the band.
kernel void gather_columns(global const float* band_hilo, uint ends, uint first_row, uint last_row,
                           global ulong* lists) {
  const uint end = first_row + (uint)get_global_id(0);
  if (end >= ends) return;
  ulong list[LENGTH];
  load(list, lists, end, ends);
  const ulong band_start = row_start(first_row, ends);
  for (uint other = first_row; other < min(end, last_row); ++other)
    offer(list, end, other, band_hilo[pair_index(other, end, ends) - band_start]);
  store(list, lists, end, ends);
}

/// A band has few rows, and they are long, so SHARES work-items take each of the `count` from `from` on.
/// Their lists start full of the row's last partner, which only nearer ones push out.
kernel void scan_rows(global const float* band_hilo, uint ends, uint first_row, uint from, uint count,
                      global const ulong* lists, global ulong* shares) {
  const uint item = (uint)get_global_id(0);
  if (item >= count * SHARES) return;
  const uint end = from + item / SHARES;
  ulong list[LENGTH];
#pragma unroll
  for (uint k = 0; k < LENGTH; ++k) list[k] = lists[(LENGTH - 1) * ends + end];
  global const float* row = band_hilo + (row_start(end, ends) - row_start(first_row, ends));
  for (uint other = end + 1 + item % SHARES; other < ends; other += SHARES)
    offer(list, end, other, row[other - end - 1]);
  store(list, shares, item, count * SHARES);
}

kernel void merge_shares(uint ends, uint from, uint count, global const ulong* shares, global ulong* lists) {
  const uint row = (uint)get_global_id(0);
  if (row >= count) return;
  ulong list[LENGTH];
  load(list, lists, from + row, ends);
  for (uint share = row * SHARES; share < (row + 1) * SHARES; ++share)
    for (uint k = 0; k < LENGTH && shares[k * count * SHARES + share] < list[LENGTH - 1]; ++k)
      insert(list, shares[k * count * SHARES + share]);
  store(list, lists, from + row, ends);
}

/// Bands come in order, so a later pair that only equals a list's last loses the tie. Adding the scan error
/// to a cut-off gives no less than that last, whatever is rounded.
kernel void take_cut_offs(uint ends, global const ulong* lists, float scan_error, global float* cut_offs) {
  const uint end = (uint)get_global_id(0);
  if (end >= ends) return;
  const ulong last = lists[(LENGTH - 1) * ends + end];
  if (last == ULONG_MAX) return;
  const float hilo = as_float((uint)(last >> 32));
  cut_offs[end] = scan_error == 0.0f ? hilo : hilo * (1.0f + 0x1p-21f) - scan_error;
}
