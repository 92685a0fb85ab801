/* load:       opening a catalogue and uploading all of it, against doing so from the source files.
 * load_floor: the same, against uploading mips that are already in memory. */
#include "bench/support/bench.h"
#include "bench/support/loading.h"
#include "compiler/os/file.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"
#include "runtime/base/map.h"

#include <cJSON.h>
#include <stb_image.h>
#include <stdlib.h>

typedef struct decoded_image {
    const kiln_image_info *info;
    uint8_t *pixels;
} decoded_image;

typedef struct baseline {
    loading *scene;
    decoded_image images[ART_IMAGE_COUNT];
    uint32_t image_count;
    GLuint textures[ART_IMAGE_COUNT];
    uint32_t texture_count;
} baseline;

static void bind_new_texture(baseline *self) {
    const GladGLContext *gl = &self->scene->gl;
    GLuint *name = &self->textures[self->texture_count++];
    gl->GenTextures(1, name);
    gl->BindTexture(GL_TEXTURE_2D, *name);
}

static void upload_level(const baseline *self, int level, int width, int height,
                         const void *pixels) {
    self->scene->gl.TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, width, height, 0, GL_RGBA,
                               GL_UNSIGNED_BYTE, pixels);
}

static void delete_textures(void *user) {
    baseline *self = user;
    if (self->scene->gl.GetError() != GL_NO_ERROR) {
        bench_fail("the baseline made a GL error");
    }
    self->scene->gl.DeleteTextures((GLsizei)self->texture_count, self->textures);
    self->texture_count = 0;
    loading_forget_memory();
}

static cJSON *parse_file(const char *path) {
    file_data data;
    kiln_error error;
    if (!file_read(NULL, path, SIZE_MAX, &data, &error)) {
        bench_fail("cannot read %s: %s", path, error.message);
    }
    cJSON *json = must(cJSON_ParseWithLength(data.bytes, data.size));
    free(data.bytes);
    return json;
}

static void load_png(baseline *self, const char *path) {
    int width, height;
    stbi_uc *pixels = stbi_load(path, &width, &height, NULL, 4);
    if (!pixels) {
        bench_fail("cannot decode %s: %s", path, stbi_failure_reason());
    }
    bind_new_texture(self);
    upload_level(self, 0, width, height, pixels);
    self->scene->gl.GenerateMipmap(GL_TEXTURE_2D);
    stbi_image_free(pixels);
}

static void load_sources(void *user) {
    baseline *self = user;
    const tree *files = &self->scene->files;
    kiln_arena paths = {0};
    cJSON *index = parse_file(files->index);
    const cJSON *listed, *sprite;
    cJSON_ArrayForEach(listed, cJSON_GetObjectItemCaseSensitive(index, "manifests")) {
        cJSON *document =
            parse_file(arena_format(&paths, "%s/graphics/%s", files->root, listed->valuestring));
        cJSON_ArrayForEach(sprite, cJSON_GetObjectItemCaseSensitive(document, "sprites")) {
            const cJSON *texture = cJSON_GetObjectItemCaseSensitive(sprite, "texture");
            load_png(self,
                     arena_format(&paths, "%s/graphics/%s", files->root, texture->valuestring));
        }
        cJSON_Delete(document);
    }
    cJSON_Delete(index);
    kiln_arena_free(&paths);
    self->scene->gl.Finish();
}

static void upload_mips(void *user) {
    baseline *self = user;
    for (uint32_t i = 0; i < self->image_count; i++) {
        const decoded_image *image = &self->images[i];
        bind_new_texture(self);
        for (uint32_t number = 0; number < image->info->level_count; number++) {
            kiln_level level = kiln_image_level(image->info, number);
            upload_level(self, (int)number, (int)level.width, (int)level.height,
                         image->pixels + level.offset);
        }
    }
    self->scene->gl.Finish();
}

/* Kiln uploads equal images once, so the floor does too. */
static void decode_all(baseline *self, const kiln_catalogue *catalogue) {
    const kiln_allocator allocator = {0};
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    kiln_map seen = {0};
    kiln_error error;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *info = &contents->images[i];
        if (kiln_map_get(&seen, info->content_hash)) {
            continue;
        }
        size_t size = kiln_image_size(info);
        uint8_t *pixels = must(malloc(size));
        self->images[self->image_count++] = (decoded_image){info, pixels};
        if (!kiln_map_put(&seen, &allocator, info->content_hash, info, &error) ||
            !kiln_catalogue_read_image(catalogue, info, pixels, size, &error)) {
            bench_fail("%s", error.message);
        }
    }
    kiln_map_free(&seen, &allocator);
}

int main(void) {
    loading scene = loading_start("load");
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = scene.files.catalogue}, &error);
    if (!catalogue) {
        bench_fail("%s", error.message);
    }
    baseline plain = {.scene = &scene};
    decode_all(&plain, catalogue);

    contender kiln = loading_everything(&scene);
    contender sources[] = {
        kiln,
        {"cJSON, stb_image and glGenerateMipmap", load_sources, .after = delete_textures,
         .user = &plain},
    };
    bench_race(sources, KILN_COUNT(sources), 7);
    bench_report("load", &sources[0], &sources[1], 4, 8);
    contender floor[] = {
        kiln,
        {"uploading the same mips from memory", upload_mips, .after = delete_textures,
         .user = &plain},
    };
    bench_race(floor, KILN_COUNT(floor), 21);
    bench_report("load_floor", &floor[0], &floor[1], 0.55, 0.9);

    for (uint32_t i = 0; i < plain.image_count; i++) {
        free(plain.images[i].pixels);
    }
    kiln_release(catalogue);
    loading_stop(&scene);
    return 0;
}
