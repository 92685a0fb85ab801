#version 330 core

in vec2 v_uv;

uniform sampler2D u_image;

layout(std140) uniform Grade {
    mat3 u_mix;
    vec3 u_lift;
};

out vec4 out_color;

void main() {
    out_color = vec4(u_mix * texture(u_image, v_uv).rgb + u_lift, 1.0);
}
