#include "tests/runtime/catalogue/sample.h"

#include "compiler/support/memory.h"
#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/layout.h"
#include "runtime/format/payload.h"
#include "runtime/format/record.h"

enum {
    PAYLOAD_ROOM = 2048
};

static kiln_arena arena;
static uint8_t file_start[PAYLOAD_ROOM]; /* the header's place, and the payloads */
static uint64_t payloads_end;

static void *keep(const kiln_record_type *type, const void *record) {
    return must(kiln_record_copy(type, record, &arena, NULL));
}

static kiln_program_info *sample_program(void) {
    kiln_program_info program = {
        .id = ID("fx:program"),
        .vertex = {"void main() {}\n",
                   ITEMS(spans, span_count, kiln_line_span, {1, "a.vert", 1}, {3, "a.glsl", 7})},
        .fragment = {.glsl = "void main() { }\n"},
        .glsl_version = 330,
        .reflection = {ITEMS(inputs, input_count, kiln_variable,
                             {.name = "in_Position", .type = "vec3", .location = -1}),
                       ITEMS(uniforms, uniform_count, kiln_variable,
                             {"glow", "float", 0, true, -1, "Look", .offset = 16}),
                       ITEMS(blocks, block_count, kiln_uniform_block, {"Look", 32, true, true})},
    };
    return keep(&kiln_program_record, &program);
}

static kiln_material_info *sample_material(void) {
    kiln_contract contract = {
        .layout = kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
        .topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
        .state = {.cull = KILN_CULL_BACK,
                  .stencil = {.compare = KILN_COMPARE_EQUAL, .reference = 200}},
        ITEMS(parameters, parameter_count, kiln_parameter,
              {ID("image"), KILN_TYPE_SAMPLER2D, .uniform = "u_image"},
              {ID("tint"), KILN_TYPE_VEC3, "u_tint", .default_value = kiln_vec3(1, 0.5f, -2)},
              {ID("steps"), KILN_TYPE_INT, "u_steps", .default_value = kiln_int(-3)},
              {ID("lit"), KILN_TYPE_BOOL, "u_lit", .default_value = kiln_bool(true)}),
    };
    kiln_material_info material = {
        .id = ID("fx:material"),
        .program = ID("fx:program"),
        .contract = contract,
        ITEMS(defaults, default_count, kiln_argument, {ID("steps"), kiln_int(7)}),
        ITEMS(policies, policy_count, kiln_sampling_policy,
              {ID("image"), {.wrap_v = KILN_WRAP_REPEAT}}),
        ITEMS(images, image_count, kiln_default_image, {ID("image"), ID("a.png")}),
        ITEMS(payloads, payload_count, kiln_backend_payload, {"vulkan", "{\"set\":0}"}),
        ITEMS(passes, pass_count, kiln_material_info,
              {.id = ID("normals"), .program = ID("base:normals")}),
        .unmerged_reason = "it reads gl_VertexID",
    };
    return keep(&kiln_material_record, &material);
}

static kiln_image_info store(kiln_image_info image, kiln_codec codec) {
    uint8_t pixels[PAYLOAD_ROOM];
    size_t size = kiln_image_size(&image);
    for (size_t i = 0; i < size; i++) {
        pixels[i] = sample_pixel_byte(i);
    }
    uint8_t *stored = arena_new(&arena, uint8_t, kiln_payload_bound(size));
    image.payload = kiln_payload_encode(codec, pixels, size, stored);
    image.content_hash = kiln_hash(pixels, size, image.width);
    kiln_payload_place(&image.payload, &payloads_end);
    memcpy(file_start + image.payload.offset, stored, image.payload.size);
    return image;
}

static kiln_image_info *sample_images(void) {
    payloads_end = KILN_HEADER_SIZE;
    kiln_image_info *images = arena_new(&arena, kiln_image_info, 4);
    images[3] = store((kiln_image_info){ID("page.png"), 3, 5, .level_count = 1}, KILN_CODEC_NONE);
    images[0] = store((kiln_image_info){ID("a.png"), 8, 4, .level_count = 4}, KILN_CODEC_LZ4);
    images[1] = images[0];
    images[1].id = ID("b.png");
    images[2] = store((kiln_image_info){ID("cube.png"), 2, 2, 2, .cube = true}, KILN_CODEC_LZ4);
    return images;
}

