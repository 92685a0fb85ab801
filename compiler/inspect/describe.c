#include "compiler/inspect/describe.h"

#include "compiler/json/build.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"
#include "runtime/catalogue/catalogue.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Values ---- */

static cJSON *describe_text(const char *text) {
    return text ? json_create_text(text) : cJSON_CreateNull();
}

/* The shortest decimal that gives the float back: 0.1, as its author wrote it. */
static cJSON *describe_float(float value) {
    char text[32];
    int digits = FLT_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
    } while (strtof(text, NULL) != value && ++digits <= FLT_DECIMAL_DIG);
    return cJSON_CreateNumber(strtod(text, NULL));
}

/* As text, because most readers of JSON would round a number of 64 bits. */
static cJSON *describe_hash(uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    return cJSON_CreateString(text);
}

static cJSON *describe_value(const kiln_value *value) {
    static const int lengths[KILN_TYPE_BLOCK + 1] = {
        [KILN_TYPE_VEC2] = 2, [KILN_TYPE_VEC3] = 3,  [KILN_TYPE_VEC4] = 4,
        [KILN_TYPE_MAT3] = 9, [KILN_TYPE_MAT4] = 16,
    };
    switch (value->type) {
    case KILN_TYPE_FLOAT:
        return describe_float(value->as.floats[0]);
    case KILN_TYPE_INT:
        return cJSON_CreateNumber(value->as.integer);
    case KILN_TYPE_UINT:
        return cJSON_CreateNumber(value->as.natural);
    case KILN_TYPE_BOOL:
        return cJSON_CreateBool(value->as.boolean);
    default:
        break;
    }
    cJSON *json = lengths[value->type] > 0 ? cJSON_CreateArray() : cJSON_CreateNull();
    for (int i = 0; i < lengths[value->type]; i++) {
        cJSON_AddItemToArray(json, describe_float(value->as.floats[i]));
    }
    return json;
}

/* ---- Where the JSON reads better than the structs ---- */

/* Names are constants, which cJSON neither copies nor frees. */
static void put(cJSON *object, const char *name, cJSON *value) {
    cJSON_AddItemToObjectCS(object, name, must(value));
}

static cJSON *take(cJSON *object, const char *name) {
    return cJSON_DetachItemFromObjectCaseSensitive(object, name);
}

static void drop(cJSON *object, const char *name) {
    cJSON_Delete(take(object, name));
}

static void adjust_state(cJSON *json, const void *record) {
    const kiln_state *state = record;
    if (state->blend != KILN_BLEND_CUSTOM) {
        drop(json, "color_blend");
        drop(json, "alpha_blend");
    }
    if (state->front_face == KILN_WINDING_COUNTER_CLOCKWISE) {
        drop(json, "front_face");
    }
    if (state->stencil.compare == KILN_COMPARE_DISABLED) {
        drop(json, "stencil");
    }
}

static void adjust_material(cJSON *json, const void *record) {
    (void)record;
    cJSON *contract = take(json, "contract");
    while (contract->child) {
        cJSON *member = cJSON_DetachItemViaPointer(contract, contract->child);
        put(json, member->string, member);
    }
    cJSON_Delete(contract);
}

static void adjust_image(cJSON *json, const void *record) {
    (void)record;
    cJSON_GetObjectItemCaseSensitive(json, "id")->string = "path";
}

static void adjust_terrain(cJSON *json, const void *record) {
    const kiln_terrain *terrain = record;
    char color[sizeof "#RRGGBBAA"];
    snprintf(color, sizeof color, "#%08" PRIX32, terrain->color);
    drop(json, "has_color");
    drop(json, "color");
    put(json, "color", describe_text(terrain->has_color ? color : NULL));
    if (terrain->representative == KILN_NO_CELL) {
        drop(json, "representative");
        put(json, "representative", cJSON_CreateNull());
    }
}

static void adjust_wang_tile(cJSON *json, const void *record) {
    const kiln_wang_tile *tile = record;
    cJSON *wang = cJSON_CreateArray();
    for (size_t i = 0; i < KILN_COUNT(tile->terrains); i++) {
        cJSON_AddItemToArray(wang, cJSON_DetachItemViaPointer(json, json->child));
    }
    put(json, "wang", wang);
}

static void adjust_sheet(cJSON *json, const void *record) {
    const kiln_sheet_info *sheet = record;
    cJSON *pivot = must(cJSON_CreateObject());
    put(pivot, "x", take(json, "pivot_x"));
    put(pivot, "y", take(json, "pivot_y"));
    put(json, "cells", cJSON_CreateNumber((double)sheet->grid.rows * sheet->grid.columns));
    put(json, "pivot", pivot);
    drop(json, "tileset");
    cJSON *clips = take(json, "clips");
    for (cJSON *clip = clips->child; clip; clip = clip->next) {
        drop(clip, sheet->tileset ? "facing" : "target");
    }
    put(json, "clips", clips);
    if (!sheet->tileset) {
        drop(json, "autotiles");
    }
}

