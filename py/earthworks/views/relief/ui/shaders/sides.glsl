// One side of the plinth. `piece` holds its first cell and the way that it runs.

#include paints
#include plinth

SHARED vec2 place, found;
SHARED float height;

#ifdef VERTEX
void main() {
  place = meshPlace(piece.xy + piece.zw * float(gl_VertexID / 2) * STEP);
  found = meshLevels(place);
  height = gl_VertexID % 2 == 0 ? found.y : FLOOR;
  gl_Position = projected(place, height);
}

#else
void main() {
  vec3 topsoil = topsoilOf(texture(cover, place / SIZE), found.x);
  pixel = vec4(plinth(place.x + SIZE.y - place.y + 300., height, found, topsoil, piece.wz * sign(NEARER)), 1);
}
#endif
