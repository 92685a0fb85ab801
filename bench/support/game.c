#include "bench/support/game.h"

#include "bench/support/art.h"
#include "compiler/os/folder.h"
#include "compiler/support/path.h"
#include "runtime/format/bytes.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SIDE = 16,
    FRAME_COUNT = 8,
    MAP_SIDE = 100,
    PROGRAM_COUNT = 100,
    FUNCTION_COUNT = 300,
    LOOSE_FRAME_COUNT = 300,
    DRAWN_IMAGE_COUNT = 2700,
};

/* Makes its folder. */
static const char *path_of(tree *files, const char *name) {
    const char *path = arena_format(&files->arena, "%s/graphics/%s", files->root, name);
    kiln_error error;
    if (!folder_make(path_folder(&files->arena, path), &error)) {
        bench_fail("cannot make the folder of %s: %s", path, error.message);
    }
    return path;
}

/* As printf, and then each ' becomes ". */
KILN_PRINTF(3) static void write_text(tree *files, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(&files->arena, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    bench_write(path_of(files, name), text, strlen(text));
}

/* In a folder and an index of its own. */
static void write_document(tree *files, const char *space, const char *class, const char *members) {
    kiln_arena *arena = &files->arena;
    write_text(files, arena_format(arena, "%s/it.json", space),
               "{'$schema': 'any', 'asset_class': '%s', 'version': '2.0+kiln', 'namespace': '%s',"
               " %s}",
               class, space, members);
    write_text(files, arena_format(arena, "%s/graphics-manifests.json", space),
               "{'version': '2.0', 'manifests': ['%s/it.json']}", space);
}

/* ---- What is saved ---- */

static void paint(uint8_t *pixels, uint8_t red) {
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        memcpy(pixels + 4 * i, (uint8_t[]){red, 0, 0, 255}, 4);
    }
}

static void save_image(tree *files, const char *name, uint8_t red) {
    uint8_t pixels[SIDE * SIDE * 4];
    paint(pixels, red);
    bench_write_png(path_of(files, name), pixels, SIDE, SIDE);
}

/* One layer, and a cel that is not compressed in each frame. */
static void save_aseprite(tree *files, uint8_t red) {
    enum {
        HEADER = 128,
        FRAME = 16,
        LAYER = 24,
        CEL = 26 + SIDE * SIDE * 4
    };
    uint8_t file[HEADER + LAYER + FRAME_COUNT * (FRAME + CEL)] = {0};
    kiln_store32(file, sizeof file);
    kiln_store32(file + 4, 0xA5E0 | FRAME_COUNT << 16);
    kiln_store32(file + 8, SIDE | SIDE << 16);
    file[12] = 32;
    uint8_t *at = file + HEADER;
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++, at += CEL) {
        kiln_store32(at, FRAME + CEL + (frame ? 0 : LAYER));
        kiln_store32(at + 4, 0xF1FA | (frame ? 1u : 2u) << 16);
        at[8] = 100;
        at += FRAME;
        if (frame == 0) {
            memcpy(at, (uint8_t[]){LAYER, 0, 0, 0, 0x04, 0x20, 1}, 7);
            at += LAYER;
        }
        kiln_store32(at, CEL);
        kiln_store32(at + 4, 0x2005);
        at[12] = 255;
        kiln_store32(at + 22, SIDE | SIDE << 16);
        paint(at + 26, frame ? (uint8_t)frame : red);
    }
    bench_write(path_of(files, "art/hero.aseprite"), file, sizeof file);
}

static void save_map(tree *files, uint8_t red) {
    char tiles[2 * MAP_SIDE * MAP_SIDE];
    for (size_t i = 0; i < sizeof tiles; i++) {
        tiles[i] = i % 2 ? ',' : '1';
    }
    write_text(files, "art/level.tmx",
               "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16'"
               " tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'>"
               "<image source='tiles.png'/></tileset>"
               "<layer width='%d' height='%d' tintcolor='#%02x0000'>"
               "<data encoding='csv'>%.*s</data></layer></map>",
               MAP_SIDE, MAP_SIDE, MAP_SIDE, MAP_SIDE, red, (int)sizeof tiles - 1, tiles);
}

/* The driver keeps compiled shaders on disk, so each tree's are new in each run. */
static void save_shader(tree *files, uint8_t red) {
    write_text(files, "fx/fx.frag",
               "#version 330 core\nuniform sampler2D image;\nout vec4 color;\n"
               "void main() { color = vec4(%d.0 / 255.0, texture(image, vec2(0.5)).g + 0.%zu,"
               " 0.%d, 1); }\n",
               red, strlen(files->root), (int)getpid());
}

