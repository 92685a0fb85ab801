#include "compiler/sources/tiled/library.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "compiler/sources/tiled/parse.h"
#include "compiler/sources/tiled/tileset.h"
#include "runtime/base/hash.h"

/* What a file is read as. */
typedef enum reading {
    AS_TILESET,
    AS_EMBEDDED,
    AS_IMAGE,
    AS_TEMPLATE,
} reading;

/* `detail` is an embedded tileset's position, or an image's colour key. */
static uint64_t key_of(tree_file file, reading as, uint32_t detail) {
    return kiln_hash_text(file.name, (uint64_t)as << 32 | detail);
}

void library_free(tiled_library *library) {
    for (uint32_t i = 0; i < library->arts.count; i++) {
        art_destroy(library->arts.items[i]);
    }
    kiln_arena_free(&library->arena);
}

/* Whoever declares its sheet gives the real name. */
static art *begin(tiled_library *library, tree_file file) {
    art_options options = {.tree = library->tree, .name = "part", .purpose = ART_FOR_MAP};
    return *list_add(&library->arena, &library->arts) = art_begin(file, &options, library->report);
}

static map_part *add_part(tiled_library *library, uint64_t key, const art *art) {
    map_part *part = arena_new(&library->arena, map_part, 1);
    *part = (map_part){.art = art, .sheet = art->sheets.count ? art->sheets.items[0] : NULL};
    map_put(&library->arena, &library->files, key, part);
    return part;
}

void library_offer(tiled_library *library, const art *art) {
    const art_sheet *sheet = art->sheets.count == 1 ? art->sheets.items[0] : NULL;
    bool image = sheet && sheet->image && !sheet->tileset && art->inputs.count == 1;
    uint64_t key = key_of(art->file, image ? AS_IMAGE : AS_TILESET, 0);
    if ((image || art->tileset) && !kiln_table_get(&library->files, key)) {
        add_part(library, key, art);
    }
}

/* Another file of the same name may well be another tileset, so none stands in for it. */
static bool find_file(art *from, const json *path, tree_file *file) {
    const char *written = json_text(path);
    return written && art_find_file(from, from->file, path, written, PATH_EXACT, file);
}

static const json *parse_as(art *art, const json *path, tiled_file wanted, const char *noun) {
    const json *root =
        art_parse_text(art, arena_format(&art->arena, "a map uses it as a %s", noun));
    if (root && tiled_file_of(root) != wanted) {
        json_report(path, CODE_UNSUPPORTED_SOURCE, "%s is not a Tiled %s", art->file.path, noun);
        art->failed = true;
        return NULL;
    }
    return root;
}

static map_part *find_embedded(tiled_library *library, const art *from, const json *node) {
    uint64_t key = key_of(from->file, AS_EMBEDDED, node->index);
    map_part *part = kiln_table_get(&library->files, key);
    if (!part) {
        art *art = begin(library, from->file);
        tiled_read(art, node);
        part = add_part(library, key, art_end(art));
        part->title = source_text(json_get(node, "name"));
        part->position = node->index;
    }
    return part;
}

const map_part *library_tileset(tiled_library *library, art *from, const json *node) {
    const json *path = json_get(node, "source");
    if (!path) {
        return json_map(node, 0) ? find_embedded(library, from, node) : NULL;
    }
    tree_file file;
    if (!find_file(from, path, &file)) {
        return NULL;
    }
    uint64_t key = key_of(file, AS_TILESET, 0);
    map_part *part = kiln_table_get(&library->files, key);
    if (part) {
        return part;
    }
    art *art = begin(library, file);
    const json *root = parse_as(art, path, TILED_TILESET, "tileset");
    if (root) {
        tiled_read(art, root);
    }
    return add_part(library, key, art_end(art));
}

const map_part *library_image(tiled_library *library, art *from, const json *layer) {
    tree_file file;
    uint32_t color_key;
    if (!tiled_find_image(from, layer, &file, &color_key)) {
        return NULL;
    }
    uint64_t key = key_of(file, AS_IMAGE, color_key);
    map_part *part = kiln_table_get(&library->files, key);
    if (part) {
        return part;
    }
    art *art = begin(library, file);
    art_image *image = art_probe_image(art, file, json_get(layer, "image"));
    if (image) {
        image->color_key = color_key;
        art_add_whole_image(art, image);
    }
    art->failed = !image;
    return add_part(library, key, art_end(art));
}

static void read_template_tile(tiled_library *library, art *art, const json *root,
                               tiled_template *made) {
    const json *gid = json_get(json_get(root, "object"), "gid");
    kiln_tile tile = json_uint(gid, 0, UINT32_MAX);
    const json *reference = tile & KILN_TILE_NUMBER ? source_need(root, "tileset") : NULL;
    if (!reference || !source_need(json_map(reference, 0), "source")) {
        return;
    }
    uint32_t first = json_uint(source_need(reference, "firstgid"), 1, KILN_TILE_NUMBER);
    const map_part *part = library_tileset(library, art, reference);
    if (!part || part->art->failed || !json_valid(reference)) {
        art->failed = true;
        return;
    }
    uint32_t cell = (tile & KILN_TILE_NUMBER) - first;
    if (tileset_tile_state(part->art->tileset, cell) == TILE_ABSENT) {
        json_report(gid, CODE_OUTSIDE_GRID, "%s has no tile with the ID %u", part->art->file.path,
                    tile & KILN_TILE_NUMBER);
        return;
    }
    made->tileset = part;
    made->object.object.tile = (tile & ~KILN_TILE_NUMBER) | cell;
}

const tiled_template *library_template(tiled_library *library, art *from, const json *path) {
    tree_file file;
    if (!find_file(from, path, &file)) {
        return NULL;
    }
    uint64_t key = key_of(file, AS_TEMPLATE, 0);
    tiled_template *found = kiln_table_get(&library->files, key);
    if (!found) {
        art *art = begin(library, file);
        found = arena_new(&library->arena, tiled_template, 1);
        map_put(&library->arena, &library->files, key, found);
        const json *root = parse_as(art, path, TILED_TEMPLATE, "template");
        found->art = art;
        found->object = tiled_object_read(art, source_need(root, "object"), NULL);
        read_template_tile(library, art, root, found);
        art->failed = art->failed || !json_valid(root);
    }
    return found->art->failed ? NULL : found;
}
