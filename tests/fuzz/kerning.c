/* One table of a font, which stands as its `GPOS` and as its `kern`. The rest of the font is sound,
 * and FreeType has opened it before the table is put in. */
#include "tests/fuzz/fuzz.h"

#include "compiler/kinds/font/kerning.h"
#include "runtime/base/checked.h"

#include <arpa/inet.h>
#include <math.h>

#define FONT "examples/assets/graphics/fonts/DejaVuSerif-Bold.ttf"
#define TABLE_ROOM 16384

static const char *const tags[] = {"GPOS", "kern"};
static font_request request = {.size = 32, .hinting = HINTING_NONE};
static font_face face;
static char *table;

/* A table's offset and length, in the font's directory. */
static uint32_t *place_of(char *font, const char *tag) {
    return (uint32_t *)must(memmem(font, 512, tag, 4)) + 2;
}

static void prepare(void) {
    static const asset font = {.details = &request};
    size_t size;
    const char *original = scratch_read((scratch){"."}, FONT, &size);
    char *bytes = memcpy(scratch_allocate(size + TABLE_ROOM), original, size);
    table = bytes + size;
    for (size_t i = 0; i < KILN_COUNT(tags); i++) {
        place_of(bytes, tags[i])[0] = htonl(size);
        place_of(bytes, tags[i])[1] = htonl(TABLE_ROOM);
    }
    assert_true(face_open(&face, &font, (file_data){bytes, size + TABLE_ROOM}));
}

static bool run(char *bytes, size_t size) {
    if (!table) {
        prepare();
    }
    memcpy(memset(table, 0, TABLE_ROOM), bytes, size < TABLE_ROOM ? size : TABLE_ROOM);
    static const kiln_glyph glyphs[] = {
        {.index = 0},  {.index = 1},  {.index = 2},  {.index = 15},  {.index = 34},   {.index = 53},
        {.index = 55}, {.index = 66}, {.index = 80}, {.index = 256}, {.index = 65535}};
    kiln_font_info font = {.glyphs = glyphs, .glyph_count = KILN_COUNT(glyphs)};
    kiln_arena arena = {0};
    kerning_read(&arena, &face, &font);
    int64_t last = -1;
    for (uint32_t i = 0; i < font.kerning_count; i++) {
        kiln_kerning pair = font.kernings[i];
        int64_t order = (int64_t)pair.left * font.glyph_count + pair.right;
        assert_true(order > last && pair.left < font.glyph_count && pair.right < font.glyph_count);
        assert_true(isfinite(pair.amount) && pair.amount != 0);
        last = order;
    }
    kiln_arena_free(&arena);
    return font.kerning_count > 0;
}

static void write_seeds(scratch folder) {
    char *font = scratch_read((scratch){"."}, FONT, NULL);
    for (size_t i = 0; i < KILN_COUNT(tags); i++) {
        const uint32_t *place = place_of(font, tags[i]);
        scratch_write_bytes(folder, tags[i], font + ntohl(place[0]), ntohl(place[1]));
    }
}

const fuzz_target fuzz_kerning = {"kerning", run, write_seeds, NULL};
