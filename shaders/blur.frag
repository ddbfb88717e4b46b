#version 330 core
// One direction of a Gaussian blur.

uniform sampler2D source;
uniform vec2 sigma;  // As a share of the picture.
out vec4 pixel;

void main() {
  vec2 at = gl_FragCoord.xy / vec2(textureSize(source, 0));
  pixel = vec4(0.0);
  for (int tap = -4; tap <= 4; ++tap)
    pixel += exp(-float(tap * tap) / 8.0) / 4.898 * texture(source, at + 0.5 * float(tap) * sigma);
}
