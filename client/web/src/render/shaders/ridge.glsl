// A far ridge: a shadow in the water, whose foot is lost in haze.
SHARED vec2 place;
SHARED vec3 far; // where it is on the ridge, and how far below the crest

uniform vec2 distant; // range, shade

#ifdef VERTEX
void main() {
  vec4 shape = outlineField(0);
  far.xy = vec2(outlineX(), atFoot() ? sea.y * 4.0 + distant.x * 2.0 : shape.x);
  far.z = far.y - shape.x;
  place = recede(far.xy, distant.x);
  gl_Position = project(place);
}
#else
uniform sampler2D stoneGrain;

void main() {
  float spread = 1.0 + distant.x / eye.w;
  vec4 crags = texture(stoneGrain, far.xy / (900.0 + distant.x * 0.7));
  float crest = exp(-far.z / (160.0 + distant.x * 0.3));
  float shade = distant.y * (0.5 + 0.5 * crest + (crags.y - 0.5) * 0.5 * crest);
  colour = vec4(waterAt(place) * (1.0 - shade) + vec3(0.0, 0.03, 0.05) * (1.0 - crest) * smoothstep(0.5, 1.0, depthAt(place)), 1.0) * smoothstep(0.0, pixel * spread * 3.0, far.z);
}
#endif