void game_save(tree *files, source_kind kind, uint8_t red) {
    if (kind == SOURCE_IMAGE) {
        save_image(files, "grid/image.png", red);
    } else {
        (kind == SOURCE_SHADER ? save_shader
         : kind == SOURCE_MAP  ? save_map
                               : save_aseprite)(files, red);
    }
}

/* ---- Trees ---- */

static void add_sprite(tree *files) {
    game_save(files, SOURCE_IMAGE, 0);
    write_document(files, "grid", "sprite-tileset",
                   "'defaults': {'sprite': {'pivot': {'x': 0.5, 'y': 0.5}},"
                   " 'tileset': {'pivot': {'x': 0, 'y': 1}}},"
                   " 'sprites': {'image': {'texture': 'grid/image.png', 'grid': {"
                   "'origin': {'x': 0, 'y': 0}, 'frame': {'width': 16, 'height': 16},"
                   " 'spacing': {'x': 0, 'y': 0}, 'rows': 1, 'columns': 1,"
                   " 'cell_order': 'row-major'}}}");
}

static void add_material(tree *files) {
    game_save(files, SOURCE_SHADER, 0);
    write_document(files, "fx", "shader",
                   "'materials': [{'name': 'material', 'fragment': 'fx/fx.frag'}]");
}

static void add_art(tree *files, const char *sources) {
    game_save(files, SOURCE_ASEPRITE, 0);
    game_save(files, SOURCE_MAP, 0);
    save_image(files, "art/tiles.png", 255);
    write_document(
        files, "art", "art",
        arena_format(&files->arena, "'pivot': {'x': 0.5, 'y': 0.5}, 'sources': [%s]", sources));
}

static void add_programs(tree *files) {
    text_stream library, programs;
    text_stream_open(&library);
    text_stream_open(&programs);
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        fprintf(library.file, "float f%d(float x) { return sin(x * %d.0) + %d.0; }\n", i, i, i);
    }
    write_text(files, "many/library.glsl", "%s", text_stream_close(&files->arena, &library));
    write_text(files, "many/all.vert", "#version 330\nvoid main() { gl_Position = vec4(1); }\n");
    fputs("'materials': [], 'programs': [", programs.file);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        write_text(files, arena_format(&files->arena, "many/%d.frag", i),
                   "#version 330\n#include 'library.glsl'\nout vec4 color;\n"
                   "void main() { color = vec4(f%d(%d.0)); }\n",
                   i, i);
        fprintf(programs.file,
                "%s{'name': 'p%d', 'stages': {'vertex': 'many/all.vert',"
                " 'fragment': 'many/%d.frag'}}",
                i ? ", " : "", i, i);
    }
    fputc(']', programs.file);
    write_document(files, "many", "shader", text_stream_close(&files->arena, &programs));
}

static void draw_images(tree *files, const char *folder, uint32_t count, int side) {
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            arena_format(&files->arena, "%s/set%u/run-%u.png", folder, i / 15, i % 15);
        art_write(path_of(files, name), side, side, i);
    }
}

static tree start_game(const char *name) {
    tree made = {0};
    made.root = arena_format(&made.arena, BUILD_DIR "/bench/trees/%s", name);
    made.catalogue = arena_format(&made.arena, "%s.kcat", made.root);
    bench_run((const char *[]){"rm", "-rf", made.root, made.catalogue, NULL});
    return made;
}

tree game_of_one(const char *name, source_kind kind) {
    tree made = start_game(name);
    if (kind == SOURCE_ASEPRITE || kind == SOURCE_MAP) {
        add_art(&made,
                kind == SOURCE_MAP ? "{'file': 'art/level.tmx'}" : "{'file': 'art/hero.aseprite'}");
    } else {
        add_sprite(&made);
    }
    if (kind == SOURCE_SHADER) {
        add_material(&made);
    }
    return made;
}

tree game_of_everything(const char *name) {
    tree made = start_game(name);
    add_sprite(&made);
    add_material(&made);
    add_art(&made,
            "{'file': 'art/level.tmx'}, {'file': 'art/hero.aseprite'}, {'folder': 'frames'}");
    draw_images(&made, "frames", LOOSE_FRAME_COUNT, 96);
    add_programs(&made);
    const char *art = getenv("ART");
    if (art && art[0]) {
        bench_run((const char *[]){"cp", "-RL", arena_format(&made.arena, "%s/images", art),
                                   path_of(&made, "images"), NULL});
    } else {
        draw_images(&made, "images", DRAWN_IMAGE_COUNT, 128);
    }
    return made;
}
