#version 330 core

in vec2 in_Corner;
in vec4 in_Color;

uniform mat4 u_projection;
uniform mat4 u_model;

out vec4 v_color;

void main() {
    v_color = in_Color;
    gl_Position = u_projection * u_model * vec4(in_Corner, 0.0, 1.0);
}
