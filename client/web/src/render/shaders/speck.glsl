// An animal too small to have a shape: a sliver of its species' colour.
SHARED vec2 local;
flat SHARED vec4 paint;

#ifdef VERTEX
uniform vec3 tone;

void main() {
  vec4 where = spriteField(0);
  vec4 state = spriteField(1);
  local = spriteCorner() * 2.0 - 1.0;
  vec2 heading = vec2(cos(where.z) * where.w, sin(where.z));
  vec2 size = vec2(state.x * 0.62, max(state.x * 0.24, pixel * 1.1));
  heading = normalize(heading);
  gl_Position = project(where.xy + heading * local.x * size.x + vec2(-heading.y, heading.x) * local.y * size.y);
  float flash = pow(max(wave(95.0, (where.x + where.y * 1.6) / eye.w * 9.0 + where.z * 4.0), 0.0), 6.0);
  paint = vec4(tone * (lightAt(where.xy) * 0.8 + 0.22) * (1.0 + flash * 0.45), 0.85) * state.z;
}
#else
void main() {
  colour = paint * max(0.0, 1.0 - dot(local, local));
}
#endif
