#include "compiler/bake/cache.h"

cache cache_open(kiln_arena *arena, const char *path, kiln_codec codec) {
    cache opened = {.catalogue =
                        kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, NULL)};
    if (!opened.catalogue) {
        return opened;
    }
    const kiln_contents *contents = kiln_catalogue_get_contents(opened.catalogue);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        if (image->payload.codec == codec) {
            map_put(arena, &opened.images, image->source_hash, image);
        }
    }
    return opened;
}

void cache_close(cache *cache) {
    kiln_release(cache->catalogue);
    cache->catalogue = NULL;
}

const kiln_image_info *cache_find(const cache *cache, const kiln_image_info *wanted) {
    const kiln_image_info *found = kiln_map_get(&cache->images, wanted->source_hash);
    bool fits = found && found->width == wanted->width && found->height == wanted->height &&
                found->level_count == wanted->level_count && found->cube == wanted->cube;
    return fits ? found : NULL;
}
