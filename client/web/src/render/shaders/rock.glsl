// Weathered rock, for the land and for what stands on it.
#ifdef FRAGMENT
uniform sampler2D stoneGrain;

struct Grain {
  vec4 cliffs;
  vec4 boulders;
  vec4 pits;
  vec4 grit;
};

Grain grainAt(vec2 place) {
  return Grain(
    texture(stoneGrain, mat2(1.0, 0.2, 0.15, 1.0) * place / vec2(3300.0, 2300.0)),
    texture(stoneGrain, place / vec2(760.0, 470.0)),
    texture(stoneGrain, mat2(0.8, 0.45, -0.6, 1.1) * place / 190.0),
    texture(stoneGrain, place.yx / 47.0));
}

// `facing` is which way the form as a whole leans, `crust` a coat's colour and amount, and `open` how much light gets in.
vec3 rockAt(vec2 place, Grain grain, vec2 facing, vec3 rock, vec4 crust, float open, float sparkle) {
  vec2 bumps = (grain.cliffs.xy - 0.5) * 1.1 + (grain.boulders.xy - 0.5) * 1.3 + (grain.pits.xy - 0.5) * 0.8 + (grain.grit.xy - 0.5) * 0.5;
  float lit = smoothstep(-0.25, 1.0, dot(normalize(vec3(facing + bumps, 0.75)), vec3(-0.3, -0.88, 0.36)));
  float hollow = smoothstep(0.0, 0.75, grain.boulders.b * 0.7 + grain.pits.b * 0.35);
  float coat = grain.pits.a * 0.3 + grain.grit.a * 0.25 + grain.boulders.a * 0.3 + lit * 0.28;
  vec3 paint = mix(rock, turnHue(crust.rgb, (grain.boulders.a - 0.5) * 4.0), smoothstep(0.5, 0.78, coat) * crust.a);
  vec3 seen = paint * lightAt(place) * ((0.08 + lit * lit * 0.85) * (0.4 + hollow * 0.6) + lit * sparkle * 0.45) * open;
  return seen + waterAt(place) * (0.27 + (0.12 * hollow + 0.24 * lit) * (0.35 + 0.65 * open));
}
#endif
