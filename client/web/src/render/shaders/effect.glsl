// The looks of events, of objects that are not solid, and of a visitor's touch. One of them is compiled at a time,
// chosen by a LOOK_ definition.
SHARED vec2 local;  // from its centre, in radii; for a net, along and across it in units
SHARED vec2 place;
SHARED vec4 paint; // colour, strength
SHARED vec4 state; // radius, progress, half length, seed

#ifdef VERTEX
void main() {
  vec4 ends = spriteField(0);
  state = spriteField(1);
  paint = spriteField(2);
  vec2 corner = spriteCorner();
  vec2 centre = (ends.xy + ends.zw) * 0.5;
#ifdef LOOK_NET
  state.z = distance(ends.xy, ends.zw) * 0.5;
  vec2 axis = state.z > 0.0 ? normalize(ends.zw - ends.xy) : vec2(0.0, 1.0);
  local = (corner * 2.0 - 1.0) * vec2(state.z + state.x * 0.3, state.x * 1.3);
  place = centre + axis * local.x + vec2(-axis.y, axis.x) * local.y;
#else
  vec2 low = max(centre - state.x * 1.15, view.xy);
  place = mix(low, max(low, min(centre + state.x * 1.15, view.xy + view.zw)), corner);
  local = (place - centre) / state.x;
#endif
  gl_Position = project(place);
}
#else
float bell(float offset, float width) {
  return exp(-offset * offset / (width * width));
}

float inside() {
  return smoothstep(1.1, 0.55, length(local));
}

float billows(float size, vec2 drift) {
  vec2 uv = place / size;
  return texture(waterGrain, uv + cycle * drift + texture(waterGrain, uv * 0.6 - cycle * 3.0).g * 0.14).r;
}

// The offset, in cells, to the particle of this pixel's cell in a moving grid, and a number that is its own.
vec3 particle(float cell, vec2 turns) {
  vec2 grid = place / cell - turns * cycle * 64.0;
  ivec2 index = ivec2(floor(grid)) & 63;
  vec3 own = random3(index.x + index.y * 64);
  return vec3(fract(grid) - 0.25 - own.xy * 0.5 + vec2(0.08 * wave(210.0, own.z * 60.0), 0.0), own.z);
}

// A grid this fine still shows at the present zoom.
float legible(float cell) {
  return cell * exp2(max(0.0, ceil(log2(eye.w / cell / 34.0))));
}

float shining(float cell, vec2 turns) {
  vec3 mote = particle(legible(cell), turns);
  return bell(length(mote.xy), 0.025 + mote.z * 0.04) * (0.6 + 0.4 * wave(400.0, mote.z * 200.0));
}

float bubble(float cell, float turns) {
  vec3 mote = particle(legible(cell), vec2(0.0, -turns));
  float radius = 0.04 + mote.z * mote.z * 0.11;
  float reach = length(mote.xy) / radius;
  return (smoothstep(1.1, 0.92, reach) * (0.1 + 0.6 * pow(min(reach, 1.0), 5.0)) + bell(length(mote.xy / radius + 0.4), 0.22)) * step(0.3, mote.z);
}

