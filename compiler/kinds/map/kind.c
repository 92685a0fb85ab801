#include "compiler/kinds/map/kind.h"

#include "compiler/support/amount.h"

static void summarize(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_tilemap_info *map = info;
    fprintf(stream, "%s, %u by %u%s", kiln_name(&kiln_projection_names, map->orientation),
            map->columns, map->rows, amount_if_any(arena, map->layer_count, "layer"));
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_tilemap_info *map = info;
    header_names_add(arena, names, "MAP", map->id);
}

/* clang-format off */
const asset_kind map_kind = ASSET_KIND(
    .kind = KILN_KIND_MAP,
    .id_space = KILN_KIND_MAP,
    .resolve = NULL,
    .check = NULL,
    .bake = NULL,
    .check_baked = NULL,
    .nouns = NOUNS("map"),
    .choose_noun = NULL,
    .records_label = "maps",
    .summarize = summarize,
    .adjust_json = NULL,
    .compare_payloads = NULL,
    .list_names = list_names);
/* clang-format on */
