#version 330 core
// Lit surfaces. Their textures are computed, and fixed to the pipe, so they roll with it.

uniform vec3 eye;
uniform vec4 haze;      // Its colour on the screen, and 1 over its distance.
uniform float opacity;  // Of the haze.
uniform vec2 pixel_size;
uniform vec2 lamp;         // Its strength, and its reach.
uniform sampler2D glyphs;  // As src/render/stencils.hpp describes them.
uniform usampler2D stencils;
in vec3 position;
centroid in vec3 normal;
centroid in vec3 colour;
in vec2 place;
flat in int surface;
flat in vec4 pipe;
out vec4 pixel;

vec4 line_covers();
vec3 lined(vec3 colour, vec4 covers);
float band_cover();
vec3 band_colour(vec3 n, float facing);
float hash(vec2 cell);
float mottle(vec2 at, float period, float blur);
float sunlight(vec3 point, vec3 n, float slack);
float skylight(vec3 point, vec3 n);
vec3 radiance(vec3 albedo, float metal, float roughness, vec3 n, vec3 to_eye, vec2 seen);
vec3 on_screen(vec3 light);

const int mill_scale = 0, bore = 1, machined = 2, bead = 3, mouth = 4, stressed = 5, section = 6, timber = 7,
          paint = 8;
const float girth = 7.2;  // Round the outside.

/// The covers of the name and the heat, and of the dark lacquer under them. They are stencilled three times
/// round each end, and turned to read from left to right.
vec2 stencil(float blur) {
  const vec2 letter = vec2(0.175, 0.32);
  const float start = 1.15;
  float down = 1.0 + pipe.w * (fract(3.0 * place.x) - 0.5) * girth / 3.0 / letter.y;
  float along = (place.y - start) / letter.x;
  if (down < 0.0 || down >= 2.0 || along < -1.0 || blur > 0.6 * letter.x) return vec2(0.0);
  int index = int(pipe.x) / 2;
  ivec2 line = ivec2(index % 32 * 48 + int(down) * 24, index / 32);
  float count = float(texelFetch(stencils, line, 0).r);
  if (count == 0.0 || start + count * letter.x > pipe.y) return vec2(0.0);
  float shown = 1.0 - smoothstep(0.25, 0.6, blur / letter.x);
  float lacquer = smoothstep(-1.0, 0.0, min(along, count - along)) *
                  smoothstep(0.0, 0.25, min(fract(down), 1.0 - fract(down)));
  if (along < 0.0 || along >= count) return shown * vec2(0.0, lacquer);
  if (pipe.z * pipe.w > 0.0) along = count - along;
  int glyph = int(texelFetch(stencils, line + ivec2(1 + int(along), 0), 0).r);
  vec2 at = (vec2(glyph % 32, glyph / 32) + fract(vec2(along, down))) * vec2(32.0, 56.0);
  float inside = textureLod(glyphs, at / vec2(textureSize(glyphs, 0)), 0.0).r - 0.5;
  return shown * vec2(clamp(inside * 0.09 / blur + 0.5, 0.0, 1.0), lacquer);
}

