// The colours of the land and of the water on it, for the surface and for blocks alike.

// How much of a place each layer covers, from the cover texture. The base shows wherever they do not.
struct Cover {
  float sediment, canopy, cap, fresh;
};

Cover coverOf(vec4 texel) { return Cover(texel.r, texel.g, texel.b, texel.a); }

// Tint by height, which is in shares of the span.
vec3 byElevation(float share) {
  if (share < 0.) return mix(vec3(.5, .8, .95), vec3(.05, .16, .48), sqrt(min(-share * 2.4, 1.)));
  float up = share / SUMMIT;
  vec3 lowland = mix(vec3(.74, .6, .36), vec3(.42, .7, .27), smoothstep(0., .2, up));
  lowland = mix(lowland, vec3(.17, .5, .26), smoothstep(.18, .45, up));
  return mix(mix(lowland, vec3(.36, .35, .38), smoothstep(.45, .62, up)), vec3(1), smoothstep(.62, .92, up));
}

// Return the colour of water. `depth` is in shares of the span.
vec3 waterAtDepth(float depth) {
  vec3 shallow = waterColour.rgb * vec3(.8, 1.12, 1.), deep = waterColour.rgb * vec3(.27, .5, .76);
  return mix(shallow, deep, 1. - exp(-depth * 6.));
}

// Show a bed's colour through so much water.
vec3 underWater(vec3 bed, float depth, float sunshine) {
  vec3 water = waterAtDepth(depth) * mix(vec3(.74, .8, .88), mix(daylight(), vec3(1), .65), sunshine);
  return mix(water, bed * mix(vec3(1), water * 1.3, min(depth * 14., 1.)), .6 * exp(-depth * 22.) + .16 * exp(-depth * 3.));
}

// Lay the kinds that have colours of their own over the natural ones. `paint` is from the painted texture.
vec3 overpainted(vec3 colour, vec4 paint, float soft) {
  return mix(colour, paint.rgb / max(paint.a, .01), edge(paint.a - .42, min(soft + .05, .8)));
}

// Mix the layers' colours by their shares.
vec3 topsoilOf(Cover shares, float height) {
  vec3 colour = mix(baseColour.rgb, canopyColour.rgb, shares.canopy);
  colour = mix(colour, sedimentColour.rgb, max(shares.sediment + shares.fresh, step(height, 0.)));
  return mix(colour, capColour.rgb, shares.cap);
}

// Make the pixel of ground that is in sight. With DIMMED, what See through reveals stands out against it.
vec4 inSight(vec3 colour) {
#ifdef DIMMED
  colour = mix(colour * .88, vec3(.1, .16, .3), .15);
#endif
  return vec4(colour, 1);
}

// Tint hidden ground amber, but leave its water blue. `line` is how much of a grid line covers the pixel.
vec4 revealed(vec3 colour, float line) {
  vec3 amber = mix(vec3(.85, .55, .14), vec3(1, .95, .66), smoothstep(.15, .75, dot(colour, vec3(.3, .55, .15))));
  vec3 tinted = mix(amber, colour * 1.15 + .08, smoothstep(.22, .36, colour.b - colour.r));
  return vec4(mix(tinted, vec3(.3, .1, .04), line * .55), .92);
}
