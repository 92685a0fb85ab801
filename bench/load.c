/* Opening a catalogue and uploading all of it, against doing so from the source files. */
#include "bench/support/bench.h"
#include "bench/support/loading.h"
#include "compiler/os/file.h"
#include "compiler/support/memory.h"

#include <cJSON.h>
#include <stb_image.h>
#include <stdlib.h>

typedef struct baseline {
    loading *scene;
    GLuint textures[ART_IMAGE_COUNT];
    uint32_t texture_count;
} baseline;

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
    const GladGLContext *gl = &self->scene->gl;
    GLuint *name = &self->textures[self->texture_count++];
    gl->GenTextures(1, name);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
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

int main(void) {
    loading scene = loading_start("load");
    baseline plain = {.scene = &scene};
    loading small = scene;
    small.files.catalogue = arena_format(&scene.files.arena, "%s-small.kcat", scene.files.root);
    small.files.compress = "small";
    tree_bake(&small.files);
    contender all[] = {
        loading_everything(&scene),
        loading_everything(&small),
        {load_sources, .after = delete_textures, .user = &plain},
    };
    bench_race(all, 3, 11);
    bench_report("load", &all[0], &all[2]);
    bench_report("load_small", &all[1], &all[2]);
    loading_stop(&scene);
    return 0;
}