static const struct {
    const char *type;
    void (*adjust)(cJSON *json, const void *record);
} adjustments[] = {
    {"state", adjust_state},     {"material", adjust_material},   {"image", adjust_image},
    {"terrain", adjust_terrain}, {"wang_tile", adjust_wang_tile}, {"sheet", adjust_sheet},
};

/* ---- Records ---- */

static cJSON *describe_record(const kiln_record_type *type, const void *record, bool storage);

static cJSON *describe_list(kiln_list list, bool storage) {
    cJSON *json = must(cJSON_CreateArray());
    for (uint32_t i = 0; i < list.count; i++) {
        cJSON_AddItemToArray(json, describe_record(list.type, kiln_list_at(list, i), storage));
    }
    return json;
}

static cJSON *describe_field(const kiln_field *field, const void *record, bool storage) {
    const void *at = kiln_field_at(field, record);
    switch (field->kind) {
    case KILN_FIELD_BOOL:
        return cJSON_CreateBool(*(const bool *)at);
    case KILN_FIELD_U8:
        return cJSON_CreateNumber(*(const uint8_t *)at);
    case KILN_FIELD_U32:
        return cJSON_CreateNumber(*(const uint32_t *)at);
    case KILN_FIELD_I32:
        return cJSON_CreateNumber(*(const int32_t *)at);
    case KILN_FIELD_U64:
        return strstr(field->name, "hash") || strstr(field->name, "checksum")
                   ? describe_hash(*(const uint64_t *)at)
                   : cJSON_CreateNumber((double)*(const uint64_t *)at);
    case KILN_FIELD_ENUM:
        return cJSON_CreateString(kiln_name(field->names, *(const uint32_t *)at));
    case KILN_FIELD_FLOAT:
        return describe_float(*(const float *)at);
    case KILN_FIELD_DOUBLE:
        return cJSON_CreateNumber(*(const double *)at);
    case KILN_FIELD_TEXT:
        return describe_text(*(const char *const *)at);
    case KILN_FIELD_ID:
        return describe_text(((const kiln_id *)at)->text);
    case KILN_FIELD_VALUE:
        return describe_value(at);
    case KILN_FIELD_RECORD:
        return describe_record(field->type, at, storage);
    case KILN_FIELD_LIST:
        return describe_list(kiln_field_list(field, record), storage);
    }
    return NULL;
}

static cJSON *describe_record(const kiln_record_type *type, const void *record, bool storage) {
    if (!*type->fields[0].name) {
        return must(describe_field(&type->fields[0], record, storage));
    }
    cJSON *json = must(cJSON_CreateObject());
    for (uint32_t i = 0; i < type->field_count; i++) {
        const kiln_field *field = &type->fields[i];
        if (storage || !field->storage) {
            put(json, field->name, describe_field(field, record, storage));
        }
    }
    for (size_t i = 0; i < KILN_COUNT(adjustments); i++) {
        if (strcmp(adjustments[i].type, type->name) == 0) {
            adjustments[i].adjust(json, record);
        }
    }
    return json;
}

cJSON *describe_asset(kiln_kind kind, const void *asset) {
    return describe_record(kiln_contents_record.fields[kind].type, asset, false);
}

const char *asset_noun(kiln_kind kind, const void *asset) {
    if (kind == KILN_KIND_SHEET) {
        return ((const kiln_sheet_info *)asset)->tileset ? "tileset" : "sprite";
    }
    return kiln_contents_record.fields[kind].type->name;
}

static cJSON *describe_sheets(const kiln_contents *contents, bool tilesets) {
    cJSON *json = must(cJSON_CreateArray());
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        if (contents->sheets[i].tileset == tilesets) {
            cJSON_AddItemToArray(json, describe_asset(KILN_KIND_SHEET, &contents->sheets[i]));
        }
    }
    return json;
}

cJSON *describe_catalogue(const kiln_catalogue *catalogue) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    kiln_catalogue_facts facts = kiln_catalogue_get_facts(catalogue);
    cJSON *json = must(cJSON_CreateObject());
    put(json, "format_version", cJSON_CreateNumber(facts.format_version));
    put(json, "size", cJSON_CreateNumber((double)facts.file_size));
    put(json, "checksum", describe_hash(facts.checksum));
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (kind == KILN_KIND_SHEET) {
            put(json, "sprites", describe_sheets(contents, false));
            put(json, "tilesets", describe_sheets(contents, true));
        } else {
            put(json, kiln_contents_record.fields[kind].name,
                describe_list(kiln_contents_list(contents, kind), true));
        }
    }
    return json;
}
