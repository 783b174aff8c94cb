#version 330 core
// The picture over a chequerboard, which shows where it is transparent. Opaque pixels pass unchanged.

uniform sampler2D picture;
uniform float square;  // The side of one square, in pixels.
in vec2 uv;
out vec4 color;

void main() {
  vec4 pixel = texture(picture, uv);
  ivec2 cell = ivec2(gl_FragCoord.xy / square);
  float grey = ((cell.x ^ cell.y) & 1) == 0 ? 0.16 : 0.22;
  color = vec4(mix(vec3(grey), pixel.rgb, pixel.a), 1.0);
}
