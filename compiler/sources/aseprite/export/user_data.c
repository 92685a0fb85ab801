/* The user data of an export. */
#include "compiler/sources/aseprite/export/export.h"

#include <stdlib.h>
#include <string.h>

/* A double would round the integers that Aseprite keeps in 64 bits. */
static void read_number(const json *node, ase_property *property) {
    const char *text = node->document->text + node->at.offset;
    char *end;
    property->integer = strtoll(text, &end, 10);
    property->number = node->value->valuedouble;
    bool whole = !(*end && strchr(".eE", *end)) && (double)property->integer == property->number;
    property->type = whole ? ASE_INTEGER : ASE_NUMBER;
}

static ase_properties read_members(art *art, const json *node) {
    ase_properties members = {arena_new(&art->arena, ase_property, json_count(node)), 0};
    JSON_EACH(item, node) {
        const cJSON *value = item->value;
        ase_property property = {.name = item->key ? item->key : "", .text = ""};
        if (cJSON_IsNumber(value)) {
            read_number(item, &property);
        } else if (cJSON_IsBool(value)) {
            property.type = ASE_BOOL;
            property.integer = cJSON_IsTrue(value);
        } else if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
            property.type = cJSON_IsArray(value) ? ASE_LIST : ASE_MAP;
            property.members = read_members(art, item);
        } else {
            property.type = ASE_TEXT;
            property.text = source_text(item);
        }
        members.items[members.count++] = property;
    }
    return members;
}

/* #RRGGBBAA. The colours of labels matter too little to refuse a file for. */
static void read_color(const json *node, uint8_t color[4]) {
    const char *text = json_string(node);
    if (text && text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 8 && !text[9]) {
        unsigned long value = strtoul(text + 1, NULL, 16);
        for (int i = 0; i < 4; i++) {
            color[i] = (uint8_t)(value >> (24 - 8 * i));
        }
    }
}

ase_user_data export_user_data(art *art, const json *object) {
    ase_user_data user = {
        .text = source_text(json_get(object, "data")),
        .properties = read_members(art, json_map(json_get(object, "properties"), 0)),
    };
    read_color(json_get(object, "color"), user.color);
    return user;
}
