#version 330 core
#include "bloom.glsl"

uniform sampler2D same;
uniform sampler2D smaller;
uniform float spread;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(mix(texture(same, uv).rgb, enlarge(smaller, uv), spread), 1.0);
}
