#version 330 core

uniform sampler2D picture; // linear light, at twice the screen's size

out vec4 color;

// Krzysztof Narkowicz's fit of the ACES curve.
vec3 tonemap(vec3 x) {
    return clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = 2 * ivec2(gl_FragCoord.xy) + ivec2(i % 2, i / 2);
        sum += tonemap(0.7 * texelFetch(picture, texel, 0).rgb);
    }
    color = vec4(pow(sum / 4.0, vec3(1.0 / 2.2)), 1.0);
}
