#include "bench/support/tree.h"

#include "bench/support/art.h"
#include "bench/support/bench.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"

#include <cJSON.h>
#include <fts.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPRITES_PER_DOCUMENT = 100,
    SHARED_IMAGE_COUNT = 100,
    FRAME_SIDE = 16,
    SHEET_ROWS = 12,
    SHEET_COLUMNS = 5,
};

static const char document_start[] =
    "{\"$schema\": \"sprite-tileset.schema.json\", \"asset_class\": \"sprite-tileset\","
    " \"version\": \"2.0\", \"namespace\": \"art\", \"defaults\": {"
    "\"sprite\": {\"pivot\": {\"x\": 0.5, \"y\": 1}},"
    " \"tileset\": {\"pivot\": {\"x\": 0, \"y\": 1}}}}";

static const char profiles[] =
    "{\"walker\": {\"facings\": {\"south\": 0, \"north\": 1, \"east\": 2, \"west\": 3}, \"clips\": "
    "{"
    "\"idle\": {\"row_offset\": 0, \"columns\": [0, 1], \"frame_duration_ms\": 400, \"loop\": "
    "true},"
    "\"walk\": {\"row_offset\": 0, \"columns\": [1, 2, 3, 4], \"frame_duration_ms\": 120,"
    " \"loop\": true},"
    "\"attack\": {\"row_offset\": 4, \"columns\": [0, 1, 2, 3], \"frame_duration_ms\": 90,"
    " \"loop\": false},"
    "\"block\": {\"row_offset\": 8, \"columns\": [0, 1], \"frame_duration_ms\": 400,"
    " \"loop\": true},"
    "\"hurt\": {\"row_offset\": 8, \"columns\": [1, 2, 3, 4], \"frame_duration_ms\": 90,"
    " \"loop\": false}}}}";

/* Indented by two spaces, as editors save it; cJSON prints tabs. Deletes `json`. */
static void write_json(const char *path, cJSON *json) {
    char *tabbed = must(cJSON_Print(json));
    char *spaced = must(malloc(2 * strlen(tabbed) + 1));
    size_t size = 0;
    for (const char *at = tabbed; *at; at++) {
        if (*at == '\t' && at[-1] != ':') {
            spaced[size++] = ' ';
        }
        spaced[size++] = (char)(*at == '\t' ? ' ' : *at);
    }
    bench_write(path, spaced, size);
    free(spaced);
    cJSON_free(tabbed);
    cJSON_Delete(json);
}

/* A path as manifests write it. */
static const char *from_graphics(const tree *files, const char *path) {
    return path + strlen(files->root) + strlen("/graphics/");
}

static tree start_tree(const char *name, uint32_t image_count) {
    tree made = {.image_count = image_count};
    kiln_arena *arena = &made.arena;
    made.root = arena_format(arena, BUILD_DIR "/bench/trees/%s", name);
    made.catalogue = arena_format(arena, "%s.kcat", made.root);
    made.index = arena_format(arena, "%s/graphics/graphics-manifests.json", made.root);
    bench_run((const char *[]){"rm", "-rf", made.root, made.catalogue, NULL});

    kiln_error error;
    const char *textures = arena_format(arena, "%s/graphics/textures", made.root);
    if (!folder_make(textures, &error)) {
        bench_fail("cannot make %s: %s", textures, error.message);
    }
    made.images = arena_new(arena, const char *, image_count);
    for (uint32_t i = 0; i < image_count; i++) {
        made.images[i] = arena_format(arena, "%s/image-%03u.png", textures, i);
    }
    return made;
}

static cJSON *new_sprite(tree *files, uint32_t image, int width, int height, int rows,
                         int columns) {
    return must(cJSON_Parse(arena_format(
        &files->arena,
        "{\"texture\": \"%s\", \"grid\": {\"origin\": {\"x\": 0, \"y\": 0},"
        " \"frame\": {\"width\": %d, \"height\": %d}, \"spacing\": {\"x\": 0, \"y\": 0},"
        " \"rows\": %d, \"columns\": %d, \"cell_order\": \"row-major\"}}",
        from_graphics(files, files->images[image]), width, height, rows, columns)));
}

