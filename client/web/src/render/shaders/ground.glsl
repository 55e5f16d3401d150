// One ledge of the land, from its lit rim down to the next.
SHARED vec2 place;
SHARED vec4 shape; // the rim's y, the next rim's, its slope, sand
SHARED vec4 rock;  // colour, the sea bed's y
SHARED vec4 crust; // colour, amount

uniform float drop; // about how far this ledge lies below the bed

// How far the grain may push the rim.
float roughness() {
  return 13.0 + drop * 0.07;
}

#ifdef VERTEX
void main() {
  shape = outlineField(0);
  rock = outlineField(1);
  crust = outlineField(2);
  float margin = (roughness() + pixel * 2.0) * (1.0 + abs(shape.z));
  place = vec2(outlineX(), atFoot() ? shape.y + margin * 3.0 + 30.0 : shape.x - margin);
  gl_Position = project(place);
}
#else
vec3 sandAt(Grain grain, float below) {
  // It is seen at a low angle, so whatever lies on it is squashed.
  vec2 plane = vec2(place.x, below * 3.2 + drop * 5.0);
  float drift = texture(waterGrain, plane / 700.0).r;
  float ripples = sin(plane.y * 0.3 + plane.x * 0.05 + drift * 30.0) * smoothstep(1.6, 0.4, pixel);
  vec3 sand = mix(vec3(0.5, 0.55, 0.62), vec3(1.0, 0.93, 0.74), smoothstep(0.55, 0.2, place.y * plumb));
  float tone = 0.5 + drift * 0.26 + ripples * 0.035 + (grain.grit.a - 0.5) * 0.12 + caustics(plane * 1.1) * 0.3;
  return sand * lightAt(place) * tone + waterAt(place) * 0.3;
}

void main() {
  Grain grain = grainAt(place);
  float tilt = inversesqrt(1.0 + shape.z * shape.z);
  float below = (place.y - shape.x) * tilt;
  float rough = grain.boulders.b * 0.75 + grain.pits.b * 0.25 - 0.5;
  float edge = below + rough * roughness() * 1.6 * (1.0 - shape.w * 0.85);
  float cover = clamp(edge / pixel + 0.5, 0.0, 1.0);

  float inward = max(0.0, place.y - rock.w);
  float breadth = 55.0 + drop * 0.42;
  float rim = exp(-max(edge, 0.0) / breadth);
  float open = (0.16 + 0.95 * rim) / (1.0 + inward / 3000.0);
  float bands = texture(waterGrain, vec2(place.x / 21000.0, (place.y + place.x * 0.07 + grain.cliffs.b * 110.0) / 1500.0)).a;
  vec3 stone = rock.rgb * mix(vec3(0.72, 0.8, 0.92), vec3(1.22, 1.1, 0.98), bands);
  vec2 facing = vec2(shape.z * rim, -rim * rim) * tilt * 1.1;
  vec3 seen = rockAt(place, grain, facing, stone, vec4(crust.rgb, crust.a * rim), open, caustics(place) * rim);
  seen += lightAt(place) * mix(stone, crust.rgb, crust.a * 0.6) * 0.2 * open * exp(-max(edge, 0.0) / (3.0 + pixel * 2.0));

  float sandy = smoothstep(0.46, 0.54, shape.w * (0.55 + 0.6 * rim) - rough * 0.5 * (1.0 - rim * 0.6));
  seen = mix(seen, mix(waterAt(place) * 0.55, sandAt(grain, below), (0.3 + 0.7 * rim) * mix(0.5, 1.0, exp(-inward / 400.0))), sandy);
  // Haze gathers in the hollow behind the next ledge, and there is more of it the farther off the eye is.
  float hollow = exp(-max(shape.y - place.y, 0.0) * tilt / (40.0 + drop * 0.3)) * (1.0 - rim);
  float haze = smoothstep(600.0, 7000.0, eye.w) * 0.22 + hollow * 0.42 * smoothstep(100.0, 900.0, drop);
  seen = mix(seen * mix(0.75, 1.0, exp(-inward / 1500.0)), waterAt(place) * 0.85, haze);
  colour = vec4(seen + dither(), 1.0) * cover;
}
#endif
