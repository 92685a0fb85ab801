#include "tests/compiler/sources/aseprite/art.h"

static void *allocate(void *user, size_t size) {
    (void)user;
    return scratch_allocate(size);
}

static void keep(void *user, void *block) {
    (void)user, (void)block;
}

static kiln_arena arena = {.allocator = {.allocate = allocate, .free = keep}};

const ase_file *art_parse(const aseprite *art) {
    size_t size;
    const uint8_t *bytes = aseprite_bytes(art, &size);
    kiln_error error;
    const ase_file *file = ase_parse(&arena, bytes, size, &error);
    assert_ok(file, error);
    return file;
}

ase_picture art_render(const aseprite *art, uint32_t frame, const char *layers) {
    const ase_file *file = art_parse(art);
    const char *names[8];
    uint32_t count = 0, unknown = 0;
    for (char *rest = layers ? scratch_format("%s", layers) : NULL; rest;) {
        names[count++] = strsep(&rest, ",");
    }
    const bool *shown = ase_choose_layers(&arena, file, names, count, &unknown);
    require(shown, "no layer fits name %u of \"%s\"", unknown, layers);
    kiln_error error;
    const ase_renderer *renderer = ase_renderer_create(&arena, file, shown, &error);
    ase_picture picture;
    assert_ok(renderer && ase_render(renderer, frame, &picture, &error), error);
    ase_picture kept = picture;
    size_t size = (size_t)picture.image.width * picture.image.height * 4;
    kept.image.pixels = size ? memcpy(scratch_allocate(size), picture.image.pixels, size) : NULL;
    bitmap_free(&picture.image);
    return kept;
}

uint32_t art_pixel(ase_picture picture, uint32_t x, uint32_t y) {
    if (x - picture.x >= picture.image.width || y - picture.y >= picture.image.height) {
        return 0;
    }
    const uint8_t *at = bitmap_at(&picture.image, x - picture.x, y - picture.y);
    return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

void assert_art(const aseprite *art, uint32_t frame, const char *layers, const char *drawing) {
    uint32_t width, height;
    const uint32_t *expected = aseprite_draw(drawing, &width, &height);
    assert_int_equal(art_parse(art)->width, width);
    assert_int_equal(art_parse(art)->height, height);
    ase_picture picture = art_render(art, frame, layers);
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t found = art_pixel(picture, i % width, i / width);
        require(found == expected[i], "pixel %u, %u of \"%s\" is %08X", i % width, i / width,
                drawing, found);
    }
}

kiln_error art_failure(const void *bytes, size_t size) {
    kiln_arena memory = {0};
    kiln_error error = {0};
    const ase_file *file = ase_parse(&memory, bytes, size, &error);
    const bool *shown = file ? ase_choose_layers(&memory, file, NULL, 0, NULL) : NULL;
    const ase_renderer *renderer = file ? ase_renderer_create(&memory, file, shown, &error) : NULL;
    bool ok = renderer;
    for (uint32_t i = 0; ok && i < file->frame_count; i++) {
        ase_picture picture;
        ok = ase_render(renderer, i, &picture, &error);
        bitmap_free(&picture.image);
    }
    kiln_arena_free(&memory);
    require(!ok, "a file of %zu bytes was not refused", size);
    return error;
}

void assert_art_refused(const aseprite *art, kiln_code code, const char *chunk, const char *cause) {
    size_t size;
    const uint8_t *bytes = aseprite_bytes(art, &size);
    kiln_error error = art_failure(bytes, size);
    assert_contains(error.message, chunk);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
}
