#version 330 core
#include "shading.glsl"

uniform samplerCube base_color_texture;

in vec3 direction;
out vec4 color;

void main() {
    color = vec4(sky_light(base_color_texture, direction, 0.0), 1.0);
}
