// The shapes of pipe ends as they are drawn. A rim is a profile with its sensor noise smoothed away, less
// the mean radius of its end's bore, in mm. Angles are in turns from the end's datum.

#define NO_PARTNER UINT_MAX

/// The smoothing is a Gaussian of 2°. That halves a ripple of 34 to the turn, and leaves the peak of a seam.
#define SMOOTHING_TURNS (2.0f / 360.0f)

/// The twin of TubeEnd in src/scene/tubes.hpp.
typedef struct {
  uint end, partner, step;
  uint state;
  float palette_mm;   // The hi-lo at the top of the palette.
  float whole_share;  // The place in the palette of the weld as a whole.
  float cut_mm;       // The radius of a planned counterbore, or 0.
  float partner_cut_mm;
} TubeEnd;

enum { APART, CLOSED, MADE };

/// Where a weld's step is greatest, on one of its ends, and the two radii there as they were scanned.
typedef struct {
  float turns, own_mm, partner_mm;
} WorstStep;

/// A work-item takes one point of the rim of one of the `count` listed ends. An outside has `wall_mm` taken
/// off too.
kernel void smooth_rims(global const float* profiles, uint points, global const uint* ends, uint count,
                        global const float* means, float wall_mm, uint rim_points, global float* rims) {
  const uint item = (uint)get_global_id(0);
  if (item >= count * rim_points) return;
  const uint end = ends[item / rim_points];
  global const float* profile = profiles + (ulong)end * points;
  const float centre = (float)(item % rim_points * points) / rim_points, sigma = SMOOTHING_TURNS * points;
  const float radius_mm = means[end] + wall_mm;
  float sum = 0.0f, weights = 0.0f;
  for (int j = (int)ceil(centre - 2.5f * sigma); j <= (int)floor(centre + 2.5f * sigma); ++j) {
    const float weight = exp(-0.5f * (j - centre) * (j - centre) / (sigma * sigma));
    sum += weight * (profile[(j + points) % points] - radius_mm);
    weights += weight;
  }
  rims[(ulong)end * rim_points + item % rim_points] = sum / weights;
}

/// By a Catmull-Rom spline: the rim's value, and its slope per turn.
float2 rim_at(global const float* rims, uint rim_points, uint end, float turns) {
  global const float* rim = rims + (ulong)end * rim_points;
  const float place = (turns - floor(turns)) * rim_points;
  const uint j = min((uint)place, rim_points - 1);
  const float t = place - j;
  const float a = rim[j > 0 ? j - 1 : rim_points - 1], b = rim[j];
  const float c = rim[j + 1 < rim_points ? j + 1 : 0],
              d = rim[j + 2 < rim_points ? j + 2 : j + 2 - rim_points];
  const float slope = 0.5f * (c - a), bend = a - 2.5f * b + 2.0f * c - 0.5f * d;
  const float twist = 1.5f * (b - c) + 0.5f * (d - a);
  return (float2)(b + t * (slope + t * (bend + t * twist)),
                  (slope + t * (2.0f * bend + 3.0f * t * twist)) * rim_points);
}

/// A work-item takes one rim, and finds how far it strays from a polygon of so many sides, or with none from
/// its circle. The bits of positive floats are ordered as those of integers are.
kernel void measure_rims(global const float* rims, uint rim_points, uint count, uint sides, uint slot,
                         global uint* greatest_mm) {
  const uint end = (uint)get_global_id(0);
  if (end >= count || isnan(rims[(ulong)end * rim_points])) return;
  global const float* rim = rims + (ulong)end * rim_points;
  // Half a side, in whole points. A chord's error goes with the square of its length.
  const uint reach = sides == 0 ? 0 : (rim_points + 2 * sides - 1) / (2 * sides);
  const float shrink = sides == 0 ? 1.0f : (float)rim_points / (2 * sides * reach);
  float greatest = 0.0f;
  for (uint j = 0; j < rim_points; ++j) {
    const float before = rim[j >= reach ? j - reach : j + rim_points - reach];
    const float after = rim[j + reach < rim_points ? j + reach : j + reach - rim_points];
    greatest = max(greatest, fabs(rim[j] - (sides == 0 ? 0.0f : 0.5f * (before + after))));
  }
  atomic_max(greatest_mm + slot, as_uint(greatest * shrink * shrink));
}

/// A work-item takes one end; even ones are loose, and odd ones fixed. Both ends of a weld go through the
/// fixed one's samples, so they agree on the first that is worst.
kernel void find_worst_steps(global const float* profiles, uint points, global const TubeEnd* ends,
                             uint first, uint count, global WorstStep* worst_steps) {
  if (get_global_id(0) >= count) return;
  const uint index = first + (uint)get_global_id(0);
  const TubeEnd end = ends[index];
  WorstStep worst = {0.0f, 0.0f, 0.0f};
  float hilo = -1.0f;
  for (uint j = 0; end.partner != NO_PARTNER && j < points; ++j) {
    const uint facing = facing_sample(j, end.step, points);
    const uint own = index % 2 == 1 ? j : facing, other = index % 2 == 1 ? facing : j;
    const WorstStep here = {(float)own / points, max(profiles[(ulong)end.end * points + own], end.cut_mm),
                            max(profiles[(ulong)end.partner * points + other], end.partner_cut_mm)};
    const float wider = WIDEN(hilo, here.own_mm, here.partner_mm);
    if (wider > hilo) worst = here;
    hilo = wider;
  }
  worst_steps[index] = worst;
}
