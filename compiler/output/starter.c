#include "compiler/output/starter.h"

#include "compiler/image/image.h"
#include "compiler/manifest/tree.h"
#include "compiler/support/path.h"
#include "compiler/support/staged.h"
#include "runtime/base/checked.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each text file, as X(symbol, its folder in the project, its path from there and from graphics/).
 */
#define TEXT_FILES(X)                                                                              \
    X(index, "compiler/output/starter/", "graphics-manifests.json")                                \
    X(sprites, "compiler/output/starter/", "definitions/sprites.json")                             \
    X(shader, "compiler/output/starter/", "shaders/sprite.json")                                   \
    X(vertex, "compiler/output/starter/", "shaders/sprite.vert")                                   \
    X(fragment, "compiler/output/starter/", "shaders/sprite.frag")                                 \
    X(index_schema, "", "schemas/index.schema.json")                                               \
    X(font_schema, "", "schemas/font.schema.json")                                                 \
    X(image_schema, "", "schemas/image.schema.json")                                               \
    X(shader_schema, "", "schemas/shader.schema.json")                                             \
    X(sheet_schema, "", "schemas/sprite-tileset.schema.json")                                      \
    X(style_schema, "", "schemas/style.schema.json")

#define EMBED(symbol, folder, path)                                                                \
    __asm__(".pushsection .rodata\n"                                                               \
            "starter_" #symbol ": .incbin \"" folder path "\"\n"                                   \
            ".byte 0\n"                                                                            \
            ".popsection");                                                                        \
    __attribute__((visibility("hidden"))) extern const char starter_##symbol[];
TEXT_FILES(EMBED)

typedef struct starter_file {
    const char *path;
    const char *text; /* NULL for the picture */
} starter_file;

#define ROW(symbol, folder, path) {path, starter_##symbol},
static const starter_file files[] = {TEXT_FILES(ROW){"textures/flame.png", NULL}};

/* Three frames of 12 by 14. */
/* clang-format off */
static const char flame[][37] = {
    "     r             r                ",
    "     rr           rr         r      ",
    "    rrr          rrr        rr   r  ",
    "    rorr     r   ror        rrr     ",
    "   rroor        rrorr      rrorr    ",
    "   rooorr r    rrooor      roorr    ",
    "  rroyoorrr   rrooyorr    rroooor   ",
    "  royyyoorr   rooyyoor    rooyoorr  ",
    " rroyyyyoor  rroyyyyorr  rroyyyoorr ",
    " rooywwyyor  rooywwyoor  rooywyyoor ",
    " rooywwwyor  roywwwyoor  roywwwwyor ",
    " rroywwyorr  rroywwyorr  rroywwyorr ",
    "  rroyyorr    rroyyorr    rroyyorr  ",
    "   rrrrrr      rrrrrr      rrrrrr   ",
};
/* clang-format on */

static bool write_flame(const char *path, kiln_error *error) {
    static const uint8_t palette[128][4] = {
        ['r'] = {200, 56, 40, 255},
        ['o'] = {244, 132, 44, 255},
        ['y'] = {255, 208, 80, 255},
        ['w'] = {255, 248, 216, 255},
    };
    bitmap picture = bitmap_create(sizeof flame[0] - 1, KILN_COUNT(flame));
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            memcpy(bitmap_at(&picture, x, y), palette[(uint8_t)flame[y][x]], 4);
        }
    }
    bool written = image_write_png(path, &picture, error);
    bitmap_free(&picture);
    return written;
}

static bool write_file(const char *path, const char *text, kiln_error *error) {
    kiln_error cause;
    bool written = text ? staged_replace_text(path, text, &cause) : write_flame(path, &cause);
    return written || kiln_fail(error, cause.code, "cannot write %s: %s", path, cause.message);
}

static bool write_files(kiln_arena *arena, const char *root, kiln_error *error) {
    const char *folder = is_graphics_folder(arena, root) ? root : path_join(arena, root, GRAPHICS);
    const char *paths[KILN_COUNT(files)];
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        struct stat status;
        paths[i] = path_join(arena, folder, files[i].path);
        if (lstat(paths[i], &status) == 0) {
            return kiln_fail(error, KILN_ERROR_IO, "%s exists already, so nothing was written",
                             paths[i]);
        }
    }
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        if (!write_file(paths[i], files[i].text, error)) {
            /* Half a tree would make the next attempt fail. */
            while (i > 0) {
                unlink(paths[--i]);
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
