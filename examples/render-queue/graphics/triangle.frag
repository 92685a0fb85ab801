#version 330 core

in vec4 v_color;

uniform float u_alpha;

out vec4 out_color;

void main() {
    out_color = vec4(v_color.rgb, v_color.a * u_alpha);
}
