// What every effect starts from.
in vec2 v_uv;
in vec2 v_local;
in vec2 v_world;

uniform sampler2D u_image;
uniform float u_alpha;

out vec4 out_color;

// The sprite's colour, read that many whole pixels to the right.
vec4 sprite_color(float shift) {
    vec2 uv = v_uv + vec2(round(shift) / float(textureSize(u_image, 0).x), 0.0);
    return texture(u_image, uv) * vec4(1.0, 1.0, 1.0, u_alpha);
}
