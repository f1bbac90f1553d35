// The sea, lakes and rivers: where their edges are, and their colours.

struct Shore {
  float offshore, inland;  // how far it is to the sea's edge, and to fresh water's, in cells
  float sea, fresh, bank;  // how much of the pixel each covers
  float fall;  // the true slope of fresh water's surface
};

// Find the edges of the water near a place. `freshShare`, from the cover texture, keeps the land between two waters dry.
Shore shoreAt(vec2 place, Ground here, float freshShare) {
  float offshore = -here.level * SPAN * CELLS_PER_METRE / max(length(here.slope), 1e-3);
  vec4 sums = vec4(0);
  if (freshShare > 0.) sums = textureLod(streams, place / SIZE, 0.) * (255. / 240.);
  float amount = max(sums.z, 1e-3), fall = sums.w / amount;
  // A shallow stream is narrow, but never less than a pixel wide.
  float deep = here.depth * SPAN / max(freshShare, .05), width = max(.26 + .26 * smoothstep(.2, 1.5, deep), min(PIXEL * .55, .8));
  float inland = min(length(sums.xy - .5) + .012, 1.) / amount - width;
  float fresh = edge(-inland, min(PIXEL, .5)) * edge(freshShare - .05, .1);
  return Shore(offshore, inland, edge(offshore, PIXEL), fresh, edge(.2 + here.fine.z * .2 - inland, .2) * (1. - min(fall * 2., 1.)), fall);
}

// Colour and light water, with its bed, waves and foam.
vec3 shadeWater(vec2 place, Ground here, Shore shore) {
  float fresh = shore.fresh * (1. - shore.sea), soft = min(PIXEL, 1.), sunshine = mix(here.exposure.x, 1., .25);
  vec3 bed = lit(sedimentColour.rgb, normalOf(here.slope * .6), vec2(1, here.exposure.y));
  vec3 water = underWater(bed, here.depth + fresh * (.035 + .04 * clamp(-shore.inland * 3., 0., 1.)), sunshine);
  water = mix(water, waterColour.rgb * (.8 + .25 * sunshine), fresh * .4);

  float size = BREADTH / 170., surf = shore.offshore / size + (here.broad.z - .5) * .9 + (here.fine.z - .5) * .3;
  float foam = edge(.4 - surf, soft / size + .2) + .35 * edge(.14 - abs(surf - 1.6), soft / size + .15) * smoothstep(.3, .6, here.broad.w);
  foam *= edge(.07 - here.depth, .04) * shore.sea * .8;
  vec2 diagonal = vec2(place.x - place.y, place.x + place.y);
  vec2 swell = (NEARER.x * NEARER.y > .01 ? diagonal.yx : diagonal) * vec2(1, .25) / BREADTH;
  float waves = detailAt(swell * 130. + here.broad.xy).z - .5;
#ifdef FINE
  waves += (noiseAt(swell * 340. + waves).x - .5) * edge(.8 - PIXEL * 340. / BREADTH, .6);
#endif
  water *= 1. + waves * .06 * (.3 + here.broad.x);
  foam += smoothstep(.45, .7, waves) * here.broad.x * .22 * shore.sea;
  foam += fresh * smoothstep(.2, .6, shore.fall * (.6 + here.fine.y * .8 + waves * .4)) * .85;
  return mix(water, vec3(.97, 1, 1) * (.78 + .22 * sunshine), min(foam, 1.));
}
