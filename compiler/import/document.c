#include "compiler/import/document.h"

#include "compiler/import/checksum.h"
#include "compiler/json/build.h"
#include "compiler/json/print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void add_point(cJSON *parent, const char *key, double x, double y) {
    cJSON *point = json_add_object(parent, key);
    json_add_number(point, "x", x);
    json_add_number(point, "y", y);
}

static void add_cell(cJSON *parent, const char *key, uint32_t cell) {
    json_add_number(json_add_object(parent, key), "index", cell);
}

/* Eight places are as many as a float can use. */
static void add_pivot(cJSON *parent, pivot pivot) {
    add_point(parent, "pivot", round(pivot.x * 1e8) / 1e8, round(pivot.y * 1e8) / 1e8);
}

static void add_grid(cJSON *entry, const kiln_grid *grid) {
    cJSON *object = json_add_object(entry, "grid");
    add_point(object, "origin", grid->origin_x, grid->origin_y);
    cJSON *frame = json_add_object(object, "frame");
    json_add_number(frame, "width", grid->frame_width);
    json_add_number(frame, "height", grid->frame_height);
    add_point(object, "spacing", grid->spacing_x, grid->spacing_y);
    json_add_number(object, "rows", grid->rows);
    json_add_number(object, "columns", grid->columns);
    json_add_text(object, "cell_order", "row-major");
}

static void add_clip(cJSON *clips, const kiln_clip *clip, bool tileset) {
    cJSON *object = json_add_object(clips, clip->name.text);
    json_add_text(object, "description", clip->description);
    if (tileset) {
        add_cell(object, "target", clip->target);
    }
    json_add(object, "loop", cJSON_CreateBool(clip->loop));
    cJSON *frames = json_add_array(object, "frames");
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        cJSON *frame = json_add_object(frames, NULL);
        add_cell(frame, "cell", clip->frames[i].cell);
        json_add_number(frame, "duration_ms", clip->frames[i].duration_ms);
    }
}

static void add_terrain(cJSON *terrains, const kiln_terrain *terrain) {
    cJSON *object = json_add_object(terrains, NULL);
    json_add_number(object, "id", terrain->id);
    json_add_text(object, "name", terrain->name);
    if (terrain->has_color) {
        char color[sizeof "#RRGGBBAA"];
        snprintf(color, sizeof color, "#%08x", terrain->color);
        if ((terrain->color & 0xFF) == 0xFF) {
            color[strlen("#RRGGBB")] = '\0';
        }
        json_add_text(object, "color", color);
    }
    if (terrain->probability > 0) {
        json_add_number(object, "probability", terrain->probability);
    }
    if (terrain->representative != KILN_NO_CELL) {
        add_cell(object, "representative", terrain->representative);
    }
}

static void add_wang_rule(cJSON *object, const kiln_autotile *rule) {
    json_add(object, "slot_order",
             cJSON_CreateStringArray(kiln_direction_names.words, (int)kiln_direction_names.count));
    cJSON *terrains = json_add_array(object, "terrains");
    for (uint32_t i = 0; i < rule->terrain_count; i++) {
        add_terrain(terrains, &rule->terrains[i]);
    }
    cJSON *tiles = json_add_array(object, "tiles");
    for (uint32_t i = 0; i < rule->tile_count; i++) {
        const kiln_wang_tile *tile = &rule->tiles[i];
        cJSON *item = json_add_object(tiles, NULL);
        add_cell(item, "cell", tile->cell);
        cJSON *slots = json_add_array(item, "wang");
        for (uint32_t slot = 0; slot < 8; slot++) {
            json_add_number(slots, NULL, tile->terrains[slot]);
        }
        if (tile->weight != 1) {
            json_add_number(item, "weight", tile->weight);
        }
    }
}

static void add_bitmask_rule(cJSON *object, const kiln_autotile *rule) {
    cJSON *bits = json_add_array(object, "bit_order");
    for (uint32_t i = 0; i < rule->bit_count; i++) {
        json_add_text(bits, NULL, kiln_name(&kiln_direction_names, rule->bits[i]));
    }
    cJSON *cases = json_add_object(object, "cases");
    for (uint32_t i = 0; i < rule->case_count; i++) {
        char mask[sizeof "4294967295"];
        snprintf(mask, sizeof mask, "%u", rule->cases[i].mask);
        add_cell(cases, mask, rule->cases[i].cell);
    }
}

static void add_autotile(cJSON *autotiles, const kiln_autotile *rule) {
    cJSON *object = json_add_object(autotiles, rule->name.text);
    json_add_text(object, "description", rule->description);
    json_add_text(object, "type", kiln_name(&kiln_autotile_type_names, rule->type));
    (rule->bit_count ? add_bitmask_rule : add_wang_rule)(object, rule);
}

static void add_entry(cJSON *entries, const draft_sheet *sheet, pivot usual,
                      const char *description, const char *texture) {
    cJSON *entry = json_add_object(entries, sheet->name);
    json_add_text(entry, "description", description);
    json_add_text(entry, "texture", texture);
    if (fabs(sheet->pivot.x - usual.x) + fabs(sheet->pivot.y - usual.y) > 1e-9) {
        add_pivot(entry, sheet->pivot);
    }
    add_grid(entry, &sheet->grid);
    cJSON *clips = sheet->source->clips.count ? json_add_object(entry, "animations") : NULL;
    for (uint32_t i = 0; i < sheet->source->clips.count; i++) {
        add_clip(clips, &sheet->source->clips.items[i], sheet->source->tileset);
    }
    cJSON *autotiles = sheet->source->autotiles.count ? json_add_object(entry, "autotiles") : NULL;
    for (uint32_t i = 0; i < sheet->source->autotiles.count; i++) {
        add_autotile(autotiles, &sheet->source->autotiles.items[i]);
    }
}

/* Where `manifestc init` puts the schema. */
static const char *schema_from(kiln_arena *arena, const char *listing) {
    const char *path = "schemas/sprite-tileset.schema.json";
    for (const char *slash = listing; (slash = strchr(slash, '/')); slash++) {
        path = arena_format(arena, "../%s", path);
    }
    return path;
}

char *document_print(draft *draft, const char *listing, const texture *textures) {
    kiln_arena *arena = &draft->arena;
    const draft_sheet *first = draft->sheets.items[0];
    cJSON *root = must(cJSON_CreateObject());
    json_add_text(root, "$schema", schema_from(arena, listing));
    json_add_text(root, "asset_class", "sprite-tileset");
    json_add_text(root, "version", "2.0");
    json_add_text(root, "namespace", draft->options.name_space);
    json_add_text(root, "shader", draft->options.shader);
    cJSON *defaults = json_add_object(root, "defaults");
    add_pivot(json_add_object(defaults, "sprite"),
              first->source->tileset ? SPRITE_PIVOT : first->pivot);
    add_pivot(json_add_object(defaults, "tileset"),
              first->source->tileset ? first->pivot : TILESET_PIVOT);
    cJSON *entries = json_add_object(root, first->source->tileset ? "tilesets" : "sprites");
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        const draft_sheet *sheet = draft->sheets.items[i];
        const texture *image = &textures[sheet->image];
        add_entry(entries, sheet, first->pivot,
                  checksum_description(arena, i == 0, image->checksum), image->name);
    }
    char *text = json_print(arena, root);
    cJSON_Delete(root);
    checksum_seal(text);
    return text;
}
