#version 330 core
// Pixel (x, y) gets the colour of block (x, y), so the palette is searched once a block.

uniform sampler2D scene;
uniform sampler2D palettes; // one in each row, up to its first transparent pixel
uniform int size;
uniform int palette;
uniform float dither;
uniform vec2 kiln_screen_size;

out vec4 color;

const vec3 WEIGHTS = vec3(0.3, 0.5, 0.2); // the eye's, roughly
const int BAYER[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

vec4 block_color(vec2 corner) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 within = (vec2(i % 2, i / 2) + 0.5) / 2.0 * float(size);
        sum += texture(scene, (corner + floor(within) + 0.5) / kiln_screen_size);
    }
    return sum / 4.0;
}

float gap(vec3 a, vec3 b) {
    return dot((a - b) * (a - b), WEIGHTS);
}

vec3 choose(vec3 wanted, ivec2 block) {
    ivec2 extent = textureSize(palettes, 0);
    int row = max(extent.y - 1 - palette, 0);
    vec3 best = vec3(9.0), second = best;
    for (int i = 0; i < extent.x; i++) {
        vec4 entry = texelFetch(palettes, ivec2(i, row), 0);
        if (entry.a == 0.0) {
            break;
        } else if (gap(entry.rgb, wanted) < gap(best, wanted)) {
            second = best;
            best = entry.rgb;
        } else if (gap(entry.rgb, wanted) < gap(second, wanted)) {
            second = entry.rgb;
        }
    }
    // How far `wanted` lies along the way from the best to the second, from 0 to a half.
    float along = dot((wanted - best) * (second - best), WEIGHTS) / max(gap(best, second), 1e-6);
    float pattern = (float(BAYER[block.y % 4 * 4 + block.x % 4]) + 0.5) / 16.0;
    return along > mix(0.5, pattern, dither) ? second : best;
}

void main() {
    ivec2 block = ivec2(gl_FragCoord.xy);
    vec2 corner = vec2(block * size);
    color = vec4(0.0);
    if (all(lessThan(corner, kiln_screen_size))) {
        color = block_color(corner);
        color.rgb = palette < 0 ? color.rgb : choose(color.rgb, block);
    }
}