typedef cJSON *sprite_maker(tree *files, uint32_t number);

static cJSON *new_document(tree *files, uint32_t first, uint32_t end, sprite_maker *make) {
    cJSON *document = must(cJSON_Parse(document_start));
    cJSON *sprites = cJSON_AddObjectToObject(document, "sprites");
    bool animated = false;
    for (uint32_t i = first; i < end; i++) {
        cJSON *sprite = make(files, i);
        animated = animated || cJSON_HasObjectItem(sprite, "animation_profile");
        cJSON_AddItemToObject(sprites, arena_format(&files->arena, "sprite-%u", i), sprite);
    }
    if (animated) {
        cJSON_AddItemToObject(document, "animation_profiles", must(cJSON_Parse(profiles)));
    }
    return document;
}

static void write_manifests(tree *files, uint32_t sprite_count, sprite_maker *make) {
    files->document_count = (sprite_count + SPRITES_PER_DOCUMENT - 1) / SPRITES_PER_DOCUMENT;
    files->documents = arena_new(&files->arena, const char *, files->document_count);
    cJSON *index = must(cJSON_Parse("{\"version\": \"2.0\"}"));
    cJSON *listed = cJSON_AddArrayToObject(index, "manifests");
    for (uint32_t i = 0; i < files->document_count; i++) {
        uint32_t first = i * SPRITES_PER_DOCUMENT;
        uint32_t end = i + 1 < files->document_count ? first + SPRITES_PER_DOCUMENT : sprite_count;
        const char *path =
            arena_format(&files->arena, "%s/graphics/sprites-%u.json", files->root, i);
        write_json(path, new_document(files, first, end, make));
        cJSON_AddItemToArray(listed, cJSON_CreateString(from_graphics(files, path)));
        files->documents[i] = path;
    }
    write_json(files->index, index);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void copy_art(tree *files, const char *folder) {
    LIST(const char *) found = {0};
    FTS *walk = must(fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, NULL));
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_F && text_ends_with(entry->fts_name, ".png")) {
            *list_add(&files->arena, &found) = arena_text(&files->arena, entry->fts_path);
        }
    }
    fts_close(walk);
    if (found.count < ART_IMAGE_COUNT || !found.items) {
        bench_fail("ART=%s has %u PNGs, and needs %u", folder, found.count, ART_IMAGE_COUNT);
    }
    qsort(found.items, found.count, sizeof *found.items, by_path);
    for (uint32_t i = 0; i < files->image_count; i++) {
        const char *path = found.items[(uint64_t)i * found.count / files->image_count];
        file_data data;
        kiln_error error;
        if (!file_read(NULL, path, SIZE_MAX, &data, &error)) {
            bench_fail("cannot read %s: %s", path, error.message);
        }
        bench_write(files->images[i], data.bytes, data.size);
        free(data.bytes);
    }
}

/* As in a game: many small sprites, and a few backgrounds that hold most of the pixels. */
static void draw_art(tree *files) {
    static const int sides[] = {32, 48, 64, 64, 96, 128, 128, 192, 256};
    for (uint32_t i = 0; i < files->image_count; i++) {
        bool background = i % 50 == 25;
        int width = background ? 1024 : sides[i % KILN_COUNT(sides)];
        int height = background ? 768 : sides[i / 3 % KILN_COUNT(sides)];
        art_write(files->images[i], width, height, i);
    }
}

static cJSON *whole_image_sprite(tree *files, uint32_t number) {
    int width = 0;
    int height = 0;
    if (!stbi_info(files->images[number], &width, &height, NULL)) {
        bench_fail("cannot read %s: %s", files->images[number], stbi_failure_reason());
    }
    return new_sprite(files, number, width, height, 1, 1);
}

tree tree_of_images(const char *name, uint32_t count) {
    tree made = start_tree(name, count);
    const char *folder = getenv("ART");
    if (folder && folder[0]) {
        copy_art(&made, folder);
    } else {
        draw_art(&made);
    }
    write_manifests(&made, count, whole_image_sprite);
    return made;
}

