// The backdrop: a sky with two banks of clouds. `at` is in shares of the picture's height, from its middle.

SHARED vec2 at;

#ifdef VERTEX
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  at = corner * frame.xy + frame.zw;
  gl_Position = vec4(corner, .9999, 1);
}

#else
// Measure how far inside a bank of clouds this pixel is.
float insideClouds(float level, float size, float seed) {
  float x = at.x / size + seed, inside = level - at.y;
  for (float side = 0.; side < 2.; side++) {
    float puff = floor(x) + side, radius = size * (.62 + .36 * fract(puff * puff * .371 + puff * .618));
    float lift = (puff - seed) * size;
    inside = max(inside, radius - length(vec2((x - puff) * size, at.y - level - lift * lift * .16 + size * .25)));
  }
  return max(inside, level + at.x * at.x * .16 - size * .2 - at.y);
}

void main() {
  float day = smoothstep(.08, .55, sun.z), soft = fwidth(at.y) * 1.2;
  vec3 zenith = mix(vec3(.2, .24, .52), vec3(.27, .6, .9), day), haze = mix(vec3(1, .72, .52), vec3(.99, .95, .86), day);
  vec3 colour = mix(mix(vec3(.78, .52, .62), vec3(.62, .84, .96), day), zenith, smoothstep(-.12, .62, at.y));
  colour = mix(colour, haze, smoothstep(0., .55, -at.y));
  if (at.y < at.x * at.x * .2 - .2) {
    vec3 cloud = mix(haze, vec3(1), day * .8 + .2);
    colour = mix(colour, cloud, .45 * edge(insideClouds(-.36, .085, 7.3), soft));
    colour = mix(colour, cloud, .8 * edge(insideClouds(-.5, .13, 31.6), soft));
  }
  pixel = vec4(colour, 1);
}
#endif
