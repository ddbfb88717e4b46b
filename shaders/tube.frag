#version 330 core

uniform vec3 eye;
uniform vec4 haze;
uniform vec4 cut;  // Its centre, and its reach along the axis.
uniform vec3 cut_normal;
uniform vec3 fixed_colour;
uniform vec3 loose_colour;
uniform float seams;   // 1 if they show.
uniform float sector;  // The turns from the top within which they must lie, or below 0.
in vec3 position;
centroid in vec4 normal;  // w: how strongly the datum line shows.
centroid in vec4 colour;  // a: 1 for steel, 0 for paint.
in vec3 around;           // Turns from the datum line, the top and the seam.
out vec4 pixel;

// What steel mirrors: a dim floor, a bright sky, and two long lamps above the string.
vec3 surroundings(vec3 direction) {
  vec3 light = mix(vec3(0.07, 0.075, 0.09), vec3(0.62, 0.68, 0.78), smoothstep(-0.25, 0.75, direction.y));
  vec2 across = direction.yz * inversesqrt(dot(direction.yz, direction.yz) + 0.01);
  light += vec3(1.15, 1.1, 1.0) * smoothstep(0.86, 0.99, dot(across, vec2(0.72, 0.69)));
  return light + vec3(0.3, 0.38, 0.5) * smoothstep(0.8, 1.0, dot(across, vec2(0.25, -0.97)));
}

void main() {
  vec3 apart = abs(around - round(around));
  float blur = fwidth(around.x) + 1e-6;
  float line = normal.w * clamp((0.0035 - apart.x) / blur + 0.5, 0.0, min(1.0, 0.009 / blur));
  float seam = seams * normal.w * clamp((0.009 - apart.z) / blur + 0.5, 0.0, min(1.0, 0.03 / blur));
  float allowed = colour.a * normal.w * clamp((sector - apart.y) / blur + 0.5, 0.0, 1.0);

  vec3 offset = position - cut.xyz;
  bool beside_cut = dot(offset.yz, offset.yz) < 7.0;
  if (beside_cut && abs(offset.x) < cut.w && dot(offset, cut_normal) > 0.0) discard;

  vec3 to_eye = eye - position;
  float range = length(to_eye);
  to_eye /= range;
  vec3 n = normalize(normal.xyz);
  float facing = abs(dot(n, to_eye));
  vec3 tint = mix(colour.rgb * mix(vec3(1.0), vec3(0.5, 0.95, 0.62), allowed), vec3(0.42, 0.1, 0.02), seam);
  tint = mix(tint, vec3(1.0, 0.97, 0.85), line);
  float steel = colour.a * (1.0 - max(line, seam));
  // Paint is lit almost evenly, so that its colour can be read against the legend.
  vec3 painted = tint * (0.62 + 0.2 * n.y + 0.3 * facing);
  vec3 mirrored = tint * (0.16 + 0.1 * n.y + 0.22 * facing + 0.72 * surroundings(reflect(-to_eye, n)));
  vec3 lit = sqrt(mix(painted, mirrored, steel));

  // Walls are closed, so their backs show only through the cut: painted flat, they stand for the section.
  if (!gl_FrontFacing)
    lit = beside_cut && abs(offset.x) < cut.w + 8.0 ? 0.9 * (offset.x < 0.0 ? fixed_colour : loose_colour)
                                                    : 0.4 * haze.rgb;
  float hazy = clamp(range * haze.w, 0.0, 1.0);
  pixel = vec4(mix(lit, haze.rgb, hazy * hazy * (3.0 - 2.0 * hazy)), 1.0);
}
