// One side of the plinth. `piece` holds its first cell and the way that it runs.

#include colours
#include plinth

SHARED vec2 place, column;
SHARED float height;

#ifdef VERTEX
void main() {
  place = meshPlace(piece.xy + piece.zw * float(gl_VertexID / 2) * STEP);
  column = meshLevels(place);
  height = gl_VertexID % 2 == 0 ? column.y : FLOOR;
  gl_Position = projected(place, height);
}

#else
void main() {
  vec3 topsoil = topsoilOf(coverOf(texture(cover, place / SIZE)), column.x);
  pixel = vec4(plinth(place.x + SIZE.y - place.y + 300., height, column, topsoil, piece.wz * sign(NEARER)), 1);
}
#endif
