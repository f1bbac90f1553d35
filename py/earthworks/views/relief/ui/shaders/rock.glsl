// Detail that is finer than a cell: ribs and gullies, and the beds and blocks of bare rock.

// Return the tilt of ribs and gullies that run down a slope, at a place in the gullies texture's texels.
vec2 ribs(vec2 place, vec2 slope, float sharpness) {
  vec4 along = vec4(slope.x, (slope.x + slope.y) * .707, slope.y, (slope.y - slope.x) * .707);
  along *= along / (dot(slope, slope) + 1e-6);
  along *= along * along;
  vec4 texel = textureLod(gullies, place / 128., 0.) - .5;
  texel = clamp(texel * sharpness, -1., 1.) * (.5 + abs(texel) * 2.) * along / (dot(along, vec4(1)) + 1e-6);
  return vec2((texel.y + texel.w) * -.707 - texel.z, texel.x + (texel.y - texel.w) * .707);
}

// Read the noise as flat tiles, whose edges are `soft` of a tile wide.
vec4 tilesAt(vec2 place, vec2 soft) {
  vec2 whole = floor(place);
  return detailAt(whole + .5 + clamp((place - whole - .5) / min(soft, 1.) + .5, 0., 1.));
}

// Colour rock by its beds, which dip and waver a little, and break it into blocks that tilt by `facet`.
vec3 bedrock(vec2 place, Ground here, vec2 rough, out vec3 facet) {
  float bed = here.level * 60. + here.broad.y * 1.1 + (place.x - place.y * .6) * 9. / BREADTH + here.fine.w * .35;
  float beds = PIXEL * 60. / (SPAN * abs(RISE) * SKEW);  // to a pixel
  vec4 thick = tilesAt(vec2(bed * .45, 5), vec2(beds * .45 + .25, 1));
  float tone = .88 + thick.z * .12;
  facet = vec3(0);
#ifdef FINE
  float joints = 150. / BREADTH, weight = 1.;
  for (int octave = 0; octave < 2; octave++) {
    float shown = weight * edge(.7 - beds * 1.4, .6);
    if (shown <= 0.) break;
    vec2 across = (place + rough * .25) * joints + here.fine.xy * .9 + bed * vec2(.23, -.31), soft = vec2(PIXEL * joints, beds * 1.4) * 1.3;
    vec4 one = tilesAt(vec2(across.x, bed * 1.4), soft), other = tilesAt(vec2(across.y, bed * 1.4), soft);
    facet += vec3(other.x - .5, one.y - .5, (one.z + other.w - 1.)) * shown;
    tone += (tilesAt(vec2(9, bed * 2.9), vec2(1, beds * 4.)).x - .5) * .13 * shown + (one.x - other.y) * .05 * shown;
    bed = bed * 3.1 + one.w * .6, beds *= 3.1, joints *= 3.1, weight *= .65;
  }
#endif
  return stoneColour.rgb * mix(vec3(.87, .84, .8), vec3(1.03, .93, .79), thick.x) * tone;
}
