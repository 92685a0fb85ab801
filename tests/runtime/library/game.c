#include "tests/runtime/library/game.h"

#include "host/host.h"
#include "runtime/base/hash.h"
#include "runtime/format/layout.h"
#include "runtime/format/payload.h"
#include "runtime/format/record.h"

game *game_new(void) {
    return scratch_allocate(sizeof(game));
}

game *game_sample(void) {
    game *self = game_new();
    game_program(self, "fx:program", PLAIN);
    game_material(self, "fx:material", "fx:program");
    game_image(self, "hero.png", 8, RED);
    game_image(self, "tree.png", 8, GREEN);
    game_sheet(self, "world:hero", "hero.png", "fx:material");
    game_sheet(self, "forest:tree", "tree.png", NULL);
    return self;
}

static void *keep(const void *bytes, size_t size) {
    return memcpy(scratch_allocate(size), bytes, size);
}

static void *put(game *self, kiln_kind kind, const void *asset) {
    kiln_list list = kiln_contents_list(self, kind);
    size_t size = list.type->size;
    char *items = list.count > 0 ? (char *)list.items : scratch_allocate(512 * size);
    uint32_t at = 0;
    int order = 1;
    while (at < list.count && (order = strcmp(((const kiln_id *)asset)->text,
                                              ((kiln_id *)(items + at * size))->text)) > 0) {
        at++;
    }
    if (order != 0) {
        require(list.count < 512, "too many assets for a test's game");
        memmove(items + (at + 1) * size, items + at * size, (list.count - at) * size);
        kiln_contents_set_list(self, kind, items, list.count + 1);
    }
    return memcpy(items + at * size, asset, size);
}

/* These stages need no translating, and may have mistakes that would stop it. */
static kiln_stage as_es(kiln_stage stage) {
    stage.glsl =
        scratch_format("#version 300 es\nprecision highp float; %s", strchr(stage.glsl, '\n') + 1);
    return stage;
}

kiln_program_info *game_program(game *self, const char *id, const char *color) {
    static const kiln_line_span spans[] = {{1, "fx.frag", 1}, {5, "fx.frag", 21}};
    static const kiln_variable inputs[] = {
        {"in_Position", "vec3", .active = true, .location = 0},
        {"in_Texcoord", "vec2", .active = true, .location = 1},
    };
    static const kiln_variable uniforms[] = {
        {"image", "sampler2D", .active = true, .location = -1},
        {"model", "mat4", .active = true, .location = -1},
        {"projection", "mat4", .active = true, .location = -1},
    };
    kiln_program_info program = {
        .id = ID(id),
        .vertex.glsl = "#version 330 core\n"
                       "layout(location = 0) in vec3 in_Position;\n"
                       "layout(location = 1) in vec2 in_Texcoord;\n"
                       "uniform mat4 projection, model;\n"
                       "out vec2 uv;\n"
                       "void main() {\n"
                       "    uv = in_Texcoord;\n"
                       "    gl_Position = projection * model * vec4(in_Position, 1.0);\n"
                       "}\n",
        .fragment = {scratch_format("#version 330 core\n"
                                    "uniform sampler2D image;\n"
                                    "in vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = %s; }\n",
                                    color),
                     spans, KILN_COUNT(spans)},
        .glsl_version = 330,
        .reflection = {inputs, KILN_COUNT(inputs), keep(uniforms, sizeof uniforms),
                       KILN_COUNT(uniforms)},
    };
    if (host_is_es()) {
        program.es_vertex = as_es(program.vertex);
        program.es_fragment = as_es(program.fragment);
    }
    return put(self, KILN_KIND_PROGRAM, &program);
}

kiln_material_info *game_material(game *self, const char *id, const char *program) {
    const kiln_parameter parameters[] = {
        {ID("image"), KILN_TYPE_SAMPLER2D, .uniform = "image"},
        {ID("model"), KILN_TYPE_MAT4, "model", .semantic = KILN_SEMANTIC_MODEL},
        {ID("projection"), KILN_TYPE_MAT4, "projection", .semantic = KILN_SEMANTIC_PROJECTION},
    };
    const kiln_sampling_policy policy = {ID("image"), {.anisotropy = KILN_ANISOTROPY_DISABLED}};
    kiln_material_info material = {
        .id = ID(id),
        .program = ID(program),
        .contract = {.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_UV2),
                     .topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                     .parameters = keep(parameters, sizeof parameters),
                     .parameter_count = KILN_COUNT(parameters)},
        .policies = keep(&policy, sizeof policy),
        .policy_count = 1,
    };
    return put(self, KILN_KIND_MATERIAL, &material);
}

