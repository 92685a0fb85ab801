#version 330 core

uniform sampler2D scene;
uniform sampler2D depth;
uniform sampler2D normals;
uniform vec4 ink;
uniform int width;
uniform float depth_step;
uniform float crease_angle;
uniform float reach;
uniform mat4 kiln_inverse_projection;

out vec4 color;

vec4 fetch(sampler2D image, ivec2 offset) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + offset;
    return texelFetch(image, clamp(pixel, ivec2(0), textureSize(image, 0) - 1), 0);
}

float distance_of(float stored) {
    vec4 point = kiln_inverse_projection * vec4(0.0, 0.0, stored * 2.0 - 1.0, 1.0);
    return abs(point.z / point.w);
}

// Stored depth is linear across a plane, however steep, so there the neighbours average to the
// centre. The line lies on the nearer side of a step, and a screen's edge is no step.
bool is_silhouette(ivec2 offset) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    offset = min(offset, min(pixel, textureSize(depth, 0) - 1 - pixel));
    float here = distance_of(fetch(depth, ivec2(0)).r);
    float around = distance_of((fetch(depth, offset).r + fetch(depth, -offset).r) / 2.0);
    return 2.0 * (around - here) > depth_step * here;
}

// The two samples are `width` apart, and so the line is that wide.
bool is_crease(ivec2 offset) {
    vec4 a = fetch(normals, offset - offset / 2);
    vec4 b = fetch(normals, -(offset / 2));
    return a.a * b.a > 0.0 &&
           dot(a.xyz * 2.0 - 1.0, b.xyz * 2.0 - 1.0) < cos(radians(crease_angle));
}

void main() {
    ivec2 across = ivec2(width, 0);
    bool line = is_silhouette(across) || is_silhouette(across.yx) ||
                is_crease(across) || is_crease(across.yx);
    line = line && distance_of(fetch(depth, ivec2(0)).r) <= reach;
    color = mix(fetch(scene, ivec2(0)), vec4(ink.rgb, 1.0), line ? min(ink.a, 1.0) : 0.0);
}
