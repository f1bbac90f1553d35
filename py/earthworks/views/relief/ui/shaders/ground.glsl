// Dry land: its shape under a pixel, and the soil, scree, rock and snow on it.
// FINE is the picture at rest. It only adds detail to the moving one, so that nothing jumps.

struct Ground {
  float level, depth;  // the bed's height and the water's depth, in shares of the span
  float convexity, wild;  // `wild` is 0 where a kind is painted
  vec2 slope, exposure;
  vec4 fine, broad;  // noise
};

vec2 slopeAt(vec2 place) { return textureLod(slopes, (place - .5) / SIZE, 0.).xy; }

vec3 normalOf(vec2 slope) { return normalize(vec3(-slope * tilt.xy, 1)); }

Ground groundAt(vec2 place) {
  vec4 found = texture(ground, place / SIZE), fine = noiseAt(place * min(1.1, 400. / BREADTH));
#ifdef FINE
  // Where cells are smaller than pixels, four samples keep them from sparkling.
  vec2 right = dFdx(place) * .3, up = dFdy(place) * .3;
  vec2 slope;
  if (PIXEL > .4) {
    slope = (slopeAt(place + right + up * .4) + slopeAt(place - right - up * .4) + slopeAt(place + up - right * .4) + slopeAt(place - up + right * .4)) / 4.;
  } else {
    // Where they are much larger, a ridge would blur. So the slope leans to that of the nearer side.
    vec2 across = (fine.xy - .5) * .5, middle = slopeAt(place + across);
    vec2 way = normalize(vec2(-middle.y, middle.x) + (fine.zw - .5) * .01) * .6;
    vec2 one = slopeAt(place + across + way), other = slopeAt(place + across - way), between = other - one;
    float share = dot(middle - one, between) / (dot(between, between) + 1e-4);
    slope = mix(middle, mix(one, other, edge(share - .5, PIXEL * 2.)), .7 * edge(.3 - PIXEL, .2) * smoothstep(.15, .5, length(between) * TRUE_SLOPE));
  }
#else
  vec2 slope = slopeAt(place);
#endif
  vec2 exposure = texture(light, place / SIZE).xy;
  return Ground(found.x, max(-found.x, found.y), found.z, 1. - found.w, slope, exposure, fine, noiseAt(place * 22. / BREADTH));
}

// Return the tilt of ribs and gullies that run down a slope, at a place in the gullies texture's texels.
vec2 ribs(vec2 place, vec2 slope, float sharpness) {
  vec4 along = vec4(slope.x, (slope.x + slope.y) * .707, slope.y, (slope.y - slope.x) * .707);
  along *= along / (dot(slope, slope) + 1e-6);
  along *= along * along;
  vec4 found = textureLod(gullies, place / 128., 0.) - .5;
  found = clamp(found * sharpness, -1., 1.) * (.5 + abs(found) * 2.) * along / (dot(along, vec4(1)) + 1e-6);
  return vec2((found.y + found.w) * -.707 - found.z, found.x + (found.y - found.w) * .707);
}

// Read the noise as flat tiles, whose edges are `soft` of a tile wide.
vec4 tilesAt(vec2 place, vec2 soft) {
  vec2 whole = floor(place);
  return noiseAt(whole + .5 + clamp((place - whole - .5) / min(soft, 1.) + .5, 0., 1.));
}

// Colour rock by its beds, which dip and waver a little, and break it into blocks that tilt by `crag`.
vec3 bedrock(vec2 place, Ground here, vec2 rough, out vec3 crag) {
  float bed = here.level * 60. + here.broad.y * 1.1 + (place.x - place.y * .6) * 9. / BREADTH + here.fine.w * .35;
  float beds = PIXEL * 60. / (SPAN * abs(RISE) * SKEW);  // to a pixel
  vec4 thick = tilesAt(vec2(bed * .45, 5), vec2(beds * .45 + .25, 1));
  float tone = .88 + thick.z * .12;
  crag = vec3(0);
#ifdef FINE
  float joints = 150. / BREADTH, weight = 1.;
  for (int octave = 0; octave < 2; octave++) {
    float shown = weight * edge(.7 - beds * 1.4, .6);
    if (shown <= 0.) break;
    vec2 across = (place + rough * .25) * joints + here.fine.xy * .9 + bed * vec2(.23, -.31), soft = vec2(PIXEL * joints, beds * 1.4) * 1.3;
    vec4 one = tilesAt(vec2(across.x, bed * 1.4), soft), other = tilesAt(vec2(across.y, bed * 1.4), soft);
    crag += vec3(other.x - .5, one.y - .5, (one.z + other.w - 1.)) * shown;
    tone += (tilesAt(vec2(9, bed * 2.9), vec2(1, beds * 4.)).x - .5) * .13 * shown + (one.x - other.y) * .05 * shown;
    bed = bed * 3.1 + one.w * .6, beds *= 3.1, joints *= 3.1, weight *= .65;
  }
#endif
  return stoneColour.rgb * mix(vec3(.87, .84, .8), vec3(1.03, .93, .79), thick.x) * tone;
}

