// Enlarges without the diamonds of plain linear filtering.
vec3 enlarge(sampler2D image, vec2 at) {
    vec2 reach = 0.75 / vec2(textureSize(image, 0));
    vec2 other = vec2(reach.x, -reach.y);
    return (texture(image, at + reach).rgb + texture(image, at - reach).rgb +
            texture(image, at + other).rgb + texture(image, at - other).rgb) / 4.0;
}
