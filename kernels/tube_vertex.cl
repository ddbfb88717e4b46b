// What the kernels that draw write into OpenGL's vertex buffers. A mesh is a number of tubes, each of rings
// of `segments` + 1 vertices; the last of a ring lies on its first. Rings run counter-clockwise about the
// axis, and the strip between two faces along (ring direction) × (second ring - first ring). A sharp edge is
// two rings in one place.

/// The twin of Surface in src/render/tube_mesh.hpp.
enum { MILL_SCALE, BORE, MACHINED, BEAD, MOUTH, STRESSED, SECTION, TIMBER, PAINT, CONCRETE };

#define NONE_16 ((ushort)0xFFFF)

typedef struct {
  float x, y, z;
  uint normal;    // Three of 10 bits, and then 1 on a pipe's front half or -1 on its back half.
  uchar4 colour;  // w: the surface.
  float around;   // Turns from the datum line.
  float along;    // From the nearer end; on a mouth, from its rim.
  float half_length;
  float heading;   // Of the axis, in radians from +x towards +z.
  ushort2 shares;  // Places in the palette, in 65,536ths: of this point, and of its weld as a whole.
  // In 65,536ths of a turn: the datum line from the top, and the seam and the painted mark from the datum
  // line. Then the nearer end's index in the lot.
  ushort4 pose;
} Vertex;

/// The first vertex of one column of a tube.
global Vertex* column_of(global Vertex* vertices, uint tube, uint rings, uint segments, uint column) {
  return vertices + (ulong)tube * rings * (segments + 1) + column;
}

/// One with no weld, mark or name.
Vertex bare_vertex(uchar4 colour, uint surface, float around) {
  const Vertex vertex = {.colour = (uchar4)(colour.xyz, (uchar)surface),
                         .around = around,
                         .shares = (ushort2)(NONE_16),
                         .pose = (ushort4)(0, NONE_16, NONE_16, NONE_16)};
  return vertex;
}

ushort palette_place(float share) {
  return (ushort)clamp(share * 65536.0f, 0.0f, 65534.0f);
}

/// Writes a column's vertex in one ring. `side` is 1 on a pipe's front half.
void put(global Vertex* column, uint segments, uint ring, Vertex vertex, float3 position, float3 normal,
         uint side) {
  const uint3 bits = as_uint3(convert_int3_sat_rte(511.0f * normalize(normal))) & 1023u;
  vertex.x = position.x;
  vertex.y = position.y;
  vertex.z = position.z;
  vertex.normal = bits.x | bits.y << 10 | bits.z << 20 | (side == 1 ? 1u : 3u) << 30;
  column[ring * (segments + 1)] = vertex;
}
