#include "compiler/sources/model/source.h"

#include "compiler/sources/model/names.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <string.h>

static bool is_listed(const char *keys, const char *key) {
    while (*keys) {
        size_t length = strcspn(keys, " ");
        if (strncmp(keys, key, length) == 0 && key[length] == '\0') {
            return true;
        }
        keys += length + strspn(keys + length, " ");
    }
    return false;
}

static bool is_empty(const json *node) {
    const cJSON *value = node->value;
    bool container = cJSON_IsArray(value) || cJSON_IsObject(value);
    return cJSON_IsNull(value) || (container && node->count == 0 && !node->document->translated) ||
           (cJSON_IsString(value) && !value->valuestring[0]);
}

bool source_object(source *source, const json *node, const char *keys) {
    JSON_EACH(member, json_map(node, 0)) {
        if (!is_listed(keys, member->key) && !is_empty(member)) {
            source_leave(source, member);
        }
    }
    return node && cJSON_IsObject(node->value);
}

void source_leave(source *source, const json *member) {
    kiln_arena *arena = &source->art->arena;
    uint64_t key = kiln_hash_text(member->key, 0);
    leftover *left = kiln_table_get(&source->leftover_keys, key);
    if (!left) {
        left = arena_new(arena, leftover, 1);
        left->first = member;
        map_put(arena, &source->leftover_keys, key, left);
        *list_add(arena, &source->leftovers) = left;
    }
    left->count++;
}

static const char *meaning_of(const char *key) {
    static const char *const meanings[][2] = {
        {"properties tileproperties", "custom properties"},
        {"objectgroup", "collision shapes"},
        {"class type", "a custom class"},
        {"terrain terrains terraintypes", "terrain data from before Tiled 1.5"},
        {"grid", "the shape of the map's cells"},
        {"transformations", "flipped and rotated variants of tiles"},
        {"objectalignment", "the anchor of tile objects"},
        {"tilerendersize fillmode", "the scaling of tiles"},
        {"probability", "the chance of a tile that is in no Wang set"},
    };
    for (size_t i = 0; i < KILN_COUNT(meanings); i++) {
        if (is_listed(meanings[i][0], key)) {
            return meanings[i][1];
        }
    }
    return "unknown to Kiln";
}

#define LEFT_OUT "\"%s\" (%s) is left out%s"

void source_report_leftovers(const source *source) {
    for (uint32_t i = 0; i < source->leftovers.count; i++) {
        const leftover *left = source->leftovers.items[i];
        const char *key = left->first->key;
        const char *where = left->count == 1
                                ? ""
                                : arena_format(&source->art->arena, ", in %u places", left->count);
        bool terrain = strncmp(key, "terrain", strlen("terrain")) == 0;
        json_report_key(left->first, CODE_NOT_CARRIED,
                        terrain ? LEFT_OUT "\nTiled 1.5 and later save it as a Wang set" : LEFT_OUT,
                        key, meaning_of(key), where);
    }
}

const json *source_need(const json *object, const char *key) {
    const json *member = json_get(object, key);
    if (!member && object && cJSON_IsObject(object->value)) {
        json_report(object, CODE_MISSING_PROPERTY, "the required %s \"%s\" is missing",
                    object->document->translated ? "attribute" : "property", key);
    }
    return member;
}

const json *source_list(const json *object, const char *key) {
    return json_array(json_get(object, key), 0, UINT32_MAX);
}

const char *source_text(const json *node) {
    const char *text = node && !is_empty(node) ? json_text(node) : NULL;
    return text ? text : "";
}

bool source_flag(const json *node) {
    const char *text = node ? cJSON_GetStringValue(node->value) : NULL;
    return node && (cJSON_IsTrue(node->value) || cJSON_GetNumberValue(node->value) == 1 ||
                    (text && strcmp(text, "true") == 0));
}

const char *source_name(source *source, const json *node, const char *what) {
    kiln_arena *arena = &source->art->arena;
    const char *text = source_text(node);
    const char *name = name_from_text(arena, text);
    if (!json_valid(node)) {
        return NULL;
    }
    if (!*name) {
        json_report(node, CODE_INVALID_NAME,
                    "the %s \"%s\" has no letter or digit to make a name from", what, text);
        return NULL;
    }
    const json *other = kiln_table_get(&source->names, kiln_hash_text(name, 0));
    if (other) {
        json_report(node, CODE_NAME_COLLISION,
                    "the %ss \"%s\" and \"%s\" (line %u) would both be named \"%s\"\n"
                    "rename one of them",
                    what, text, source_text(other), other->at.line, name);
        return NULL;
    }
    map_put(arena, &source->names, kiln_hash_text(name, 0), node);
    return name;
}
