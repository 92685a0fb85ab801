#version 330 core
#include "kiln/forward.glsl"

// What a material with no parameters gets.
layout(std140) uniform Material {
    vec4 base_color;
};

in vec3 position;
in vec3 normal;
out vec4 color;

// A ball, drawn as a bright core in a halo.
void main() {
    float facing = dot(normalize(normal), normalize(kiln_frame.camera_position - position));
    float from_centre = sqrt(max(1.0 - facing * facing, 0.0));
    float core = 1.0 - smoothstep(0.13, 0.2, from_centre);
    color = vec4(base_color.rgb * (6.0 * core + 1.6 * pow(1.0 - from_centre, 3.0)), 1.0);
}
