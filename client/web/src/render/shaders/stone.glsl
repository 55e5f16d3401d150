// Weathers and lights the relief.
#ifdef FRAGMENT
uniform sampler2D picture;
uniform float landless;

void main() {
  vec4 relief = texture(picture, onScreen);
  Grain grain = grainAt(place);
  float sparkle = caustics(place);
  float edge = relief.a - 0.5 + (grain.boulders.b - 0.5) * 0.6 + (grain.pits.b - 0.5) * 0.2;
  float cover = clamp(edge / max(fwidth(edge), 0.001) + 0.5, 0.0, 1.0) * smoothstep(0.0, 0.05, relief.a);
  if (cover <= 0.0) discard;

  vec3 form = relief.rgb / relief.a;
  vec3 rock = mix(vec3(0.42, 0.47, 0.53), vec3(0.52, 0.48, 0.57), form.z);
  vec4 crust = mix(vec4(0.4, 0.56, 0.32, 0.75 * sunAt(place)), vec4(0.94, 0.42, 0.5, 0.8), form.z);
  vec3 seen = rockAt(place, grain, (form.xy * 2.0 - 1.0) * 1.25, rock, crust, 1.0, sparkle) + waterAt(place) * 0.08;
  // Where there is no land to hide it, the foot of a rock sinks into the sand.
  cover *= mix(1.0, smoothstep(24.0, 8.0, place.y - sea.y + (grain.boulders.b - 0.5) * 50.0), landless);
  colour = vec4(seen, 1.0) * cover;
}
#endif
