// The open water and the surface. A sea with no land also has its far ridges and its floor of sand here.
#ifdef FRAGMENT
uniform float landless;

vec3 ridge(vec3 behind, vec3 water, float range, float height, float shade) {
  float spread = 1.0 + range / eye.w;
  vec2 far = eye.xy + (place - eye.xy) * spread;
  float u = far.x / (height * 7.0) + range * 0.00037;
  float outline = textureLod(waterGrain, vec2(u, 0.3), 0.0).r;
  float crags = textureLod(waterGrain, vec2(u * 4.3, 0.7), 0.0).r;
  float below = far.y - sea.y + height * (smoothstep(0.2, 0.85, outline) * 0.8 + crags * 0.24 - 0.05);
  float body = smoothstep(0.0, eye.w * spread * (0.006 + range * 0.000002), below);
  return mix(behind, water * (1.0 - shade * (0.35 + 0.65 * exp(-max(below, 0.0) / (height * 0.35)))), body);
}

// Where a level plane, seen edge on from `nearness` 0 at its horizon, lies under this pixel.
vec2 onPlane(float nearness) {
  float scale = 0.4 + nearness;
  return vec2(eye.x + (place.x - eye.x) / scale, 520.0 / scale);
}

vec3 wavesAt(vec2 plane) {
  float swell = texture(waterGrain, plane / vec2(900.0, 700.0) + cycle * vec2(6.0, 17.0)).g;
  float glitter = caustics(plane * vec2(0.8, 1.4) + swell * 60.0);
  return vec3(0.1, 0.2, 0.2) * swell * 1.6 + vec3(0.55, 0.6, 0.5) * glitter * swell;
}

// From afar the waves grow by octaves, as the shafts do, or they would blur into rays.
vec3 surface(vec3 water, float horizon) {
  float nearness = max(0.0, horizon - place.y) / max(170.0, eye.w * 0.07);
  float level = max(0.0, log2(eye.w / 700.0));
  vec2 plane = onPlane(nearness) / vec2(exp2(floor(level)), 1.0);
  vec3 waves = mix(wavesAt(plane), wavesAt(plane * vec2(0.5, 1.0)), fract(level));
  return water + sunlight * waves * smoothstep(0.0, 0.7, nearness);
}

vec3 sand(vec3 water) {
  float dune = textureLod(waterGrain, vec2(place.x / 3100.0, 0.1), 0.0).g;
  float nearness = max(0.0, place.y - sea.y + 50.0 + dune * 50.0) / 170.0;
  vec2 plane = onPlane(nearness);
  float drift = texture(waterGrain, plane / 800.0).r;
  float ripples = sin(plane.y * 0.19 + plane.x * 0.03 + drift * 26.0) * smoothstep(3.0, 0.5, pixel);
  vec3 ground = vec3(0.42, 0.62, 0.58) * (0.4 + drift * 0.45 + ripples * 0.035) + vec3(0.5, 0.52, 0.4) * caustics(plane) * 0.6;
  return mix(water, ground * lightAt(place) + water * 0.75, smoothstep(0.0, 0.55, nearness) * 0.8 / (1.0 + nearness * nearness * 0.25));
}

void main() {
  vec3 water = waterAt(place);
  // Slow veils keep the open water from being a bare gradient.
  float veil = textureLod(waterGrain, recede(place, -0.6 * eye.w) / vec2(31000.0, 9000.0) + cycle * vec2(1.0, 0.0), 0.0).g;
  vec3 seen = water * (0.94 + veil * 0.12);
  // A faint glow hangs over the abyss, against which its hills show.
  seen += vec3(0.0, 0.05, 0.075) * smoothstep(0.6, 1.0, depthAt(place)) * (0.5 + veil);
  if (landless > 0.0) {
    seen = ridge(seen, water, 7000.0, sea.y * 0.46, 0.1);
    seen = ridge(seen, water, 2600.0, sea.y * 0.24, 0.22);
    seen = ridge(seen, water, 800.0, sea.y * 0.09, 0.34);
    if (view.y + view.w > sea.y - 100.0) seen = sand(seen);
  }
  float horizon = max(90.0, eye.w * 0.04);
  if (view.y < horizon) seen = surface(seen, horizon);
  colour = vec4(seen, 1.0);
}
#endif
