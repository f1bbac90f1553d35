// The shape of the ground under a pixel.
// FINE is the picture at rest. It only adds detail to the moving one, so that nothing jumps.

struct Ground {
  float level, depth;  // the bed's height and the water's depth, in shares of the span
  float convexity, natural;  // `natural` is 0 where a kind is painted
  vec2 slope, exposure;
  vec4 fine, broad;  // noise
};

vec2 slopeAt(vec2 place) { return textureLod(slopes, (place - .5) / SIZE, 0.).xy; }

vec3 normalOf(vec2 slope) { return normalize(vec3(-slope * tilt.xy, 1)); }

// Read noise for detail. A moving picture has none, since software reads textures slowly.
vec4 detailAt(vec2 place) {
#ifdef FINE
  return noiseAt(place);
#else
  return vec4(.5);
#endif
}

// Filter the slope for the size of a pixel.
vec2 filteredSlope(vec2 place, vec4 fine) {
  vec2 right = dFdx(place) * .3, up = dFdy(place) * .3;
  // Where cells are smaller than pixels, four samples keep them from sparkling.
  if (PIXEL > .8) {
    vec2 one = right + up * .4, other = up - right * .4;
    return (slopeAt(place + one) + slopeAt(place - one) + slopeAt(place + other) + slopeAt(place - other)) / 4.;
  }
  place += (fine.xy - .5) * .5 * edge(.3 - PIXEL, .2);
  vec2 middle = slopeAt(place);
  if (PIXEL > .25) return middle;
  // Where they are much larger, a ridge would blur. So the slope leans to that of the nearer side.
  vec2 way = normalize(vec2(-middle.y, middle.x) + vec2(1e-3, 0)) * .6;
  vec2 one = slopeAt(place + way), other = slopeAt(place - way), between = other - one;
  float share = dot(middle - one, between) / (dot(between, between) + 1e-4);
  float crease = edge(.2 - PIXEL, .1) * smoothstep(.15, .5, length(between) * TRUE_SLOPE);
  return mix(middle, mix(one, other, edge(share - .5, PIXEL * 2.)), .7 * crease);
}

Ground groundAt(vec2 place) {
  vec4 texel = texture(ground, place / SIZE), fine = detailAt(place * min(1.1, 400. / BREADTH));
#ifdef FINE
  vec2 slope = filteredSlope(place, fine);
#else
  vec2 slope = slopeAt(place);
#endif
  vec2 exposure = texture(light, place / SIZE).xy;
  return Ground(texel.x, max(-texel.x, texel.y), texel.z, 1. - texel.w, slope, exposure, fine, detailAt(place * 22. / BREADTH));
}
