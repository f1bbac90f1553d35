// The land and its water, as one sheet: where there is water, the sheet is its top and shows the bed through it.

SHARED vec2 place;
SHARED float height;

#ifdef VERTEX
layout(location = 0) in vec2 firstCell;

void main() {
  int side = int(max(16., 16. / STEP)) + 1;
  place = meshPlace(firstCell + vec2(gl_VertexID % side, gl_VertexID / side) * STEP);
  vec2 found = meshLevels(place);
  height = found.x;
  gl_Position = projected(place, found.y);
#ifdef WIRE
  gl_Position.z -= STEP * .6 * DEPTH_PER_CELL;
#endif
}

#elif defined(WIRE)
void main() { pixel = vec4(.1, 1, .2, 1) * piece; }

#elif defined(MASK)
void main() { pixel = vec4(0, 0, 0, 1); }

#else
// Colour dry land by its kinds, with bare rock where it is steep. `fine` and `broad` are noise.
vec3 landscape(vec4 shares, float slope, vec4 fine, vec4 broad, float soft) {
  vec3 grass = grassColour.rgb * mix(vec3(.8, .86, .78), vec3(1.02, .96, .86), broad.x);
  vec3 colour = mix(grass, mix(forestColour.rgb, grass, .1 + .3 * fine.w), edge(shares.g - .5, soft + .5));
  colour = mix(colour, sandColour.rgb * (.97 + fine.z * .05), edge(shares.r - .45, soft + .12));
  float snow = edge(shares.b - .45, soft + .08);
  float bare = edge(slope + (fine.w - .5) * .7 + shares.b * 1.5 - 4.6 - snow * 3.6, .7);
  vec3 rock = stoneColour.rgb * vec3(.92, .84, .78) * (.8 + broad.y * .25);
  return mix(mix(colour, snowColour.rgb, snow), rock, bare);
}

void main() {
  vec2 spot = place / SIZE;
  vec4 terrain = texture(ground, spot);
  vec2 exposure = texture(light, spot).xy;
  vec4 fine = noiseAt(place * 1.1), broad = noiseAt(place * 22. / BREADTH);
  vec4 shares = texture(cover, spot + (fine.xy - .5) * .5 / SIZE);
  float soft = min(PIXEL, 1.), depth = max(-terrain.z, terrain.w), gradient = length(terrain.xy);
  vec3 normal = normalize(vec3(-terrain.xy * slopes.xy, 1));
  // How far it is to the sea's edge, in cells.
  float offshore = -terrain.z * SPAN * CELLS_PER_METRE / max(gradient, 1e-3);
  float fresh = edge(shares.a - .42, soft), wet = WET ? max(edge(offshore, PIXEL), fresh) : 0.;

#if defined(TILES)
  vec3 colour = lit(texture(drape, spot).rgb, mix(normal, vec3(0, 0, 1), wet * .9), exposure);
  colour = mix(colour, colour * deepened(depth) * 1.25, wet * min(depth * 3., .6));
#elif defined(ELEVATION)
  vec3 colour = lit(byElevation(terrain.z), normal, exposure);
  colour = mix(colour, mix(lit(byElevation(-depth - .002), normal, exposure), deepened(depth), .4), wet);
#else
  vec4 own = texture(painted, spot);
  vec3 colour = lit(overpainted(landscape(shares, gradient, fine, broad, soft), own, soft) * (1. - own.a * fine.z * .08), normal, exposure);
  wet *= edge(.42 - own.a, min(soft + .05, .8));
  vec3 water = underWater(lit(sandColour.rgb, normal, vec2(1, exposure.y)), depth + fresh * .035, exposure.x);
  float size = BREADTH / 110., surf = offshore / size + (broad.z - .5) * .9, shallows = edge(.07 - depth, .04) * (1. - fresh);
  float foam = edge(.45 - surf, soft / size + .1) + .4 * edge(.14 - abs(surf - 1.5), soft / size + .1) * smoothstep(.3, .6, broad.w);
  vec2 diagonal = vec2(place.x - place.y, place.x + place.y);
  float glint = smoothstep(.8, .86, noiseAt((NEARER.x * NEARER.y > .01 ? diagonal.yx : diagonal) * vec2(1, .22) * 60. / BREADTH).z) * broad.x;
  water = mix(water, vec3(1), (foam * shallows * .8 + glint * .2 * (1. - fresh)) * (.6 + .4 * exposure.x));
  water = mix(water, vec3(.9, .98, 1), .45 * fresh * edge(.5 - shares.a, soft + .05) * step(0., terrain.z));
  colour = mix(colour, water, wet);
#endif

  if (CONTOUR > 0.) {
    float count = (height + SEA_LEVEL) / CONTOUR, change = fwidth(count), nearest = floor(count + .5);
    float bold = step(mod(nearest, 5.), .5), line = edge(.45 + bold * .4 - abs(count - nearest) / max(change, 1e-4), 1.);
    colour = mix(colour, mix(vec3(.24, .14, .1), vec3(.85, .96, 1), wet), line * (.5 - .25 * wet) * edge(.5 - change, .3) * step(1e-4, change));
  }
#ifdef BEHIND
  vec2 grid = abs(fract(place * 48. / BREADTH) - .5) / fwidth(place * 48. / BREADTH);
  float line = edge(.6 - min(grid.x, grid.y), 1.);
  pixel = vec4(mix(colour, vec3(1), line * .9), .58 + line * .2);
#else
  pixel = vec4(colour, 1);
#endif
}
#endif
