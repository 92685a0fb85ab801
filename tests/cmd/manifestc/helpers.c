#include "tests/cmd/manifestc/helpers.h"

#include <kiln/catalogue.h>

#include <cJSON.h>
#include <libgen.h>

void edit_file(scratch folder, const char *name, const char *old, const char *new) {
    const char *text = scratch_read(folder, name, NULL);
    const char *at = strstr(text, json_quotes(old));
    require(at, "%s has no %s", name, old);
    scratch_write(
        folder, name,
        scratch_format("%.*s%s%s", (int)(at - text), text, json_quotes(new), at + strlen(old)));
}

void write_noise_png(scratch folder, const char *name, int side, uint64_t seed) {
    uint32_t *pixels = scratch_allocate(sizeof *pixels * side * side);
    for (int i = 0; i < side * side; i++) {
        pixels[i] = random_below(&seed, UINT32_MAX);
    }
    scratch_write_png(folder, name, side, side, pixels);
}

bool same_bytes(const char *path, const char *other) {
    size_t size;
    size_t other_size;
    const char *bytes = scratch_read((scratch){""}, path, &size);
    const char *other_bytes = scratch_read((scratch){""}, other, &other_size);
    return size == other_size && memcmp(bytes, other_bytes, size) == 0;
}

struct stat status_of(scratch folder, const char *name) {
    struct stat status;
    require(stat(scratch_path(folder, name), &status) == 0, "%s is missing", name);
    return status;
}

int count_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part)) {
        count++;
    }
    return count;
}

static kiln_catalogue *open_baked(const char *path) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

uint32_t baked_color(const char *catalogue, const char *image) {
    kiln_catalogue *baked = open_baked(catalogue);
    const kiln_image_info *info = kiln_catalogue_find_image(baked, kiln_id_of(image), NULL);
    uint32_t color = 0;
    if (info) {
        kiln_error error;
        uint8_t *pixels = scratch_allocate(kiln_image_size(info));
        assert_ok(kiln_catalogue_read_image(baked, info, pixels, kiln_image_size(info), &error),
                  error);
        for (size_t i = 0; i < 4; i++) {
            color = color << 8 | pixels[(size_t)(info->height - 1) * info->width * 4 + i];
        }
    }
    kiln_release(baked);
    return color;
}

const char *baked_glsl(const char *catalogue) {
    kiln_catalogue *baked = open_baked(catalogue);
    kiln_error error;
    const kiln_program_info *program =
        kiln_catalogue_find_program(baked, kiln_id_of("fx:program"), &error);
    assert_ok(program, error);
    const char *glsl = scratch_format("%s", program->fragment.glsl);
    kiln_release(baked);
    return glsl;
}

static bool json_has(const cJSON *actual, const cJSON *expected) {
    bool objects = cJSON_IsObject(actual) && cJSON_IsObject(expected);
    bool arrays = cJSON_IsArray(actual) && cJSON_IsArray(expected) &&
                  cJSON_GetArraySize(actual) == cJSON_GetArraySize(expected);
    if (!objects && !arrays) {
        return cJSON_Compare(actual, expected, true);
    }
    int position = 0;
    for (const cJSON *item = expected->child; item; item = item->next) {
        if (!json_has(objects ? cJSON_GetObjectItemCaseSensitive(actual, item->string)
                              : cJSON_GetArrayItem(actual, position++),
                      item)) {
            return false;
        }
    }
    return true;
}

void assert_json_has(const char *actual, const char *expected) {
    cJSON *whole = cJSON_ParseWithOpts(actual, NULL, true);
    cJSON *part = cJSON_Parse(json_quotes(expected));
    bool has = json_has(whole, part);
    cJSON_Delete(whole);
    cJSON_Delete(part);
    require(has, "expected %s\nin %s", expected, actual);
}

const char *path_setting(void) {
    char *program = scratch_format("%s", built_program("manifestc"));
    return scratch_format("PATH=%s:%s", dirname(program), getenv("PATH"));
}
