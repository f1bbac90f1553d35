// The land and its water, as one sheet: where there is water, the sheet is its top and shows the bed through it.

SHARED vec2 place;
SHARED float height;

#ifdef VERTEX
layout(location = 0) in vec2 firstCell;

void main() {
  int side = int(max(16., 16. / STEP)) + 1;
  place = meshPlace(firstCell + vec2(gl_VertexID % side, gl_VertexID / side) * STEP);
  vec2 column = meshLevels(place);
  height = column.x;
  gl_Position = projected(place, column.y);
#ifdef WIRE
  gl_Position.z -= STEP * .6 * DEPTH_PER_CELL;
#endif
}

#elif defined(WIRE)
void main() { pixel = vec4(.1, 1, .2, 1) * piece; }

#elif defined(MASK)
void main() { pixel = vec4(0, 0, 0, 1); }

#else
#include colours
#include ground
#include land
#include water

#ifdef BAKED
uniform sampler2D baked;

vec3 shaded() { return texture(baked, (place - .5) / max(SIZE - 1., 1.)).rgb; }

#else
vec3 shaded() {
  vec2 spot = place / SIZE;
  Ground here = groundAt(place);
  Cover shares = coverOf(texture(cover, spot + (here.fine.xy - .5) * .5 / SIZE));
  Shore shore = shoreAt(place, here, shares.fresh);
  float wet = WET ? max(shore.sea, shore.fresh) : 0.;

#if defined(TILES)
  vec3 colour = lit(texture(drape, spot).rgb, mix(normalOf(here.slope), vec3(0, 0, 1), wet * .9), here.exposure);
  colour = mix(colour, colour * waterAtDepth(here.depth) * 1.25, wet * min(here.depth * 3., .6));
#elif defined(ELEVATION)
  vec3 normal = normalOf(here.slope), colour = lit(byElevation(here.level), normal, here.exposure);
  colour = mix(colour, mix(lit(byElevation(-here.depth - .002), normal, here.exposure), waterAtDepth(here.depth), .4), wet);
#else
  vec4 paint = vec4(0);
#ifdef PAINTED
  paint = texture(painted, spot);
  wet *= edge(.42 - paint.a, min(PIXEL + .05, .8));
#endif
  vec3 colour = vec3(0);
  if (wet < 1.) colour = shadeLand(place, here, shares, paint, shore.bank);
  if (wet > 0.) colour = mix(colour, shadeWater(place, here, shore), wet);
#endif

  if (CONTOUR > 0.) {
    float count = (height + SEA_LEVEL) / CONTOUR, change = fwidth(count), nearest = floor(count + .5);
    float bold = step(mod(nearest, 5.), .5), line = edge(.45 + bold * .4 - abs(count - nearest) / max(change, 1e-4), 1.);
    colour = mix(colour, mix(vec3(.24, .14, .1), vec3(.85, .96, 1), wet), line * (.5 - .25 * wet) * edge(.5 - change, .3) * step(1e-4, change));
  }
  return colour;
}
#endif

void main() {
  vec3 colour = shaded();
#ifdef BEHIND
  // Only hidden ground that faces the eye shows through. The far sides of the hills would muddle it.
  if (gl_FrontFacing != (toRight.x * toTop.y - toRight.y * toTop.x > 0.)) discard;
  vec2 grid = abs(fract(place * 40. / BREADTH) - .5) / fwidth(place * 40. / BREADTH);
  pixel = revealed(colour, edge(.5 - min(grid.x, grid.y), 1.));
#else
  pixel = inSight(colour);
#endif
}
#endif
