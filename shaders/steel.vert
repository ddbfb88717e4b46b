#version 330 core
// The attributes are those of Vertex in kernels/tube_vertex.cl.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in vec4 vertex_place;  // Around, along, half the length, and the heading.
layout(location = 4) in vec2 vertex_shares;
layout(location = 5) in vec4 vertex_pose;

uniform mat4 view_projection;
uniform vec2 pixel_size;  // The size of a pixel in space is x + y times the depth.
uniform vec3 right;       // Of the picture.
uniform float wholeness;  // How far even a near band has the colour of its whole weld.
uniform float tilt;       // Turns by which the string is rolled for the picture's sake.
uniform sampler2D palette;

out vec3 position;
centroid out vec3 normal;
centroid out vec3 colour;  // In linear light.
centroid out vec4 band;    // As the legend has it, and how far it covers the steel.
out vec2 place;            // Turns from the datum line, and the distance from the nearer end.
flat out int surface;
flat out vec4
    lines;  // Turns from the datum line to the top, the seam and the mark; and how strongly they show.
flat out vec4 pipe;  // The end's index, half the length, the side, and whether the axis points to the right.
flat out vec2 groove;  // How far the band covers the bevel, and the pixels of its least width.

const int stressed = 5;
const float none = 65535.0;
const float limit = 0.625;  // Its place in the palette of welds.

void main() {
  position = vertex_position;
  normal = vertex_normal.xyz;
  colour = pow(vertex_colour.rgb / 255.0, vec3(2.2));
  surface = int(vertex_colour.a);
  place = vertex_place.xy;
  gl_Position = view_projection * vec4(position, 1.0);

  float radius_px = 1.0 / (pixel_size.x + pixel_size.y * max(gl_Position.w, 1e-3));
  float afar = 1.0 - smoothstep(14.0, 30.0, radius_px);
  float share = mix(vertex_shares.x, vertex_shares.y, max(afar, wholeness)) / 65536.0;
  bool fails = vertex_shares.y >= limit * 65536.0;
  // Once pipes are only a few bands long, those of passing welds recede.
  float cover = fails ? 1.0 : mix(0.1, 1.0, smoothstep(10.0, 44.0, 2.0 * vertex_place.z * radius_px));
  if (surface == stressed) cover = smoothstep(0.0, 0.2, share);
  band = vec4(texelFetch(palette, ivec2(min(share * 256.0, 255.0), 0), 0).rgb,
              vertex_shares.x == none || surface > stressed ? 0.0 : cover);
  groove = vec2(1.0 - smoothstep(16.0, 34.0, radius_px), fails ? 3.2 : 2.1);

  bool is_marked = vertex_pose.w != none && surface < 2;
  lines = vec4(tilt - vertex_pose.x / 65536.0, vertex_pose.y == none ? -1.0 : vertex_pose.y / 65536.0,
               vertex_pose.z == none ? -1.0 : vertex_pose.z / 65536.0,
               is_marked ? smoothstep(2.0, 14.0, radius_px) : 0.0);
  pipe = vec4(vertex_pose.w, vertex_place.z, vertex_normal.w > 0.0 ? 1.0 : -1.0,
              dot(vec2(cos(vertex_place.w), sin(vertex_place.w)), right.xz) < 0.0 ? -1.0 : 1.0);
}
