#version 330 core
#include "bloom.glsl"

uniform sampler2D scene;
uniform sampler2D glow;
uniform float strength;

in vec2 uv;
out vec4 color;

void main() {
    color = texture(scene, uv);
    color.rgb += strength * enlarge(glow, uv);
}
