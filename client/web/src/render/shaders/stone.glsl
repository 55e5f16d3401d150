// Weathers and lights the relief.
#ifdef FRAGMENT
uniform sampler2D picture;
uniform sampler2D stoneGrain;

void main() {
  vec4 relief = texture(picture, onScreen);
  vec4 boulders = texture(stoneGrain, place / vec2(760.0, 470.0));
  vec4 pits = texture(stoneGrain, mat2(0.8, 0.45, -0.6, 1.1) * place / 170.0);
  vec4 grit = texture(stoneGrain, place.yx / 47.0);
  float sparkle = caustics(place);
  float edge = relief.a - 0.5 + (boulders.b - 0.5) * 0.6 + (pits.b - 0.5) * 0.2;
  float cover = clamp(edge / max(fwidth(edge), 0.001) + 0.5, 0.0, 1.0) * smoothstep(0.0, 0.05, relief.a);
  if (cover <= 0.0) discard;

  vec3 form = relief.rgb / relief.a;
  vec2 slope = form.xy * 2.0 - 1.0;
  vec3 normal = normalize(vec3(slope * 1.25 + (boulders.xy - 0.5) * 1.5 + (pits.xy - 0.5) * 0.9 + (grit.xy - 0.5) * 0.6, 0.75));
  float lit = smoothstep(-0.25, 1.0, dot(normal, vec3(-0.3, -0.88, 0.36)));
  float hollow = smoothstep(0.0, 0.75, boulders.b * 0.7 + pits.b * 0.35);

  vec3 rock = mix(vec3(0.36, 0.42, 0.48), vec3(0.44, 0.42, 0.52), form.z);
  vec3 crust = mix(vec3(0.86, 0.36, 0.5), vec3(0.95, 0.62, 0.3), smoothstep(0.4, 0.65, boulders.a));
  vec3 growth = mix(vec3(0.34, 0.56, 0.32), crust, form.z);
  rock = mix(rock, growth, smoothstep(0.55, 0.8, pits.a * 0.3 + grit.a * 0.25 + boulders.a * 0.3 + lit * 0.28) * 0.75);

  vec3 water = waterAt(place);
  float rim = smoothstep(0.3, 0.0, edge) * smoothstep(0.1, -0.5, slope.y);
  vec3 seen = rock * lightAt(place) * ((0.1 + lit * lit * 0.85) * (0.35 + hollow * 0.65) + lit * sparkle * 0.5 + rim * 0.25);
  seen += water * (0.3 + 0.22 * hollow + 0.2 * lit);
  // The foot of a rock sinks into the sand.
  cover *= smoothstep(24.0, 8.0, place.y - sea.y + (boulders.b - 0.5) * 50.0);
  colour = vec4(seen, 1.0) * cover;
}
#endif
