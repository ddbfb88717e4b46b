#version 330 core
// Steel for a moving picture on software OpenGL: no shadows, no texture, and a rough match of the light.

uniform vec3 eye;
uniform vec4 haze;  // Its colour on the screen, and 1 over its distance.
in vec3 position;
centroid in vec3 normal;
centroid in vec3 colour;
in vec2 place;
flat in int surface;
out vec4 pixel;

vec4 line_covers();
vec3 lined(vec3 colour, vec4 covers);
float band_cover();
vec3 band_colour(vec3 n, float facing);

const int bore = 1, mouth = 4, stressed = 5;

void main() {
  vec3 to_eye = eye - position;
  float range = length(to_eye);
  float facing = abs(dot(normal, to_eye)) / range;
  // The nearer of the two lamps that the lit steel mirrors.
  vec2 mirrored = 2.0 * facing * normal.yz - to_eye.yz / range;
  float gleam = max(dot(mirrored, vec2(0.8, 0.6)) * inversesqrt(dot(mirrored, mirrored) + 0.004), 0.0);
  gleam *= gleam;
  gleam *= gleam;
  float light = surface > stressed ? 0.55 + 0.45 * normal.y
                                   : 0.36 + 0.3 * normal.y + 0.2 * facing + 1.9 * gleam * gleam;
  if (surface == bore || (surface == mouth && place.y > 0.2)) light = 0.2;
  vec3 lit = mix(sqrt(lined(colour, line_covers()) * light), band_colour(normal, facing), band_cover());
  float hazy = min(range * haze.w, 1.0);
  pixel = vec4(mix(lit, haze.rgb, hazy * hazy * hazy), 1.0);
}
