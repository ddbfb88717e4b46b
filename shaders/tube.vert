#version 330 core
// The attributes are those of Vertex in kernels/tube_vertex.cl.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 vertex_colour;
layout(location = 3) in float vertex_around;
layout(location = 4) in vec2 vertex_pose;

uniform mat4 view_projection;
out vec3 position;
centroid out vec4 normal;
centroid out vec4 colour;
out vec3 around;  // Turns from the datum line, the top and the seam.

void main() {
  position = vertex_position;
  normal = vertex_normal;
  colour = vec4(vertex_colour.rgb * vertex_colour.rgb, vertex_colour.a);  // Near enough to linear light.
  around = vertex_around + vec3(0.0, vertex_pose.x, -vertex_pose.y);
  gl_Position = view_projection * vec4(position, 1.0);
}
