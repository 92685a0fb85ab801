#version 330 core
#include "sprite.glsl"

uniform vec3 u_color;
uniform float u_amount;

// Shadows are translucent, and stay as they are.
void main() {
    vec4 color = sprite_color(0.0);
    out_color = vec4(mix(color.rgb, u_color, u_amount * step(0.5, color.a)), color.a);
}
