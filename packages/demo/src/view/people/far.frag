#version 300 es
// From afar a person is a dot with a tail as long as their pace, so that a crowd reads as flows.
precision highp float;
flat in vec4 vColour;
flat in vec2 vHeading;
flat in float vExtent;
flat in vec2 vShape;
out vec4 colour;

void main() {
  vec2 p = (2.0 * gl_PointCoord - 1.0) * vExtent;
  float radius = vShape.x;
  float tail = vShape.y;
  vec2 fromHead = p - 0.5 * tail * vHeading;
  float behind = clamp(-dot(fromHead, vHeading), 0.0, tail);
  float share = behind / (tail + 0.01);
  float body = radius + 0.5 - length(fromHead);
  float trail = radius * (1.0 - 0.5 * share) + 0.5 - length(fromHead + behind * vHeading);
  float cover = max(clamp(body, 0.0, 1.0), clamp(trail, 0.0, 1.0) * (0.7 - 0.55 * share));
  colour = vec4(vColour.rgb, 1.0) * cover * vColour.a;
}
