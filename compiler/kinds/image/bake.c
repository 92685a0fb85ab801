#include "compiler/kinds/image/bake.h"

#include "compiler/image/extrude.h"
#include "compiler/kinds/image/bases.h"
#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/image/image.h"
#include "compiler/kinds/image/job.h"
#include "compiler/kinds/image/stack.h"
#include "compiler/os/jobs.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"

#include <stdlib.h>

/* ---- Probing ---- */

typedef struct probing {
    report *report;
    tree *tree;
    LIST(image_request *) files;
} probing;

static void probe_one(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const probing *work = user;
    image_request *file = work->files.items[index];
    kiln_error error;
    if (file->path &&
        !image_probe(tree_version(work->tree, file->path), &file->width, &file->height, &error)) {
        bake_report_file(work->report, "image", file->path, &error);
    }
}

void images_resolve(project *project) {
    probing work = {.report = project->report, .tree = project->tree};
    for (uint32_t i = 0; i < project->images.count; i++) {
        *list_add(&project->arena, &work.files) = project->images.items[i];
    }
    for (uint32_t i = 0; i < project->stacks.count; i++) {
        const stack_request *stack = project->stacks.items[i];
        for (uint32_t j = 0; j < stack->files.count; j++) {
            *list_add(&project->arena, &work.files) = &stack->files.items[j];
        }
    }
    /* Under `watch` nearly all are known, and threads would only wait for each other. */
    uint32_t jobs = cache_is_resident(tree_cache(project->tree)) ? 1 : project->jobs;
    jobs_run(jobs, work.files.count, probe_one, &work);
    images_meet_bases(project);
}

/* ---- Baking ---- */

/* Replaces the picture, which is empty if memory ran out. */
static bool extrude(const extrusion *plan, bitmap *picture, bool bleed) {
    bitmap source = *picture;
    *picture = extrusion_apply(plan, &source, bleed);
    bitmap_free(&source);
    return picture->pixels != NULL;
}

/* The alpha of a cube or a volume is seldom coverage. */
static kiln_bleed choose_bleed(const kiln_image_info *info, const image_request *request) {
    kiln_bleed rule = kiln_choose_bleed(&info->source.options, request->blending);
    return (info->cube || info->volume) && rule == KILN_BLEED_DEFAULT ? KILN_BLEED_NEVER : rule;
}

static bool finish_edges(const image_job *image, const image_request *request, bitmap *picture) {
    kiln_image_info *info = image->info;
    bool bleed =
        kiln_bleed_applies(choose_bleed(info, request), picture, &info->source.hidden_color);
    if (request->extrusion) {
        return extrude(request->extrusion, picture, bleed);
    }
    return !bleed || kiln_bitmap_bleed_cells(picture, request->grids.items, request->grids.count,
                                             &(kiln_allocator){0}, NULL);
}

/* The job's subject is a request for each of its files. */
static bool decode_face(const image_job *image, uint32_t face, file_data *file, bitmap *picture) {
    const image_request *request = (const image_request *)image->subject + face;
    kiln_error error;
    bool ok = image_decode((const uint8_t *)file->bytes, file->size, picture, &error);
    free(file->bytes);
    *file = (file_data){0};
    if (ok && (picture->width != request->width || picture->height != request->height)) {
        ok = kiln_fail(&error, KILN_ERROR_IO, "it changed size during the build");
    }
    if (ok && request->color_key) {
        bitmap_clear_color(picture, request->color_key);
    }
    ok = ok && (finish_edges(image, request, picture) || image_lacks_memory(&error));
    if (!ok) {
        bitmap_free(picture);
        bake_report_file(image->report, "image", request->path, &error);
    }
    return ok;
}

static void take_files(kiln_arena *arena, image_job *image, const image_request *files,
                       uint32_t count) {
    const char **paths = arena_new(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        paths[i] = files[i].path;
    }
    image->job.origin = paths[0];
    image->job.paths = paths;
    image->job.path_count = count;
    image->job.scratch_size += image_decoding_size(files->width, files->height);
    image->info->source.page = false;
    image->draw = decode_face;
    image->subject = files;
}

static void examine_file(const image_job *image, const uint8_t *pixels) {
    const image_request *request = image->subject;
    request->examine(request, image->info, pixels);
}

static uint64_t hash_sheets(const image_request *request) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < request->sheets.count; i++) {
        const asset *sheet = request->sheets.items[i];
        sum += kiln_record_hash(&kiln_sheet_record, sheet->sheet);
    }
    return sum;
}

static void record_source(kiln_arena *arena, const image_request *request,
                          kiln_image_source *source) {
    const extrusion *plan = request->extrusion;
    source->stated = request->stated;
    source->made_for = request->made_for.items;
    source->made_for_count = request->made_for.count;
    if (plan) {
        kiln_grid_move *moves =
            must(kiln_arena_copy(arena, plan->moves, plan->move_count, sizeof *moves, NULL));
        sort_items(moves, plan->move_count, sizeof *moves, kiln_order_moves);
        source->moves = moves;
        source->move_count = plan->move_count;
        source->width = request->width;
        source->height = request->height;
    }
}

