#include "compiler/sources/source.h"

#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/sources/names.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <math.h>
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
    kiln_arena *arena = &source->draft->arena;
    uint64_t key = kiln_hash_text(member->key, 0);
    leftover *left = kiln_map_get(&source->leftover_keys, key);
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
        {"data", "user data"},
        {"cels", "the data of cels"},
    };
    for (size_t i = 0; i < KILN_COUNT(meanings); i++) {
        if (is_listed(meanings[i][0], key)) {
            return meanings[i][1];
        }
    }
    return "unknown to the importer";
}

#define LEFT_OUT "\"%s\" (%s) is left out%s"

void source_report_leftovers(const source *source) {
    for (uint32_t i = 0; i < source->leftovers.count; i++) {
        const leftover *left = source->leftovers.items[i];
        const char *key = left->first->key;
        const char *where =
            left->count == 1 ? ""
                             : arena_format(&source->draft->arena, ", in %u places", left->count);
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
    kiln_arena *arena = &source->draft->arena;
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
    const json *other = kiln_map_get(&source->names, kiln_hash_text(name, 0));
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

draft_sheet *source_add_sheet(source *source, const char *title, bool tileset) {
    draft *draft = source->draft;
    kiln_arena *arena = &draft->arena;
    const char *name = draft->options.name ? draft->options.name : name_from_text(arena, title);
    name = *name ? name : name_from_text(arena, file_stem(arena, draft->options.source));
    if (!*name) {
        report_add(draft->report, CODE_INVALID_NAME, draft_place(draft),
                   "the file's name has no letter or digit to name the asset by\n"
                   "give it a name with --name");
    }
    return draft_add_sheet(draft, name, tileset);
}

/* The file at `path` as its folder spells it: artists' machines mostly ignore letter case. NULL if
 * there is none, or several and no exact one. */
static const char *find_in_any_case(kiln_arena *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    folder_entries entries;
    folder_list(arena, folder, &entries, NULL);
    uint64_t wanted = text_caseless_hash(path_name(path));
    const char *found = NULL;
    uint32_t matches = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        if (text_caseless_hash(entries.items[i].name) == wanted) {
            found = path_join(arena, folder, entries.items[i].name);
            matches++;
        }
    }
    return matches == 1 ? found : file_exists(path) ? path : NULL;
}

draft_image *source_load_image(source *source, const json *at, const char *written) {
    draft *draft = source->draft;
    kiln_arena *arena = &draft->arena;
    char *portable = arena_text(arena, written);
    for (char *slash = portable; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const char *folder = path_folder(arena, draft->options.source);
    const char *beside = path_join(arena, folder, path_name(portable));
    const char *path = find_in_any_case(arena, path_join(arena, folder, portable));
    path = path ? path : find_in_any_case(arena, beside);
    if (!path) {
        json_report(at, CODE_FILE_NOT_FOUND, "cannot find the image \"%s\"\nput it at %s", written,
                    beside);
        return NULL;
    }
    bitmap pixels;
    kiln_error error;
    if (!image_load(path, &pixels, &error)) {
        json_report(at, code_of_read_failure(&error), "cannot read the image %s: %s", path,
                    error.message);
        return NULL;
    }
    draft_image *image = list_add(arena, &draft->images);
    *image = (draft_image){.path = path, .pixels = pixels};
    return image;
}

void source_check_image_size(const draft_image *image, const json *width, const json *height) {
    uint32_t real_width = image->pixels.width;
    uint32_t real_height = image->pixels.height;
    uint32_t stated_width = json_uint(width, 0, UINT32_MAX);
    uint32_t stated_height = json_uint(height, 0, UINT32_MAX);
    stated_width = stated_width ? stated_width : real_width;
    stated_height = stated_height ? stated_height : real_height;
    if (stated_width != real_width || stated_height != real_height) {
        json_report(stated_width != real_width ? width : height, CODE_SOURCE_MISMATCH,
                    "this file was saved for an image of %ux%u, but %s is %ux%u\n"
                    "the cells may be the wrong ones; save or export it again",
                    stated_width, stated_height, image->path, real_width, real_height);
    }
}

void source_set_pivot(const source *source, draft_sheet *sheet, const json *at, double x,
                      double y) {
    if (source->draft->options.pivot) {
        return;
    }
    double width = sheet->grid.frame_width;
    double height = sheet->grid.frame_height;
    double inside_x = x > 0 ? fmin(x, width) : 0;
    double inside_y = y > 0 ? fmin(y, height) : 0;
    sheet->pivot = (pivot){inside_x / width, inside_y / height};
    if (inside_x != x || inside_y != y) {
        json_report(at, CODE_NOT_CARRIED,
                    "this %s lies outside the %gx%g cell, so the pivot is on the nearest edge\n"
                    "to match the source, draw it %+g pixels to the right and %+g pixels down",
                    sheet->tileset ? "tile offset's origin" : "pivot", width, height, inside_x - x,
                    inside_y - y);
    }
}
