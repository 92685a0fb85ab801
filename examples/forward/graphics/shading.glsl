// What the pottery's materials share.
#include "kiln/forward.glsl"

vec3 to_linear(vec3 srgb) {
    return pow(srgb, vec3(2.2));
}

vec3 sky_light(samplerCube sky, vec3 direction, float blur) {
    return 1.2 * to_linear(textureLod(sky, direction, blur).rgb);
}

// Schlick's approximation, for glaze and glass.
float fresnel(vec3 normal, vec3 to_eye) {
    return 0.05 + 0.95 * pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 5.0);
}

// Blinn and Phong's, scaled so that a tighter highlight is a brighter one.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float tightness) {
    float facing = max(dot(normal, normalize(to_eye + to_light)), 0.0);
    return 0.012 * tightness * pow(facing, tightness) * max(dot(normal, to_light), 0.0);
}
