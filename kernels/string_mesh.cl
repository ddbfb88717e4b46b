// Pipes as tubes. Each half of a pipe is one outline, swept round the axis: from the middle of the outside to
// the end, over the bevel or the bead, down the root face, and back along the bore.

/// A counterbore, as colours::cut_metal has it.
#define CUT_METAL (uchar4)(0xA8, 0x78, 0xFF, 0)
#define BRIGHT_METAL (uchar4)(0xE4, 0xE6, 0xEA, 0)
#define WELD_METAL (uchar4)(0xC9, 0xB4, 0x98, 0)

/// Ends that meet pass this far into one another, so that rounding leaves no slit.
#define OVERLAP 0.001f
/// The rim is drawn to the scanned radius within this many turns of the worst step.
#define PINNED_TURNS (7.0f / 360.0f)

/// A pipe that is cut open is two tubes: the half that is kept, and the lid that covers the rest of it.
enum { WHOLE, KEPT_HALF, BACK_LID, FRONT_LID };

/// The twin of Tube in src/scene/tubes.hpp. Its ends are 2 i, at the back, and 2 i + 1.
typedef struct {
  float cell[3], middle[3];  // Their sum is its place; floats alone would lose it along a long string.
  float half_length, heading;
  float roll;  // In turns.
  uchar4 steel, section;
  ushort seam, mark;  // As a vertex has them.
  uint part;
} Tube;

/// The twin of Look in src/scene/string_mesh.hpp.
typedef struct {
  float anchor[3];
  uint points, rim_points;
  float radius_mm, exaggeration, least_radius, greatest_radius, wall, fade_length;
  uint has_outside;
  float cut_turns;   // From the top: the half that is kept runs on from here.
  float free_sizes;  // 1 to draw an end with no partner about `radius_mm`, and 0 about its own mean.
} Look;

/// The twin of Detail there.
typedef struct {
  uint segments;
  uint stations;  // Rings over which an end fades into the straight body.
  uint crown;     // Strips over a bead. 0 for a solid tube, with a flat mouth.
  uint page;      // Tubes.
} Detail;

/// One column's place on an end. Radii are as drawn, and slopes per radian.
typedef struct {
  float bore, uncut_bore, outside, bore_slope, outside_slope;
  float partner_bore, partner_outside;
  float hilo;  // In mm.
} Rim;

float drawn_radius(float rim_mm, Look look) {
  return clamp(1.0f + look.exaggeration * rim_mm / look.radius_mm, look.least_radius, look.greatest_radius);
}

/// The radius and its slope.
float2 drawn_outside(global const float* outsides, uint end, float turns, float shift_mm, float2 bore,
                     float cut_bore, Look look) {
  float2 outside = bore;
  if (look.has_outside && !isnan(outsides[(ulong)end * look.rim_points])) {
    const float2 rim = rim_at(outsides, look.rim_points, end, turns);
    outside = (float2)(drawn_radius(rim.x + shift_mm, look), rim.y);
  }
  return (float2)(max(outside.x + look.wall, cut_bore + 0.1f * look.wall), outside.y);
}

