// The start of the shaders for what grows.
SHARED vec2 uv;
SHARED vec4 look; // turn of hue, haze or shadow, glow, opacity
SHARED vec3 light;
SHARED vec3 water;

#ifdef VERTEX
uniform vec2 distant; // range, shade

// Sets the vertex down, lit by `lit` times the light there and by its own `glow`.
void settle(vec2 place, float lit, float glow) {
  place = recede(place, distant.x);
  float haze = max(look.y, 0.0);
  float open = 1.0 + min(look.y, 0.0);
  light = (lightAt(place) * lit * open + glow * glimmerAt(place)) * (1.0 - haze);
  water = waterAt(place) * mix(0.16 + 0.14 * open, 1.0 - distant.y * 0.9, haze);
  gl_Position = project(place);
}
#else
uniform sampler2D picture;

void main() {
  vec4 paint = texture(picture, uv);
  colour = vec4(max(turnHue(paint.rgb, look.x), 0.0) * light + water * paint.a, paint.a) * look.w;
}
#endif
