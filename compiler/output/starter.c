#include "compiler/output/starter.h"

#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "compiler/output/guard.h"
#include "compiler/support/embed.h"
#include "compiler/support/path.h"
#include "runtime/base/checked.h"

/* Each file, as X(symbol, its folder in the project, its path from there and from graphics/). */
#define FILES(X)                                                                                   \
    X(index, "compiler/output/starter/", "graphics-manifests.json")                                \
    X(art, "compiler/output/starter/", "art.json")                                                 \
    X(sprites, "compiler/output/starter/", "definitions/sprites.json")                             \
    X(shader, "compiler/output/starter/", "shaders/sprite.json")                                   \
    X(vertex, "compiler/output/starter/", "shaders/sprite.vert")                                   \
    X(fragment, "compiler/output/starter/", "shaders/sprite.frag")                                 \
    X(fonts, "compiler/output/starter/", "fonts/fonts.json")                                       \
    X(font, "compiler/output/starter/", "fonts/DejaVuSansMono.ttf")                                \
    X(font_licence, "compiler/output/starter/", "fonts/LICENCE.txt")                               \
    X(flame_1, "compiler/output/starter/", "art/flame/burn_1.png")                                 \
    X(flame_2, "compiler/output/starter/", "art/flame/burn_2.png")                                 \
    X(flame_3, "compiler/output/starter/", "art/flame/burn_3.png")                                 \
    X(ground, "compiler/output/starter/", "textures/ground.png")                                   \
    X(hero, "compiler/output/starter/", "textures/hero.png")                                       \
    X(index_schema, "", "schemas/index.schema.json")                                               \
    X(art_schema, "", "schemas/art.schema.json")                                                   \
    X(font_schema, "", "schemas/font.schema.json")                                                 \
    X(image_schema, "", "schemas/image.schema.json")                                               \
    X(shader_schema, "", "schemas/shader.schema.json")                                             \
    X(sheet_schema, "", "schemas/sprite-tileset.schema.json")                                      \
    X(style_schema, "", "schemas/style.schema.json")

#define EMBED(symbol, folder, path) EMBED_FILE(starter_##symbol, folder path)
FILES(EMBED)

typedef struct starter_file {
    const char *path;
    const char *start, *end;
} starter_file;

#define ROW(symbol, folder, path) {path, starter_##symbol, starter_##symbol##_end},
static const starter_file files[] = {FILES(ROW)};

/* They are the user's from the moment that they are written. */
static const char *object_to_any(const output *self, const existing_file *file) {
    (void)self, (void)file;
    return "this file exists already, so nothing was written";
}

static const output_kind starter_output = {0, object_to_any};

static bool write_files(const output *outputs, report *report) {
    bool created[KILN_COUNT(files)];
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        file_status status;
        kiln_error error;
        created[i] = !file_examine_link(outputs[i].path, &status, NULL);
        size_t size = (size_t)(files[i].end - files[i].start);
        if (!file_replace(outputs[i].path, files[i].start, size, &error)) {
            report_unwritten(report, outputs[i].path, &error);
            /* Half a tree would make the next attempt fail. */
            while (i-- > 0) {
                if (created[i]) {
                    file_remove(outputs[i].path);
                }
            }
            return false;
        }
    }
    return true;
}

bool starter_write(const char *root, bool force, report *report) {
    kiln_arena arena = {0};
    root = path_normalize(&arena, root);
    const char *folder =
        is_graphics_folder(&arena, root) ? root : path_join(&arena, root, GRAPHICS);
    output_list outputs = {0};
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        *list_add(&arena, &outputs) =
            (output){.path = path_join(&arena, folder, files[i].path), .kind = &starter_output};
    }
    bool written = outputs_check(report, outputs, (input_list){0}, force) &&
                   write_files(outputs.items, report);
    kiln_arena_free(&arena);
    return written;
}