static kiln_grid slots_of(kiln_grid cells, uint32_t border) {
    return (kiln_grid){cells.origin_x - border,
                       cells.origin_y - border,
                       kiln_slot_side(cells.frame_width, border),
                       kiln_slot_side(cells.frame_height, border),
                       .rows = cells.rows,
                       .columns = cells.columns};
}

/* Says where finish_edges bleeds, if it does. */
static void hint_at_bleeding(kiln_arena *arena, const image_request *request, small_hints *hints) {
    LIST(kiln_grid) bled = {0};
    const extrusion *moved = request->extrusion;
    if (moved) {
        for (uint32_t i = 0; i < moved->move_count; i++) {
            *list_add(arena, &bled) = slots_of(moved->moves[i].to, moved->border);
        }
    } else {
        kiln_bleed_plan plan = kiln_bleed_plan_for(request->grids.items, request->grids.count,
                                                   request->width, request->height);
        if (plan.whole) {
            *list_add(arena, &bled) =
                (kiln_grid){0, 0, request->width, request->height, .rows = 1, .columns = 1};
        }
        while (plan.count-- > 0) {
            *list_add(arena, &bled) = request->grids.items[plan.count];
        }
    }
    hints->bled = bled.items;
    hints->bled_count = bled.count;
}

static void bake_file(project *project, baker *baker, image_request *request) {
    const extrusion *plan = request->extrusion;
    kiln_image_info *info = project_add(project, KILN_KIND_IMAGE, request->id, NULL)->image;
    info->width = plan ? plan->width : request->width;
    info->height = plan ? plan->height : request->height;
    kiln_image_options options = request->options;
    options.extrude = plan ? plan->border : 0;

    image_job *image = image_job_add(project, baker, info, options);
    take_files(&project->arena, image, request, 1);
    image->examine = request->examine ? examine_file : NULL;
    image->examination = request->examine ? hash_sheets(request) : 0;
    record_source(&project->arena, request, &info->source);
    request->grids.count = kiln_grids_sort(request->grids.items, request->grids.count,
                                           request->width, request->height);
    kiln_bleed bleed = choose_bleed(info, request);
    const uint32_t rules[] = {bleed, request->color_key};
    info->source_hash = kiln_hash(rules, sizeof rules, info->source_hash);
    if (plan) {
        info->source_hash = kiln_hash(&plan->key, sizeof plan->key, info->source_hash);
    } else if (bleed != KILN_BLEED_NEVER && request->grids.count > 0) {
        info->source_hash = kiln_hash(request->grids.items,
                                      request->grids.count * sizeof(kiln_grid), info->source_hash);
    }
    if (bleed != KILN_BLEED_NEVER) {
        hint_at_bleeding(&project->arena, request, &image->job.hints);
    }
    request->job = image;
}

/* For a volume whose layers are pictures with their first row at the bottom. */
static bool decode_turned(const image_job *image, uint32_t face, file_data *file, bitmap *picture) {
    if (!decode_face(image, face, file, picture)) {
        return false;
    }
    for (uint32_t top = 0; top < picture->height; top += image->info->height) {
        kiln_flip_rows(bitmap_at(picture, 0, top), (size_t)picture->width * 4, image->info->height);
    }
    return true;
}

static void bake_stack(project *project, baker *baker, const stack_request *stack) {
    kiln_image_info *info =
        project_add(project, KILN_KIND_IMAGE, stack->shape.id, stack->node)->image;
    *info = stack->shape;
    image_job *image = image_job_add(project, baker, info, stack->options);
    take_files(&project->arena, image, stack->files.items, stack->files.count);
    image->draw = stack->bottom_up ? decode_turned : decode_face;
    const uint64_t layout[] = {kiln_image_shape(info), stack->bottom_up};
    info->source_hash = kiln_hash(layout, sizeof layout, info->source_hash);
}

static void offer_previous(baker *baker) {
    const kiln_catalogue *previous = baker_previous(baker);
    const kiln_contents *contents = previous ? kiln_catalogue_get_contents(previous) : NULL;
    for (uint32_t i = 0; contents && i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        baker_offer(baker, image->source_hash, &image->payload, image);
    }
}

void images_bake(project *project, baker *baker) {
    offer_previous(baker);
    images_note_materials(project);
    for (uint32_t i = 0; i < project->images.count; i++) {
        if (project->images.items[i]->width) {
            bake_file(project, baker, project->images.items[i]);
        }
    }
    for (uint32_t i = 0; i < project->stacks.count; i++) {
        if (stack_measure(&project->arena, project->stacks.items[i])) {
            bake_stack(project, baker, project->stacks.items[i]);
        }
    }
}
