// Dry land: its layers, scree and rock.

#include rock

// Colour and light dry land. `paint` is from the painted texture, and `bank` is from the shore.
vec3 shadeLand(vec2 place, Ground here, Cover shares, vec4 paint, float bank) {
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
  // On a small map, such as a board, each cell counts. There the cap and the canopy keep to their own cells.
  float loose = here.natural * smoothstep(60., 110., BREADTH);
  float alpine = smoothstep(-.45, 0., above + (here.broad.z - .5) * .2) * loose;
  steep *= here.natural * (1. + (grain.w - .5) * .2 + lee * .08 + (here.broad.w - .5) * .16);

  // The base is lush in hollows, and paler on ridges and towards the snow line.
  float dry = clamp(.35 - hollow * .9 + (here.broad.x - .5) * .5 + alpine * .5 + steep * .15, 0., 1.);
  vec3 base = baseColour.rgb * mix(vec3(.77, .85, .76), vec3(1.04, .88, .9), dry) * (.94 + grain.z * .12);
  float canopy = edge(shares.canopy - .5, soft + .5) * (1. - alpine * alpine), sediment = edge(shares.sediment - .45, soft + .12);
  vec3 colour = mix(base, canopyColour.rgb * vec3(1.1, 1, .85) * (.66 + .34 * grain.x), canopy * .85);
  colour = mix(colour, sedimentColour.rgb * (.94 + grain.z * .05), sediment);
  colour = mix(colour, mix(sedimentColour.rgb, stoneColour.rgb, .4) * (.75 + grain.y * .2), bank * .65 * here.natural);

  // Soil is thinner high up, so stones show on gentler slopes there.
  float bare = steep + (alpine * .2 * (1. - sediment) - sediment * .15 - canopy * .08 - hollow * .12 - .04) * min(steep * 3., 1.);
  float scree = smoothstep(terrain.x, terrain.y, bare + hollow * .25) * mix(.3 * (1. - canopy), 1., alpine) * (1. - sediment);
  scree = edge(scree + (grain.x - .5) * .6 * min(scree * 4., 1.) - .5, .6);
  colour = mix(colour, stoneColour.rgb * vec3(1.05, .98, .86) * (.88 + grain.y * .18), scree * .92);
  float rock = smoothstep(rockSlopes.x, rockSlopes.y, bare);
  vec3 facet = vec3(0);
  if (rock > 0.) {
    vec3 stone = bedrock(place, here, rough, facet);
    rock = edge(rock - facet.z * .3 - .5, .12 + soft * .7) * min(rock * 8., 1.);
    colour = mix(colour, stone, rock);
  }

  // The cap reaches down the gullies and the shaded sides, and is blown off the ribs.
  float settled = clamp(above * 3. + .05, -.9, .6) + (shares.cap - .5) * .2 + hollow * .8 - ribbed * .5 + lee * .12 + (grain.z - .5) * .15;
  float held = .5 - smoothstep(rockSlopes.z, rockSlopes.w, steep + ribbed * .3 - hollow * .3 - facet.z * .16 - clamp(above, 0., .3));
  float cap = edge(min(mix(shares.cap - .45, min(settled, above * 3. + .6 - sediment), loose), held), soft * .4 + .04);
  colour = mix(colour, capColour.rgb * .93, cap);
  rock *= 1. - cap * .85;

  colour = overpainted(colour, paint, soft) * (1. - paint.a * grain.z * .08);
  float incline = min(length(here.slope), 4.), rugged = mix(.22 * smoothstep(.1, .6, steep) * (1. - max(sediment, scree * .5) * .85), .42, rock);
  vec2 slope = here.slope * (1. - facet.z * rock * .4) + (rough * rugged + facet.xy * rock * .95) * incline;
  return lit(colour, normalOf(slope + (grain.xy - .5) * (canopy * .7 + rock * .7 + scree * .5 + .25 * incline * (1. - sediment))), here.exposure);
}
