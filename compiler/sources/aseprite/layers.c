/* Reading layers, and choosing among them. */
#include "compiler/sources/aseprite/parser.h"

#include "compiler/support/text.h"

#include <string.h>

enum {
    FLAG_VISIBLE = 1,
    FLAG_BACKGROUND = 8,
    FLAG_REFERENCE = 64,
};

/* A layer follows its older sibling's last descendant, or else its parent. */
static void find_parent(ase_parser *parser, ase_layer *layer) {
    const ase_layer *layers = parser->file->layers.items;
    uint32_t count = parser->file->layers.count;
    layer->parent = count > 0 ? count - 1 : ASE_NONE;
    while (layer->parent != ASE_NONE && layers[layer->parent].depth >= layer->depth) {
        layer->position = layers[layer->parent].position + 1;
        layer->parent = layers[layer->parent].parent;
    }
    bool grouped = layer->parent != ASE_NONE && layers[layer->parent].kind == ASE_LAYER_GROUP &&
                   layers[layer->parent].depth + 1 == layer->depth;
    ase_expect(parser, grouped || layer->depth == 0, KILN_ERROR_DAMAGED,
               "it is in a group that is not there");
    ase_expect(parser, layer->depth <= ASE_MAX_DEPTH, KILN_ERROR_LIMIT,
               "groups are nested past the limit of %d", ASE_MAX_DEPTH);
}

static void find_tileset(ase_parser *parser, ase_layer *layer) {
    uint32_t id = ase_dword(parser);
    const uint32_t *position = kiln_table_get(&parser->tilesets, ase_key(id));
    ase_expect(parser, position, KILN_ERROR_DAMAGED, "there is no tileset %u", id);
    layer->tileset = position ? *position : 0;
}

void ase_read_layer(ase_parser *parser) {
    ase_file *file = parser->file;
    uint32_t flags = ase_word(parser);
    uint32_t kind = ase_word(parser);
    uint32_t depth = ase_word(parser);
    ase_take(parser, 4);
    uint32_t blend = ase_word(parser);
    uint8_t opacity = ase_byte(parser);
    ase_take(parser, 3);
    /* Where they have no meaning, these two fields may hold anything. */
    bool blends = !(flags & FLAG_BACKGROUND) && (kind != ASE_LAYER_GROUP || file->composes_groups);
    ase_layer layer = {
        .name = ase_string(parser),
        .kind = kind,
        .depth = depth,
        .visible = flags & FLAG_VISIBLE,
        .background = flags & FLAG_BACKGROUND,
        .reference = flags & FLAG_REFERENCE,
        .blend = blends ? blend : ASE_BLEND_NORMAL,
        .opacity = blends && parser->layers_have_opacity ? opacity : 255,
        .user.text = "",
    };
    ase_expect(parser, kind <= ASE_LAYER_TILEMAP, KILN_ERROR_VERSION,
               "layers of type %u are not supported", kind);
    ase_expect(parser, layer.blend <= ASE_BLEND_DIVIDE, KILN_ERROR_VERSION,
               "blend mode %u is not supported", blend);
    find_parent(parser, &layer);
    if (kind == ASE_LAYER_TILEMAP) {
        find_tileset(parser, &layer);
    }
    if (ase_spend(parser, sizeof layer)) {
        ase_layer *added = list_add(parser->arena, &file->layers);
        *added = layer;
        parser->owners = (ase_owners){.first = &added->user};
    }
}

/* Whether the first `length` bytes of `path` are the layer's name, after any number of its nearest
 * groups' names. A name may itself have a slash. */
static bool path_fits(const ase_file *file, const char *const *names, uint32_t layer,
                      const char *path, size_t length) {
    size_t own = strlen(names[layer]);
    if (own > length || memcmp(path + length - own, names[layer], own) != 0) {
        return false;
    }
    uint32_t parent = file->layers.items[layer].parent;
    return own == length || (path[length - own - 1] == '/' && parent != ASE_NONE &&
                             path_fits(file, names, parent, path, length - own - 1));
}

/* Returns the first name that fits no layer, or ASE_NONE. */
static uint32_t mark_named(const ase_file *file, const char *const *paths, uint32_t path_count,
                           bool *shown) {
    kiln_arena scratch = {0};
    const char **names = arena_new(&scratch, const char *, file->layers.count);
    for (uint32_t i = 0; i < file->layers.count; i++) {
        names[i] = text_composed(&scratch, file->layers.items[i].name);
    }
    uint32_t unknown = ASE_NONE;
    for (uint32_t at = 0; unknown == ASE_NONE && at < path_count; at++) {
        const char *path = text_composed(&scratch, paths[at]);
        size_t length = strlen(path);
        unknown = at;
        for (uint32_t i = 0; i < file->layers.count; i++) {
            if (!file->layers.items[i].reference && path_fits(file, names, i, path, length)) {
                shown[i] = true;
                unknown = ASE_NONE;
            }
        }
    }
    kiln_arena_free(&scratch);
    return unknown;
}

const bool *ase_choose_layers(kiln_arena *arena, const ase_file *file, const char *const *names,
                              uint32_t name_count, uint32_t *unknown) {
    const ase_layer *layers = file->layers.items;
    bool *shown = arena_new(arena, bool, file->layers.count);
    uint32_t missing = name_count > 0 ? mark_named(file, names, name_count, shown) : ASE_NONE;
    if (missing != ASE_NONE) {
        *unknown = missing;
        return NULL;
    }
    for (uint32_t i = 0; i < file->layers.count; i++) {
        bool within = layers[i].parent == ASE_NONE ? name_count == 0 : shown[layers[i].parent];
        shown[i] |= within && layers[i].visible && !layers[i].reference;
    }
    for (uint32_t i = file->layers.count; i-- > 0;) {
        if (shown[i] && layers[i].parent != ASE_NONE) {
            shown[layers[i].parent] = true;
        }
    }
    return shown;
}