void main() {
  vec3 to_eye = eye - position;
  float range = length(to_eye);
  to_eye /= range;
  vec3 n = normalize(normal);
  float blur = max(girth * fwidth(place.x), fwidth(place.y)), size = pixel_size.x + pixel_size.y * range;
  vec4 covers = line_covers();
  float banded = band_cover() * (1.0 - max(covers.x, covers.z));

  // Each pipe has a pattern and a tone of its own, which run on through its middle.
  float own = hash(vec2(floor(pipe.x / 2.0), 7.0));
  vec2 at = vec2(place.x, (place.y - pipe.y) * (mod(pipe.x, 2.0) * 2.0 - 1.0) / girth + 40.0 * own);
  float cloud = mottle(at * vec2(5.0, 2.0), 5.0, blur * 0.6),
        streak = mottle(at * vec2(46.0, 1.5), 46.0, blur * 5.0);
  float flake = mottle(at * vec2(24.0, 9.0) + vec2(0.0, cloud), 24.0, blur * 3.0),
        grain = mottle(at * 150.0, 150.0, blur * 18.0);

  vec3 albedo = colour;
  float metal = 0.0, roughness = 0.8;
  if (surface <= bore || surface == stressed) {
    float rust = smoothstep(0.5, 1.5, cloud + 0.25 * flake + 0.4 * streak + 0.1 * grain);
    // A pipe that is only a few pixels thick is brighter, to stand out from the ground as its highlight does.
    albedo *= (0.84 + 0.4 * own) * (1.0 + 0.9 * smoothstep(0.2, 0.8, size)) *
              (1.0 + 0.12 * cloud + 0.06 * streak + 0.03 * flake + 0.04 * grain);
    albedo = mix(albedo, albedo * vec3(1.2, 0.82, 0.6), 0.6 * rust);
    vec2 stencilled = surface == mill_scale && pipe.x < 65535.0 ? stencil(blur) : vec2(0.0);
    float painted = stencilled.x * (0.9 + 0.1 * grain);
    albedo = mix(lined(albedo, covers) * (1.0 - 0.5 * stencilled.y), vec3(0.85, 0.84, 0.8), painted);
    painted = max(painted, max(covers.x, covers.z));
    metal = (0.8 - 0.35 * rust - 0.4 * covers.y) * (1.0 - painted);
    roughness = mix(0.44 + 0.012 * (flake + grain) + 0.025 * streak + 0.08 * rust, 0.75, painted);
    if (surface == bore) {
      albedo *= 1.0 + 0.16 * streak + 0.12 * cloud;
      metal *= 0.6;
      roughness += 0.15;
    }
  } else if (surface == mouth && place.y > 0.17) {
    albedo = vec3(0.03);
  } else if (surface <= mouth) {
    // A bead has ripples, which bow out along its crown.
    float ripple = surface == bead ? sin(6.2832 * (80.0 * place.x + 50.0 * place.y * place.y) + 2.0 * flake) *
                                         clamp(1.0 - 22.0 * blur, 0.0, 1.0)
                                   : 0.0;
    albedo *= 1.0 + 0.16 * ripple + 0.05 * grain;
    metal = 0.62;
    roughness = 0.4 + 0.05 * ripple;
  } else if (surface == section) {
    float hatch = (position.x * pipe.z + position.y - position.z) / 0.11;
    albedo *= 0.62 - 0.2 * clamp(0.5 + (0.1 - abs(hatch - round(hatch))) * 0.07 / size, 0.0, 1.0) *
                         clamp(1.5 - 25.0 * size, 0.0, 1.0);
    metal = 0.25;
    roughness = 0.55;
  } else if (surface == timber) {
    albedo *= 1.0 + 0.24 * streak + 0.15 * cloud + 0.06 * grain;
  } else if (surface == paint) {
    roughness = 0.5;
  }

  // A bevel has light of its own, and a near bore has a lamp at the eye: they are what there is to see.
  vec2 seen =
      vec2(sunlight(position, n, 0.012 + size), max(skylight(position, n), surface == machined ? 1.6 : 0.15));
  vec3 light = radiance(albedo, metal, roughness, n, to_eye, seen);
  if (surface == bore) {
    float dimming = range * range / (lamp.y * lamp.y);
    light += albedo * vec3(1.0, 0.94, 0.86) * (0.3 + 0.5 * abs(dot(n, to_eye))) / (1.0 + dimming * dimming) *
             lamp.x;
  }
  vec3 lit = on_screen(light);
  vec3 painted = band_colour(n, abs(dot(n, to_eye)));
  // Stress is a coat over the whole pipe, so the steel's light shows through it.
  if (surface == stressed) painted *= 0.62 + 0.62 * lit.g;
  float hazy = min(range * haze.w, 1.0);
  pixel = mix(vec4(mix(lit, painted, banded), 1.0), opacity * vec4(haze.rgb, 1.0), hazy * hazy * hazy);
}
