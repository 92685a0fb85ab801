#version 330 core

uniform sampler2D scene;
uniform sampler2D previous;
uniform float half_life;
uniform float threshold;
uniform float kiln_delta_time;

in vec2 uv;
out vec4 color;

void main() {
    vec3 now = texture(scene, uv).rgb;
    vec3 fresh = now * step(threshold, max(now.r, max(now.g, now.b)));
    vec3 faded = texture(previous, uv).rgb * exp2(-kiln_delta_time / half_life);
    // An infinite value would never fade.
    color = vec4(min(max(fresh, faded), 65504.0), 1.0);
}
