#include "compiler/kinds/image/job.h"

#include "compiler/kinds/image/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/pixels/finish.h"

#include <stdlib.h>

static uint64_t examination_key(const image_job *image) {
    return cache_key("examined", kiln_hash(&image->examination, sizeof image->examination,
                                           image->info->source_hash));
}

/* A sheet with a mistake is not looked at, so only a good build's silence counts. */
static void examine(const image_job *image, const uint8_t *pixels) {
    uint64_t mark = report_mark(image->report);
    image->examine(image, pixels);
    if (report_mark(image->report) == mark && !report_failed(image->report)) {
        cache_put_value(image->cache, examination_key(image), NULL, 0);
    }
}

/* A reused image gets the same warnings as a new one, from its stored level 0. */
static bool examine_stored(const image_job *image, const kiln_catalogue *previous,
                           const kiln_image_info *old) {
    if (cache_find_value(image->cache, examination_key(image), NULL, 0)) {
        return true;
    }
    uint8_t *pixels = malloc(kiln_image_level(old, 0).size);
    bool ok = pixels && kiln_catalogue_read_level_0(previous, old, pixels, NULL);
    if (ok) {
        examine(image, pixels);
    }
    free(pixels);
    return ok;
}

static bool wants_examining(const image_job *image) {
    return image->examine && image->info->alpha != KILN_ALPHA_OPAQUE;
}

static bool reuse(bake_job *job, const void *offered, const kiln_catalogue *previous) {
    const image_job *image = (const image_job *)job;
    const kiln_image_info *old = offered;
    kiln_image_info *info = image->info;
    if (old->width != info->width || old->height != info->height ||
        old->level_count != info->level_count || old->cube != info->cube ||
        old->layer_count != info->layer_count || old->volume != info->volume) {
        return false;
    }
    info->alpha = old->alpha;
    info->source.hidden_color = old->source.hidden_color;
    info->content_hash = old->content_hash;
    return !wants_examining(image) || examine_stored(image, previous, old);
}

/* Every picture is drawn, so that each bad one is reported. */
static uint8_t *draw_level_0(const image_job *image, file_data *files) {
    uint8_t *pixels = NULL;
    bool ok = true;
    for (uint32_t face = 0; face == 0 || face < image->job.path_count; face++) {
        bitmap picture;
        if (!image->draw(image, face, image->job.path_count ? &files[face] : NULL, &picture)) {
            ok = false;
            continue;
        }
        if (ok && !pixels) {
            ok = (pixels = bake_allocate(image->report, &image->job, image->job.size)) != NULL;
        }
        if (ok) {
            pixels_set_layers(image->info, pixels, face, &picture);
        }
        bitmap_free(&picture);
    }
    if (!ok) {
        free(pixels);
    }
    return ok ? pixels : NULL;
}

static uint8_t *make(bake_job *job, file_data *files, bool kept) {
    const image_job *image = (const image_job *)job;
    kiln_image_info *info = image->info;
    uint8_t *pixels = draw_level_0(image, files);
    if (!pixels) {
        return NULL;
    }
    info->alpha = pixels_alpha_kind(info, pixels);
    if (wants_examining(image)) {
        examine(image, pixels);
    }
    if (!kept) {
        return pixels;
    }
    kiln_error error;
    if (!kiln_image_finish(info, pixels, &(kiln_allocator){0}, &error)) {
        bake_report_file(image->report, job->noun, job->origin, &error);
        free(pixels);
        return NULL;
    }
    info->content_hash = pixels_content_hash(info, pixels);
    return pixels;
}

image_job *image_job_add(project *project, baker *baker, kiln_image_info *info,
                         kiln_image_options options) {
    uint64_t key = kiln_image_options_key(&options);
    uint32_t depth = info->volume ? info->layer_count : 0;
    info->level_count = kiln_count_levels(info->width, info->height | depth, &options);
    info->color_space = options.color_space;
    info->source = (kiln_image_source){.options = options, .page = true};
    info->source_hash = kiln_hash(&key, sizeof key, bake_tool_key());

    image_job *image = arena_new(&project->arena, image_job, 1);
    *image =
        (image_job){.report = project->report, .cache = tree_cache(project->tree), .info = info};
    image->job = (bake_job){
        .id = info->id,
        .noun = "image",
        .is_image = true,
        .payload = &info->payload,
        .size = kiln_image_size(info),
        .scratch_size = kiln_image_level(info, 0).size,
        .hints = {.image = info},
        .key = &info->source_hash,
        .make = make,
        .reuse = reuse,
    };
    baker_add(baker, &image->job);
    return image;
}
