#version 330 core
// The light, which is linear: a sun with cast shadows, and a sky that nearby steel hides.

uniform vec3 sun;
uniform mat4 to_sun_map;  // Both maps cover one piece of ground.
uniform mat4 to_sky_map;
uniform vec2 texel;    // The size in space of the sun map's, along x and z.
uniform vec2 heights;  // Those of depths 0 and 1 in the maps.
uniform float spin;    // Of the shadow's samples, which differs in each pass.
uniform sampler2DShadow sun_map;
uniform sampler2D sky_map;  // Blurred: the share that is covered from above, and that times its depth.

float hash(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 65536) * uvec2(2654435761u, 2246822519u);
  uint mixed = (bits.x ^ bits.y ^ (bits.x >> 15)) * 3266489917u;
  return float(mixed >> 8) / 16777216.0;
}

/// From -1 to 1, with features of size 1, repeating in x after `period`. It fades to 0 as they near the size
/// of a pixel, which is `blur`.
float mottle(vec2 at, float period, float blur) {
  vec2 cell = floor(at), t = at - cell;
  t = t * t * (3.0 - 2.0 * t);
  vec2 x = mod(cell.x + vec2(0.0, 1.0), period);
  float value = mix(mix(hash(vec2(x.x, cell.y)), hash(vec2(x.y, cell.y)), t.x),
                    mix(hash(vec2(x.x, cell.y + 1.0)), hash(vec2(x.y, cell.y + 1.0)), t.x), t.y);
  return (2.0 * value - 1.0) * clamp(1.3 - 1.6 * blur, 0.0, 1.0);
}

/// 1 well inside the maps, and 0 beyond them.
float mapped(vec2 at) {
  vec2 edge = min(at, 1.0 - at);
  return clamp(min(edge.x, edge.y) * 12.0, 0.0, 1.0);
}

/// The share of the sun that reaches a point. `slack` is how far the shapes that cast shadows may be out.
float sunlight(vec3 point, vec3 n, float slack) {
  vec2 penumbra = max(1.5 * texel, 0.11);
  vec3 at = (to_sun_map * vec4(point + n * (slack + 1.5 * dot(abs(n.xz), penumbra) +
                                            1.2 * abs(n.y) * min(penumbra.x, penumbra.y)),
                               1.0))
                .xyz;
  vec2 reach = penumbra / texel / vec2(textureSize(sun_map, 0)), arm = vec2(cos(spin), sin(spin));
  float lit = 0.0;
  for (int tap = 0; tap < 6; ++tap) {
    lit += texture(sun_map, vec3(at.xy + sqrt((float(tap) + 0.5) / 6.0) * arm * reach, at.z));
    arm = mat2(-0.737369, 0.675490, -0.675490, -0.737369) * arm;  // By the golden angle.
  }
  return mix(1.0, lit / 6.0, mapped(at.xy));
}

/// The share of the sky that a point sees: less, the more that stands just above it on the side that it
/// faces.
float skylight(vec3 point, vec3 n) {
  vec2 at = (to_sky_map * vec4(point + 1.1 * n, 1.0)).xy;
  vec2 above = texture(sky_map, at).rg;
  float rise = mix(heights.x, heights.y, above.y / max(above.x, 1e-3)) - point.y;
  return 1.0 - 0.92 * mapped((to_sun_map * vec4(point, 1.0)).xy) * above.x * smoothstep(-0.2, 1.3, rise) /
                   (1.0 + 0.012 * rise * rise);
}

/// What steel mirrors: a dim floor, a sky, and two long lamps that run with the string.
vec3 surroundings(vec3 direction, float roughness) {
  float soft = roughness * roughness;
  vec3 light =
      mix(vec3(0.09, 0.092, 0.1), vec3(0.36, 0.43, 0.54), smoothstep(-0.1 - soft, 0.5 + soft, direction.y));
  vec2 across = direction.yz * inversesqrt(dot(direction.yz, direction.yz) + 0.004);
  float width = 0.02 + 1.1 * soft * soft;
  vec2 lamps = exp((vec2(dot(across, vec2(0.74, 0.67)), dot(across, vec2(0.42, -0.91))) - 1.0) / width) *
               inversesqrt(width);
  return light + lamps.x * vec3(0.48, 0.455, 0.42) + lamps.y * vec3(0.2, 0.26, 0.36);
}

/// The light that leaves a surface. `seen` is its shares of the sun and of the sky. The sun's highlight is
/// GGX, with Schlick's Fresnel term and Kelemen's shadowing.
vec3 radiance(vec3 albedo, float metal, float roughness, vec3 n, vec3 to_eye, vec2 seen) {
  vec3 halfway = normalize(sun + to_eye), tint = mix(vec3(0.04), albedo, metal),
       matt = albedo * (1.0 - metal);
  float alpha2 = pow(roughness, 4.0), peak = max(dot(n, halfway), 0.0),
        towards = max(dot(to_eye, halfway), 0.1);
  float spread = peak * peak * (alpha2 - 1.0) + 1.0;
  vec3 highlight =
      mix(tint, vec3(1.0), pow(1.0 - towards, 5.0)) * alpha2 / (4.0 * spread * spread * towards * towards);
  vec3 direct = vec3(1.25, 1.15, 1.0) * seen.x * max(dot(n, sun), 0.0) * (matt + highlight);

  vec3 grazing = mix(tint, max(tint, 0.8 - roughness), pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 5.0));
  vec3 sky = mix(vec3(0.09, 0.09, 0.095), vec3(0.46, 0.52, 0.63), 0.5 + 0.5 * n.y);
  return direct + seen.y * (matt * sky + grazing * surroundings(reflect(-to_eye, n), roughness));
}

/// Tone mapping, with a shoulder that takes highlights to white, and then the screen's gamma.
vec3 on_screen(vec3 light) {
  return pow(1.0 - exp(-1.25 * light * (1.0 + 0.35 * light)), vec3(1.0 / 2.2));
}
