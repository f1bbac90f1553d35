// The cut side of the land.

// Colour the plinth's side, `along` cells from a corner. `column` is the bed and the top there.
// It is cartoon earth up to the bed, and water above that.
vec3 plinth(float along, float height, vec2 column, vec3 topsoil, vec2 facing) {
  float unit = BREADTH / 100., soft = PIXEL / unit, tall = abs(RISE) * SKEW / unit;
  float x = along * 1.3 / unit, below = (column.x - height) * tall * sign(RISE), above = abs(height - FLOOR) * tall;
  float shade = .84 + .2 * dot(facing, sun.xy);

  // Bands follow the surface, and thin out where the earth does.
  float depth = below * mix(1., 17. / (below + above), .6) / 2.3;
  float whole = floor(depth + .5), wave = sin(x * .23 + whole * 2.4) + .6 * sin(x * .51 - whole * 4.1);
  float border = (depth - whole) * 2.3 + wave * .34;
  int band = int(whole);
  vec3 earth = mix(strata[clamp(band - 1, 0, 8)].rgb, strata[min(band, 8)].rgb * (1. + .13 * edge(.4 - border, soft)), edge(border, soft));

  vec2 pebbleGrid = vec2(x / 4., above / 3.);
  vec4 stone = texelFetch(noise, ivec2(pebbleGrid) & 63, 0);
  vec2 offset = (fract(pebbleGrid) - .3 - stone.xy * .4) * vec2(4, 4.2);
  float outside = length(offset) - .35 - stone.z * .65;
  vec3 pebble = stone.w > .92 ? stoneColour.rgb * (.86 + offset.y * .16) : earth * .8;
  earth = mix(earth, pebble, edge(-outside, soft) * step(.74, stone.w));

  float turf = .9 + .25 * abs(sin(x * 1.3));
  earth = mix(earth * (1. - .2 * edge(turf + .5 - below, soft)), topsoil * .92, edge(turf - below, soft));
  earth *= shade * mix(daylight(), vec3(1), .7);

  float underwater = (column.y - height) / SPAN;
  float rays = smoothstep(.4, .9, noiseAt(vec2(x * .16 + underwater * 5., 3.)).x) * exp(-underwater * 7.);
  vec3 water = (waterAtDepth(.03 + underwater * .9) + rays * .1) * (shade + .06);
  water = mix(water, vec3(.88, .98, 1), .7 * edge(.35 - underwater * SPAN * tall, soft));
  return column.y > column.x + SPAN * 1e-4 ? mix(earth, water, edge((height - column.x) * tall, soft)) : earth;
}
