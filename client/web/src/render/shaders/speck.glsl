// An animal too small to have a shape: a sliver of its species' colour.
SHARED vec2 local;
SHARED vec4 paint;

#ifdef VERTEX
uniform sampler2D crowd;
uniform vec4 tone;
uniform vec4 lamp; // its own light's colour; 1 if it forms a shoal's body

void main() {
  vec4 where = spriteField(0);
  vec4 state = spriteField(1);
  local = spriteCorner() * 2.0 - 1.0;
  vec2 heading = normalize(vec2(cos(where.z) * where.w, sin(where.z)));
  vec2 size = vec2(state.x * 0.62, max(state.x * 0.2, pixel * 0.9));
  gl_Position = project(where.xy + heading * local.x * size.x + vec2(-heading.y, heading.x) * local.y * size.y);
  vec4 around = textureLod(crowd, project(where.xy).xy * 0.5 + 0.5, 0.0);
  float flash = max(flashAt(where.xy, around.xy / max(around.a, 0.01) * 2.0 - 1.0), spriteField(2).w);
  vec3 lit = mix(tone.rgb * mix(0.72, 0.5, lamp.a), tone.rgb * 0.5 + 0.65, flash * lamp.a) * lightAt(where.xy) + waterAt(where.xy) * 0.25;
  lit += lamp.rgb * glimmerAt(where.xy) * (0.35 + flash * 0.6);
  // The farther off, the fainter a stray one, so that it is the shoals that show.
  float stray = smoothstep(0.22, 0.08, around.a) * lamp.a;
  paint = vec4(lit, 0.92) * state.z * tone.a * mix(1.0, mix(0.75, 0.2, stray), smoothstep(1.8, 7.0, pixel));
}
#else
void main() {
  colour = paint * max(0.0, 1.0 - dot(local, local));
}
#endif
