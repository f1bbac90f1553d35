// Columns of blocks. Each has a top, and the two sides that face the eye, down to its neighbours.

#include colours
#include plinth

SHARED vec2 place;
SHARED float height;
flat SHARED vec3 topsoil, normal;
flat SHARED vec3 column;  // its bed, its top, and its water's depth or -1 on the plinth
flat SHARED vec2 exposure;

#ifdef VERTEX
layout(location = 0) in vec2 firstCell;

vec2 middleOf(vec2 corner) { return min(corner + floor(STEP / 2.), SIZE - 1.) + .5; }

vec2 blockLevels(vec2 corner) { return ceil(levelsOf(ivec2(middleOf(corner))) / BLOCK) * BLOCK; }

void main() {
  int block = gl_VertexID / 12, face = gl_VertexID / 4 % 3;
  vec2 corner = firstCell + vec2(block % 16, block / 16) * STEP, unit = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  vec2 front = step(0., NEARER), middle = middleOf(corner), top = blockLevels(corner), exact = levelsOf(ivec2(middle));
  normal = vec3(face == 1, face == 2, face == 0) * vec3(front * 2. - 1., 1);
  height = top.y;
  vec2 beside = corner + normal.xy * STEP;
  bool outermost = any(lessThan(beside, vec2(0))) || any(greaterThanEqual(beside, SIZE));
  if (face > 0) {
    float foot = outermost ? FLOOR : blockLevels(beside).y;
    if (unit.y > 0. && (foot - height) * RISE < 0.) height = foot;
    unit = face == 1 ? vec2(front.x, unit.x) : vec2(unit.x, front.y);
  }
  place = min(corner + unit * STEP, SIZE);
  gl_Position = any(greaterThanEqual(corner, SIZE)) ? vec4(2) : projected(place, height);

  exposure = textureLod(light, middle / SIZE, 0.).xy;
  Cover shares = coverOf(step(.5, texelFetch(cover, ivec2(middle), 0)));
  float depth = (exact.y - exact.x) / SPAN, speckle = texelFetch(noise, ivec2(corner / STEP) & 63, 0).x;
  topsoil = topsoilOf(shares, exact.x);
#ifdef PAINTED
  topsoil = overpainted(topsoil, texelFetch(painted, ivec2(middle), 0), 0.);
#endif
  topsoil *= .95 + speckle * .08;
  if (depth > 0. && !outermost) topsoil = underWater(topsoil, depth + shares.fresh * .035, 1.) * (.99 + speckle * .03);
  column = vec3(depth > 0. ? min(top.x, top.y - BLOCK) : top.y, top.y, outermost ? -1. : depth);
}

#else
void main() {
  vec3 colour = topsoil;
  float down = abs(column.y - height) / BLOCK;
  if (column.z == 0. && down > .45) colour = mix(mix(strata[2].rgb, stoneColour.rgb * .6, .35), stoneColour.rgb * .8, smoothstep(.35, .6, height / SPAN / SUMMIT));
  vec3 within = abs(fract(vec3(place / STEP, down)) - .5) * (1. - abs(normal));
  float seam = edge(max(within.x, max(within.y, within.z)) - .5 + .6 * PIXEL / STEP, PIXEL / STEP);
  colour = lit(colour, normalize(normal + vec3(0, 0, .35)), exposure) * (1. - seam * (column.z > 0. ? .03 : .09));
  if (column.z < 0.) colour = plinth(place.x + SIZE.y - place.y + 300., height, column.xy, topsoil, normal.xy);
#ifdef BEHIND
  pixel = revealed(colour, seam);
#else
  pixel = inSight(colour);
#endif
}
#endif
