#include "compiler/inspect/amount.h"

#include "runtime/base/checked.h"

#include <inttypes.h>

const char *amount_of(kiln_arena *arena, uint64_t count, const char *noun) {
    return arena_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *amount_of_assets(kiln_arena *arena, const kiln_contents *contents) {
    uint32_t tilesets = 0;
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        tilesets += contents->sheets[i].tileset;
    }
    const struct {
        uint32_t count;
        const char *noun;
    } kinds[] = {
        {contents->program_count, "program"},
        {contents->material_count, "material"},
        {contents->style_count, "style"},
        {contents->sheet_count - tilesets, "sprite"},
        {tilesets, "tileset"},
        {contents->font_count, "font"},
        {contents->image_count, "image"},
    };
    const char *text = NULL;
    for (size_t i = 0; i < KILN_COUNT(kinds); i++) {
        if (kinds[i].count > 0) {
            const char *amount = amount_of(arena, kinds[i].count, kinds[i].noun);
            text = text ? arena_format(arena, "%s, %s", text, amount) : amount;
        }
    }
    return text ? text : "no assets";
}

const char *amount_of_bytes(kiln_arena *arena, uint64_t size) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double scaled = (double)size;
    size_t unit = 0;
    for (; scaled >= 1024 && unit + 1 < KILN_COUNT(units); unit++) {
        scaled /= 1024;
    }
    return arena_format(arena, "%.*f %s", unit > 0, scaled, units[unit]);
}

const char *amount_of_time(kiln_arena *arena, double milliseconds) {
    return milliseconds < 1000 ? arena_format(arena, "%.0f ms", milliseconds)
                               : arena_format(arena, "%.1f s", milliseconds / 1000);
}