/// A weld is drawn about the mean of its two bores, so that only the difference of their sizes is magnified.
/// Near the worst step, the smoothed step gives way to the scanned one. So that is drawn at its true height,
/// and no other is drawn higher.
Rim rim_of(global const float* means, global const float* rims, global const float* outsides, TubeEnd end,
           WorstStep worst, float turns, Look look) {
  const uint partner = end.partner == NO_PARTNER ? end.end : end.partner;
  const float shift = end.partner == NO_PARTNER ? look.free_sizes * (means[end.end] - look.radius_mm)
                                                : 0.5f * (means[end.end] - means[partner]);
  const float centre = means[partner] + shift;
  const float cut = end.cut_mm - centre, partner_cut = end.partner_cut_mm - centre;
  const float2 smooth = rim_at(rims, look.rim_points, end.end, turns) + (float2)(shift, 0.0f);
  const float facing = (float)((int)(look.points / 2) - (int)end.step) / look.points;
  const float partner_smooth = rim_at(rims, look.rim_points, partner, facing - turns).x - shift;
  float own = max(smooth.x, cut), other = max(partner_smooth, partner_cut), step = 0.0f;
  if (end.partner != NO_PARTNER) {
    const float from_worst = fabs(turns - worst.turns - round(turns - worst.turns));
    const float pinned = 1.0f - smoothstep(0.0f, PINNED_TURNS, from_worst);
    const float scanned = worst.own_mm - worst.partner_mm;
    if (pinned > 0.0f) {
      own += pinned * (worst.own_mm - centre -
                       max(rim_at(rims, look.rim_points, end.end, worst.turns).x + shift, cut));
      other +=
          pinned * (worst.partner_mm - centre -
                    max(rim_at(rims, look.rim_points, partner, facing - worst.turns).x - shift, partner_cut));
    }
    const float mean = 0.5f * (own + other);
    step = clamp(own - other, -fabs(scanned), fabs(scanned));
    own = mean + 0.5f * step;
    other = mean - 0.5f * step;
  }
  const float bore = drawn_radius(own, look), partner_bore = drawn_radius(other, look);
  const float uncut = smooth.x < cut ? drawn_radius(smooth.x, look) : bore;
  const float2 outside =
      drawn_outside(outsides, end.end, turns, shift, (float2)(uncut, smooth.y), bore, look);
  const float partner_uncut =
      partner_smooth < partner_cut ? drawn_radius(partner_smooth, look) : partner_bore;
  const float per_radian = look.exaggeration / look.radius_mm / (2.0f * M_PI_F);
  const Rim rim = {bore,
                   uncut,
                   outside.x,
                   smooth.y * per_radian,
                   outside.y * per_radian,
                   partner_bore,
                   drawn_outside(outsides, partner, facing - turns, -shift, (float2)(partner_uncut, 0.0f),
                                 partner_bore, look)
                       .x,
                   fabs(step)};
  return rim;
}

/// A point of the outline.
typedef struct {
  float along, radius;
  float3 normal;  // Towards the end, away from the axis, and round it as the end's samples run.
  uint surface;
} Station;

float fade_length_of(float half_length, Look look) {
  return min(look.fade_length, 0.9f * half_length);
}

/// The outside or the bore, so far from the end. It fades into the body by a smooth step of this `length`.
Station on_wall(Rim rim, bool is_outside, float along, float length, Look look) {
  const float t = min(along / length, 1.0f), share = 1.0f - t * t * (3.0f - 2.0f * t);
  const float body = is_outside ? 1.0f + look.wall : 1.0f;
  const float deviation = (is_outside ? rim.outside : rim.uncut_bore) - body;
  const float counterbore =
      is_outside ? 0.0f : (rim.bore - rim.uncut_bore) * (1.0f - smoothstep(0.12f, 0.28f, t));
  const float radius = body + share * deviation + counterbore;
  const float3 normal = (float3)(-6.0f * t * (1.0f - t) * deviation / length, 1.0f,
                                 -share * (is_outside ? rim.outside_slope : rim.bore_slope) / radius);
  const Station station = {along, radius, is_outside ? normal : -normal, is_outside ? MILL_SCALE : BORE};
  return station;
}