static kiln_sheet_info *sample_ground(void) {
    kiln_autotile autotiles[] = {
        {ID("fence"), .type = KILN_AUTOTILE_FOUR_NEIGHBOR,
         ITEMS(bits, bit_count, kiln_direction, KILN_EAST, KILN_WEST),
         ITEMS(cases, case_count, kiln_mask_case, {0, 1}, {3, 2})},
        {ID("meadow"), "Grass.", KILN_AUTOTILE_WANG_CORNER,
         ITEMS(terrains, terrain_count, kiln_terrain, {1, "Grass", true, 0x40A020FF, 0.5, 3},
               {300, "Sand", .representative = KILN_NO_CELL}),
         ITEMS(tiles, tile_count, kiln_wang_tile, {{0, 1, 0, 1, 0, 1, 0, 1}, 3, 1},
               {{0, 1, 0, 1, 0, 1, 0, 1}, 4, 0.25}, {{0, 300, 0, 1, 0, 0, 0, 1}, 5, 1})},
    };
    kiln_sheet_info ground = {
        .id = ID("game:ground"),
        .tileset = true,
        .image = ID("b.png"),
        .grid = {0, 0, 2, 2, 0, 0, 2, 4},
        ITEMS(clips, clip_count, kiln_clip,
              {ID("ripple"), .target = 4, .loop = true,
               ITEMS(frames, frame_count, kiln_clip_frame, {4, 200}, {6, 200})},
              {ID("bubble"), .target = 6, ITEMS(frames, frame_count, kiln_clip_frame, {7, 1})}),
        .autotiles = autotiles,
        .autotile_count = 2,
    };
    return keep(&kiln_sheet_record, &ground);
}

static kiln_sheet_info *sample_hero(void) {
    kiln_clip_frame frames[] = {{0, 100}, {1, 70000}};
    kiln_property loot[] = {{.type = KILN_PROPERTY_TEXT, .type_name = "Item", .text = "key"},
                            {.type = KILN_PROPERTY_NUMBER, .number = 0.5}};
    kiln_property properties[] = {{ID("loot"), KILN_PROPERTY_LIST, .members = {loot, 2}},
                                  {ID("power"), KILN_PROPERTY_INTEGER, .integer = -3}};
    kiln_sheet_info hero = {
        .id = ID("game:hero"),
        .image = ID("a.png"),
        .material = ID("fx:material"),
        .description = "Le héros.",
        .grid = {1, 0, 3, 4, 1, 0, 1, 2},
        .pivot_x = 0.5f,
        .pivot_y = 1,
        ITEMS(views, view_count, kiln_view, {ID("all"), NULL, 0, 0, 1, 2},
              {ID("last"), "One cell.", 0, 1, 1, 1}),
        ITEMS(orientations, orientation_count, kiln_orientation, {ID("left"), 1}, {ID("right"), 0}),
        ITEMS(clips, clip_count, kiln_clip, {ID("walk"), .frames = frames, .frame_count = 2},
              {ID("walk"), ID("left"), .loop = true, .frames = frames, .frame_count = 1,
               .properties = {properties + 1, 1}}),
        .filter = KILN_FILTER_NEAREST,
        ITEMS(pages, page_count, kiln_id, ID("page.png"), ID("b.png")),
        ITEMS(places, place_count, kiln_place, {1, 5, 1, 2, 3, 1, 0, 3, 4, 1.5f, 4},
              {.frame_width = 3, .frame_height = 4, .pivot_x = -2}),
        .image_width = 8,
        .image_height = 4,
        ITEMS(boxes, box_count, kiln_box_track,
              {ID("hand"),
               ITEMS(keys, key_count, kiln_box_key, {0, 1, .point_x = 2}, {1, 1, .x = 1})},
              {ID("panel"), .properties = {properties + 1, 1},
               ITEMS(keys, key_count, kiln_box_key, {0, 2, 0, 0, 3, 4, .borders = {1, 2, 1, 0}})}),
        ITEMS(notes, note_count, kiln_cell_note,
              {0, ITEMS(events, event_count, kiln_id, ID("step"))},
              {1, .properties = {properties + 1, 1}}),
        .properties = {properties, 2},
    };
    return keep(&kiln_sheet_record, &hero);
}

static kiln_font_info *sample_font(void) {
    kiln_font_info font = {
        ID("ui:font"),
        .size = 4,
        .ascent = 3,
        .descent = 1,
        .line_height = 5,
        .fallback = 1,
        ITEMS(pages, page_count, kiln_id, ID("page.png")),
        ITEMS(glyphs, glyph_count, kiln_glyph, {.index = 3, .advance = 2},
              {36, 0, 1, 1, 2, 4, 0.5f, -1, .advance = 3}),
        ITEMS(characters, character_count, kiln_character, {' ', 0}, {'A', 1}),
        ITEMS(kernings, kerning_count, kiln_kerning, {0, 1, 0.25f}, {1, 1, -0.5f}),
        .hinted = true,
        .pixelated = true,
        ITEMS(faces, face_count, kiln_font_face,
              {2048, .glyph_count = 2, ITEMS(axes, axis_count, kiln_font_axis, {0x77676874, 700})}),
    };
    return keep(&kiln_font_record, &font);
}