vec4 look() {
  float reach = length(local);
  float progress = state.y;
  vec3 tone = paint.rgb;
#if defined(LOOK_RING)
  float behind = progress - reach;
  float ripples = step(0.0, behind) * exp(-abs(behind) * 9.0) * (0.5 + 0.5 * cos(behind * 75.0));
  return vec4(tone * (bell(behind, 0.008 + pixel / state.x) * 0.7 + ripples * 0.36) * (1.0 - progress * progress), 0.0);
#elif defined(LOOK_WAVE)
  float foam = billows(sea.y * 0.12, vec2(-40.0, 9.0));
  float behind = (progress * sea.x - place.x) / (sea.y * 0.05) + (foam - 0.5) * 1.6;
  float wake = smoothstep(-0.1, 0.15, behind) * exp(-max(behind, 0.0) * 0.7);
  float streaks = texture(waterGrain, place / vec2(2600.0, 330.0) - cycle * vec2(150.0, 0.0)).r;
  return vec4(tone * wake * (0.15 + streaks * 0.55) + bell(behind, 0.16) * 0.3 + bubble(40.0, 12.0) * wake * 0.6, wake * 0.3);
#elif defined(LOOK_CLOUD)
  float mist = billows(min(state.x, 700.0) * 1.7, vec2(3.0, 2.0));
  float density = smoothstep(0.1, 0.85, inside() * (0.15 + mist * 1.2)) * 0.66;
  return vec4(tone * (0.4 + mist * 0.7) * (0.3 + 0.7 * sunlight), 1.0) * density;
#elif defined(LOOK_SPARKS)
  return vec4((tone + 0.25) * (shining(34.0, vec2(0.0, -3.0)) + shining(55.0, vec2(1.0, -2.0))) * 1.2 + tone * 0.05, 0.0) * inside();
#elif defined(LOOK_BOLTS)
  float strike = floor(cycle * 420.0);
  float fading = exp(-fract(cycle * 420.0) * 5.0) * step(1.0, liveliness);
  vec3 own = random3(int(strike));
  float down = place.y / eye.w;
  float jag = textureLod(waterGrain, vec2(own.y, down * 0.5), 0.0).r + textureLod(waterGrain, vec2(own.z, down * 1.3), 0.0).a * 0.09;
  float aside = (place.x - eye.x - (own.x - 0.5) * eye.z * 0.8) / eye.w - (jag - 0.55) * 0.4;
  float fork = aside + max(0.0, (place.y - eye.y) / eye.w + own.y * 0.4) * (own.z - 0.5) * (0.4 + jag * 2.0);
  float bolt = bell(aside, 0.003) + bell(fork, 0.0016) * 0.7 + exp(-abs(aside) * 16.0) * 0.35;
  return vec4((tone * 0.6 + 0.4) * (bolt + 0.04) * fading, 0.3) * inside();
#elif defined(LOOK_TINT)
  float overhead = smoothstep(0.35, -0.6, (place.y - eye.y) / eye.w);
  return vec4(tone * (0.3 + 0.7 * sunlight), 0.55) * (0.03 + overhead * (0.15 + 0.4 * billows(2400.0, vec2(2.0, -5.0)))) * inside();
#elif defined(LOOK_DARKNESS)
  return vec4(tone * 0.12 + abyss * 0.5, 1.0) * (0.45 + 0.25 * billows(2000.0, vec2(2.0, 1.0))) * inside();
#elif defined(LOOK_GLOW)
  float veils = pow(billows(1300.0, vec2(4.0, -3.0)), 3.0);
  return vec4(tone * (veils * 0.5 + shining(46.0, vec2(0.0, -1.0)) * (0.4 + veils * 4.0)), 0.0) * inside();
#elif defined(LOOK_SWIRL)
  float turn = atan(local.y, local.x) / TAU + log(reach + 0.04) * 0.3;
  float arms = textureLod(waterGrain, vec2(turn - cycle * 70.0, reach * 0.16 + cycle * 11.0), 0.0).r;
  float threads = textureLod(waterGrain, vec2(turn * 2.0 - cycle * 190.0, reach * 0.2), 0.0).a;
  float body = smoothstep(1.05, 0.25, reach) * smoothstep(0.02, 0.2, reach);
  return vec4(tone * (0.3 + 0.7 * sunlight) * smoothstep(0.4, 0.95, arms * 0.8 + threads * 0.3) * body * 0.7, bell(reach, 0.26) * 0.6);
#elif defined(LOOK_SNOW)
  return vec4(tone * (shining(26.0, vec2(0.0, 1.0)) * 0.6 + shining(44.0, vec2(0.0, 2.0)) + shining(80.0, vec2(1.0, 2.0))) * 0.8, 0.0) * inside();
#elif defined(LOOK_BUBBLES)
  return vec4((tone * 0.5 + 0.4) * (bubble(30.0, 9.0) + bubble(58.0, 7.0)) * 0.7 + tone * 0.05, 0.0) * inside();
#elif defined(LOOK_QUAKE)
  float silt = billows(900.0, vec2(1.0, 9.0));
  float density = smoothstep(0.25, 0.9, silt * (0.4 + 0.9 * min(1.0, 0.3 + place.y / sea.y))) * 0.3;
  return (vec4(mix(tone, sunlight, 0.4) * sunlight * 0.6, 0.8) * density + vec4(tone * shining(40.0, vec2(0.0, 7.0)), 0.0)) * inside();
#elif defined(LOOK_HEAT)
  float rise = max(0.0, -local.y);
  float plume = bell(local.x + sin(local.y * 6.0 + TAU * fract(cycle * 90.0)) * 0.05 * rise, 0.07 + rise * 0.3) * smoothstep(0.06, -0.04, local.y) * inside();
  float smoke = billows(state.x * 1.6, vec2(0.0, 40.0));
  vec3 ember = tone * (bell(reach, 0.09) * 0.8 + bell(reach, 0.45) * 0.2) * (0.9 + 0.1 * wave(330.0, state.w));
  return vec4(ember + plume * (mix(tone, vec3(0.4, 0.5, 0.6), min(1.0, rise * 2.2)) * smoke * smoke + bubble(20.0, 9.0) * 0.7), plume * smoke * 0.35);
#elif defined(LOOK_DREAD)
  float pulse = pow(0.5 + 0.5 * wave(240.0, -reach * 16.0), 4.0) * (1.0 - reach);
  return vec4(tone * (pulse * 0.2 + 0.07 + bell(reach - 0.97, 0.02) * 0.16), 0.34 * billows(state.x * 2.0, vec2(5.0, 4.0))) * smoothstep(1.05, 0.95, reach);
#elif defined(LOOK_CAVE)
  float mouth = length(local * vec2(1.0, 1.12)) + (texture(waterGrain, place / (state.x * 5.0)).r - 0.5) * 0.55;
  float hollow = smoothstep(0.86, 0.86 - max(0.05, pixel * 2.0 / state.x), mouth);
  float inward = smoothstep(0.9, 0.3, mouth + local.y * 0.3);
  vec3 worms = tone * shining(17.0, vec2(0.0)) * inward * smoothstep(0.1, -0.4, local.y) * 0.7;
  return vec4(waterAt(place) * mix(0.16, 0.05, inward) + worms, mix(0.72, 0.96, inward)) * hollow;
#elif defined(LOOK_SMOKE)
  float rise = (1.0 - local.y) * 0.5;
  float smoke = billows(state.x * 0.9, vec2(0.0, 46.0)) * 0.65 + billows(state.x * 0.37, vec2(3.0, 130.0)) * 0.35;
  float aside = local.x - rise * rise * 0.45 + wave(50.0, state.w - rise * 9.0) * 0.05 * rise;
  float plume = bell(aside, 0.012 + max(rise, 0.0) * 0.3) * smoothstep(0.0, 0.01, rise) * smoothstep(1.0, 0.25, rise);
  float density = smoothstep(0.12, 0.62, plume * (0.1 + smoke * smoke * 2.0 + exp(-abs(rise) * 9.0)));
  vec3 lit = tone * exp(-abs(rise) * 7.5) * (0.5 + smoke) + vec3(0.2, 0.24, 0.33) * smoke * smoke * 1.3 + waterAt(place) * 0.3;
  return vec4(lit, 1.0) * density * 0.8 + vec4(tone * shining(30.0, vec2(0.0, -5.0)) * plume * 1.2, 0.0);
#elif defined(LOOK_HALO)
  return vec4(tone * bell(reach, 0.48), 0.0);
#elif defined(LOOK_MARK)
  float gaps = smoothstep(-0.55, -0.35, wave(120.0, atan(local.y, local.x) * 4.0));
  return vec4(tone, 0.7) * 0.75 * bell((reach - 1.0) * state.x / pixel, 1.1) * gaps;
#elif defined(LOOK_NET)
  float across = local.y + wave(70.0, local.x * 0.02) * state.x * 0.2;
  vec2 mesh = abs(fract(vec2(local.x + across, local.x - across) / 11.0) - 0.5) * 11.0;
  float twine = 0.3 + pixel * 0.7;
  float cords = bell(min(mesh.x, mesh.y), twine) * step(abs(across), state.x) * 0.7 + bell(abs(across) - state.x, twine * 1.5);
  float floats = smoothstep(2.6 + pixel, 2.6, length(vec2(mod(local.x, 44.0) - 22.0, (across + state.x) * 1.3)));
  vec4 net = vec4(tone, 1.0) * min(cords, 1.0) * min(1.0, 0.9 / twine + 0.2) * step(abs(local.x), state.z);
  return mix(net, vec4(1.0, 0.5, 0.15, 1.0), floats) * vec4(lightAt(place), 1.0);
#endif
}

void main() {
  colour = look() * paint.a;
}
#endif
