#version 330 core

uniform sampler2D scene;
uniform sampler2D trails;

in vec2 uv;
out vec4 color;

void main() {
    color = texture(scene, uv);
    color.rgb = max(color.rgb, texture(trails, uv).rgb);
}
