#include "compiler/inspect/describe.h"

#include "compiler/inspect/pages.h"
#include "compiler/json/build.h"
#include "compiler/json/print.h"
#include "compiler/kinds/kinds.h"
#include "runtime/assets/contract.h"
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

/* As text where a double would round it. */
static cJSON *describe_integer(int64_t integer) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, integer);
    bool exact = integer > -(1LL << DBL_MANT_DIG) && integer < 1LL << DBL_MANT_DIG;
    return exact ? cJSON_CreateNumber((double)integer) : cJSON_CreateString(text);
}

static cJSON *describe_component(kiln_type base, const void *components, uint32_t index) {
    switch (base) {
    case KILN_TYPE_INT:
        return cJSON_CreateNumber(((const int32_t *)components)[index]);
    case KILN_TYPE_UINT:
        return cJSON_CreateNumber(((const uint32_t *)components)[index]);
    case KILN_TYPE_BOOL:
        return cJSON_CreateBool(((const bool *)components)[index]);
    default:
        return describe_float(((const float *)components)[index]);
    }
}

static cJSON *describe_element(const kiln_value *value, uint32_t index) {
    kiln_type base = kiln_type_base(value->type);
    uint32_t count = kiln_component_count(kiln_type_element(value->type));
    const void *components = kiln_value_components(value);
    if (count == 1) {
        return describe_component(base, components, index);
    }
    cJSON *json = count > 0 ? cJSON_CreateArray() : cJSON_CreateNull();
    for (uint32_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(json, describe_component(base, components, index * count + i));
    }
    return json;
}

static cJSON *describe_value(const kiln_value *value) {
    if (!kiln_is_array(value->type)) {
        return describe_element(value, 0);
    }
    cJSON *json = cJSON_CreateArray();
    for (uint32_t i = 0; i < kiln_type_length(value->type); i++) {
        cJSON_AddItemToArray(json, describe_element(value, i));
    }
    return json;
}

/* ---- Records ---- */

typedef struct manner {
    const asset_kind *kind; /* of the asset that the records are part of */
    bool storage;           /* with the fields that say how it is stored */
} manner;

static cJSON *describe_record(const kiln_record_type *type, const void *record, const manner *how);

static cJSON *describe_list(kiln_list list, const manner *how) {
    cJSON *json = must(cJSON_CreateArray());
    for (uint32_t i = 0; i < list.count; i++) {
        cJSON_AddItemToArray(json, describe_record(list.type, kiln_list_at(list, i), how));
    }
    return json;
}

static cJSON *describe_field(const kiln_field *field, const void *record, const manner *how) {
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
    case KILN_FIELD_TYPE:
        return cJSON_CreateString(kiln_type_name(*(const kiln_type *)at).text);
    case KILN_FIELD_VALUE:
        return describe_value(at);
    case KILN_FIELD_RECORD:
        return describe_record(field->type, at, how);
    case KILN_FIELD_LIST:
        return describe_list(kiln_field_list(field, record), how);
    }
    return NULL;
}

static cJSON *describe_property_value(const kiln_property *property, const manner *how) {
    char color[sizeof "#RRGGBBAA"];
    switch (property->type) {
    case KILN_PROPERTY_TEXT:
    case KILN_PROPERTY_FILE:
        return describe_text(property->text ? property->text : "");
    case KILN_PROPERTY_INTEGER:
    case KILN_PROPERTY_OBJECT:
        return describe_integer(property->integer);
    case KILN_PROPERTY_NUMBER:
        return cJSON_CreateNumber(property->number);
    case KILN_PROPERTY_BOOL:
        return cJSON_CreateBool(property->integer != 0);
    case KILN_PROPERTY_COLOR:
        snprintf(color, sizeof color, "#%08" PRIX32, (uint32_t)property->integer);
        return cJSON_CreateString(color);
    case KILN_PROPERTY_MAP:
    case KILN_PROPERTY_LIST:
        break;
    }
    const kiln_properties *members = &property->members;
    return describe_list((kiln_list){&kiln_property_record, members->items, members->count}, how);
}

static cJSON *describe_property(const kiln_property *property, const manner *how) {
    cJSON *json = must(cJSON_CreateObject());
    json_put(json, "name", describe_text(property->name.text));
    json_put(json, "type", describe_text(kiln_name(&kiln_property_type_names, property->type)));
    json_put(json, "type_name", describe_text(property->type_name));
    json_put(json, "value", describe_property_value(property, how));
    return json;
}

static cJSON *describe_record(const kiln_record_type *type, const void *record, const manner *how) {
    if (type == &kiln_property_record) {
        return describe_property(record, how);
    }
    if (!*type->fields[0].name) {
        return must(describe_field(&type->fields[0], record, how));
    }
    cJSON *json = must(cJSON_CreateObject());
    for (uint32_t i = 0; i < type->field_count; i++) {
        const kiln_field *field = &type->fields[i];
        if (how->storage || !field->storage) {
            json_put(json, field->name, describe_field(field, record, how));
        }
    }
    if (how->kind->adjust_json) {
        how->kind->adjust_json(json, type->name, record);
    }
    return json;
}

cJSON *describe_asset(kiln_kind kind, const void *asset) {
    const kiln_record_type *type = kiln_contents_list(&(kiln_contents){0}, kind).type;
    return describe_record(type, asset, &(manner){.kind = asset_kind_of(kind)});
}

/* A list for each of the kind's nouns, such as "sprites". */
static void describe_kind(json_stream *stream, const kiln_contents *contents,
                          const asset_kind *kind) {
    kiln_arena arena = {0};
    kiln_list assets = kiln_contents_list(contents, kind->kind);
    const manner how = {.kind = kind, .storage = true};
    for (const char *const *noun = kind->nouns; *noun; noun++) {
        json_stream_list(stream, arena_format(&arena, "%ss", *noun));
        for (uint32_t i = 0; i < assets.count; i++) {
            const void *asset = kiln_list_at(assets, i);
            if (kind_noun(kind, asset) == *noun) {
                json_stream_item(stream, describe_record(assets.type, asset, &how));
            }
        }
    }
    kiln_arena_free(&arena);
}

static void describe_pages(json_stream *stream, const kiln_contents *contents) {
    kiln_arena arena = {0};
    page_uses pages = pages_measure(&arena, contents);
    json_stream_list(stream, "pages");
    for (uint32_t i = 0; i < pages.count; i++) {
        const page_use *page = &pages.items[i];
        cJSON *json = must(cJSON_CreateObject());
        json_add_text(json, "path", page->image->id.text);
        json_add_number(json, "cells", page->cell_count);
        json_add_number(json, "pictures", page->picture_count);
        json_put(json, "fill", describe_float((float)page->fill));
        json_stream_item(stream, json);
    }
    kiln_arena_free(&arena);
}

void describe_catalogue(const kiln_catalogue *catalogue, FILE *file) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    kiln_catalogue_facts facts = kiln_catalogue_get_facts(catalogue);
    json_stream stream = {.file = file};
    json_stream_member(&stream, "format_version", cJSON_CreateNumber(facts.format_version));
    json_stream_member(&stream, "size", cJSON_CreateNumber((double)facts.file_size));
    json_stream_member(&stream, "checksum", describe_hash(facts.checksum));
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        describe_kind(&stream, contents, asset_kind_of(kind));
    }
    describe_pages(&stream, contents);
    json_stream_end(&stream);
}
