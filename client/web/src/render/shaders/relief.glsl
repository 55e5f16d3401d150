// Melts overlapping rocks into one relief. Red and green hold its slope, blue how much of it is living reef,
// and alpha passes one half at its edge.
SHARED vec2 local;
SHARED vec4 shape; // half length, radius, the width of its soft edge, reef
SHARED vec2 axis;

#ifdef VERTEX
void main() {
  vec4 ends = spriteField(0);
  vec4 more = spriteField(1);
  float reach = distance(ends.xy, ends.zw) * 0.5;
  axis = reach > 0.0 ? normalize(ends.zw - ends.xy) : vec2(1.0, 0.0);
  shape = vec4(reach, more.x, max(min(more.x * 0.45, 50.0), pixel * 3.0), more.y);
  local = (spriteCorner() * 2.0 - 1.0) * (vec2(reach, 0.0) + shape.y + shape.z);
  gl_Position = project((ends.xy + ends.zw) * 0.5 + axis * local.x + vec2(-axis.y, axis.x) * local.y);
}
#else
void main() {
  vec2 outward = vec2(local.x - clamp(local.x, -shape.x, shape.x), local.y);
  float cover = clamp(0.5 + (shape.y - length(outward)) / shape.z * 0.5, 0.0, 1.0);
  vec2 slope = (axis * outward.x + vec2(-axis.y, axis.x) * outward.y) / (shape.y + shape.z);
  colour = vec4(slope * 0.5 + 0.5, shape.w, 1.0) * cover;
}
#endif
