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

// 0 at the surface and 1 on the floor. Some of it follows the screen, so that every view is lit from above.
float depthAt(vec2 place) {
  float onScreen = (place.y - eye.y) / eye.w + 0.5;
  return clamp(mix(place.y / sea.y, onScreen, 0.5), 0.0, 1.0);
}

vec3 waterAt(vec2 place) {
  float depth = depthAt(place);
  return mix(mix(shallows, midwater, smoothstep(-0.15, 0.55, depth)), abyss, smoothstep(0.3, 1.1, depth));
}

vec3 lightAt(vec2 place) {
  return sunlight * mix(vec3(1.0), vec3(0.72, 0.86, 0.98), depthAt(place));
}

float caustics(vec2 place) {
  vec2 uv = place / 330.0;
  float first = texture(waterGrain, uv + cycle * vec2(11.0, 5.0)).b;
  float second = texture(waterGrain, uv.yx * 0.77 + cycle * vec2(4.0, -9.0)).b;
  return (first * second * 2.2 + (first + second) * 0.22) * daylight;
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
#endif
