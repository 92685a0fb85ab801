#version 330 core
#include "sprite.glsl"

uniform vec3 u_color = vec3(1.0);
uniform float u_amount = 0.75;

// Shadows are translucent, and stay as they are.
void main() {
    vec4 color = sprite_color(0.0);
    out_color = vec4(mix(color.rgb, u_color, u_amount * step(0.5, color.a)), color.a);
}
