#include "compiler/bake/oven.h"

#include "compiler/bake/font.h"
#include "compiler/bake/pixels.h"
#include "compiler/bake/uses.h"
#include "compiler/image/filter.h"
#include "compiler/support/file.h"
#include "compiler/support/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/payload.h"

#include <stdlib.h>

/* One thread's memory. It serves image after image, since touching fresh pages costs as much as
 * compressing them. */
typedef struct tray {
    kiln_buffer pixels;
    kiln_buffer stored;
    file_data files[CUBE_FACE_COUNT];
} tray;

typedef struct oven {
    report *report;
    const compile_options *options;
    recipe_list recipes;
    const cache *previous;
    writer *output;
    tray *trays;
    kiln_mutex progress_mutex;
    uint32_t done;
} oven;

static const kiln_allocator heap;

/* What the buffer held is lost. */
static void *room_for(kiln_buffer *buffer, size_t size) {
    buffer->size = 0;
    return must(kiln_buffer_extend(buffer, &heap, size, NULL));
}

/* The bytes that are hashed are the ones decoded, whatever happens to the files meanwhile. */
static bool read_files(const oven *oven, recipe *image, tray *tray) {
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

static void drop_file(file_data *file) {
    free(file->bytes);
    *file = (file_data){0};
}

static bool reuse(const oven *oven, recipe *image, tray *tray) {
    const kiln_image_info *old = cache_find(oven->previous, &image->info);
    size_t size = kiln_image_size(&image->info);
    if (!old) {
        return false;
    }
    void *stored = room_for(&tray->stored, old->payload.size);
    if (!kiln_catalogue_read_payload(oven->previous->catalogue, &old->payload, stored, NULL)) {
        return false;
    }
    image->info.alpha = old->alpha;
    image->info.content_hash = old->content_hash;
    image->info.payload = old->payload;
    if (may_have_transparent_cells(oven->report, image)) {
        size_t wanted = kiln_image_level(old, 0).size;
        uint8_t *pixels = room_for(&tray->pixels, wanted);
        if (!kiln_payload_decode_start(&old->payload, stored, pixels, size, wanted, NULL)) {
            return false;
        }
        warn_of_transparent_cells(image, pixels);
    }
    return true;
}

static bool decode_face(const oven *oven, const recipe *image, uint32_t index, file_data *file,
                        bitmap *face) {
    const image_request *request = &image->files[index];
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

static bool fill_level_0(const oven *oven, const recipe *image, tray *tray, uint8_t *pixels) {
    bool ok = true;
    for (uint32_t index = 0; index < (image->font ? 1 : image->file_count); index++) {
        bitmap face;
        if (image->font ? font_draw_page(image, &face)
                        : decode_face(oven, image, index, &tray->files[index], &face)) {
            pixels_set_face(&image->info, pixels, index, &face);
            bitmap_free(&face);
        } else {
            ok = false;
        }
    }
    return ok;
}

static bool make(const oven *oven, recipe *image, tray *tray) {
    kiln_image_info *info = &image->info;
    size_t size = kiln_image_size(info);
    uint8_t *pixels = room_for(&tray->pixels, size);
    if (!fill_level_0(oven, image, tray, pixels)) {
        return false;
    }
    info->alpha = pixels_alpha_kind(info, pixels, &image->options);
    if (may_have_transparent_cells(oven->report, image)) {
        warn_of_transparent_cells(image, pixels);
    }
    if (oven->output) {
        pixels_finish(info, pixels, &image->options);
        info->content_hash = pixels_content_hash(info, pixels);
        void *stored = room_for(&tray->stored, kiln_payload_bound(size));
        info->payload = kiln_payload_encode(oven->options->codec, pixels, size, stored);
    }
    return true;
}

static void bake_one(void *user, uint32_t index, uint32_t worker) {
    oven *oven = user;
    recipe *image = &oven->recipes.items[index];
    tray *tray = &oven->trays[worker];
    if (read_files(oven, image, tray)) {
        image->reused = reuse(oven, image, tray);
        image->made = image->reused || make(oven, image, tray);
    }
    for (uint32_t i = 0; i < image->file_count; i++) {
        drop_file(&tray->files[i]);
    }
    if (oven->output) {
        writer_add(oven->output, index, image->made ? &image->info.payload : NULL,
                   tray->stored.data);
    }
    if (oven->options->progress) {
        kiln_mutex_lock(&oven->progress_mutex);
        oven->options->progress(oven->options->user, ++oven->done, oven->recipes.count);
        kiln_mutex_unlock(&oven->progress_mutex);
    }
}

void oven_run(project *project, const compile_options *options, recipe_list recipes,
              const cache *previous, writer *output) {
    uint32_t jobs = project->jobs < recipes.count ? project->jobs : recipes.count;
    oven shared = {.report = project->report,
                   .options = options,
                   .recipes = recipes,
                   .previous = previous,
                   .output = output,
                   .trays = arena_new(&project->arena, tray, jobs)};
    kiln_mutex_init(&shared.progress_mutex);
    jobs_run(jobs, recipes.count, bake_one, &shared);
    kiln_mutex_destroy(&shared.progress_mutex);
    for (uint32_t i = 0; i < jobs; i++) {
        kiln_buffer_free(&shared.trays[i].pixels, &heap);
        kiln_buffer_free(&shared.trays[i].stored, &heap);
    }
}
