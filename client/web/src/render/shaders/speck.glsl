// An animal too small to have a shape: a sliver of its species' colour.
SHARED vec2 local;
SHARED vec4 paint;

#ifdef VERTEX
uniform vec4 tone;

void main() {
  vec4 where = spriteField(0);
  vec4 state = spriteField(1);
  local = spriteCorner() * 2.0 - 1.0;
  vec2 heading = vec2(cos(where.z) * where.w, sin(where.z));
  vec2 size = vec2(state.x * 0.62, max(state.x * 0.22, pixel * 0.95));
  heading = normalize(heading);
  gl_Position = project(where.xy + heading * local.x * size.x + vec2(-heading.y, heading.x) * local.y * size.y);
  float flash = pow(max(wave(95.0, (where.x + where.y * 1.6) / eye.w * 9.0 + where.z * 4.0), 0.0), 6.0);
  vec3 lit = mix(tone.rgb, vec3(0.4, 0.8, 1.0), 0.16) * (lightAt(where.xy) * 0.8 + 0.22);
  // The farther off, the fainter each one, so that it is the schools that show.
  paint = vec4(lit * (1.0 + flash * 0.55), 0.92) * state.z * tone.a * mix(1.0, 0.7, smoothstep(2.0, 9.0, pixel));
}
#else
void main() {
  colour = paint * max(0.0, 1.0 - dot(local, local));
}
#endif
