// A stalk of kelp. The swell passes up it, and the current lays its top over.
#ifdef VERTEX
uniform float repeat;

void main() {
  vec4 root = spriteField(0);  // place, lean, length
  vec4 span = spriteField(1);  // width, luck
  look = spriteField(2);
  vec2 corner = spriteCorner();
  float along = corner.x * root.w;
  float swell = wave(61.0, root.x * 0.004 - along * 0.006 + span.y * 1.5) + 0.35 * wave(143.0, span.y * 60.0 - along * 0.017);
  float aside = swell * liveliness * 0.13 * along / (1.0 + along / 260.0) + pow(corner.x, 3.0) * root.w * (0.04 + span.y * 0.16);
  float width = span.x * mix(0.35, 1.0, smoothstep(0.0, 0.3, corner.x)) * sqrt(min(1.0, (1.0 - corner.x) * root.w / span.x * 0.7));
  vec2 up = vec2(sin(root.z), -cos(root.z));
  vec2 place = root.xy + up * along + vec2(-up.y, up.x) * (aside + (corner.y - 0.5) * width);
  uv = vec2(corner.y, span.y * 7.0 - along / (span.x * repeat));
  look.w *= smoothstep(1.0, 0.96, corner.x);
  settle(place, mix(0.4, 1.2, corner.x) * (0.95 + 0.14 * swell), 0.0);
}
#endif
