// The constants that Kiln's forward pipeline gives a pass. Copy this file into your own tree, and
// include it from either stage. The blocks must keep their layout.
#ifndef KILN_FORWARD_GLSL
#define KILN_FORWARD_GLSL

#define KILN_MAX_LIGHTS 8

layout(std140) uniform KilnObject {
    mat4 model_view_projection;
    mat4 model;
    mat3 normal_matrix; // to world space; normalise the result
    vec4 tint;
} kiln_object;

struct KilnLight {
    vec3 position; // of a directional light: a unit vector towards it
    float range;   // 0 for a directional light
    vec3 color;
};

layout(std140) uniform KilnFrame {
    mat4 view;
    mat4 projection;
    vec3 camera_position;
    float time;
    vec3 ambient;
    int light_count;
    KilnLight lights[KILN_MAX_LIGHTS];
} kiln_frame;

// What arrives from light `index` at a point in world space, and the unit vector towards the light.
// A point light fades as (1 - (distance / range)^2)^2.
vec3 kiln_light_at(int index, vec3 position, out vec3 towards) {
    KilnLight light = kiln_frame.lights[index];
    if (light.range == 0.0) {
        towards = light.position;
        return light.color;
    }
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-12);
    float fade = max(1.0 - squared / (light.range * light.range), 0.0);
    towards = offset * inversesqrt(squared);
    return light.color * fade * fade;
}

// The ambient light, and Lambert's term for every other.
vec3 kiln_diffuse(vec3 position, vec3 normal) {
    vec3 sum = kiln_frame.ambient;
    for (int i = 0; i < kiln_frame.light_count; i++) {
        vec3 towards;
        vec3 light = kiln_light_at(i, position, towards);
        sum += light * max(dot(normal, towards), 0.0);
    }
    return sum;
}

#endif
