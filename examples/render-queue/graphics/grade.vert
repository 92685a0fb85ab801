#version 330 core

in vec2 in_Corner; // from (0, 0) to (1, 1) is the whole screen

out vec2 v_uv;

// Near the far plane, so that the depth test keeps it behind everything else.
void main() {
    v_uv = in_Corner;
    gl_Position = vec4(in_Corner * 2.0 - 1.0, 0.99, 1.0);
}
