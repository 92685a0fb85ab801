#version 330 core
#include "kiln/forward.glsl"

in vec3 in_Position;
out vec3 direction;

// It turns with the camera but does not move, and lies on the far plane.
void main() {
    direction = in_Position;
    gl_Position = (kiln_frame.projection * vec4(mat3(kiln_frame.view) * in_Position, 1.0)).xyww;
}
