#version 330 core

uniform sampler2D u_image;
uniform float u_alpha;
uniform vec4 u_tint;

in vec2 v_texcoord;

out vec4 out_Color;

void main() {
    vec4 texel = texture(u_image, v_texcoord) * u_tint;
    out_Color = vec4(texel.rgb, texel.a * u_alpha);
}
