// A picture from the scenery sheet, standing on a root and swaying more the farther it is from it.
#ifdef VERTEX
uniform vec2 sheetCells;

void main() {
  vec4 root = spriteField(0);  // place, lean, picture
  vec4 span = spriteField(1);  // distance from the root, size, width (negative mirrors it), sway
  look = spriteField(2);
  vec2 corner = spriteCorner();
  float along = span.x + (corner.x - 0.03) * span.y;
  float phase = root.x * 0.006 + root.y * 0.004;
  float swing = wave(83.0, phase - along * 0.011) + 0.4 * wave(191.0, root.x * 0.7 - along * 0.027);
  float aside = (corner.y - 0.5) * span.z + swing * span.w * liveliness * along / (1.0 + along / 170.0);
  vec2 up = vec2(sin(root.z), -cos(root.z));
  vec2 place = root.xy + up * along + vec2(-up.y, up.x) * aside;
  uv = (vec2(mod(root.w, sheetCells.x), floor(root.w / sheetCells.x)) + vec2(corner.y, 1.0 - corner.x)) / sheetCells;
  // What is rooted stands in its own shade; what floats has no sway, and no root.
  float shade = span.w > 0.0 ? mix(0.48, 1.02, smoothstep(0.0, 20.0 + span.w * span.w * 5000.0, along)) : 1.0;
  look.w *= smoothstep(1.0, 3.0, span.y / pixel);
  settle(place, shade * (0.94 + 0.14 * swing), look.z * corner.x * (0.6 + 0.25 * wave(120.0, root.x)));
}
#endif
