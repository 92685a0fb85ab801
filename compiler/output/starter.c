#include "compiler/output/starter.h"

#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "compiler/project/tree.h"
#include "compiler/support/path.h"
#include "runtime/base/checked.h"

/* Each file, as X(symbol, its folder in the project, its path from there and from graphics/). */
#define FILES(X)                                                                                   \
    X(index, "compiler/output/starter/", "graphics-manifests.json")                                \
    X(sprites, "compiler/output/starter/", "definitions/sprites.json")                             \
    X(shader, "compiler/output/starter/", "shaders/sprite.json")                                   \
    X(vertex, "compiler/output/starter/", "shaders/sprite.vert")                                   \
    X(fragment, "compiler/output/starter/", "shaders/sprite.frag")                                 \
    X(fonts, "compiler/output/starter/", "fonts/fonts.json")                                       \
    X(font, "compiler/output/starter/", "fonts/DejaVuSansMono.ttf")                                \
    X(font_licence, "compiler/output/starter/", "fonts/LICENCE.txt")                               \
    X(flame, "compiler/output/starter/", "textures/flame.png")                                     \
    X(ground, "compiler/output/starter/", "textures/ground.png")                                   \
    X(hero, "compiler/output/starter/", "textures/hero.png")                                       \
    X(index_schema, "", "schemas/index.schema.json")                                               \
    X(font_schema, "", "schemas/font.schema.json")                                                 \
    X(image_schema, "", "schemas/image.schema.json")                                               \
    X(shader_schema, "", "schemas/shader.schema.json")                                             \
    X(sheet_schema, "", "schemas/sprite-tileset.schema.json")                                      \
    X(style_schema, "", "schemas/style.schema.json")

#define EMBED(symbol, folder, path)                                                                \
    __asm__(".pushsection .rodata\n"                                                               \
            "starter_" #symbol ": .incbin \"" folder path "\"\n"                                   \
            "starter_" #symbol "_end:\n"                                                           \
            ".popsection");                                                                        \
    __attribute__((visibility("hidden"))) extern const char starter_##symbol[],                    \
        starter_##symbol##_end[];
FILES(EMBED)

typedef struct starter_file {
    const char *path;
    const char *start, *end;
} starter_file;

#define ROW(symbol, folder, path) {path, starter_##symbol, starter_##symbol##_end},
static const starter_file files[] = {FILES(ROW)};

static bool write_file(const char *path, const starter_file *file, kiln_error *error) {
    kiln_error cause;
    return file_replace(path, file->start, (size_t)(file->end - file->start), &cause) ||
           kiln_fail(error, cause.code, "cannot write %s: %s", path, cause.message);
}

static bool write_files(kiln_arena *arena, const char *root, kiln_error *error) {
    const char *folder = is_graphics_folder(arena, root) ? root : path_join(arena, root, GRAPHICS);
    const char *paths[KILN_COUNT(files)];
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        file_status status;
        paths[i] = path_join(arena, folder, files[i].path);
        if (file_examine_link(paths[i], &status, NULL)) {
            return kiln_fail(error, KILN_ERROR_IO, "%s exists already, so nothing was written",
                             paths[i]);
        }
    }
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        if (!write_file(paths[i], &files[i], error)) {
            /* Half a tree would make the next attempt fail. */
            while (i > 0) {
                file_remove(paths[--i]);
            }
            return false;
        }
    }
    return true;
}

bool starter_write(const char *root, kiln_error *error) {
    kiln_arena arena = {0};
    bool written = write_files(&arena, path_normalize(&arena, root), error);
    kiln_arena_free(&arena);
    return written;
}
