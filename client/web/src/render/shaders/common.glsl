precision highp float;
precision highp int;

// Filled once a frame by gpu.ts. Places are in world units, with y growing downward.
layout(std140) uniform Scene {
  vec4 view;      // what this screen shows: left, top, width, height
  vec4 eye;       // the whole picture, which on a wall spans several screens: centre, size
  vec2 sea;       // the world's size
  float cycle;    // how far through the loop of animation, in [0, 1)
  float pixel;    // units to a pixel
  vec3 sunlight;
  float daylight;
  vec3 shallows;
  float glimmer;  // how much living light shows
  vec3 midwater;
  float liveliness; // 1, or less for those who ask for reduced motion
  vec3 abyss;
  float plumb;    // the depth, as `depthAt` has it, of one unit
};

uniform sampler2D waterGrain;

const float TAU = 6.2831853;

// All motion repeats a whole number of times in a cycle, so that the clock wraps unseen and never loses precision.
float wave(float turns, float phase) {
  return sin(TAU * fract(turns * cycle) + phase);
}

vec4 project(vec2 place) {
  vec2 unit = (place - view.xy) / view.zw;
  return vec4(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
}

// Where a thing appears that lies `range` behind the animals.
vec2 recede(vec2 place, float range) {
  return eye.xy + (place - eye.xy) / (1.0 + range / eye.w);
}

// 0 at the surface and 1 in the abyss. A little of it follows the screen, so that every view is lit from above.
float depthAt(vec2 place) {
  float onScreen = (place.y - eye.y) / eye.w;
  return max(place.y * plumb + onScreen * 0.2 * max(0.0, 1.0 - eye.w * plumb * 1.5) + 0.03, 0.0);
}

// The share of the surface's light that reaches a place.
float sunAt(vec2 place) {
  return exp(-pow(depthAt(place) * 3.4 + 0.001, 1.5));
}

// How much living light shows: by night, and always in the deep.
float glimmerAt(vec2 place) {
  return max(glimmer, smoothstep(0.3, 0.62, depthAt(place)));
}

vec3 waterAt(vec2 place) {
  float depth = depthAt(place);
  vec3 lit = mix(mix(shallows, midwater, smoothstep(-0.1, 0.27, depth)), abyss, smoothstep(0.12, 0.62, depth));
  return mix(lit, vec3(0.016, 0.072, 0.18), smoothstep(0.4, 0.9, depth));
}

// Red goes first. In the dark the eye adapts, most of all to what is near and straight ahead.
vec3 lightAt(vec2 place) {
  float sun = sunAt(place);
  vec2 aside = (place - eye.xy) / eye.zw;
  float gaze = exp(-dot(aside, aside) * 5.0) / (1.0 + eye.w / 1500.0);
  vec3 dusk = vec3(0.22, 0.42, 0.66) + vec3(0.7, 0.62, 0.45) * gaze;
  return mix(dusk, sunlight, pow(vec3(sun), vec3(0.75, 0.5, 0.42)));
}

// Silver flanks throw the light back at some headings and not at others, in bands that sweep across a shoal.
float flashAt(vec2 place, vec2 heading) {
  float band = textureLod(waterGrain, place / 6100.0 + cycle * vec2(2.0, 1.0), 0.0).g;
  float glint = 0.5 + 0.5 * wave(130.0, band * 17.0 + heading.y * 3.2 + heading.x * 1.4);
  return glint * glint * glint;
}

float caustics(vec2 place) {
  vec2 uv = place / 330.0;
  float first = texture(waterGrain, uv + cycle * vec2(11.0, 5.0)).b;
  float second = texture(waterGrain, uv.yx * 0.77 + cycle * vec2(4.0, -9.0)).b;
  return (first * second * 2.2 + (first + second) * 0.22) * mix(0.3, 1.0, daylight) * smoothstep(0.4, 0.08, place.y * plumb);
}

vec3 random3(int key) {
  uvec3 bits = (uint(key) + 1u) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
  return vec3(bits >> 8) / 16777216.0;
}

vec3 turnHue(vec3 colour, float angle) {
  const vec3 grey = vec3(0.57735);
  return colour * cos(angle) + cross(grey, colour) * sin(angle) + grey * dot(grey, colour) * (1.0 - cos(angle));
}

#ifdef VERTEX
// Sprites are read from a texture by vertex number, which software renderers draw far faster than instances.
uniform highp sampler2D sprites;
uniform int firstSprite;
uniform int segments;

int spriteNumber() {
  return gl_VertexID / (segments * 2 + 4);
}

vec4 spriteField(int field) {
  int texel = (firstSprite + spriteNumber()) * 3 + field;
  return texelFetch(sprites, ivec2(texel % SPRITE_ROW, texel / SPRITE_ROW), 0);
}

// Along and across the strip, each in [0, 1]. Its first and last vertices come twice, to part it from its neighbours.
vec2 spriteCorner() {
  int corner = clamp(gl_VertexID % (segments * 2 + 4) - 1, 0, segments * 2 + 1);
  return vec2(float(corner >> 1) / float(segments), float(corner & 1));
}
// No varying is `flat`: Metal takes such a value from another vertex than WebGL does, and emulating that is slow or hangs.
#define SHARED out
#else
#define SHARED in
out vec4 colour; // premultiplied, so that an alpha of 0 adds light

float dither() {
  return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) / 160.0;
}
#endif
