#version 330 core
// The plain picture's shadow of a row of pipes: a rectangle on the ground, a little larger than the row.

uniform mat4 view_projection;
uniform vec4 footprint;  // From x, to x, y, z.
out vec3 position;

void main() {
  const float margin = 1.9;
  position = vec3(gl_VertexID % 2 == 0 ? footprint.x : footprint.y, footprint.z,
                  footprint.w + (gl_VertexID < 2 ? margin : -margin));
  gl_Position = view_projection * vec4(position, 1.0);
}
