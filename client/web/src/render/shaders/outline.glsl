// The start of the shaders that fill one of the landscape's outlines, as a strip of upright quads.
#ifdef VERTEX
uniform highp sampler2D land;
uniform int firstPoint;
uniform int outline;

float outlineX() {
  return float(firstPoint + (gl_VertexID >> 1)) * sea.x / float(OUTLINE_POINTS - 1);
}

// Beyond its walls the sea goes on in mirror image.
vec4 outlineField(int field) {
  const int last = OUTLINE_POINTS - 1;
  int point = last - abs(abs(firstPoint + (gl_VertexID >> 1)) % (2 * last) - last);
  return texelFetch(land, ivec2(point, outline * 3 + field), 0);
}

bool atFoot() {
  return (gl_VertexID & 1) == 1;
}
#endif
