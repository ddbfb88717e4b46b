#version 330 core
// One triangle over the whole picture, behind all else, carrying each pixel's line of sight.

uniform mat4 from_screen;  // To space, less the eye.
uniform vec3 eye;
out vec3 near;
out vec3 sight;
out vec2 screen;

void main() {
  screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  vec4 a = from_screen * vec4(screen, -1.0, 1.0);
  vec4 b = from_screen * vec4(screen, 0.9, 1.0);
  near = eye + a.xyz / a.w;
  sight = b.xyz / b.w - a.xyz / a.w;
  gl_Position = vec4(screen, 1.0, 1.0);
}
