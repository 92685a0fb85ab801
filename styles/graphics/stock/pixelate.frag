#version 330 core

uniform sampler2D blocks;
uniform int size;

out vec4 color;

void main() {
    color = texelFetch(blocks, ivec2(gl_FragCoord.xy) / size, 0);
}
