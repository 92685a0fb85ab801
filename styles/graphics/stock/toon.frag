#version 330 core
#include "../kiln/forward.glsl"

layout(std140) uniform Material {
    vec4 base_color;
    int bands;
    float highlight;
    float rim;
};
uniform sampler2D base_color_texture;

in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 color;

void main() {
    vec3 facing = normalize(normal);
    vec3 to_eye = normalize(kiln_frame.camera_position - position);
    float edge = step(dot(facing, to_eye), 0.3);
    vec3 diffuse = kiln_frame.ambient;
    vec3 gloss = vec3(0.0);
    for (int i = 0; i < kiln_frame.light_count; i++) {
        vec3 towards;
        vec3 light = kiln_light_at(i, position, towards);
        float level = ceil(clamp(dot(facing, towards), 0.0, 1.0) * float(bands)) / float(bands);
        float spot = step(0.985, dot(facing, normalize(towards + to_eye)));
        diffuse += light * level * (1.0 + rim * edge);
        gloss += light * level * highlight * spot;
    }
    vec4 surface = base_color * kiln_object.tint * texture(base_color_texture, uv);
    color = vec4(surface.rgb * diffuse + gloss, surface.a);
}
