#version 330 core

uniform vec4 footprint;
uniform vec3 eye;
uniform vec4 haze;
in vec3 position;
out vec4 pixel;

void main() {
  float shade = min(1.9 - abs(position.z - footprint.w), 1.0);
  float clear = max(1.0 - distance(position, eye) * haze.w, 0.0);
  pixel = vec4(0.0, 0.0, 0.0, 0.5 * shade * clear * clear);
}
