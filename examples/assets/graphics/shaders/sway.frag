#version 330 core
#include "sprite.glsl"

uniform float u_time;       // seconds
uniform float u_wind = 1.2; // pixels of sway, 40 above the pivot

// Whole rows move by whole pixels, so that the art stays crisp.
void main() {
    float root = round(v_world.x - v_local.x);
    float gust = sin(u_time * 1.3 - root * 0.03);
    float height = max(floor(v_local.y), 0.0) / 40.0;
    out_color = sprite_color(gust * u_wind * height * height);
}
