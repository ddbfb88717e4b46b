// What the kernels that draw write into OpenGL's vertex buffers. A mesh is a number of tubes, each of
// strips, each of two rings of `segments` + 1 vertices; the last of a ring lies on its first. Rings run
// counter-clockwise about +x, and a strip faces along (ring direction) × (second ring - first ring).

typedef struct {
  float x, y, z;
  char4 normal;   // w: how strongly the datum line shows.
  uchar4 colour;  // w: 255 for steel, 0 for paint.
  float around;   // Turns from the datum line.
  float value;    // What the colour stands for: hi-lo in mm, or stress in MPa.
  ushort2 pose;   // In 65,536ths of a turn: the datum line from the top, and the seam from the datum line.
} Vertex;

/// The first vertex of one column of a tube.
global Vertex* column_of(global Vertex* vertices, uint tube, uint strips, uint segments, uint column) {
  return vertices + (ulong)tube * strips * 2 * (segments + 1) + column;
}

Vertex make_vertex(float3 normal, float datum, uchar4 colour, float around, float value) {
  const char4 packed = convert_char4_sat_rte(127.0f * (float4)(normal, datum));
  const Vertex vertex = {0.0f, 0.0f, 0.0f, packed, colour, around, value, (ushort2)(0)};
  return vertex;
}

/// Writes a column's vertex in one ring of a strip.
void put(global Vertex* column, uint segments, uint strip, uint ring, Vertex vertex, float3 position) {
  vertex.x = position.x;
  vertex.y = position.y;
  vertex.z = position.z;
  column[(2 * strip + ring) * (segments + 1)] = vertex;
}

/// A palette has 256 colours, for shares from 0 to 1.
uchar4 paint(global const uchar4* palette, float share) {
  return (uchar4)(palette[(uint)clamp(share * 256.0f, 0.0f, 255.0f)].xyz, 0);
}
