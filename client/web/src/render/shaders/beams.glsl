// The light in the water itself: blooms, and shafts from the sun or the moon.
#ifdef FRAGMENT
uniform sampler2D blooms;

float shaftsAt(float across, float spacing) {
  float u = across / spacing;
  float broad = textureLod(waterGrain, vec2(u * 0.11 + cycle, cycle * 3.0), 0.0).g;
  float fine = textureLod(waterGrain, vec2(u * 0.1 - cycle, cycle * 4.0), 0.0).a;
  float threads = textureLod(waterGrain, vec2(u * 0.29 + cycle * 2.0, cycle * 5.0), 0.0).a;
  return smoothstep(0.36, 0.95, broad * 0.62 + fine * 0.36 + threads * 0.13);
}

// Two spacings fade into each other as the camera zooms, so that about as many shafts are always in view.
float shafts() {
  vec2 offset = (place - eye.xy) / eye.w;
  float across = eye.x * 0.6 + eye.w * (offset.x + offset.y * 0.3) / (1.0 + offset.y * 0.4);
  float level = log2(eye.w / 2.5);
  float spacing = exp2(floor(level));
  return mix(shaftsAt(across, spacing), shaftsAt(across, spacing * 2.0), fract(level));
}

// Eddies draw the coarse cells of the stream out into wisps.
vec4 bloom(float sun) {
  vec2 uv = place / vec2(5200.0, 3000.0);
  vec2 eddy = vec2(textureLod(waterGrain, uv + cycle * vec2(1.0, 0.0), 0.0).g, textureLod(waterGrain, uv.yx + 0.4 - cycle, 0.0).g) - 0.5;
  vec2 thick = textureLod(blooms, place / sea + eddy * 0.022, 0.0).rg;
  float wisps = textureLod(waterGrain, uv * vec2(1.0, 2.0) + eddy * 0.16 + cycle * vec2(-2.0, 0.0), 0.0).r;
  thick *= (0.35 + wisps * wisps * 2.2) * mix(0.55, 1.0, smoothstep(500.0, 4000.0, eye.w));
  vec3 lit = (vec3(0.13, 0.36, 0.17) * thick.x + vec3(0.42, 0.2, 0.22) * thick.y) * sunlight * (0.2 + 0.8 * sun);
  vec3 glowing = (vec3(0.0, 0.3, 0.3) * thick.x + vec3(0.14, 0.08, 0.3) * thick.y) * glimmerAt(place) * wisps;
  return vec4(lit + glowing, min(1.0, thick.x + thick.y) * 0.24 * sun);
}

void main() {
  vec2 offset = (place - eye.xy) / eye.zw;
  float above = sunAt(place);
  vec2 toSun = (offset - vec2(-0.16, -0.62)) * vec2(1.25, 1.0);
  float sun = exp(-dot(toSun, toSun) * 2.6);
  vec3 beam = sunlight * mix(vec3(0.1, 0.5, 0.75), vec3(0.6, 0.74, 0.58), above * above) * (0.62 + 0.38 * daylight);
  float rays = shafts() * smoothstep(0.75, -0.6, offset.y) * smoothstep(0.08, 0.85, above);
  colour = bloom(above) + vec4(beam * (sun * 0.25 * above + rays * (0.2 + 0.42 * sun)), 0.0);
}
#endif
