// The colours of the land and of the water on it, for the surface and for blocks alike.

// Tint by height, which is in shares of the span.
vec3 byElevation(float share) {
  if (share < 0.) return mix(vec3(.5, .8, .95), vec3(.05, .16, .48), sqrt(min(-share * 2.4, 1.)));
  float up = share / SUMMIT;
  vec3 lowland = mix(vec3(.74, .6, .36), vec3(.42, .7, .27), smoothstep(0., .2, up));
  lowland = mix(lowland, vec3(.17, .5, .26), smoothstep(.18, .45, up));
  return mix(mix(lowland, vec3(.36, .35, .38), smoothstep(.45, .62, up)), vec3(1), smoothstep(.62, .92, up));
}

// Return the colour of water. `depth` is in shares of the span.
vec3 deepened(float depth) {
  vec3 shallow = waterColour.rgb * vec3(.8, 1.12, 1.), deep = waterColour.rgb * vec3(.27, .5, .76);
  return mix(shallow, deep, 1. - exp(-depth * 6.));
}

// Show a bed's colour through so much water.
vec3 underWater(vec3 bed, float depth, float sunshine) {
  vec3 water = deepened(depth) * mix(vec3(.74, .8, .88), mix(daylight(), vec3(1), .65), sunshine);
  return mix(water, bed * mix(vec3(1), water * 1.3, min(depth * 14., 1.)), .6 * exp(-depth * 22.) + .16 * exp(-depth * 3.));
}

// Lay the kinds that have colours of their own over the natural ones. `found` is from the painted texture.
vec3 overpainted(vec3 colour, vec4 found, float soft) {
  return mix(colour, found.rgb / max(found.a, .01), edge(found.a - .42, min(soft + .05, .8)));
}

// Mix the kinds' colours by their shares in the cover texture.
vec3 topsoilOf(vec4 shares, float height) {
  vec3 colour = mix(grassColour.rgb, forestColour.rgb, shares.g);
  colour = mix(colour, sandColour.rgb, max(shares.r + shares.a, step(height, 0.)));
  return mix(colour, snowColour.rgb, shares.b);
}

// Dim what shows anyway, so that what See through reveals stands out.
vec3 ghostly(vec3 colour) { return mix(colour * .88, vec3(.1, .16, .3), .15); }

// Tint hidden ground amber, but leave its water blue. `line` is how much of a grid line covers the pixel.
vec4 revealed(vec3 colour, float line) {
  vec3 amber = mix(vec3(.85, .55, .14), vec3(1, .95, .66), smoothstep(.15, .75, dot(colour, vec3(.3, .55, .15))));
  vec3 tinted = mix(amber, colour * 1.15 + .08, smoothstep(.22, .36, colour.b - colour.r));
  return vec4(mix(tinted, vec3(.3, .1, .04), line * .55), .92);
}
