#version 330 core
#include "shading.glsl"

layout(std140) uniform Material {
    vec4 base_color;
};
uniform samplerCube sky;

in vec3 position;
in vec3 normal;
out vec4 color; // premultiplied

void main() {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 to_eye = normalize(kiln_frame.camera_position - position);
    // The eye looks through more glass at the rim.
    float thickness = 0.22 + 0.75 * pow(1.0 - abs(dot(n, to_eye)), 2.0);
    vec3 light = thickness * base_color.rgb * (0.12 + 0.3 * kiln_diffuse(position, n));
    light += (0.06 + fresnel(n, to_eye)) * sky_light(sky, reflect(-to_eye, n), 0.0);
    for (int i = 0; i < kiln_frame.light_count; i++) {
        vec3 to_light;
        vec3 arriving = kiln_light_at(i, position, to_light);
        light += arriving * highlight(n, to_eye, to_light, 500.0);
    }
    color = vec4(light, thickness);
}
