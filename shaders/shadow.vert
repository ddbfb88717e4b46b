#version 330 core
// A rectangle on the ground, a little larger than a pipe's footprint.

uniform mat4 view_projection;
uniform vec4 footprint;  // From x, to x, y, z.
out vec3 position;

void main() {
  const float margin = 2.6;
  position = vec3(gl_VertexID % 2 == 0 ? footprint.x - margin : footprint.y + margin, footprint.z,
                  footprint.w + (gl_VertexID < 2 ? -margin : margin));
  gl_Position = view_projection * vec4(position, 1.0);
}
