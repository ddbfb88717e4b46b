// The least, the greatest and the sum of all hi-lo values, kept up to date band by band. Each work-item has a
// tally of its own. Sums are whole numbers, as in src/match/totals.hpp, so their order does not matter.

kernel void add_to_totals(global const float* band_hilo, uint count, uint tallies, global float2* ranges,
                          global ulong4* sums) {
  const uint item = (uint)get_global_id(0);
  if (item >= tallies) return;
  float2 range = ranges[item];
  ulong4 sum = sums[item];
  for (uint at = item; at < count; at += tallies) {
    const float hilo = band_hilo[at];
    const float whole = floor(hilo);
    range = (float2)(fmin(range.x, hilo), fmax(range.y, hilo));
    sum += (ulong4)(1, convert_ulong(whole), convert_uint((hilo - whole) * 0x1p32f), 0);
  }
  ranges[item] = range;
  sums[item] = sum;
}
