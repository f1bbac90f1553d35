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

// Colour the plinth's side, `along` cells from a corner. It is cartoon earth up to the bed, and water above that.
vec3 plinth(float along, float height, vec2 found, vec3 topsoil, vec2 facing) {
  float unit = BREADTH / 100., soft = PIXEL / unit, tall = abs(RISE) * SKEW / unit;
  float x = along * 1.3 / unit, below = (found.x - height) * tall * sign(RISE), above = abs(height - FLOOR) * tall;
  float shade = .84 + .2 * dot(facing, sun.xy);

  // Bands follow the surface, and thin out where the earth does.
  float depth = below * mix(1., 17. / (below + above), .6) / 2.3;
  float whole = floor(depth + .5), wave = sin(x * .23 + whole * 2.4) + .6 * sin(x * .51 - whole * 4.1);
  float border = (depth - whole) * 2.3 + wave * .34;
  int band = int(whole);
  vec3 earth = mix(strata[clamp(band - 1, 0, 8)].rgb, strata[min(band, 8)].rgb * (1. + .13 * edge(.4 - border, soft)), edge(border, soft));

  vec2 plot = vec2(x / 4., above / 3.);
  vec4 stone = texelFetch(noise, ivec2(plot) & 63, 0);
  vec2 offset = (fract(plot) - .3 - stone.xy * .4) * vec2(4, 4.2);
  float outside = length(offset) - .35 - stone.z * .65;
  vec3 pebble = stone.w > .92 ? stoneColour.rgb * (.86 + offset.y * .16) : earth * .8;
  earth = mix(earth, pebble, edge(-outside, soft) * step(.74, stone.w));

  float turf = .9 + .25 * abs(sin(x * 1.3));
  earth = mix(earth * (1. - .2 * edge(turf + .5 - below, soft)), topsoil * .92, edge(turf - below, soft));
  earth *= shade * mix(daylight(), vec3(1), .7);

  float sunk = (found.y - height) / SPAN;
  float rays = smoothstep(.4, .9, noiseAt(vec2(x * .16 + sunk * 5., 3.)).x) * exp(-sunk * 7.);
  vec3 water = (deepened(.03 + sunk * .9) + rays * .1) * (shade + .06);
  water = mix(water, vec3(.88, .98, 1), .7 * edge(.35 - sunk * SPAN * tall, soft));
  return found.y > found.x + SPAN * 1e-4 ? mix(earth, water, edge((height - found.x) * tall, soft)) : earth;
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
