#include "compiler/bake/oven.h"

#include "compiler/bake/pixels.h"
#include "compiler/bake/uses.h"
#include "compiler/image/filter.h"
#include "compiler/kinds/font/bake.h"
#include "compiler/os/file.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/payload.h"

#include <stdlib.h>

typedef struct oven {
    report *report;
    const compile_options *options;
    recipe_list recipes;
    const cache *previous;
    writer *output;
    kiln_mutex progress_mutex;
    uint32_t done;
} oven;

/* One image on its way through. Each block is taken late and freed early, to keep the peak low. */
typedef struct tray {
    recipe *image;
    file_data files[CUBE_FACE_COUNT];
    uint8_t *pixels;
    uint8_t *stored;
} tray;

static void drop_file(file_data *file) {
    free(file->bytes);
    *file = (file_data){0};
}

static void drop(uint8_t **block) {
    free(*block);
    *block = NULL;
}

/* The bytes that are hashed are the ones decoded, whatever happens to the files meanwhile. */
static bool read_files(const oven *oven, tray *tray) {
    recipe *image = tray->image;
    for (uint32_t i = 0; i < image->file_count; i++) {
        kiln_error error;
        file_data *file = &tray->files[i];
        if (!file_read(NULL, image->files[i].path, IMAGE_MAX_FILE_SIZE, file, &error)) {
            report_bad_image(oven->report, &image->files[i], &error);
            return false;
        }
        image->info.source_hash = kiln_hash(file->bytes, file->size, image->info.source_hash);
    }
    return true;
}

/* A reused image gets the same warnings as a new one, from its stored level 0. */
static bool look_at_stored(tray *tray) {
    const kiln_image_info *info = &tray->image->info;
    size_t wanted = kiln_image_level(info, 0).size;
    tray->pixels = must(malloc(wanted));
    bool ok = kiln_payload_decode_start(&info->payload, tray->stored, tray->pixels,
                                        kiln_image_size(info), wanted, NULL);
    if (ok) {
        warn_of_transparent_cells(tray->image, tray->pixels);
    }
    drop(&tray->pixels);
    return ok;
}

static bool reuse(const oven *oven, tray *tray) {
    kiln_image_info *info = &tray->image->info;
    const kiln_image_info *old = cache_find(oven->previous, info);
    if (!old) {
        return false;
    }
    info->alpha = old->alpha;
    info->content_hash = old->content_hash;
    info->payload = old->payload;
    tray->stored = must(malloc(old->payload.size));
    bool ok =
        kiln_catalogue_read_payload(oven->previous->catalogue, &old->payload, tray->stored, NULL) &&
        (!may_have_transparent_cells(oven->report, tray->image) || look_at_stored(tray));
    if (!ok) {
        drop(&tray->stored);
    }
    return ok;
}

static bool decode_face(const oven *oven, tray *tray, uint32_t index, bitmap *face) {
    const recipe *image = tray->image;
    const image_request *request = &image->files[index];
    file_data *file = &tray->files[index];
    kiln_error error;
    bool ok = image_decode((const uint8_t *)file->bytes, file->size, face, &error);
    drop_file(file);
    if (ok && (face->width != request->width || face->height != request->height)) {
        ok = kiln_fail(&error, KILN_ERROR_IO, "it changed size during the build");
        bitmap_free(face);
    }
    if (!ok) {
        report_bad_image(oven->report, request, &error);
    } else if (image->extrusion.move_count > 0) {
        bitmap source = *face;
        *face = extrusion_apply(&image->extrusion, &source, image->options.bleed);
        bitmap_free(&source);
    } else if (image->options.bleed) {
        bitmap_bleed(face, (rectangle){0, 0, face->width, face->height});
    }
    return ok;
}

static bool fill_level_0(const oven *oven, tray *tray) {
    const recipe *image = tray->image;
    bool ok = true;
    for (uint32_t index = 0; index < (image->info.cube ? CUBE_FACE_COUNT : 1); index++) {
        bitmap face;
        if (image->font ? font_draw_page(image, &face) : decode_face(oven, tray, index, &face)) {
            tray->pixels =
                tray->pixels ? tray->pixels : must(malloc(kiln_image_size(&image->info)));
            pixels_set_face(&image->info, tray->pixels, index, &face);
            bitmap_free(&face);
        } else {
            ok = false;
        }
    }
    return ok;
}

static bool make(const oven *oven, tray *tray) {
    if (!fill_level_0(oven, tray)) {
        return false;
    }
    recipe *image = tray->image;
    kiln_image_info *info = &image->info;
    info->alpha = pixels_alpha_kind(info, tray->pixels, &image->options);
    if (may_have_transparent_cells(oven->report, image)) {
        warn_of_transparent_cells(image, tray->pixels);
    }
    if (oven->output) {
        size_t size = kiln_image_size(info);
        pixels_finish(info, tray->pixels, &image->options);
        info->content_hash = pixels_content_hash(info, tray->pixels);
        tray->stored = must(malloc(kiln_payload_bound(size)));
        info->payload = kiln_payload_encode(oven->options->codec, tray->pixels, size, tray->stored);
        /* The writer may keep it a while, and counts only the bytes in use. */
        tray->stored = must(realloc(tray->stored, info->payload.size));
    }
    return true;
}

static void bake_one(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    oven *oven = user;
    recipe *image = &oven->recipes.items[index];
    tray tray = {.image = image};
    if (read_files(oven, &tray)) {
        image->reused = reuse(oven, &tray);
        image->made = image->reused || make(oven, &tray);
    }
    for (uint32_t i = 0; i < image->file_count; i++) {
        drop_file(&tray.files[i]);
    }
    drop(&tray.pixels);
    if (oven->output) {
        writer_add(oven->output, index, image->made ? &image->info.payload : NULL, tray.stored);
    } else {
        drop(&tray.stored);
    }
    if (oven->options->progress) {
        kiln_mutex_lock(&oven->progress_mutex);
        oven->options->progress(oven->options->user, ++oven->done, oven->recipes.count);
        kiln_mutex_unlock(&oven->progress_mutex);
    }
}

void oven_run(project *project, const compile_options *options, recipe_list recipes,
              const cache *previous, writer *output) {
    pixels_keep_memory();
    oven shared = {.report = project->report,
                   .options = options,
                   .recipes = recipes,
                   .previous = previous,
                   .output = output};
    kiln_mutex_init(&shared.progress_mutex);
    jobs_run(project->jobs, recipes.count, bake_one, &shared);
    kiln_mutex_destroy(&shared.progress_mutex);
}
