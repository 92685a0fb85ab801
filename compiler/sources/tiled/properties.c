#include "compiler/sources/tiled/properties.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/tiled/values.h"
#include "compiler/support/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Past this, a double does not hold every integer. */
#define LARGEST_EXACT (INT64_C(1) << 53)

/* In the order of kiln_property_type. */
static const char *const type_words[] = {"string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list"};
static const kiln_names types = {"property type", type_words, KILN_COUNT(type_words)};

static kiln_properties read_members(art *art, const json *node, bool named, uint32_t depth);

/* XML has every value as text. */
static double read_number(const json *node) {
    const char *text = json_string(node);
    if (!text) {
        return json_number(node, -INFINITY, INFINITY, 0);
    }
    char *end;
    double number = strtod(text, &end);
    if (end[strspn(end, " ")] || !isfinite(number)) {
        json_report(node, CODE_WRONG_TYPE, "expected a number, not %s", json_describe(node));
        return 0;
    }
    return number + 0.0;
}

static int64_t read_integer(const json *node, int64_t least, int64_t most) {
    const char *text = json_string(node);
    if (!text) {
        return json_integer(node, least, most);
    }
    char *end;
    long long integer = strtoll(text, &end, 10);
    if (end[strspn(end, " ")] || integer < least || integer > most) {
        json_report(node, CODE_WRONG_TYPE, "expected an integer from %lld to %lld, not %s",
                    (long long)least, (long long)most, json_describe(node));
        return 0;
    }
    return integer;
}

static const char *read_text(const json *node) {
    const char *text = source_text(node);
    return *text ? text : NULL;
}

/* An absolute path or a URL stays as it is. */
static const char *read_path(art *art, const json *node) {
    const char *path = read_text(node);
    if (!path || *path == '/' || strchr(path, ':')) {
        return path;
    }
    kiln_arena *arena = &art->arena;
    path = path_normalize(arena, path_join(arena, path_folder(arena, art->file.name), path));
    return *path ? path : ".";
}

static void read_value(art *art, const json *value, uint32_t depth, kiln_property *property) {
    uint32_t color = 0;
    switch (property->type) {
    case KILN_PROPERTY_TEXT:
        property->text = read_text(value);
        break;
    case KILN_PROPERTY_FILE:
        property->text = read_path(art, value);
        break;
    case KILN_PROPERTY_INTEGER:
        property->integer = read_integer(value, -LARGEST_EXACT, LARGEST_EXACT);
        break;
    case KILN_PROPERTY_OBJECT:
        property->integer = read_integer(value, 0, UINT32_MAX);
        break;
    case KILN_PROPERTY_NUMBER:
        property->number = read_number(value);
        break;
    case KILN_PROPERTY_BOOL:
        property->integer =
            source_flag(value) || (json_string(value) && *json_string(value) == '1');
        break;
    case KILN_PROPERTY_COLOR:
        tiled_color(value, &color);
        property->integer = color;
        break;
    case KILN_PROPERTY_MAP:
    case KILN_PROPERTY_LIST:
        property->members =
            read_members(art, value, property->type == KILN_PROPERTY_MAP, depth + 1);
        break;
    }
}

/* JSON states no type for a class's members. */
static kiln_property_type guess_type(const json *node) {
    const cJSON *value = node->value;
    if (cJSON_IsNumber(value)) {
        double number = value->valuedouble;
        bool whole = number == floor(number) && fabs(number) <= (double)LARGEST_EXACT;
        return whole ? KILN_PROPERTY_INTEGER : KILN_PROPERTY_NUMBER;
    }
    return cJSON_IsBool(value)     ? KILN_PROPERTY_BOOL
           : cJSON_IsObject(value) ? KILN_PROPERTY_MAP
           : cJSON_IsArray(value)  ? KILN_PROPERTY_LIST
                                   : KILN_PROPERTY_TEXT;
}

