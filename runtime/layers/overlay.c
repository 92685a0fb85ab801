#include "runtime/layers/overlay.h"

#include "runtime/base/error.h"
#include "runtime/layers/images.h"
#include "runtime/layers/repainting.h"

/* Lays `layer` over `winners`, whose items have room for both. */
static void lay_over(kiln_asset_list *winners, kiln_asset_list layer, bool keep_existing) {
    if (layer.count == 0) {
        return;
    }
    /* Moved up, the earlier assets stay ahead of what is written from the start. */
    kiln_asset *earlier = winners->items + layer.count;
    memmove(earlier, winners->items, winners->count * sizeof *earlier);
    kiln_pairs both = {.before = {earlier, winners->count}, .after = layer};
    winners->count = 0;
    const kiln_asset *below, *above;
    while (kiln_pairs_next(&both, &below, &above)) {
        winners->items[winners->count++] = !above || (below && keep_existing) ? *below : *above;
    }
}

static kiln_list layer_list(const kiln_layer *layer, kiln_kind kind) {
    return kiln_contents_list(kiln_catalogue_get_contents(layer->catalogue), kind);
}

/* `winners` and `spare` each have room for every layer's assets. */
static void lay_all(const kiln_layers *layers, kiln_kind kind, kiln_asset_list *winners,
                    kiln_asset *spare) {
    for (const kiln_layer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        kiln_list list = layer_list(layer, kind);
        bool lowest = winners->count == 0;
        kiln_asset *assets = lowest ? winners->items : spare;
        for (uint32_t i = 0; i < list.count; i++) {
            assets[i] = (kiln_asset){.info = kiln_list_at(list, i),
                                     .catalogue = layer->catalogue,
                                     .owner = layer->catalogue};
        }
        if (lowest) {
            winners->count = list.count;
        } else {
            lay_over(winners, (kiln_asset_list){spare, list.count}, layer->keep_existing);
        }
    }
}

static bool overlay_kind(kiln_overlay *overlay, const kiln_layers *layers, kiln_kind kind,
                         kiln_asset_list topmost, kiln_error *error) {
    uint64_t most = topmost.count;
    for (uint32_t i = 0; i < layers->count; i++) {
        most += layer_list(&layers->items[i], kind).count;
    }
    if (most > UINT32_MAX / (2 * KILN_KIND_COUNT)) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the layers have too many assets to count");
    }
    if (most == 0) {
        return true;
    }
    kiln_arena *arena = &overlay->arena;
    kiln_asset_list *winners = &overlay->assets[kind];
    winners->items = kiln_arena_allocate(arena, (size_t)most, sizeof *winners->items, error);
    if (kind == KILN_KIND_IMAGE && layers->count > 1) {
        return winners->items !=
               NULL; /* kiln_overlay_images fills it, once their users are known */
    }
    kiln_asset *spare =
        winners->items ? kiln_allocate_raw(&arena->allocator, (size_t)most * sizeof *spare, error)
                       : NULL;
    if (!spare) {
        return false;
    }
    lay_all(layers, kind, winners, spare);
    lay_over(winners, topmost, false);
    kiln_free(&arena->allocator, spare);
    return true;
}

static void destroy_overlay(void *object) {
    kiln_arena_free(&((kiln_overlay *)object)->arena);
}

kiln_overlay *kiln_overlay_create(const kiln_layers *layers, kiln_asset_list manuals,
                                  kiln_error *error) {
    kiln_arena arena = {.allocator = layers->arena.allocator};
    kiln_overlay *overlay = kiln_arena_allocate(&arena, 1, sizeof *overlay, error);
    if (!overlay) {
        return NULL;
    }
    kiln_object_init(&overlay->object, destroy_overlay);
    overlay->arena = arena;
    bool laid = true;
    for (kiln_kind kind = 0; laid && kind < KILN_KIND_COUNT; kind++) {
        kiln_asset_list topmost = kind == KILN_KIND_MATERIAL ? manuals : (kiln_asset_list){0};
        laid = overlay_kind(overlay, layers, kind, topmost, error);
    }
    if (!laid || (layers->count > 1 && !(kiln_overlay_images(overlay, layers, error) &&
                                         kiln_overlay_repaint(overlay, layers, error)))) {
        kiln_object_release(overlay);
        return NULL;
    }
    return overlay;
}
