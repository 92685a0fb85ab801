#version 330 core
// Halves the picture. Each tap falls between four pixels, and so averages them.

uniform sampler2D larger;
uniform float threshold;
uniform vec2 kiln_texel_size;

in vec2 uv;
out vec4 color;

vec3 tap(float x, float y) {
    vec3 light = texture(larger, uv + vec2(x, y) * kiln_texel_size).rgb;
#ifdef FIRST
    light = clamp(light, 0.0, 65504.0);
    float brightness = max(light.r, max(light.g, light.b));
    light *= max(brightness - threshold, 0.0) / max(brightness, 0.0001);
#endif
    return light;
}

void main() {
    vec3 corners = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    color = vec4(tap(0.0, 0.0) / 2.0 + corners / 8.0, 1.0);
}