kiln_image_info *game_image(game *self, const char *path, uint32_t side, uint32_t color) {
    /* The colour is all the source that this image has. */
    kiln_image_info image = {ID(path), side, side, .source_hash = color};
    while (side >> image.level_count) {
        image.level_count++;
    }
    return put(self, KILN_KIND_IMAGE, &image);
}

kiln_sheet_info *game_sheet(game *self, const char *id, const char *image, const char *material) {
    static const kiln_clip_frame frames[] = {{0, 100}};
    const kiln_clip walk = {ID("walk"), .frames = frames, .frame_count = 1};
    kiln_sheet_info sheet = {
        .id = ID(id),
        .image = ID(image),
        .material = ID(material),
        .grid = {.frame_width = 4, .frame_height = 4, .rows = 1, .columns = 2},
        .pivot_y = 1,
        .clips = keep(&walk, sizeof walk),
        .clip_count = 1,
    };
    return put(self, KILN_KIND_SHEET, &sheet);
}

kiln_font_info *game_font(game *self, const char *id, const char *page) {
    static const kiln_glyph glyph = {.width = 4, .height = 4, .advance = 4};
    const kiln_id page_id = ID(page);
    kiln_font_info font = {
        ID(id),
        .size = 4,
        .ascent = 4,
        .line_height = 4,
        .pages = keep(&page_id, sizeof page_id),
        .page_count = 1,
        .glyphs = &glyph,
        .glyph_count = 1,
    };
    return put(self, KILN_KIND_FONT, &font);
}

kiln_style_info *game_style(game *self, const char *id, const char *material) {
    const kiln_effect_input input = {ID("image"), .source = KILN_INPUT_COLOR};
    const kiln_style_pass pass = {ID("main"), ID(material), 1, keep(&input, sizeof input), 1};
    kiln_style_info style = {ID(id), .passes = keep(&pass, sizeof pass), .pass_count = 1};
    return put(self, KILN_KIND_STYLE, &style);
}

static const kiln_allocator heap;

static void store_image(kiln_image_info *image, kiln_buffer *file) {
    size_t size = kiln_image_size(image);
    uint8_t *pixels = malloc(size + kiln_payload_bound(size));
    require(pixels, "out of memory");
    for (size_t i = 0; i < size; i++) {
        pixels[i] = (uint8_t)(image->source_hash >> (24 - i % 4 * 8));
    }
    image->content_hash = kiln_hash(pixels, size, 0);
    image->payload = kiln_payload_encode(KILN_CODEC_LZ4, pixels, size, pixels + size);
    uint64_t end = file->size;
    kiln_payload_place(&image->payload, &end);
    static const uint8_t padding[KILN_PAYLOAD_ALIGNMENT];
    assert_true(kiln_buffer_append(file, &heap, padding, image->payload.offset - file->size, NULL));
    assert_true(kiln_buffer_append(file, &heap, pixels + size, image->payload.size, NULL));
    free(pixels);
}

catalogue_file game_bake(game *self) {
    kiln_buffer file = {0}, metadata = {0};
    assert_non_null(kiln_buffer_extend(&file, &heap, KILN_HEADER_SIZE, NULL));
    for (uint32_t i = 0; i < self->image_count; i++) {
        store_image((kiln_image_info *)&self->images[i], &file);
    }
    assert_true(kiln_contents_encode(self, file.size, file.data, &metadata, &heap, NULL));
    assert_true(kiln_buffer_append(&file, &heap, metadata.data, metadata.size, NULL));
    catalogue_file baked = {keep(file.data, file.size), file.size};
    kiln_buffer_free(&metadata, &heap);
    kiln_buffer_free(&file, &heap);
    return baked;
}
