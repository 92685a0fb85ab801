#version 330 core
#include "sprite.glsl"

void main() {
    out_color = sprite_color(0.0);
}
