// Each tree is a card that faces the eye, shaded as if it were round. With SHADE, it is the shadow at its foot.

SHARED vec2 at;
flat SHARED vec3 leaves;
flat SHARED vec2 exposure;
flat SHARED float isFir, softness;  // the softness is a pixel's width, in the tree's units

#ifdef VERTEX
layout(location = 0) in vec4 tree;

void main() {
  int corner = (0x312210 >> 4 * (gl_VertexID % 6)) & 3;
  vec2 place = clamp(tree.xy, vec2(.5), SIZE - .5), unit = vec2(corner & 1, corner >> 1);
  vec2 t = fract(place - .5);
  ivec2 cell = ivec2(place - .5);
  vec2 column = mix(mix(levelsOf(cell), levelsOf(cell + ivec2(1, 0)), t.x), mix(levelsOf(cell + ivec2(0, 1)), levelsOf(cell + 1), t.x), t.y);
  float size = TREE * (.5 + tree.w * .32);
  bool fir = tree.z > .62 || (FROZEN > 0. && tree.z > .25);
  leaves = foliage[fir ? 4 + (int(tree.w * 40.) & 1) : int(tree.z * 97.) & 3].rgb * (.9 + fract(tree.w * 13.) * .14);
  // From afar a wood is one mass, which takes the colour of its floor and the light of its hillside.
  leaves = mix(leaves, canopyColour.rgb * vec3(1.15, 1, .8), mix(.1, .42, smoothstep(60., 400., BREADTH)));
  exposure = textureLod(light, place / SIZE, 0.).xy;
  vec3 hillside = normalize(vec3(-textureLod(slopes, (place - .5) / SIZE, 0.).xy * tilt.xy, 1));
  exposure.x *= clamp(.25 + dot(hillside, sun.xyz) / (sun.z + .2), 0., 1.15);
  isFir = float(fir);
  softness = PIXEL / size;
  gl_Position = projected(place, column.y);
#ifdef SHADE
  at = unit * 2. - 1.;
  vec2 away = -sunOnScreen.xy * vec2(1, -SKEW) * min(.5 / sun.z, 1.1) * exposure.x;
  vec2 offset = at * vec2(1.15, 1.15 * SKEW) + away;
#else
  at = mix(vec2(-1.05, -.15), vec2(1.05, 2.9), unit);
  vec2 offset = at;
#endif
  gl_Position.xy += offset * size * plane.xy;
  gl_Position.z -= size * 1.2 * DEPTH_PER_CELL;
  if (column.y - column.x > SPAN * .001 || column.x < 0.) gl_Position = vec4(2);
}

#elif defined(SHADE)
void main() { pixel = vec4(0, .05, .12, .26 * edge(.8 - length(at), .4)); }

#else
void main() {
  vec2 bulge;
  float inside;
  if (isFir > 0.) {
    float up = (at.y - .3) / 2.55, tier = fract(up * 3. + at.x * at.x * .3), width = (1. - up) * .82 + (.5 - tier) * .24 * (1. - up * .7);
    inside = min(width - abs(at.x), (up + at.x * at.x * -.1) * 2.5);
    bulge = vec2(at.x / max(width, .05), .75 - tier * 1.1 + up * .3);
  } else {
    vec3 lobes = vec3(.72 - length(at - vec2(0, 1.6)), .58 - length(at - vec2(-.42, 1.05)), .58 - length(at - vec2(.42, 1.05)));
    inside = max(lobes.x, max(lobes.y, lobes.z));
    bulge = at - vec2(0, 1.25);
  }
  float crown = edge(inside, softness), trunk = edge(min(.13 - abs(at.x), 1. - at.y), softness);
  if (max(crown, trunk) < .3) discard;
  float sunny = clamp(.55 + .5 * (bulge.x * sunOnScreen.x * .7 + bulge.y * .8 + sunOnScreen.y * .2), 0., 1.2);
  vec3 colour = mix(leaves, capColour.rgb, FROZEN * isFir * smoothstep(.25, .5, bulge.y));
  colour *= vec3(.42, .5, .62) * (.8 + .4 * exposure.y) + daylight() * sunny * (.12 + .62 * exposure.x);
  pixel = vec4(mix(vec3(.36, .24, .17), colour, crown), max(crown, trunk));
}
#endif
