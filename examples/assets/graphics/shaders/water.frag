#version 330 core
#include "sprite.glsl"

uniform float u_time;           // seconds
uniform float u_shimmer = 0.05; // how much the light brightens the water

// Patches of light drift over the world's pixel grid, across the edges of tiles.
void main() {
    vec2 pixel = floor(v_world);
    float light = sin(pixel.y * 0.55 + 2.0 * sin(pixel.x * 0.11 + u_time * 0.7)) *
                  sin(pixel.x * 0.17 + 1.5 * sin(pixel.y * 0.23 - u_time * 0.9));
    out_color = sprite_color(0.0);
    out_color.rgb += step(0.72, light) * u_shimmer * vec3(0.8, 1.2, 0.9);
}