static kiln_style_info *sample_style(void) {
    kiln_style_info style = {
        .id = ID("fx:bloom"),
        .stage = KILN_STAGE_BEFORE_TONEMAP,
        .priority = -5,
        ITEMS(parameters, parameter_count, kiln_style_parameter,
              {ID("strength"), "How bright.", kiln_float(1), 0, 4}),
        ITEMS(passes, pass_count, kiln_style_pass,
              {ID("blur"), ID("fx:material"), 0.5f,
               ITEMS(inputs, input_count, kiln_effect_input, {ID("image"), KILN_INPUT_HISTORY, 1})},
              {ID("add"), ID("fx:material"), 1,
               ITEMS(inputs, input_count, kiln_effect_input, {ID("image"), KILN_INPUT_PASS, 0})}),
    };
    return keep(&kiln_style_record, &style);
}

static kiln_map_info *sample_map(kiln_id tileset) {
    static const kiln_tile tiles[KILN_CHUNK_SIDE * KILN_CHUNK_SIDE] = {1, 2 | KILN_TILE_FLIP_X};
    kiln_map_info map = {
        .id = ID("world:level"),
        .orientation = KILN_MAP_HEXAGONAL,
        .columns = 2,
        .rows = 2,
        .tile_width = 4,
        .tile_height = 4,
        .hex_side = 2,
        ITEMS(tilesets, tileset_count, kiln_map_tileset,
              {tileset, .first_tile = 1, .tile_count = 2}),
        ITEMS(layers, layer_count, kiln_map_layer,
              {1, ID("ground"),
               ITEMS(chunks, chunk_count, kiln_tile_chunk, {0, 0, tiles, KILN_COUNT(tiles)})},
              {2, .type = KILN_MAP_LAYER_OBJECTS,
               ITEMS(objects, object_count, kiln_map_object,
                     {3, ID("start"), .shape = KILN_SHAPE_POINT,
                      ITEMS(points, point_count, kiln_point, {1, 2})})}),
    };
    return keep(&kiln_map_record, &map);
}

kiln_contents *sample_contents(void) {
    kiln_sheet_info sheets[] = {*sample_ground(), *sample_hero()};
    kiln_contents contents = {sample_program(),
                              sample_material(),
                              sample_images(),
                              sheets,
                              sample_font(),
                              sample_style(),
                              1,
                              1,
                              4,
                              2,
                              1,
                              1,
                              sample_map(sheets[0].id),
                              1};
    return keep(&kiln_contents_record, &contents);
}

catalogue_file sample_file_of(const kiln_contents *contents) {
    kiln_allocator allocator = arena_allocator(&arena);
    kiln_buffer metadata = {0};
    kiln_error error;
    assert_ok(
        kiln_contents_encode(contents, payloads_end, file_start, &metadata, &allocator, &error),
        error);
    size_t size = payloads_end + metadata.size;
    catalogue_file file = {scratch_allocate(size), size};
    memcpy(file.bytes, file_start, payloads_end);
    memcpy(file.bytes + payloads_end, metadata.data, metadata.size);
    return file;
}

catalogue_file sample_file(void) {
    return sample_file_of(sample_contents());
}

/* The offsets are those of docs/catalogue-format.md. */
void file_reseal(catalogue_file file) {
    size_t table_end = 32 + 40 * (size_t)kiln_load32(file.bytes + 20);
    if (table_end > file.size) {
        return;
    }
    for (uint8_t *entry = file.bytes + 32; entry < file.bytes + table_end; entry += 40) {
        uint64_t offset = kiln_load64(entry + 8);
        uint64_t size = kiln_load64(entry + 16);
        if (kiln_range_fits(offset, size, file.size)) {
            kiln_store64(entry + 24, kiln_hash(file.bytes + offset, size, 0));
        }
    }
    kiln_store64(file.bytes + 8, kiln_hash(file.bytes + 16, table_end - 16, 0));
}

kiln_catalogue *file_open(catalogue_file file, kiln_error *error) {
    return kiln_catalogue_open(&(kiln_catalogue_options){.memory = {file.bytes, file.size}}, error);
}

static bool read_at(void *user, uint64_t offset, void *buffer, size_t size) {
    const catalogue_file *file = user;
    require(kiln_range_fits(offset, size, file->size), "a read went past the source's end");
    memcpy(buffer, file->bytes + offset, size);
    return true;
}

kiln_catalogue *file_open_counted(const catalogue_file *file, allocations *counts,
                                  kiln_error *error) {
    kiln_catalogue_options options = {.source = {file->size, read_at, NULL, (void *)file},
                                      .allocator = counting_allocator(counts)};
    return kiln_catalogue_open(&options, error);
}
