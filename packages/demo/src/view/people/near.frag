#version 300 es
// Close up a person is drawn from above, out of capsules, in metres, with x the way that they face.
precision highp float;
flat in vec4 vColour;
flat in vec2 vHeading;
flat in float vExtent;
flat in float vScale;
flat in vec2 vShape;
flat in ivec3 vKind;
out vec4 colour;

// As in protocol/frame.ts.
const int SITTING = 1, PRONE = 2, CHEERING = 3, AIMING = 4;
const int ALERT = 1, SCARED = 2;
const int GUARD = 3, DEER = 5, WOLF = 6;
const vec3 INK = vec3(0.05, 0.06, 0.11);

// The nth of the person's own numbers from 0 to 1.
float own(float n) {
  return fract(vShape.y * n);
}

float capsule(vec2 p, vec2 from, vec2 to, float radius) {
  vec2 way = to - from;
  return length(p - from - way * clamp(dot(p - from, way) / (dot(way, way) + 1e-6), 0.0, 1.0)) - radius;
}

void paint(float distance, vec3 fill) {
  colour = mix(colour, vec4(fill, 1.0), clamp(0.5 - distance * vScale, 0.0, 1.0));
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

// A deer is slender, with antlers. A wolf has a long snout and a brush.
void paintAnimal(vec2 p) {
  bool isWolf = vKind.z == WOLF;
  vec2 side = vec2(p.x, abs(p.y));
  float swing = 0.14 * vShape.x * sign(p.y);
  float legs = min(length(side - vec2(0.2 + swing, 0.14)), length(side - vec2(-0.3 - swing, 0.14))) - 0.05;
  float body = capsule(p, vec2(-0.28, 0.0), vec2(0.14, 0.0), 0.145);
  float head = min(length(p - vec2(0.4, 0.0)) - 0.1, capsule(p, vec2(0.2, 0.0), vec2(isWolf ? 0.6 : 0.52, 0.0), 0.055));
  float ears = capsule(side, vec2(0.36, 0.07), vec2(0.31, isWolf ? 0.11 : 0.16), 0.03);
  float tail = capsule(p, vec2(-0.4, 0.0), isWolf ? vec2(-0.7, swing * sign(p.y)) : vec2(-0.46, 0.0), 0.055);
  float whole = min(min(body, head), min(ears, tail));
  paint(legs, mix(INK, vColour.rgb, 0.4));
  paint(whole - 0.018, INK);
  paint(whole, vColour.rgb * (0.7 + 1.6 * side.y) * (isWolf ? vec3(1.0) : vec3(1.0, 0.85, 0.9)));
  if (!isWolf) paint(capsule(side, vec2(0.42, 0.04), vec2(0.58, 0.2), 0.018), vec3(0.95, 0.9, 0.8));
}

void main() {
  vec2 upright = (2.0 * gl_PointCoord - 1.0) * vExtent;
  vec2 p = vec2(dot(upright, vHeading), dot(upright, vec2(-vHeading.y, vHeading.x))) / (1.1 + 0.16 * vShape.y);
  if (vKind.z >= DEER) {
    colour = vec4(0.0);
    paintAnimal(p);
    colour *= vColour.a;
    return;
  }
  int pose = vKind.x;
  bool isProne = pose == PRONE;
  bool isGuard = vKind.z == GUARD;
  // Each half of the picture draws its own arm and leg.
  float swing = vShape.x * sign(p.y);
  vec2 side = vec2(p.x, abs(p.y));
  // Clothes differ a little from one person to the next, but not enough to be taken for another colour.
  vec3 dye = 0.5 + 0.5 * cos(6.2832 * (own(7.0) + vec3(0.0, 0.33, 0.67)));
  vec3 cloth = vColour.rgb * (1.0 - 0.07 * dye - 0.1 * own(3.0));
  vec3 skin = mix(vec3(0.96, 0.78, 0.64), vec3(0.56, 0.37, 0.26), own(13.0));
  vec3 hair = mix(vec3(0.3, 0.19, 0.14), vec3(0.85, 0.62, 0.3), own(29.0) * own(29.0));

  vec2 hip = vec2(isProne ? -0.2 : 0.0, 0.085);
  vec2 foot = isProne ? vec2(-0.72, 0.12) : vec2(pose == SITTING ? 0.4 : 0.06 + 0.27 * swing, 0.09);
  vec2 shoulder = vec2(isProne ? 0.22 : -0.04 - 0.03 * swing, isGuard ? 0.17 : 0.145);
  vec2 elbow = vec2(shoulder.x, 0.22);
  vec2 hand = vec2(0.07 - 0.22 * swing, 0.235);
  if (isProne) hand = vec2(0.55, 0.17);
  else if (pose == AIMING) hand = vec2(0.32, 0.04);
  else if (pose == SITTING) hand = vec2(0.2, 0.15);
  else if (pose == CHEERING) hand = vec2(0.25, 0.11);
  else if (vKind.y == SCARED) hand = vec2(0.18 - 0.1 * swing, 0.33);
  vec2 head = vec2(isProne ? 0.42 : 0.045, 0.0);
  float arm = capsule(side, elbow, hand, 0.055);
  float torso = isProne
    ? capsule(p, vec2(-0.12, 0.0), vec2(0.14, 0.0), 0.19)
    : capsule(side, vec2(-0.05, 0.0), shoulder, 0.115);

  colour = vec4(INK, 1.0) * 0.5 * (1.0 - smoothstep(0.16, 0.42, length(upright - vec2(0.06, 0.08))));
  paint(capsule(side, hip, foot, 0.066), mix(INK, cloth, 0.5));
  if (pose == AIMING) paint(capsule(p, vec2(0.3, 0.0), vec2(0.62, 0.0), 0.03), vec3(0.8));
  paint(min(arm, torso) - 0.018, INK);
  paint(length(side - hand - vec2(0.025, 0.0)) - 0.05, skin);
  paint(arm + 0.004, 0.86 * cloth);
  paint(torso, cloth * (1.0 - 0.4 * dot(upright, vec2(0.6, 0.8))));
  paint(length(p - head) - 0.126, mix(INK, cloth, 0.3));
  paint(length(p - head) - 0.112, skin);
  if (isGuard) {
    paint(length(p - head - vec2(0.06, 0.0)) - 0.112, mix(INK, cloth, 0.4));
    paint(length(p - head + vec2(0.01, 0.0)) - 0.118, mix(cloth, vec3(1.0), 0.65));
  } else paint(length(p - head + vec2(0.045, 0.0)) - 0.108, hair * (1.0 - 1.5 * dot(upright, vec2(0.6, 0.8))));
  if (vKind.y > 0) paintMood(upright);
  colour *= vColour.a;
}
