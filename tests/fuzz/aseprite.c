/* An `.aseprite` file, parsed and drawn. */
#include "tests/fuzz/fuzz.h"

#include "compiler/sources/aseprite/render.h"
#include "compiler/support/text.h"
#include "tests/support/aseprite.h"

static void check_properties(ase_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const ase_property *at = &properties.items[i];
        assert_true(utf8_valid(at->name) && utf8_valid(at->text) && at->number == at->number);
        check_properties(at->members);
    }
}

static void check_user(const char *name, ase_user_data user) {
    assert_true(utf8_valid(name) && utf8_valid(user.text));
    check_properties(user.properties);
    check_properties(user.extensions);
}

static void check_description(const ase_file *file) {
    check_user("", file->user);
    for (uint32_t i = 0; i < file->layers.count; i++) {
        check_user(file->layers.items[i].name, file->layers.items[i].user);
    }
    for (uint32_t i = 0; i < file->tags.count; i++) {
        const ase_tag *tag = &file->tags.items[i];
        check_user(tag->name, tag->user);
        assert_true(tag->first <= tag->last && tag->last < file->frame_count);
    }
    for (uint32_t i = 0; i < file->slices.count; i++) {
        check_user(file->slices.items[i].name, file->slices.items[i].user);
        const ase_slice_key *key = ase_slice_at(&file->slices.items[i], 1);
        assert_true(!key || (key->frame <= 1 && key->bounds.height > 0));
    }
}

static bool draw(kiln_arena *arena, const ase_file *file, kiln_error *error) {
    const bool *shown = ase_choose_layers(arena, file, NULL, 0, NULL);
    const ase_renderer *renderer = ase_renderer_create(arena, file, shown, error);
    for (uint32_t i = 0; renderer && i < file->frame_count; i++) {
        ase_picture picture;
        if (!ase_render(renderer, i, &picture, error)) {
            return false;
        }
        assert_true(picture.x + picture.image.width <= file->width &&
                    picture.y + picture.image.height <= file->height);
        bitmap_free(&picture.image);
    }
    return renderer;
}

static bool run(char *bytes, size_t size) {
    kiln_arena arena = {0};
    kiln_error error = {0};
    const ase_file *file = ase_parse(&arena, bytes, size, &error);
    if (file) {
        check_description(file);
    }
    bool accepted = file && draw(&arena, file, &error);
    require(accepted || !ase_recognise(bytes, size) || strstr(error.message, " at byte ") ||
                strstr(error.message, "header: "),
            "an error with no place: %s", error.message);
    kiln_arena_free(&arena);
    return accepted;
}

static void add_marks(aseprite *art) {
    aseprite_user user = {
        "note", 0x102030FF,
        ASEPRITE_PROPERTIES(
            {"hp", ASEPRITE_INT16, .integer = -3}, {"speed", ASEPRITE_FLOAT, .number = 1.5},
            {"id", ASEPRITE_UUID, .text = "0123456789abcdef"},
            {"path", ASEPRITE_VECTOR,
             .members = ASEPRITE_PROPERTIES({.type = ASEPRITE_POINT}, {.type = ASEPRITE_MAP})})};
    aseprite_add_tag(art, (aseprite_tag){"walk", 0, 1, ASE_PING_PONG, 2, user});
    user.extension = aseprite_add_extension(art, "a/b");
    aseprite_add_slice(
        art,
        (aseprite_slice){"hit", ASEPRITE_KEYS({0, {1, 1, 3, 3}, {1, 1, 1, 1}, true}, {1}), user});
}

/* Raw cels let a changed byte get as far as blending, where compressed ones fail their checksum. */
static void add_layers(aseprite *art) {
    aseprite_add_tileset(art, (aseprite_tileset){"tiles", 2, 1, "../r1/2g"});
    aseprite_add_layer(art, (aseprite_layer){"back", .background = true});
    aseprite_add_layer(art, (aseprite_layer){"group", ASE_LAYER_GROUP, .opacity = 200});
    aseprite_add_layer(art, (aseprite_layer){"map", ASE_LAYER_TILEMAP, 1});
    aseprite_add_layer(art, (aseprite_layer){"tint", .depth = 1, .blend = ASE_BLEND_HUE});
    const uint32_t tiles[] = {1, 2 | ASEPRITE_FLIP_X, 1 | ASEPRITE_FLIP_DIAGONAL, 0};
    aseprite_add_cel(art, (aseprite_cel){0, .fill = 0x80402001});
    aseprite_add_cel(art, (aseprite_cel){2, .x = -1, .values = tiles, .width = 2, .height = 2});
    aseprite_add_cel(art, (aseprite_cel){3, .drawing = "y1/2b", .raw = true, .user.text = "cel"});
    aseprite_add_cel(art, (aseprite_cel){2, 1, .linked = true, .z_index = 1});
    aseprite_add_cel(art, (aseprite_cel){3, 1, .y = 3, .drawing = "w/1"});
}

static void write_seeds(scratch folder) {
    for (aseprite_colors colors = ASEPRITE_RGBA; colors <= ASEPRITE_INDEXED; colors++) {
        aseprite *art = aseprite_new((aseprite_canvas){4, 4, colors, 0, colors != ASEPRITE_GREY});
        if (colors != ASEPRITE_GREY) {
            aseprite_set_palette(art, 0, (uint32_t[]){0, 0xFF000080, 0x00FF00FF}, 3);
        }
        aseprite_add_chunk(art, 0, 0x0004, (uint8_t[]){1, 0, 1, 1, 9, 9, 9}, 7);
        add_layers(art);
        add_marks(art);
        aseprite_write(art, folder, scratch_format("%d.aseprite", colors));
    }
}

const fuzz_target fuzz_aseprite = {"aseprite", run, write_seeds, NULL};
