// Enlarges the water to the screen, dithered so that its long gradients show no bands.
#ifdef FRAGMENT
uniform sampler2D picture;

// Bright water rolls off towards white, where clipping would leave a flat cyan.
vec3 exposed(vec3 light) {
  light.r += max(light.g - 0.9, 0.0) * 0.3;
  vec3 excess = max(light - 0.7, 0.0);
  return min(light, 0.7) + 0.3 * (1.0 - exp(-excess / 0.3));
}

void main() {
  vec2 offset = (place - eye.xy) / eye.zw;
  float beyond = smoothstep(0.0, sea.x * 0.08, abs(place.x - sea.x * 0.5) - sea.x * 0.5);
  vec3 seen = texture(picture, onScreen).rgb * (1.0 - dot(offset, offset) * 0.45) * (1.0 - beyond * 0.5);
  colour = vec4(exposed(seen) + dither(), 1.0);
}
#endif
