// The start of every shader that covers the screen.
SHARED vec2 place;
SHARED vec2 onScreen;

#ifdef VERTEX
void main() {
  onScreen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  place = view.xy + vec2(onScreen.x, 1.0 - onScreen.y) * view.zw;
  gl_Position = vec4(onScreen * 2.0 - 1.0, 0.0, 1.0);
}
#endif
