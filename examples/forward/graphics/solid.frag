#version 330 core
#include "shading.glsl"

layout(std140) uniform Material {
    vec4 base_color;
    vec4 foot; // the colour below the glaze, and in alpha the height where the glaze stops
    mat4 shadow_matrix;
    float gloss;
};
uniform sampler2D base_color_texture;
uniform sampler2D shadow_map;
uniform samplerCube sky;

in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 color;

// How much of the sun reaches this point, from a spiral of pairs of neighbouring texels.
float sunlit(vec3 n) {
    vec4 clip = shadow_matrix * vec4(position + 0.035 * n, 1.0);
    vec3 place = 0.5 + 0.5 * clip.xyz / clip.w;
    float turn = 6.283 * fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
    vec2 spoke = vec2(cos(turn), sin(turn));
    float lit = 0.0;
    for (int i = 0; i < 6; i++) {
        spoke = mat2(-0.737, 0.675, -0.675, -0.737) * spoke;
        vec2 at = place.xy + 0.0006 * sqrt(float(i) + 0.5) * spoke;
        lit += step(min(place.z, 1.0), textureLod(shadow_map, at, 0.0).r);
        lit += step(min(place.z, 1.0), textureLodOffset(shadow_map, at, 0.0, ivec2(1, 0)).r);
    }
    return lit / 12.0;
}

void main() {
    // Glaze runs down in drips, and is thicker and darker where it stops.
    float around = 6.283 * uv.x;
    float wave = 0.5 + 0.5 * sin(11.0 * around + 2.0 * sin(4.0 * around));
    float drips = 0.02 * sin(3.0 * around) + 0.06 * wave * wave * wave;
    float above = uv.y + drips - foot.a;
    float glazed = smoothstep(0.0, 0.006, above);
    vec3 glaze = base_color.rgb * (0.55 + 0.45 * smoothstep(0.0, 0.25, above));
    vec3 albedo = mix(foot.rgb, glaze, glazed) * to_linear(texture(base_color_texture, uv).rgb);
    float shine = gloss * mix(0.15, 1.0, glazed);

    vec3 n = normalize(normal);
    vec3 to_eye = normalize(kiln_frame.camera_position - position);
    vec3 light = albedo * kiln_frame.ambient * (1.0 + 0.6 * n.y);
    float shadow = sunlit(n);
    for (int i = 0; i < kiln_frame.light_count; i++) {
        vec3 to_light;
        vec3 arriving = kiln_light_at(i, position, to_light) * (i == 0 ? shadow : 1.0);
        light += arriving * albedo * max(dot(n, to_light), 0.0);
        light += arriving * shine * highlight(n, to_eye, to_light, 8.0 + 300.0 * shine * shine);
    }
    light += shine * fresnel(n, to_eye) * sky_light(sky, reflect(-to_eye, n), 4.0 * (1.0 - shine));

    // The far floor melts into the horizon.
    float haze = smoothstep(3.0, 26.0, length(position.xz));
    color = vec4(mix(light, sky_light(sky, -to_eye, 0.0), haze), 1.0);
}
