#version 330 core

layout(location = 0) in vec3 in_Position;
layout(location = 1) in vec2 in_Texcoord;

uniform mat4 u_projection;
uniform mat4 u_view;
uniform mat4 u_model;

out vec2 v_uv;
out vec2 v_local; // pixels from the pivot
out vec2 v_world;

void main() {
    vec4 world = u_model * vec4(in_Position, 1.0);
    v_uv = in_Texcoord;
    v_local = in_Position.xy;
    v_world = world.xy;
    gl_Position = u_projection * u_view * world;
}