/// Ring `k` of the outline. In order: the outside's middle, stations and lip; the bevel or the bead; the root
/// face; that face's back; and the bore's lip, stations and middle. Where a magnified step would leave a hole
/// between two ends that meet, the root face reaches in to close it.
Station station_of(uint k, Rim rim, TubeEnd end, float half_length, Detail detail, Look look) {
  const float length = fade_length_of(half_length, look);
  const float pace = length / max(detail.stations, 1u), face = end.state == APART ? 0.0f : -OVERLAP;
  // A root face of 1.6 mm on a wall of 20 would be too thin to see, so it is drawn a quarter of the wall.
  const float root = mix(rim.bore, rim.outside, 0.25f);
  const float lip =
      detail.crown == 0
          ? face
          : min(end.state == MADE ? 0.12f : min(0.6f * (rim.outside - root), 0.11f), 0.5f * pace);
  if (k <= detail.stations + 1) {
    const float along = k == 0 ? half_length : k <= detail.stations ? (detail.stations + 1 - k) * pace : lip;
    return on_wall(rim, true, along, length, look);
  }
  k -= detail.stations + 2;
  if (detail.crown == 0) {
    const Station mouth = {face, k == 0 ? rim.outside : 0.0f, (float3)(1.0f, 0.0f, 0.0f), MOUTH};
    return mouth;
  }
  const float from = on_wall(rim, true, lip, length, look).radius;
  const float top = end.state == MADE ? max(rim.outside, rim.partner_outside) + 0.035f : root;
  if (k <= detail.crown) {
    const float t = (float)k / detail.crown, slope = -rim.outside_slope / from;
    const Station bead = {mix(lip, face, t), mix(from, top, sinpi(0.5f * t)),
                          (float3)((from - top) * M_PI_2_F * cospi(0.5f * t), lip, lip * slope), BEAD};
    const Station bevel = {mix(lip, face, t), mix(from, top, t), (float3)(from - top, lip, lip * slope),
                           MACHINED};
    if (end.state == MADE) return bead;
    return bevel;
  }
  k -= detail.crown + 1;
  if (k < 4) {
    const float foot = end.state == APART ? rim.bore : min(rim.bore, rim.partner_bore);
    const Station station = {face,
                             k == 0   ? top
                             : k == 3 ? rim.bore
                                      : foot,
                             (float3)(k < 2 ? 1.0f : -1.0f, 0.0f, 0.0f), MACHINED};
    return station;
  }
  k -= 4;
  return on_wall(rim, false, k == 0 ? face : k <= detail.stations ? k * pace : half_length, length, look);
}

/// A lid stops short of the weld, with a flat face.
Station trimmed(Station station, uint k, Rim rim, float half_length, Detail detail, Look look) {
  const float length = fade_length_of(half_length, look);
  const float reach = length / detail.stations * (detail.stations * 3 / 5);
  if (station.along >= reach) return station;
  const uint face = detail.stations + detail.crown + 3;
  station = on_wall(rim, k <= face, reach, length, look);
  if (k == face || k == face + 1) {
    station.normal = (float3)(1.0f, 0.0f, 0.0f);
    station.surface = SECTION;
  }
  return station;
}

/// Upwards, and level.
float2 direction_at(float turns) {
  return (float2)(cospi(2.0f * turns), sinpi(2.0f * turns));
}

uchar4 colour_of(Station station, Tube tube, Rim rim) {
  if (station.surface == SECTION) return tube.section;
  if (station.surface == BEAD) return WELD_METAL;
  if (station.surface == BORE && rim.bore > rim.uncut_bore && station.along < 0.8f) return CUT_METAL;
  return station.surface == MACHINED || station.surface == MOUTH ? BRIGHT_METAL : tube.steel;
}

