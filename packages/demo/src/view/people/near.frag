#version 300 es
// Close up a person is drawn from above, out of ellipses, in metres, with x the way that they face.
precision highp float;
uniform float uPixelsPerMetre;
flat in vec4 vColour;
flat in vec2 vHeading;
flat in float vExtent;
flat in vec2 vShape;
flat in ivec3 vKind;
out vec4 colour;

// As in shared/frame.ts.
const int SITTING = 1, PRONE = 2, CHEERING = 3, AIMING = 4;
const int ALERT = 1, SCARED = 2;
const int GUARD = 3;
const vec3 INK = vec3(0.05, 0.06, 0.11);

float ellipse(vec2 p, vec2 centre, vec2 radii) {
  return (length((p - centre) / radii) - 1.0) * min(radii.x, radii.y);
}

float capsule(vec2 p, vec2 from, vec2 to, float radius) {
  vec2 way = to - from;
  return length(p - from - way * clamp(dot(p - from, way) / (dot(way, way) + 1e-6), 0.0, 1.0)) - radius;
}

void paint(float distance, vec3 fill) {
  colour = mix(colour, vec4(fill, 1.0), clamp(0.5 - distance * uPixelsPerMetre, 0.0, 1.0));
}

// A question mark for the alert and an exclamation mark for the scared, upright above the head.
void paintMood(vec2 p) {
  vec2 arc = p - vec2(0.0, -0.73);
  float hook = arc.x < 0.0 && arc.y > 0.0 ? 1.0 : abs(length(arc) - 0.085) - 0.032;
  float question = min(hook, capsule(p, vec2(0.0, -0.645), vec2(0.0, -0.59), 0.032));
  float mark = vKind.y == ALERT ? question : capsule(p, vec2(0.0, -0.8), vec2(0.0, -0.61), 0.042);
  mark = min(mark, length(p - vec2(0.0, -0.48)) - 0.044);
  paint(mark - 0.03, INK);
  paint(mark, vKind.y == ALERT ? vec3(0.98, 0.9, 0.3) : vec3(1.0, 0.5, 0.3));
}

void main() {
  vec2 upright = (2.0 * gl_PointCoord - 1.0) * vExtent;
  vec2 p = vec2(dot(upright, vHeading), dot(upright, vec2(-vHeading.y, vHeading.x))) / (1.1 + 0.16 * vShape.y);
  int pose = vKind.x;
  bool isProne = pose == PRONE;
  bool isGuard = vKind.z == GUARD;
  // Each half of the picture draws its own arm and leg.
  float swing = vShape.x * sign(p.y);
  vec2 side = vec2(p.x, abs(p.y));
  vec3 cloth = vColour.rgb * (0.88 + 0.12 * fract(vShape.y * 7.0));
  vec3 skin = mix(vec3(0.96, 0.78, 0.64), vec3(0.5, 0.33, 0.23), fract(vShape.y * 13.0));
  vec3 hair = mix(vec3(0.13, 0.1, 0.11), vec3(0.66, 0.46, 0.24), pow(fract(vShape.y * 29.0), 2.5));

  vec2 hip = vec2(isProne ? -0.2 : 0.0, 0.08);
  vec2 foot = isProne ? vec2(-0.72, 0.12) : vec2(pose == SITTING ? 0.4 : 0.04 + 0.24 * swing, 0.085);
  vec2 shoulder = vec2(isProne ? 0.22 : 0.03 * -swing, 0.2);
  vec2 hand = vec2(0.02 - 0.19 * swing, 0.255);
  if (isProne) hand = vec2(0.55, 0.17);
  else if (pose == AIMING) hand = vec2(0.32, 0.04);
  else if (pose == SITTING) hand = vec2(0.2, 0.15);
  else if (pose == CHEERING || vKind.y == SCARED) hand = vec2(0.16 - 0.1 * swing, 0.34);
  vec2 head = vec2(isProne ? 0.42 : 0.035, 0.0);
  float arm = capsule(side, shoulder, hand, 0.052);
  float torso = isProne
    ? ellipse(p, vec2(0.03, 0.0), vec2(0.35, 0.21))
    : ellipse(p, vec2(shoulder.x * side.y / 0.2 - 0.015, 0.0), vec2(0.15, isGuard ? 0.27 : 0.245));

  colour = vec4(INK, 1.0) * 0.5 * smoothstep(0.4, 0.16, length(upright - vec2(0.06, 0.08)));
  paint(capsule(side, hip, foot, 0.062), mix(INK, cloth, 0.42));
  if (pose == AIMING) paint(capsule(p, vec2(0.3, 0.0), vec2(0.62, 0.0), 0.03), vec3(0.8));
  paint(min(arm, torso) - 0.02, INK);
  paint(arm, 0.82 * cloth);
  paint(length(side - hand) - 0.048, skin);
  paint(torso, cloth * (1.0 - 0.45 * dot(upright, vec2(0.6, 0.8))));
  paint(length(p - head) - 0.098, skin);
  if (isGuard) {
    paint(length(p - head - vec2(0.05, 0.0)) - 0.115, INK);
    paint(length(p - head) - 0.112, vec3(0.95));
  } else paint(length(p - head + vec2(0.035, 0.0)) - 0.095, hair);
  if (vKind.y > 0) paintMood(upright);
  colour *= vColour.a;
}
