#version 330 core
// One triangle over the whole picture, carrying each pixel's line of sight.

uniform mat4 from_screen;  // To a space whose origin is a corner of the grid.
out vec3 near;
out vec3 sight;

void main() {
  vec2 screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  vec4 a = from_screen * vec4(screen, -1.0, 1.0);
  vec4 b = from_screen * vec4(screen, 0.9, 1.0);
  near = a.xyz / a.w;
  sight = b.xyz / b.w - near;
  gl_Position = vec4(screen, 0.0, 1.0);
}
