// Enlarges the water to the screen, dithered so that its long gradients show no bands.
#ifdef FRAGMENT
uniform sampler2D picture;

void main() {
  float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  colour = vec4(texture(picture, onScreen).rgb + (dither - 0.5) / 160.0, 1.0);
}
#endif