/// A work-item takes one column of one half of a pipe. `pages` holds each page's slot in the mesh, and its
/// number. A ring has a column at the worst step, whatever its detail, and so the two rings of a weld line
/// up. The first and the last two columns of a cut pipe make its sections.
kernel void extrude_pipes(global const float* means, global const float* rims, global const float* outsides,
                          global const Tube* tubes, global const TubeEnd* ends,
                          global const WorstStep* worst_steps, uint count, global const uint2* pages,
                          uint page_count, Detail detail, Look look, global Vertex* vertices) {
  const uint item = (uint)get_global_id(0), segments = detail.segments;
  const uint column = item % (segments + 1), side = item / (segments + 1) % 2,
             nth = item / (segments + 1) / 2;
  if (nth >= page_count * detail.page) return;
  const uint2 place = pages[nth / detail.page] * detail.page + nth % detail.page;
  if (place.y >= count) return;
  const Tube tube = tubes[place.y];
  const TubeEnd end = ends[2 * place.y + side];

  // An end's samples run counter-clockwise seen from in front of it, so against the rings at the back end.
  const float sense = side == 1 ? 1.0f : -1.0f;
  const WorstStep worst = worst_steps[2 * place.y + side];
  const float phase = sense * worst.turns * segments;
  const float3 axis = (float3)(cos(tube.heading), 0.0f, sin(tube.heading));
  const float cut =
      (axis.x > 0.0f ? look.cut_turns : 0.5f - look.cut_turns) + (tube.part > KEPT_HALF ? 0.5f : 0.0f);
  const float around = tube.part == WHOLE
                           ? (column + phase - round(phase)) / segments
                           : cut - tube.roll + 0.5f * (clamp(column, 2u, segments - 2) - 2) / (segments - 4);
  const Rim rim = rim_of(means, rims, outsides, end, worst, sense * around, look);
  const float3 level = (float3)(-axis.z, 0.0f, axis.x), up = (float3)(0.0f, 1.0f, 0.0f);
  const float2 at_end = direction_at(around + tube.roll),
               at_middle = direction_at((float)(column % segments) / segments + tube.roll);
  const float3 middle = (vload3(0, tube.cell) - vload3(0, look.anchor)) + vload3(0, tube.middle);

  Vertex vertex = bare_vertex(tube.steel, MILL_SCALE, around);
  vertex.half_length = tube.half_length;
  vertex.heading = tube.heading;
  vertex.pose = (ushort4)((ushort)((uint)((tube.roll - floor(tube.roll)) * 65536.0f) & 0xFFFFu), tube.seam,
                          side == 1 ? tube.mark : NONE_16, (ushort)end.end);
  // A cut end is drawn about its old centre, so only the host knows how its weld will fit.
  const float share = end.cut_mm + end.partner_cut_mm > 0.0f ? end.whole_share : rim.hilo / end.palette_mm;
  if (end.partner != NO_PARTNER)
    vertex.shares = (ushort2)(palette_place(share), palette_place(end.whole_share));

  const uint rings = detail.crown == 0 ? detail.stations + 4 : 2 * detail.stations + detail.crown + 9;
  global Vertex* out = column_of(vertices, place.x, 2 * rings, segments, column);
  for (uint k = 0; k < rings; ++k) {
    Station station = station_of(k, rim, end, tube.half_length, detail, look);
    if (tube.part == BACK_LID + side) station = trimmed(station, k, rim, tube.half_length, detail, look);
    // The two halves of a pipe have their columns at different angles, and must meet on one ring.
    vertex.around =
        tube.part == WHOLE && station.along == tube.half_length ? (float)column / segments : around;
    const float2 facing = vertex.around == around ? at_end : at_middle;
    const float3 outward = facing.x * up + facing.y * level, onward = facing.x * level - facing.y * up;
    float3 normal =
        sense * (station.normal.x * axis + station.normal.z * onward) + station.normal.y * outward;
    if (tube.part != WHOLE && (column < 2 || column > segments - 2)) {
      normal = column < 2 ? -onward : onward;
      station.surface = SECTION;
      if (column % segments == 0)
        station.radius =
            on_wall(rim, false, station.along, fade_length_of(tube.half_length, look), look).radius;
    }
    vertex.colour = (uchar4)(colour_of(station, tube, rim).xyz, (uchar)station.surface);
    vertex.along = station.surface == MOUTH ? rim.outside - station.radius : station.along;
    put(out, segments, side == 1 ? rings + k : rings - 1 - k, vertex,
        middle + sense * (tube.half_length - station.along) * axis + station.radius * outward, normal, side);
  }
}
