// The string's pipes as tubes. Distant pipes have only the first three strips.

enum { OUTSIDE, BACK_BAND, FRONT_BAND, BORE, BACK_BORE_BAND, FRONT_BORE_BAND, BACK_FACE, FRONT_FACE };

#define NO_PARTNER UINT_MAX
#define CUT_METAL (uchar4)(0xA8, 0x78, 0xFF, 0)

/// The twin of Tube in src/scene/string_mesh.hpp. Index 0 is the end towards -x, and 1 that towards +x.
typedef struct {
  float x, y, z;
  float length;  // 0 hides the tube.
  float roll;    // Radians.
  uchar4 steel;
  ushort2 pose;          // As a vertex has it.
  float palette_mm[2];   // The hi-lo at the top of the palette.
  float whole_share[2];  // The place in the palette of the weld as a whole.
  uint end[2];
  uint partner[2];
  uint step[2];
  float cut_mm[2];  // The radius of a planned counterbore, or 0.
  float partner_cut_mm[2];
} Tube;

/// The twin of Look there.
typedef struct {
  uint points, strips, segments;
  float radius_mm, exaggeration, least_radius, greatest_radius, wall;
  float wholeness;  // How far a ring has the colour of its whole weld, not of each place.
  float band;       // The least share of a pipe that a ring covers.
  float wall_mm;    // 0 for a lot without an outside.
} Look;

/// One column's place on an end.
typedef struct {
  float3 bore, cut_bore, outside;  // From the axis.
  float3 bore_normal, normal;      // Both point outwards.
  uint sample;
  bool is_cut;
} Rim;

float drawn_radius(float mm, Look look) {
  const float deviation = (mm - look.radius_mm) / look.radius_mm;
  return clamp(1.0f + look.exaggeration * deviation, look.least_radius, look.greatest_radius);
}

/// Of a profile less `inset_mm`. It is taken over 20° or so: exaggerated sensor noise would make the steel
/// glitter.
float drawn_slope(global const float* profile, float inset_mm, uint sample, Look look) {
  const uint reach = max(look.points / 100, 1u);
  const uint taps = look.points < 60 ? 1 : 4;
  float rise = 0.0f;
  for (uint k = 1; k <= taps; ++k)
    rise += drawn_radius(profile[(sample + k * reach) % look.points] - inset_mm, look) -
            drawn_radius(profile[(sample + look.points - k * reach) % look.points] - inset_mm, look);
  return rise * look.points /
         (2.0f * M_PI_F * reach * taps * (taps + 1) * drawn_radius(profile[sample] - inset_mm, look));
}

/// An end's samples run counter-clockwise seen from in front of it, so against the rings at the back end.
Rim rim_of(global const float* radii, global const float* outsides, Tube tube, uint side, uint column,
           Look look) {
  global const float* profile = radii + (ulong)tube.end[side] * look.points;
  global const float* outside = outsides + (ulong)tube.end[side] * look.points;
  const uint turned = column * look.points / look.segments;
  const uint sample = (side == 1 ? turned : look.points - turned) % look.points;
  const float angle = tube.roll + 2.0f * M_PI_F * (turned % look.points) / look.points;
  const float3 outward = (float3)(0.0f, cos(angle), sin(angle));
  const float3 onward = (side == 1 ? 1.0f : -1.0f) * (float3)(0.0f, -outward.z, outward.y);

  const float radius = drawn_radius(profile[sample], look);
  const float cut_radius = drawn_radius(max(profile[sample], tube.cut_mm[side]), look);
  const float slope = drawn_slope(profile, 0.0f, sample, look);
  float outer = radius + look.wall, outer_slope = slope;
  if (look.wall_mm > 0.0f && !isnan(outside[0])) {
    outer = drawn_radius(outside[sample] - look.wall_mm, look) + look.wall;
    outer_slope = drawn_slope(outside, look.wall_mm, sample, look);
  }
  const float3 shown = tube.length > 0.0f ? outward : (float3)(0.0f);
  const Rim rim = {radius * shown,
                   cut_radius * shown,
                   max(outer, cut_radius + 0.1f * look.wall) * shown,
                   normalize(outward - slope * onward),
                   normalize(outward - outer_slope * onward),
                   sample,
                   profile[sample] < tube.cut_mm[side]};
  return rim;
}

Vertex posed(Vertex vertex, Tube tube) {
  vertex.pose = tube.pose;
  return vertex;
}

/// The point of the axis at an end, or `inward` from it.
float3 axis_at(Tube tube, uint side, float inward) {
  return (float3)(tube.x + (side == 1 ? tube.length - inward : inward), tube.y, tube.z);
}

float band_width(Tube tube, Look look) {
  return max(min(0.42f + 0.004f * tube.length, 0.2f * tube.length), look.band * tube.length);
}

/// Distant pipes have no inside. One test round all its strips is miscompiled by rusticl on llvmpipe.
void put_inside(global Vertex* column, Look look, uint strip, uint ring, Vertex vertex, float3 position) {
  if (look.strips > BORE) put(column, look.segments, strip, ring, vertex, position);
}

