#version 330 core

uniform vec4 footprint;
uniform vec3 eye;
uniform vec4 haze;
in vec3 position;
out vec4 pixel;

void main() {
  float beyond = max(max(footprint.x + 0.6 - position.x, position.x + 0.6 - footprint.y), 0.0);
  float shade = 1.0 - smoothstep(0.2, 2.6, length(vec2(beyond, position.z - footprint.w)));
  float clear = clamp(1.0 - distance(position, eye) * haze.w, 0.0, 1.0);
  pixel = vec4(0.02, 0.025, 0.04, 0.62 * shade * clear);
}
