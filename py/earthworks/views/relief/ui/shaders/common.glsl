// Goes before every shader, after the uniforms of land/render3d/uniforms.py. Each file holds both stages.
// A place is in cells from the map's north-west corner, and a height is in metres above the sea.

uniform highp sampler2D heights;
uniform sampler2D ground, slopes, cover, streams, painted, light, noise, gullies, drape;

#define SIZE map.xy
#define BREADTH map.z
#define STEP map.w
#define SPAN levels.x
#define FLOOR levels.y
#define SUMMIT levels.z
#define SEA_LEVEL levels.w
#define RISE scales.x
#define SKEW scales.y
#define TREE scales.z
#define CELLS_PER_METRE scales.w
#define PIXEL plane.z
#define DEPTH_PER_CELL plane.w
#define NEARER tilt.zw
#define TRUE_SLOPE terrain.z
#define SNOW_LINE terrain.w
#define WET (options.x > 0.)
#define CONTOUR options.y
#define FROZEN options.z
#define BLOCK options.w

// Take a place and a height to clip space.
vec4 projected(vec2 place, float height) {
  vec4 point = vec4(place, height, 1);
  return vec4(dot(point, toRight), dot(point, toTop), dot(point, toBack), 1);
}

// Read the heights of a cell's bed and top.
vec2 levelsOf(ivec2 cell) {
  vec2 texel = texelFetch(heights, clamp(cell, ivec2(0), ivec2(SIZE) - 1), 0).xy;
  return WET ? texel : texel.xx;
}

// Interpolate from b to c by Catmull-Rom, clamped so that it hardly overshoots at a cliff.
vec2 curve(vec2 a, vec2 b, vec2 c, vec2 d, float t) {
  vec2 through = b + .5 * t * (c - a + t * (2. * a - 5. * b + 4. * c - d + t * (3. * (b - c) + d - a)));
  vec2 slack = min(abs(b - a), abs(d - c)) * .25;
  return clamp(through, min(b, c) - slack, max(b, c) + slack);
}

// Interpolate the bed and the top at any place between the cells.
vec2 levelsAt(vec2 place) {
  ivec2 cell = ivec2(place - .5);
  vec2 t = place - .5 - vec2(cell), rows[4];
  for (int row = 0; row < 4; row++) {
    ivec2 at = cell + ivec2(0, row - 1);
    rows[row] = curve(levelsOf(at - ivec2(1, 0)), levelsOf(at), levelsOf(at + ivec2(1, 0)), levelsOf(at + ivec2(2, 0)), t.x);
  }
  return curve(rows[0], rows[1], rows[2], rows[3], t.y);
}

// Take a point of the mesh to a place. The points are the cells' centres, or every few of them, or places between them.
vec2 meshPlace(vec2 cell) { return min(cell, SIZE - 1.) + .5; }

vec2 meshLevels(vec2 place) {
#ifdef CURVED
  return levelsAt(place);
#else
  return levelsOf(ivec2(place));
#endif
}

vec4 noiseAt(vec2 place) { return textureLod(noise, place / 64., 0.); }

// Turn a signed distance into a coverage from 0 to 1, which fades over `width`.
float edge(float distance, float width) { return clamp(distance / width + .5, 0., 1.); }

vec3 daylight() { return mix(vec3(1.25, .74, .42), vec3(1.06, .95, .76), smoothstep(.05, .6, sun.z)); }

// Light a colour by the sky and the sun. A normal is east, south and up. `exposure` is from the light map.
vec3 lit(vec3 colour, vec3 normal, vec2 exposure) {
  float direct = max(dot(normal, sun.xyz), 0.) / (sun.z * .75 + .25) * smoothstep(.1, .9, exposure.x);
  float open = min(.55 + exposure.y, 1.12);
  vec3 sky = vec3(.14, .2, .4) * (.5 + .5 * normal.z) * open * open;
  // Sunlit ground across the valley lights the slopes that face away.
  vec3 bounce = (max(colour.r - colour.b, 0.) * vec3(.42, .2, .06) + .03) * max(.75 - dot(normal.xy, sun.xy) * .6 - direct * .5, 0.) * open;
  // Light adds up in linear values, of which a colour is about the square root.
  return colour * sqrt(sky + bounce + daylight() * direct * (.55 + .3 * open) * (.6 + .45 * min(direct, 1.)));
}