tree tree_of_art(const char *name) {
    return tree_of_images(name, ART_IMAGE_COUNT);
}

/* The mix of a real game's sprite document: most are a texture and a grid, one in ten has its own
 * pivot, and one in twenty a profile that expands to twenty clips. */
static cJSON *typical_sprite(tree *files, uint32_t number) {
    cJSON *sprite = new_sprite(files, number % SHARED_IMAGE_COUNT, FRAME_SIDE, FRAME_SIDE,
                               SHEET_ROWS, SHEET_COLUMNS);
    if (number % 10 == 3) {
        cJSON_AddItemToObject(sprite, "pivot", must(cJSON_Parse("{\"x\": 0.5, \"y\": 0.5}")));
    }
    if (number % 20 == 0) {
        cJSON_AddStringToObject(sprite, "animation_profile", "walker");
    }
    return sprite;
}

tree tree_of_sprites(const char *name, uint32_t count) {
    tree made = start_tree(name, SHARED_IMAGE_COUNT);
    for (uint32_t i = 0; i < made.image_count; i++) {
        art_write(made.images[i], FRAME_SIDE * SHEET_COLUMNS, FRAME_SIDE * SHEET_ROWS, i);
    }
    write_manifests(&made, count, typical_sprite);
    return made;
}

static void print_map(FILE *stream, const char *image, uint32_t side) {
    fprintf(stream,
            "<map orientation='orthogonal' width='%u' height='%u' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='%s'/></tileset>",
            side, side, image);
    for (uint32_t layer = 0; layer < 3; layer++) {
        fprintf(stream, "<layer width='%u' height='%u'><data encoding='csv'>", side, side);
        for (uint32_t i = 0; i < side * side; i++) {
            fprintf(stream, "%s%s%u", i ? "," : "", i % side ? "" : "\n", 1 + i * 7 % 61);
        }
        fputs("</data></layer>", stream);
    }
    fputs("<objectgroup>", stream);
    for (uint32_t i = 0; i < side * side; i += 100) {
        fprintf(stream, "<object id='%u' name='coin %u' gid='1' x='%u' y='%u'/>\n", i + 1, i,
                i % side * 16, i / side * 16);
    }
    fputs("</objectgroup></map>", stream);
}

tree tree_of_map(const char *name, uint32_t side) {
    tree made = start_tree(name, 1);
    kiln_arena *arena = &made.arena;
    art_write(made.images[0], 128, 128, 0);
    text_stream stream;
    print_map(text_stream_open(&stream), from_graphics(&made, made.images[0]), side);
    const char *text = text_stream_close(arena, &stream);
    bench_write(arena_format(arena, "%s/graphics/level.tmx", made.root), text, strlen(text));
    write_json(
        arena_format(arena, "%s/graphics/art.json", made.root),
        must(cJSON_Parse("{\"asset_class\": \"art\", \"version\": \"2.0+kiln\","
                         " \"namespace\": \"art\", \"sources\": [{\"file\": \"level.tmx\"}]}")));
    write_json(made.index,
               must(cJSON_Parse("{\"version\": \"2.0\", \"manifests\": [\"art.json\"]}")));
    return made;
}

void tree_bake(const tree *files) {
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    bench_run((const char *[]){manifestc, "build", files->root, "-o", files->catalogue,
                               files->compress ? "--compress" : NULL, files->compress, NULL});
}

static void bake(void *files) {
    tree_bake(files);
}

static void remove_catalogue(void *files) {
    tree *self = files;
    remove(self->catalogue);
    remove(arena_format(&self->arena, "%s/.%s.kiln-cache",
                        path_folder(&self->arena, self->catalogue), path_name(self->catalogue)));
}

contender tree_baking_afresh(tree *files) {
    return (contender){bake, .before = remove_catalogue, .user = files};
}

void tree_free(tree *files) {
    kiln_arena_free(&files->arena);
}
