#version 330 core
// The floor of a moving picture on software OpenGL.

uniform float ground;
uniform vec4 haze;
in vec3 near;
in vec3 sight;
in vec2 screen;
out vec4 pixel;

void main() {
  vec3 direction = normalize(sight);
  float range = max(near.y - ground, 0.0) / max(-direction.y, 1e-5);
  float clear = near.y > ground ? max(1.0 - range * haze.w, 0.0) : 0.0;
  vec3 sky = haze.rgb * (1.0 - 0.9 * clamp(direction.y, 0.0, 0.4));
  pixel = vec4(mix(sky, vec3(0.362, 0.385, 0.424), clear * clear * (1.0 - 0.3 * dot(screen, screen))), 1.0);
}
