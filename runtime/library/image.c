#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/gpu/texture.h"
#include "runtime/library/kinds.h"

#include <kiln/texture.h>

static uint64_t hash_image(const void *info) {
    const kiln_image_info *image = info;
    return kiln_hash(&image->content_hash, sizeof image->content_hash, kiln_image_shape(image));
}

static const void *build_image(kiln_builder *self, const kiln_asset *asset, const void *pixels,
                               kiln_error *error) {
    const kiln_image_info *image = asset->info;
    kiln_texture *texture = kiln_builder_reuse(self, KILN_KIND_IMAGE, asset->own_hash);
    if (!texture && image->source.white && self->device->swizzles) {
        texture = kiln_texture_create_white(self->device, image, pixels, error);
    } else if (!texture) {
        kiln_texture_options options = {
            .name = image->id.text,
            .width = image->width,
            .height = image->height,
            .pixels = {pixels, kiln_image_size(image)},
            .level_count = image->level_count,
            .bottom_up = true,
            .alpha = image->alpha,
            .shape = kiln_image_texture_shape(image),
            .layer_count = image->layer_count,
        };
        texture = kiln_texture_create(self->device, &options, error);
    }
    return kiln_retain(kiln_builder_share(self, KILN_KIND_IMAGE, asset->own_hash, texture, error));
}

/* clang-format off */
KILN_KIND_LOADER(image,
    .hash_content = hash_image,
    .link = NULL,
    .accepts_material = NULL,
    .build = build_image);
/* clang-format on */
