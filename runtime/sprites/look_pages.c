#include "runtime/sprites/look_pages.h"

#include "runtime/gpu/texture.h"
#include "runtime/sprites/look.h"

static bool same_traits(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

/* Fonts that are made by hand may share a texture, and read it differently. */
static uint32_t bind_page(kiln_look_pages *pages, const kiln_texture *texture,
                          const float traits[4]) {
    size_t i = 0;
    while (i < pages->count &&
           !(pages->textures[i] == texture && same_traits(&pages->traits[4 * i], traits))) {
        i++;
    }
    if (i == pages->count && i < KILN_LOOK_PAGES) {
        pages->textures[pages->count++] = texture;
        memcpy(&pages->traits[4 * i], traits, 4 * sizeof *traits);
    }
    return (uint32_t)i;
}

kiln_look_pages kiln_look_pages_of(const kiln_pass *pass) {
    const kiln_material *material = pass->device->look_material;
    kiln_look_pages pages = {0};
    for (uint32_t n = kiln_pass_setup_count(pass); pages.count == 0 && n-- > 0;) {
        const kiln_setup *setup = kiln_pass_setup(pass, n);
        for (size_t i = 0; setup->material == material && i < KILN_LOOK_PAGES; i++) {
            const char *values = (const char *)pass->bytes.data + setup->values;
            const kiln_binding *bindings = (const void *)values;
            const float *traits =
                (const void *)(values + material->pipeline->slots[KILN_LOOK_TRAITS].offset);
            bind_page(&pages, bindings[i].texture, &traits[4 * i]);
        }
    }
    return pages;
}

uint32_t kiln_look_pages_bind(kiln_look_pages *pages, const kiln_text_glyph *at) {
    const kiln_texture *texture = kiln_page_of(at);
    const bool premultiplied = texture->info.alpha == KILN_ALPHA_PREMULTIPLIED;
    const float traits[] = {kiln_spread_of(at), at->font->info->hinted, at->font->info->pixelated,
                            premultiplied};
    return bind_page(pages, texture, traits);
}

/* The first page stands in for those that are missing. */
void kiln_look_pages_give(const kiln_look_pages *pages,
                          kiln_argument arguments[KILN_LOOK_PAGE_ARGUMENTS]) {
    static const char *const keys[KILN_LOOK_PAGES] = {"page0", "page1", "page2", "page3"};
    float traits[4 * KILN_LOOK_PAGES];
    for (size_t i = 0; i < KILN_LOOK_PAGES; i++) {
        size_t page = i < pages->count ? i : 0;
        arguments[i] =
            (kiln_argument){kiln_id_of(keys[i]), kiln_image(pages->textures[page], NULL)};
        memcpy(&traits[4 * i], &pages->traits[4 * page], 4 * sizeof *traits);
    }
    arguments[KILN_LOOK_PAGES] = (kiln_argument){kiln_id_of("traits"), kiln_mat4(traits)};
}
