#version 300 es
// One point for each entity id. The layout of the attributes is in protocol/frame.ts.
in vec4 aPosition;
in vec4 aBody;
in vec4 aState;
in vec4 aLit;

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform float uAlpha;
uniform float uPixelsPerMetre;
uniform float uMagnification;
uniform float uLeastRadius;
uniform float uStepsShown;
uniform float uIsNear;
uniform float uIsAnyoneLit;
uniform vec3 uPalette[16];

flat out vec4 vColour;
flat out vec2 vHeading;
// Half the point's side, in metres when near and in pixels when far.
flat out float vExtent;
// Pixels to a metre of the figure.
flat out float vScale;
// Near: the swing of the limbs, and a number from 0 to 1 that is the person's own. Far: radius and tail.
flat out vec2 vShape;
// Pose, mood and role.
flat out ivec3 vKind;

const int PLAYER = 4;
const float TURN = 6.2831853;
const float METRES_PER_CYCLE = 1.5;

void main() {
  ivec4 state = ivec4(aState * 255.0 + 0.5);
  vec2 at = mix(aPosition.xy, aPosition.zw, uAlpha);
  vec2 clip = (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(at, 1.0)).xy;
  gl_Position = vec4(state.z == 0 ? vec2(9.0) : clip, 0.0, 1.0);

  vec3 turns = aBody.xyz * 255.0 / 256.0;
  float heading = TURN * (turns.x + (fract(turns.y - turns.x + 0.5) - 0.5) * uAlpha);
  float walked = distance(aPosition.xy, aPosition.zw);
  float speed = 10.0 * walked / uStepsShown;
  bool isLit = aLit.x > 0.0;
  vScale = uPixelsPerMetre * uMagnification;
  vHeading = vec2(cos(heading), sin(heading));
  vKind = ivec3(int(aBody.w * 255.0 + 0.5), state.yz);
  vColour = vec4(uPalette[state.x], 1.0);
  if (state.z == PLAYER) vColour.rgb = vec3(1.0, 0.78, 0.34);
  if (uIsAnyoneLit > 0.0) vColour = isLit ? vec4(0.0, 1.0, 0.94, 1.0) : vec4(0.5, 0.55, 0.68, 0.4);

  if (uIsNear > 0.0) {
    float swing = sin(TURN * (turns.z + uAlpha * walked / METRES_PER_CYCLE)) * min(sqrt(0.6 * speed), 1.35);
    vShape = vec2(swing * smoothstep(0.05, 0.3, speed), fract(float(gl_VertexID) * 0.618034));
    vExtent = state.y > 0 || vKind.x > 0 || state.z > 1 ? 1.05 : 0.6;
    gl_PointSize = 2.0 * vExtent * vScale;
  } else {
    float radius = max(0.24 * uPixelsPerMetre, uLeastRadius) * (isLit ? 1.5 : state.z > 1 ? 1.3 : 1.0);
    vShape = vec2(radius, min(speed, 2.6) * 3.4 * uLeastRadius);
    // From very far, dots are larger than life, and calm people would white the streets out.
    if (!isLit && state.y == 0) vColour.a *= min(0.3 + 0.2 * uPixelsPerMetre / uLeastRadius, 1.0);
    vExtent = radius + 0.5 * vShape.y + 0.5;
    gl_PointSize = 2.0 * vExtent;
  }
}
