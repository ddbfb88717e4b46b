#version 330 core

uniform float pitch;
uniform vec4 haze;  // Its colour, and 1 over its distance.
in vec3 near;
in vec3 sight;
out vec4 pixel;

void main() {
  vec3 direction = normalize(sight);
  float range = max(near.y, 0.0) / max(-direction.y, 1e-5);
  vec2 square = (near.xz + range * direction.xz) / pitch;
  vec2 blur = fwidth(square) + 1e-6;
  vec2 line =
      clamp(1.0 - abs(fract(square + 0.5) - 0.5) / blur, 0.0, 1.0) * clamp(1.0 - 6.0 * blur, 0.0, 1.0);
  vec3 ground = vec3(0.215, 0.24, 0.285) + 0.04 * max(line.x, line.y);

  float clear = clamp(1.0 - range * haze.w, 0.0, 1.0) * float(near.y > 0.0);
  vec3 sky = haze.rgb * (1.0 - 0.9 * clamp(direction.y, 0.0, 0.4));
  pixel = vec4(mix(sky, ground, clear * clear), 1.0);
}
