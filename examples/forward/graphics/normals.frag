#version 330 core
#include "kiln/forward.glsl"

in vec3 normal;
out vec4 color;

void main() {
    color = vec4(normalize(mat3(kiln_frame.view) * normal) * 0.5 + 0.5, 1.0);
}
