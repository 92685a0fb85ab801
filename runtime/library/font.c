#include "runtime/format/kinds.h"
#include "runtime/library/kinds.h"

static bool link_font(kiln_linker *self, const void *info) {
    const kiln_font_info *font = info;
    for (uint32_t i = 0; i < font->page_count; i++) {
        if (!kiln_linker_follow(self, KILN_KIND_IMAGE, font->pages[i])) {
            return false;
        }
    }
    return kiln_font_check_pages(font, &self->generation->catalogue.index, self->error) ||
           kiln_blame(self->error, "font", font->id.text);
}

/* A font points into its catalogue, so sharing it would keep old files open. */
static const void *build_font(kiln_builder *self, const kiln_asset *asset, const void *payloads,
                              kiln_error *error) {
    (void)payloads;
    const kiln_font_info *info = asset->info;
    const kiln_texture **pages =
        kiln_builder_find_pages(self, info->pages, info->page_count, error);
    if (!pages) {
        return NULL;
    }
    kiln_font_options options = {info, asset->owner, pages, asset->catalogue};
    return kiln_font_create(self->device, &options, error);
}

/* clang-format off */
KILN_KIND_LOADER(font,
    .hash_content = NULL,
    .link = link_font,
    .accepts_material = NULL,
    .build = build_font);
/* clang-format on */