// Colour and light dry land. `shares` and `own` are from the cover and painted textures.
vec3 landscape(vec2 place, Ground here, vec4 shares, vec4 own, float bank) {
  float soft = min(PIXEL, 1.), hollow = .5 - here.exposure.y, ribbed = clamp(here.convexity * TRUE_SLOPE, -.6, .6);
  // A crest has no slope of its own, but is as bare as its sides.
  float steep = length(vec3(here.slope * TRUE_SLOPE, max(ribbed, 0.) * 1.3));
  vec2 rough = vec2(0);
  vec4 grain = here.fine;
#ifdef FINE
  // Each scale of detail fades in once it is larger than a pixel, and branches off the one before.
  float scale = clamp(BREADTH / 120., .8, 1.) * 2.2;
  if (PIXEL * scale < 1.8) rough = ribs(place * scale + here.fine.xy, here.slope, 12.) * edge(1.3 - PIXEL * scale, 1.);
  if (PIXEL * scale < .8) {
    rough += ribs(place * scale * 2.7 + 40., here.slope + rough * length(here.slope) * .7, 9.) * .7 * edge(.55 - PIXEL * scale, .5);
    // The noise is shifted with height, or it would smear down steep faces.
    grain = mix(grain, noiseAt(place * scale * 1.9 + here.level * SPAN * CELLS_PER_METRE * vec2(.9, -.7)), .6 * edge(.55 - PIXEL * scale, .5));
  }
#endif
  float lee = dot(rough, vec2(.6, .5)), above = (here.level - SNOW_LINE) / max(SNOW_LINE, .05);
  float alpine = smoothstep(-.45, 0., above + (here.broad.z - .5) * .2) * here.wild;
  steep *= here.wild * (1. + (grain.w - .5) * .2 + lee * .08 + (here.broad.w - .5) * .16);

  // Meadows are lush in hollows, and paler on ridges and towards the snow.
  float dry = clamp(.35 - hollow * .9 + (here.broad.x - .5) * .5 + alpine * .5 + steep * .15, 0., 1.);
  vec3 grass = grassColour.rgb * mix(vec3(.77, .85, .76), vec3(1.04, .88, .9), dry) * (.94 + grain.z * .12);
  float woods = edge(shares.g - .5, soft + .5) * (1. - alpine * alpine), sand = edge(shares.r - .45, soft + .12);
  vec3 colour = mix(grass, forestColour.rgb * vec3(1.1, 1, .85) * (.66 + .34 * grain.x), woods * .85);
  colour = mix(colour, sandColour.rgb * (.94 + grain.z * .05), sand);
  colour = mix(colour, mix(sandColour.rgb, stoneColour.rgb, .4) * (.75 + grain.y * .2), bank * .65 * here.wild);

  // Soil is thinner high up, so stones show on gentler slopes there.
  float bare = steep + (alpine * .2 * (1. - sand) - sand * .15 - woods * .08 - hollow * .12 - .04) * min(steep * 3., 1.);
  float scree = smoothstep(terrain.x, terrain.y, bare + hollow * .25) * mix(.3 * (1. - woods), 1., alpine) * (1. - sand);
  scree = edge(scree + (grain.x - .5) * .6 * min(scree * 4., 1.) - .5, .6);
  colour = mix(colour, stoneColour.rgb * vec3(1.05, .98, .86) * (.88 + grain.y * .18), scree * .92);
  float rock = smoothstep(rockSlopes.x, rockSlopes.y, bare);
  vec3 crag = vec3(0);
  if (rock > 0.) {
    vec3 stone = bedrock(place, here, rough, crag);
    rock = edge(rock - crag.z * .3 - .5, .12 + soft * .7) * min(rock * 8., 1.);
    colour = mix(colour, stone, rock);
  }

  // Snow reaches down the gullies and the shaded sides, and is blown off the ribs.
  float lying = clamp(above * 3. + .05, -.9, .6) + (shares.b - .5) * .2 + hollow * .8 - ribbed * .5 + lee * .12 + (grain.z - .5) * .15;
  float held = .5 - smoothstep(rockSlopes.z, rockSlopes.w, steep + ribbed * .3 - hollow * .3 - crag.z * .16 - clamp(above, 0., .3));
  float snow = edge(mix(shares.b - .45, min(min(lying, held), above * 3. + .6 - sand), here.wild), soft * .4 + .04);
  colour = mix(colour, snowColour.rgb * .93, snow);
  rock *= 1. - snow * .85;

  colour = overpainted(colour, own, soft) * (1. - own.a * grain.z * .08);
  float incline = min(length(here.slope), 4.), rugged = mix(.22 * smoothstep(.1, .6, steep) * (1. - max(sand, scree * .5) * .85), .42, rock);
  vec2 slope = here.slope * (1. - crag.z * rock * .4) + (rough * rugged + crag.xy * rock * .95) * incline;
  return lit(colour, normalOf(slope + (grain.xy - .5) * (woods * .7 + rock * .7 + scree * .5 + .25 * incline * (1. - sand))), here.exposure);
}