/// A work-item takes one column of one end. It measures the weld there, over all the samples that the
/// column stands for, and writes the end's shape in that colour.
kernel void measure_welds(global const float* radii, global const float* outsides, global const Tube* tubes,
                          uint first_tube, uint count, Look look, global const uchar4* palette,
                          global Vertex* vertices) {
  const uint item = (uint)get_global_id(0);
  const uint column = item % (look.segments + 1);
  const uint side = item / (look.segments + 1) % 2;
  const uint index = item / (look.segments + 1) / 2;
  if (index >= count) return;
  const Tube tube = tubes[first_tube + index];
  const Rim rim = rim_of(radii, outsides, tube, side, column, look);

  float hilo = 0.0f;
  uchar4 colour = tube.steel;
  if (tube.partner[side] != NO_PARTNER) {
    global const float* own = radii + (ulong)tube.end[side] * look.points;
    global const float* other = radii + (ulong)tube.partner[side] * look.points;
    const uint reach = (look.points + look.segments - 1) / look.segments / 2;
    for (uint j = rim.sample + look.points - reach; j <= rim.sample + look.points + reach; ++j)
      hilo = WIDEN(hilo, max(own[j % look.points], tube.cut_mm[side]),
                   max(other[facing_sample(j, tube.step[side], look.points)], tube.partner_cut_mm[side]));
    // A cut end is drawn about its old centre, so only the host knows how its weld will fit.
    const bool is_cut = tube.cut_mm[side] + tube.partner_cut_mm[side] > 0.0f && tube.whole_share[side] > 0.0f;
    colour = paint(palette,
                   mix(hilo / tube.palette_mm[side], tube.whole_share[side], is_cut ? 1.0f : look.wholeness));
  }

  global Vertex* out = column_of(vertices, first_tube + index, look.strips, look.segments, column);
  const float around = (float)(column * look.points / look.segments) / look.points;
  const float3 face = axis_at(tube, side, 0.0f);
  const float3 inner = axis_at(tube, side, band_width(tube, look));
  const Vertex band = posed(make_vertex(rim.normal, 1.0f, colour, around, hilo), tube);
  put(out, look.segments, BACK_BAND + side, side, band, face + rim.outside);
  put(out, look.segments, BACK_BAND + side, 1 - side, band, inner + rim.outside);

  // A counterbore tapers out over the band.
  const Vertex bore =
      posed(make_vertex(-rim.bore_normal, 1.0f, rim.is_cut ? CUT_METAL : colour, around, hilo), tube);
  put_inside(out, look, BACK_BORE_BAND + side, 1 - side, bore, face + rim.cut_bore);
  put_inside(out, look, BACK_BORE_BAND + side, side, bore, inner + rim.bore);
  // The face is pale, so that a step stands out between the two bands.
  const uchar4 pale = (uchar4)(colour.xyz / (uchar)2 + (uchar)120, 0);
  const Vertex rim_face =
      make_vertex((float3)(side == 1 ? 1.0f : -1.0f, 0.0f, 0.0f), 0.0f, pale, around, hilo);
  put_inside(out, look, BACK_FACE + side, side, rim_face, face + rim.cut_bore);
  put_inside(out, look, BACK_FACE + side, 1 - side, rim_face, face + rim.outside);
}

/// A work-item takes one column of one pipe, from the shape of one end to that of the other.
kernel void extrude_bodies(global const float* radii, global const float* outsides, global const Tube* tubes,
                           uint first_tube, uint count, Look look, global Vertex* vertices,
                           global float4* spheres) {
  const uint column = (uint)get_global_id(0) % (look.segments + 1);
  const uint index = (uint)get_global_id(0) / (look.segments + 1);
  if (index >= count) return;
  const Tube tube = tubes[first_tube + index];
  global Vertex* out = column_of(vertices, first_tube + index, look.strips, look.segments, column);
  const float around = (float)(column * look.points / look.segments) / look.points;
  const uchar4 shaded = (uchar4)(tube.steel.xyz / (uchar)2, tube.steel.w);
  for (uint side = 0; side < 2; ++side) {
    const Rim rim = rim_of(radii, outsides, tube, side, column, look);
    const float3 centre = axis_at(tube, side, band_width(tube, look));
    put(out, look.segments, OUTSIDE, side,
        posed(make_vertex(rim.normal, 1.0f, tube.steel, around, 0.0f), tube), centre + rim.outside);
    if (look.strips > BORE)
      put(out, look.segments, BORE, 1 - side,
          posed(make_vertex(-rim.bore_normal, 0.2f, shaded, around, 0.0f), tube), centre + rim.bore);
  }
  if (column == 0)
    spheres[first_tube + index] =
        (float4)(axis_at(tube, 0, tube.length / 2), hypot(tube.length / 2, look.greatest_radius + look.wall));
}
