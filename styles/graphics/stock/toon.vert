#version 330 core
#include "../kiln/forward.glsl"

layout(location = 0) in vec3 in_Position;
layout(location = 1) in vec3 in_Normal;
layout(location = 2) in vec2 in_Texcoord;

out vec3 position;
out vec3 normal;
out vec2 uv;

void main() {
    position = (kiln_object.model * vec4(in_Position, 1.0)).xyz;
    normal = kiln_object.normal_matrix * in_Normal;
    uv = in_Texcoord;
    gl_Position = kiln_object.model_view_projection * vec4(in_Position, 1.0);
}
