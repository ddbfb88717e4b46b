#version 330 core
// What is painted on a pipe. Both the lit and the plain picture have it.

uniform float sector;  // The turns from the top within which seams must lie, or below 0.
centroid in vec4 band;
in vec2 place;
flat in int surface;
flat in vec4 lines;
flat in vec2 groove;

const int bore = 1, mouth = 4, stressed = 5;

/// How much of a pixel a stripe covers. One that is thinner than a pixel fades, and does not break up.
float stripe(float turns, float half_width, float blur) {
  return clamp((half_width - abs(turns - round(turns))) / blur + 0.5, 0.0, min(1.0, 2.0 * half_width / blur));
}

/// The cover of the datum line, the seam, the painted mark and the seams' sector.
vec4 line_covers() {
  float blur = fwidth(place.x) + 1e-6;
  return lines.w * vec4(stripe(place.x, 0.0022, blur) * (surface == bore && place.y > 0.9 ? 0.0 : 1.0),
                        lines.y < 0.0 ? 0.0 : stripe(place.x - lines.y, 0.009, blur),
                        lines.z < 0.0 || surface == bore || place.y > 1.0
                            ? 0.0
                            : stripe(place.x - lines.z, 0.0055, blur),
                        surface == bore ? 0.0 : max(stripe(place.x - lines.x, sector, blur), 0.0));
}

/// A colour in linear light, with those lines on it.
vec3 lined(vec3 colour, vec4 covers) {
  colour = mix(colour, colour * vec3(0.55, 1.25, 0.7), covers.w);
  colour = mix(colour, vec3(0.26, 0.085, 0.025), covers.y);
  return mix(mix(colour, vec3(0.8, 0.78, 0.7), covers.x), vec3(0.9, 0.66, 0.03), covers.z);
}

/// The cover of the hi-lo band. Each end has half of it, and it widens to keep its pixels.
float band_cover() {
  float blur = length(vec2(dFdx(place.y), dFdy(place.y))) + 1e-6;
  float width = max(surface == bore ? 0.33 : 0.27, groove.y * blur + 0.12 * (1.0 - groove.x));
  float on_wall = clamp((width - place.y) / blur + 0.5, 0.0, 1.0);
  return band.a * (surface == stressed                 ? 1.0
                   : surface <= bore                   ? on_wall
                   : surface == mouth && place.y > 0.3 ? 0.0
                                                       : groove.x);
}

/// The band is lit almost evenly, and not tone-mapped, so that it can be read against the legend.
vec3 band_colour(vec3 n, float facing) {
  return band.rgb * min(0.68 + 0.14 * n.y + 0.42 * facing, 1.0);
}
