#include "tests/runtime/layers/mods.h"

enum {
    MOST_LAYERS = 8,
    MOST_RESULTS = 256,
};

static const kiln_catalogue *results[MOST_RESULTS];
static size_t result_count;

scratch painted(int width, int height, uint32_t color) {
    scratch tree = scratch_new();
    scratch_write_json(tree, "graphics/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': []}");
    scratch_write_solid_png(tree, PATH, width, height, color);
    return tree;
}

scratch with_sprites(scratch tree, const char *space, const char *members, const char *sprites) {
    const char *name = scratch_format("%s.json", space);
    tree_write_index(tree, name);
    scratch_write_json(
        tree, scratch_format("graphics/%s", name),
        "{'$schema': 'any', 'asset_class': 'sprite-tileset', 'version': '2.0+kiln',"
        " 'namespace': '%s', 'texture': 's.png', %s 'defaults': {"
        "'sprite': {'pivot': {'x': 0, 'y': 1}}, 'tileset': {'pivot': {'x': 0, 'y': 1}}},"
        " 'sprites': {%s}}",
        space, members, sprites);
    return tree;
}

const char *bake_words(scratch tree, const char *const *arguments) {
    static int count;
    const char *output = scratch_path(tree, scratch_format("%d.kcat", count++));
    const char *words[6] = {0};
    for (size_t i = 0; arguments[i]; i++) {
        require(i < 5, "too many arguments");
        words[i] = arguments[i];
    }
    assert_status(run_manifestc(tree, "build", "-o", output, host_target(), words[0], words[1],
                                words[2], words[3], words[4]),
                  0);
    return output;
}

const kiln_catalogue *layer_paths(const char *const *paths, kiln_error *error) {
    kiln_layer layers[MOST_LAYERS] = {0};
    kiln_library_options options = {.layers = layers};
    for (; *paths; paths++) {
        require(options.layer_count < MOST_LAYERS, "too many layers");
        layers[options.layer_count++].path = *paths;
    }
    kiln_library *library = kiln_library_create(&options, error);
    require(result_count < MOST_RESULTS, "too many results");
    results[result_count] =
        kiln_retain(kiln_generation_get_catalogue(kiln_library_update(library)));
    kiln_library_destroy(library);
    return results[result_count++];
}

int release_layered(void **state) {
    (void)state;
    while (result_count > 0) {
        kiln_release(results[--result_count]);
    }
    return 0;
}

static const kiln_sheet_info *sheet_of(const kiln_catalogue *catalogue, const char *id) {
    kiln_error error = {0};
    const kiln_sheet_info *sheet = kiln_catalogue_find_sheet(catalogue, kiln_id_of(id), &error);
    assert_ok(sheet, error);
    return sheet;
}

const kiln_image_info *image_of(const kiln_catalogue *catalogue, const char *sheet) {
    kiln_error error;
    const kiln_image_info *image =
        kiln_catalogue_find_image(catalogue, sheet_of(catalogue, sheet)->image, &error);
    assert_ok(image, error);
    return image;
}

const uint8_t *pixels_of(const kiln_catalogue *catalogue, const kiln_image_info *image) {
    kiln_error error;
    size_t size = kiln_image_size(image);
    uint8_t *pixels = scratch_allocate(size);
    assert_ok(kiln_catalogue_read_image(catalogue, image, pixels, size, &error), error);
    return pixels;
}

uint32_t color_of(const kiln_catalogue *catalogue, const char *sheet) {
    const kiln_image_info *image = image_of(catalogue, sheet);
    const kiln_grid *grid = &sheet_of(catalogue, sheet)->grid;
    size_t row = image->height - 1 - grid->origin_y;
    const uint8_t *pixel = pixels_of(catalogue, image) + 4 * (row * image->width + grid->origin_x);
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}
