// The textbook kernels, as baselines: a work-item to a pair, and two nested loops over global memory.

uint previous(uint sample) {
  return (sample == 0 ? POINTS : sample) - 1;
}

float hilo_plain(global const Span* fixed, global const float* loose, uint step) {
  float hilo = 0.0f;
  for (uint j = 0, k = facing_sample(0, step, POINTS); j < POINTS; ++j, k = previous(k))
    hilo = WIDEN_SPAN(hilo, fixed[j], loose[k]);
  return hilo;
}

float hilo_float4(global const Span* fixed, global const float* loose, uint step) {
  float4 widest = 0.0f;
  uint j = 0;
  uint k = facing_sample(0, step, POINTS);
  for (; j + 4 <= POINTS; j += 4) {
    const uint k1 = previous(k), k2 = previous(k1), k3 = previous(k2);
    const float4 facing = (float4)(loose[k], loose[k1], loose[k2], loose[k3]);
#if MISSED
    const float8 spans = vload8(0, (global const float*)(fixed + j));
    widest = max(widest, max(spans.odd - facing, facing - spans.even));
#else
    widest = WIDEN(widest, vload4(0, fixed + j), facing);
#endif
    k = previous(k3);
  }
  float hilo = max(max(widest.x, widest.y), max(widest.z, widest.w));
  for (; j < POINTS; ++j, k = previous(k)) hilo = WIDEN_SPAN(hilo, fixed[j], loose[k]);
  return hilo;
}

/// HILO names one of the two functions above. A pass takes PASS_STEPS rotations: a long profile in one go
/// would keep a work-item busy for seconds.
MATCH_KERNEL(match) {
  const uint2 corner = tile_corner(ends, first_row, first_tile);
  const uint row = corner.x;
  const uint column = corner.y + (uint)get_local_id(0);
  if (!IN_BAND(row, column)) return;

  // A loop of constant length compiles to faster code. Steps past a full turn lose their ties.
  const uint first = PASS_STEPS < POINTS ? pass * PASS_STEPS : 0;
  const ulong so_far = pair_index(row, column, ends) - row_start(first_row, ends);
  float best = first == 0 ? INFINITY : band_hilo[so_far];
  uint best_step = first == 0 ? 0 : band_steps[so_far];
  const uint2 forbidden = forbidden_steps(seams, seam_gap, row, column);
  for (uint taken = 0; taken < PASS_STEPS; ++taken) {
    const uint step = first + taken;
    const float hilo = HILO(spans + (ulong)row * POINTS, profile_of(radii, column), step);
    if (hilo < best && !is_forbidden(forbidden, step % POINTS)) {
      best = hilo;
      best_step = step;
    }
  }
  if (first + PASS_STEPS < POINTS) scan_error = 0.0f;  // The last pass adds it.
  STORE_FIT(row, column, best, best_step);
}
