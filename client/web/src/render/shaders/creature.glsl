// One species' sheet, bent to swim. The sheet has three panels, top to bottom: body, near flipper, living light.
SHARED vec2 body;   // in body lengths from its middle, with the head toward +x
SHARED vec3 light;
SHARED vec4 haze;   // light added by the water and by moods; opacity
SHARED vec4 pose; // cosine and sine of the flipper's swing, turn of hue, glow

uniform vec4 bounds;  // of a panel, in body lengths: left, top, width, height
uniform vec4 gait;    // tail sweep, undulation, pulse, flipper swing
uniform vec2 shoulder;

#ifdef VERTEX
uniform vec4 aura;  // the colour of its rarity, and how strongly it shows
uniform vec2 finish; // silver, haze

void main() {
  vec4 where = spriteField(0);  // place, pitch, facing (negative to the left, small while turning)
  vec4 state = spriteField(1);  // length, stroke, opacity, turn of hue
  vec4 mood = spriteField(2);   // effort, fear, fury (or love, below 0), how sharply it is turning
  body = bounds.xy + spriteCorner() * bounds.zw;

  float stroke = state.y * TAU;
  float aft = max(0.0, 0.3 - body.x);
  float beat = sin(stroke - aft * 3.6);
  vec2 bent = body;
  bent.x += gait.x * aft * aft * 0.085 * mood.x * beat * beat;
  bent.y += gait.y * (aft * aft - 0.06) * mood.x * beat;
  bent.y *= 1.0 + gait.z * sin(stroke - aft * 2.5) * smoothstep(0.5, -0.1, body.x);
  bent.x -= gait.z * 0.35 * cos(stroke) * (0.5 - body.x);

  vec2 heading = vec2(cos(where.z), sin(where.z));
  vec2 place = where.xy + (heading * bent.x + vec2(-heading.y, heading.x) * bent.y) * vec2(where.w, 1.0) * state.x;
  gl_Position = project(place);

  // Silver flanks flash as they turn, and where a band of light crosses the school.
  float flash = max(flashAt(where.xy, heading * vec2(where.w, 1.0)) * 0.8, mood.w);
  light = lightAt(where.xy) * (1.04 + finish.x * (flash * 1.15 - 0.3) + gait.x * aft * beat * 0.16 + mood.y * 0.15) + 0.1 * (1.0 - daylight);
  float throb = 0.75 + 0.25 * wave(1100.0, 0.0) * liveliness;
  vec3 flush = vec3(0.07, 0.08, 0.08) * mood.y + vec3(0.62, -0.08, -0.14) * max(mood.z, 0.0) * throb + vec3(0.3, 0.02, 0.14) * max(-mood.z, 0.0);
  float sheen = pow(0.5 + 0.5 * wave(260.0, body.x * 4.0 + state.w * 40.0), 3.0);
  float veil = finish.y + 0.05 * sin(state.w * 300.0);
  light *= (1.0 - veil) * mix(vec3(1.0), vec3(0.62, 0.92, 1.0), veil);
  haze = vec4(waterAt(where.xy) * (0.17 + veil * 0.8) + flush + aura.rgb * aura.a * sheen, state.z);
  float swing = gait.w * sin(stroke + 1.0);
  pose = vec4(cos(swing), sin(swing), state.w, 0.5 + 0.9 * glimmerAt(where.xy));
}
#else
uniform sampler2D picture;

vec4 panel(float number, vec2 point) {
  vec2 uv = clamp((point - bounds.xy) / bounds.zw, 0.0, 1.0);
  return texture(picture, vec2(uv.x, (number + uv.y) / 3.0), -0.4);
}

void main() {
  vec4 paint = panel(0.0, body);
  vec4 flipper = panel(1.0, shoulder + mat2(pose.x, pose.y, -pose.y, pose.x) * (body - shoulder));
  paint = flipper + paint * (1.0 - flipper.a);
  paint.rgb += cross(vec3(0.57735), paint.rgb) * pose.z;
  colour = vec4(paint.rgb * light + haze.rgb * paint.a + panel(2.0, body).rgb * pose.w, paint.a) * haze.a;
}
#endif
