#version 330 core
// A floor of concrete slabs, under a dusky sky.

uniform float ground;   // Its height.
uniform vec4 haze;      // Its colour on the screen, and 1 over its distance.
uniform float opacity;  // With 0, only the shadows are drawn.
in vec3 near;
in vec3 sight;
in vec2 screen;
out vec4 pixel;

float hash(vec2 cell);
float mottle(vec2 at, float period, float blur);
float sunlight(vec3 point, vec3 n, float slack);
float skylight(vec3 point, vec3 n);
vec3 on_screen(vec3 light);

void main() {
  const vec3 up = vec3(0.0, 1.0, 0.0);
  const float slab = 16.0;  // Anchors are whole slabs apart.
  vec3 direction = normalize(sight);
  float range = max(near.y - ground, 0.0) / max(-direction.y, 1e-5);
  vec3 point = near + range * direction;
  vec2 blurs = fwidth(point.xz) + 1e-6;
  float blur = max(blurs.x, blurs.y), hazy = near.y > ground ? min(range * haze.w, 1.0) : 1.0;

  vec2 joints = clamp((0.04 - slab * abs(fract(point.xz / slab + 0.5) - 0.5)) / blurs + 0.5, vec2(0.0),
                      min(0.08 / blurs, 1.0));
  float tone = 1.0 + 0.035 * mottle(point.xz / 4.0, 64.0, blur * 2.0) +
               0.035 * mottle(point.xz * 6.0, 1536.0, blur * 6.0) - 0.35 * max(joints.x, joints.y);
  vec3 light =
      vec3(0.62, 0.58, 0.52) * sunlight(point, up, 0.0) + vec3(0.38, 0.42, 0.48) * skylight(point, up);
  float clear = (1.0 - hazy) * (1.0 - hazy);
  vec3 sky = haze.rgb * (1.0 - 0.9 * clamp(direction.y, 0.0, 0.4));
  // Half a level of noise keeps the long gradients free of bands.
  vec3 lit = mix(sky, on_screen(vec3(0.088, 0.101, 0.126) * tone * light),
                 clear * (1.0 - 0.3 * dot(screen, screen))) +
             (hash(gl_FragCoord.xy) - 0.5) / 255.0;
  pixel = mix(vec4(0.0, 0.0, 0.0, 0.5 * (1.0 - light.g) * clear), vec4(lit, 1.0), opacity);
}
