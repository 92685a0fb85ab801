#include "tests/compiler/bake/baked.h"

#include "compiler/support/path.h"

static baked run(scratch tree, compile_options options) {
    options.root = tree.path;
    compile_result result = compile(&options);
    diagnostics list = report_finish(result.report);
    baked outcome = {.ok = result.ok,
                     .reused = result.output.reused_count,
                     .said = "",
                     .said_count = list.count};
    for (const diagnostic *at = list.items; at < list.items + list.count; at++) {
        outcome.said =
            scratch_format("%s%s %s %s: %s\n", outcome.said, code_table[at->code].name,
                           path_name(at->file), at->pointer ? at->pointer : "", at->message);
    }
    compile_free(&result);
    if (scratch_exists(tree, OUTPUT)) {
        outcome.bytes = scratch_read(tree, OUTPUT, &outcome.size);
    }
    return outcome;
}

baked bake_with(scratch tree, compile_options options) {
    options.output = options.output ? options.output : scratch_path(tree, OUTPUT);
    return run(tree, options);
}

baked bake_cleanly(scratch tree) {
    baked result = bake_with(tree, (compile_options){0});
    require(result.ok && result.said_count == 0, "the build said:\n%s", result.said);
    return result;
}

void assert_diagnosed(scratch tree, const char *start, const char *part) {
    baked checked = run(tree, (compile_options){0});
    baked built = bake_with(tree, (compile_options){0});
    require(built.said_count == 1, "expected one diagnostic, got:\n%s", built.said);
    assert_contains(built.said, start);
    assert_contains(built.said, part);
    assert_string_equal(checked.said, built.said);
    assert_int_equal(checked.ok, built.ok);
}

void assert_same_bytes(baked one, baked other) {
    require(one.bytes && other.bytes && one.size == other.size &&
                memcmp(one.bytes, other.bytes, one.size) == 0,
            "the catalogues differ:\n%s%s", one.said, other.said);
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return scratch_allocate(size);
}

static void keep(void *user, void *block) {
    (void)user;
    (void)block;
}

const kiln_catalogue *baked_catalogue(baked result) {
    kiln_catalogue_options options = {.memory = {result.bytes, result.size},
                                      .allocator = {allocate, keep, NULL}};
    kiln_error error;
    const kiln_catalogue *catalogue = kiln_catalogue_open(&options, &error);
    assert_ok(catalogue && kiln_catalogue_verify(catalogue, &error), error);
    return catalogue;
}

static const kiln_image_info *find_image(const kiln_catalogue *catalogue, const char *id) {
    kiln_error error;
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, kiln_id_of(id), &error);
    assert_ok(image, error);
    return image;
}

const kiln_image_info *baked_image(baked result, const char *id) {
    return find_image(baked_catalogue(result), id);
}

bitmap baked_level(baked result, const char *id, uint32_t level_index) {
    const kiln_catalogue *catalogue = baked_catalogue(result);
    const kiln_image_info *image = find_image(catalogue, id);
    uint8_t *pixels = scratch_allocate(kiln_image_size(image));
    kiln_error error;
    assert_ok(kiln_catalogue_read_image(catalogue, image, pixels, kiln_image_size(image), &error),
              error);
    kiln_level level = kiln_image_level(image, level_index);
    bitmap stored = {pixels + level.offset, level.width, level.height};
    bitmap upright = {scratch_allocate(level.size), level.width, level.height};
    for (uint32_t y = 0; y < level.height; y++) {
        memcpy(bitmap_at(&upright, 0, y), bitmap_at(&stored, 0, level.height - 1 - y),
               (size_t)level.width * 4);
    }
    return upright;
}

void write_document(scratch tree, const char *name, const char *asset_class, const char *members) {
    scratch_write_json(tree, scratch_format("graphics/%s", name),
                       "{'$schema': 'any', 'asset_class': '%s', 'version': '2.0+kiln',"
                       " 'namespace': 't', %s}",
                       asset_class, members);
}

void write_sheets(scratch tree, const char *name, const char *members) {
    write_document(tree, name, "sprite-tileset",
                   scratch_format("'defaults': {'sprite': {'pivot': {'x': 0.5, 'y': 0.5}},"
                                  " 'tileset': {'pivot': {'x': 0, 'y': 1}}}, %s",
                                  members));
}

void write_material(scratch tree, const char *name, const char *material, const char *members) {
    write_document(
        tree, name, "shader",
        scratch_format("'programs': [{'name': '%s_p', 'stages': {'vertex': 'v', 'fragment': 'f'}}],"
                       " 'materials': [{'name': '%s', 'program': 't:%s_p',"
                       " 'vertex_layout': 'position3_uv2', 'topology': 'triangle_strip',"
                       " 'parameters': [{'key': 'art', 'type': 'sampler2d'}],"
                       " 'bindings': {'opengl': {'parameters': {'art': 'art'}}}, %s}]",
                       material, material, material, members));
    scratch_write(tree, "graphics/v",
                  "#version 330 core\nvoid main() { gl_Position = vec4(1); }\n");
    scratch_write(tree, "graphics/f",
                  "#version 330 core\nuniform sampler2D art;\nout vec4 color;\n"
                  "void main() { color = texture(art, vec2(0)); }\n");
}

const uint8_t *write_noise(scratch tree, const char *name, int width, int height, uint64_t seed) {
    size_t size = (size_t)width * height * 4;
    uint8_t *pixels = scratch_allocate(size);
    for (size_t i = 0; i < size; i++) {
        pixels[i] = random_below(&seed, 256);
    }
    scratch_write_png(tree, scratch_format("graphics/%s", name), width, height, pixels);
    return pixels;
}
