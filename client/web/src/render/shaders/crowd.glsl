// Sums animals into a soft map of the crowd: red and green hold their heading, blue how luminous they are, and alpha how
// dense. A sprite is one animal, or with CLUSTERS a box full of them.
SHARED vec2 local; // in widths of its soft edge
SHARED vec2 box;
SHARED vec4 paint;

#ifdef VERTEX
uniform vec3 kind; // of single animals: pitch at rest, lean, luminosity

// Square units to each fish of a shoal, times the density that stands for one.
const float ROOM = 324.0 * 0.6;

void main() {
  vec4 where = spriteField(0);
  vec4 more = spriteField(1);
#ifdef CLUSTERS
  vec2 heading = where.zw;
  vec2 halfSides = more.xy;
  vec2 members = more.zw;
#else
  float climb = (where.z - kind.x) / kind.y;
  vec2 heading = vec2(cos(climb) * where.w, sin(climb));
  vec2 halfSides = vec2(0.0);
  vec2 members = vec2(more.z, kind.z);
#endif
  float soft = max(max(42.0, pixel * 9.0), max(halfSides.x, halfSides.y) * 0.8);
  box = max(halfSides / soft, 0.3);
  local = (spriteCorner() * 2.0 - 1.0) * (box + 1.0);
  paint = vec4(heading * 0.5 + 0.5, members.y, 1.0) * members.x * ROOM / (4.0 * box.x * box.y * soft * soft);
  gl_Position = project(where.xy + local * soft);
}
#else
void main() {
  vec2 cover = smoothstep(-1.0, 1.0, local + box) - smoothstep(-1.0, 1.0, local - box);
  colour = paint * cover.x * cover.y;
  colour *= (1.0 - exp(-colour.a)) / max(colour.a, 1e-6);
}
#endif
