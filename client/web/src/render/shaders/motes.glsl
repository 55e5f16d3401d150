// Drifting particles. They need no data: each layer is a scatter that repeats, and fades in and out with the zoom.
SHARED vec2 local;
SHARED vec3 glow;

#ifdef VERTEX
uniform sampler2D blooms;

// The rest show only in a bloom.
const int EVERYWHERE = 2400;

void main() {
  int number = spriteNumber();
  float zoom = log2(max(eye.z, eye.w));
  float level = floor(zoom) + mod(float(number % 3) - floor(zoom), 3.0);
  float age = (level + 1.0 - zoom) / 3.0;
  float span = exp2(level + 1.0);
  vec3 home = random3(number);
  vec3 own = random3(number + 9001);
  float nearness = 0.55 + own.x * own.x * 1.1;
  vec2 drift = cycle * vec2(floor(own.y * 3.0) - 1.0, 1.0) + 0.002 * vec2(wave(37.0, own.z * TAU), wave(29.0, home.z * TAU));
  vec2 centre = eye.xy + (fract(home.xy + drift - eye.xy * nearness / span) - 0.5) * span;
  vec2 thick = textureLod(blooms, centre / sea, 0.0).rg;
  float living = step(float(EVERYWHERE), float(number));
  float shown = mix(1.0, smoothstep(0.0, 0.25, thick.x + thick.y - home.z * 0.8 - 0.08), living) * mix(1.0, 0.3, smoothstep(2500.0, 9000.0, eye.w));
  float blur = step(0.95, own.x) * (1.0 - living);
  float radius = max(eye.w * (0.0011 + 0.0016 * home.z + blur * 0.012 * own.y), pixel * 1.2);
  local = spriteCorner() * 2.0 - 1.0;
  gl_Position = project(centre + local * radius * step(0.001, shown));

  float twinkle = 0.5 + 0.5 * wave(60.0 + floor(own.z * 120.0), home.x * 90.0);
  vec3 dust = lightAt(centre) * mix(vec3(0.7, 0.9, 1.0), own.z * (thick.x + thick.y) < thick.x ? vec3(0.9, 1.5, 0.7) : vec3(1.9, 0.9, 0.8), living) * (0.14 + 0.26 * twinkle);
  vec3 alive = mix(vec3(0.1, 0.9, 0.8), vec3(0.3, 0.5, 1.0), own.y) * glimmerAt(centre) * pow(twinkle, 5.0);
  glow = (dust + alive) * shown * sin(age * TAU * 0.5) * (1.0 - blur * 0.8) * step(0.0, centre.y) * step(centre.y, sea.y);
}
#else
void main() {
  colour = vec4(glow * smoothstep(1.0, 0.25, length(local)), 0.0);
}
#endif
