// The body of each shoal, from the map of the crowd. It lies behind the fish, and is the same whichever tier brings them.
#ifdef FRAGMENT
uniform sampler2D crowd;

void main() {
  vec4 here = textureLod(crowd, onScreen, 0.0);
  if (here.a < 0.012) discard;
  vec3 mean = here.rgb / here.a;
  float afar = smoothstep(1.0, 5.0, pixel);
  float body = smoothstep(mix(0.06, 0.13, afar), mix(0.5, 0.27, afar), here.a);
  float overhead = textureLod(crowd, onScreen + vec2(-0.3, 1.0) * max(40.0, pixel * 7.0) / view.zw, 0.0).a;
  float rim = smoothstep(-0.12, 0.22, here.a - overhead);
  float flash = flashAt(place, mean.xy * 2.0 - 1.0);
  float sun = sunAt(place);
  float near = smoothstep(0.15, 0.7, pixel);
  vec3 silver = lightAt(place) * vec3(0.42, 0.8, 0.98) * (flash * mix(0.1, 0.36, afar) + rim * mix(0.03, 0.1, afar)) * (1.0 - mean.z * 0.8);
  vec3 glow = vec3(0.03, 0.3, 0.42) * mean.z * glimmerAt(place) * (here.a * 0.7 + body * afar * (0.15 + flash * 0.5));
  // Its shade is the blue of deeper water: plain dark would read as smoke.
  float shade = body * mix(0.5, 0.62, afar) * sqrt(sun);
  colour = vec4(silver * body + glow + waterAt(place) * vec3(0.05, 0.24, 0.5) * shade, shade) * near;
}
#endif