static kiln_property read_bare(art *art, const json *node, uint32_t depth) {
    kiln_property property = {.name = kiln_id_of(node->key), .type = guess_type(node)};
    read_value(art, node, depth, &property);
    return property;
}

static kiln_property read_typed(art *art, const json *node, uint32_t depth) {
    const json *type = json_get(node, "type");
    const json *value = json_get(node, "value");
    kiln_property property = {
        .name = tiled_name(node, "name"),
        .type = !type && value ? guess_type(value) : (kiln_property_type)tiled_choose(type, &types),
        .type_name = read_text(json_get(node, "propertytype")),
    };
    if (node->document->translated && property.type == KILN_PROPERTY_MAP) {
        value = json_get(node, "properties");
    } else if (node->document->translated && property.type == KILN_PROPERTY_LIST) {
        value = json_get(node, "items");
    }
    if (json_valid(node)) {
        read_value(art, value, depth, &property);
    }
    return property;
}

static kiln_properties read_members(art *art, const json *node, bool named, uint32_t depth) {
    if (json_count(node) && depth == KILN_MAX_PROPERTY_DEPTH) {
        json_report(node, CODE_LIMIT, "properties are nested more than %d deep",
                    KILN_MAX_PROPERTY_DEPTH);
        return (kiln_properties){0};
    }
    property_list list = {0};
    JSON_EACH(item, node && cJSON_IsObject(node->value) ? node : json_array(node, 0, UINT32_MAX)) {
        bool bare = item->key || !cJSON_IsObject(item->value);
        kiln_property property = (bare ? read_bare : read_typed)(art, item, depth);
        property.name = named ? property.name : (kiln_id){0};
        *list_add(&art->arena, &list) = property;
    }
    return named ? properties_of(list) : (kiln_properties){list.items, list.count};
}

kiln_properties tiled_properties(art *art, const json *owner) {
    return read_members(art, json_get(owner, "properties"), true, 0);
}

kiln_properties tiled_text_style(art *art, const json *text) {
    static const kiln_property known[] = {
        {.name.text = "fontfamily", .type = KILN_PROPERTY_TEXT},
        {.name.text = "halign", .type = KILN_PROPERTY_TEXT},
        {.name.text = "valign", .type = KILN_PROPERTY_TEXT},
        {.name.text = "pixelsize", .type = KILN_PROPERTY_INTEGER},
        {.name.text = "color", .type = KILN_PROPERTY_COLOR},
        {.name.text = "wrap", .type = KILN_PROPERTY_BOOL},
        {.name.text = "bold", .type = KILN_PROPERTY_BOOL},
        {.name.text = "italic", .type = KILN_PROPERTY_BOOL},
        {.name.text = "underline", .type = KILN_PROPERTY_BOOL},
        {.name.text = "strikeout", .type = KILN_PROPERTY_BOOL},
        {.name.text = "kerning", .type = KILN_PROPERTY_BOOL},
    };
    property_list list = {0};
    for (size_t i = 0; i < KILN_COUNT(known); i++) {
        const json *value = json_get(text, known[i].name.text);
        if (value) {
            kiln_property *property = list_add(&art->arena, &list);
            *property = known[i];
            read_value(art, value, 0, property);
        }
    }
    return properties_of(list);
}

kiln_properties properties_inherit(kiln_arena *arena, kiln_properties own,
                                   kiln_properties inherited) {
    if (own.count == 0 || inherited.count == 0) {
        return own.count ? own : inherited;
    }
    uint32_t count = inherited.count + own.count;
    kiln_property *items = arena_new(arena, kiln_property, count);
    memcpy(items, inherited.items, inherited.count * sizeof *items);
    memcpy(items + inherited.count, own.items, own.count * sizeof *items);
    return properties_of((property_list){items, count, count});
}

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

uint64_t properties_size(kiln_properties properties) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < properties.count; i++) {
        const kiln_property *item = &properties.items[i];
        size += sizeof *item + length_of(item->name.text) + length_of(item->type_name) +
                length_of(item->text) + properties_size(item->members);
    }
    return size;
}
