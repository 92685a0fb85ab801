#include "compiler/kinds/sheet/kind.h"

#include "compiler/json/build.h"
#include "compiler/kinds/sheet/bases.h"
#include "compiler/kinds/sheet/image_check.h"
#include "compiler/kinds/sheet/paging.h"
#include "compiler/kinds/sheet/sheet.h"
#include "compiler/kinds/sheet/summary.h"
#include "runtime/base/checked.h"

#include <inttypes.h>
#include <string.h>

static void check(project *project) {
    sheets_check_images(project);
    sheets_check_bases(project);
    sheets_choose_pages(project);
}

static uint32_t choose_noun(const void *info) {
    return ((const kiln_sheet_info *)info)->tileset;
}

static void adjust_terrain(cJSON *json, const kiln_terrain *terrain) {
    char color[sizeof "#RRGGBBAA"];
    snprintf(color, sizeof color, "#%08" PRIX32, terrain->color);
    json_drop(json, "has_color");
    json_drop(json, "color");
    json_put(json, "color", terrain->has_color ? json_create_text(color) : cJSON_CreateNull());
    if (terrain->representative == KILN_NO_CELL) {
        json_drop(json, "representative");
        json_put(json, "representative", cJSON_CreateNull());
    }
}

static void adjust_wang_tile(cJSON *json, const kiln_wang_tile *tile) {
    cJSON *wang = cJSON_CreateArray();
    for (size_t i = 0; i < KILN_COUNT(tile->terrains); i++) {
        cJSON_AddItemToArray(wang, cJSON_DetachItemViaPointer(json, json->child));
    }
    json_put(json, "wang", wang);
}

/* The rest of a digest is the build cache's. */
static void move_hashes_to_places(cJSON *json) {
    cJSON *digests = json_take(json, "digests");
    cJSON *place = cJSON_GetObjectItemCaseSensitive(json, "places")->child;
    for (cJSON *digest = digests->child; digest; digest = digest->next, place = place->next) {
        json_put(place, "content_hash", json_take(digest, "content_hash"));
    }
    cJSON_Delete(digests);
}

static void adjust_sheet(cJSON *json, const kiln_sheet_info *sheet) {
    move_hashes_to_places(json);
    cJSON *pivot = must(cJSON_CreateObject());
    json_put(pivot, "x", json_take(json, "pivot_x"));
    json_put(pivot, "y", json_take(json, "pivot_y"));
    json_put(json, "cells", cJSON_CreateNumber((double)sheet->grid.rows * sheet->grid.columns));
    json_put(json, "pivot", pivot);
    json_drop(json, "tileset");
    cJSON *clips = json_take(json, "clips");
    for (cJSON *clip = clips->child; clip; clip = clip->next) {
        json_drop(clip, sheet->tileset ? "facing" : "target");
    }
    json_put(json, "clips", clips);
    if (!sheet->tileset) {
        json_drop(json, "autotiles");
    }
}

static void adjust_json(cJSON *json, const char *record_name, const void *record) {
    if (strcmp(record_name, "terrain") == 0) {
        adjust_terrain(json, record);
    } else if (strcmp(record_name, "wang_tile") == 0) {
        adjust_wang_tile(json, record);
    } else if (strcmp(record_name, "sheet") == 0) {
        adjust_sheet(json, record);
    }
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_sheet_info *sheet = info;
    header_names_add(arena, names, sheet->tileset ? "TILESET" : "SPRITE", sheet->id);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        header_names_add(arena, names, "CLIP", sheet->clips[i].name);
        header_names_add(arena, names, "FACING", sheet->clips[i].facing);
    }
    for (uint32_t i = 0; i < sheet->view_count; i++) {
        header_names_add(arena, names, "VIEW", sheet->views[i].name);
    }
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        header_names_add(arena, names, "ORIENTATION", sheet->orientations[i].name);
    }
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        header_names_add(arena, names, "AUTOTILE", sheet->autotiles[i].name);
    }
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        header_names_add(arena, names, "BOX", sheet->boxes[i].name);
        header_properties_add(arena, names, sheet->boxes[i].properties);
    }
    header_labels_add(arena, names, "CLASS", sheet->class_name);
    header_properties_add(arena, names, sheet->properties);
    for (uint32_t i = 0; i < sheet->note_count; i++) {
        header_labels_add(arena, names, "CLASS", sheet->notes[i].class_name);
        header_properties_add(arena, names, sheet->notes[i].properties);
        for (uint32_t j = 0; j < sheet->notes[i].shape_count; j++) {
            header_labels_add(arena, names, "OBJECT", sheet->notes[i].shapes[j].name);
            header_labels_add(arena, names, "CLASS", sheet->notes[i].shapes[j].class_name);
            header_properties_add(arena, names, sheet->notes[i].shapes[j].properties);
        }
        for (uint32_t j = 0; j < sheet->notes[i].event_count; j++) {
            header_names_add(arena, names, "EVENT", sheet->notes[i].events[j]);
        }
    }
}

/* clang-format off */
const asset_kind sheet_kind = ASSET_KIND(
    .kind = KILN_KIND_SHEET,
    .id_space = KILN_KIND_SHEET,
    .resolve = sheets_resolve,
    .check = check,
    .bake = sheets_bake_pages,
    .check_baked = sheets_check_baked_images,
    .nouns = NOUNS("sprite", "tileset"),
    .choose_noun = choose_noun,
    .records_label = "sprites and tilesets",
    .summarize = sheet_summarize,
    .adjust_json = adjust_json,
    .compare_payloads = NULL,
    .list_names = list_names);
/* clang-format on */

const document_class sheet_class = {
    .name = "sprite-tileset",
    .mark = "defaults",
    .read = sheet_document_read,
    .kinds = JSON_BIT(KILN_KIND_SHEET),
};
