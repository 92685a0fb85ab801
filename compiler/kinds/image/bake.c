#include "compiler/kinds/image/bake.h"

#include "compiler/image/bleed.h"
#include "compiler/image/extrude.h"
#include "compiler/kinds/image/blending.h"
#include "compiler/kinds/image/image.h"
#include "compiler/kinds/image/job.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

/* ---- Probing ---- */

/* Images come first, and then each cube's faces. */
static void probe_one(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const project *project = user;
    uint32_t face = index - project->images.count;
    image_request *file =
        index < project->images.count
            ? project->images.items[index]
            : &project->cubes.items[face / CUBE_FACE_COUNT]->faces[face % CUBE_FACE_COUNT];
    kiln_error error;
    if (file->path && !image_probe(file->path, &file->width, &file->height, &error)) {
        bake_report_file(project->report, "image", file->path, &error);
    }
}

void images_probe(project *project) {
    jobs_run(project->jobs, project->images.count + project->cubes.count * CUBE_FACE_COUNT,
             probe_one, project);
}

/* ---- Baking ---- */

/* Replaces the picture, which is empty if memory ran out. */
static bool extrude(const extrusion *plan, bitmap *picture, bool bleed) {
    bitmap source = *picture;
    *picture = extrusion_apply(plan, &source, bleed);
    bitmap_free(&source);
    return picture->pixels != NULL;
}

static bool finish_edges(const image_job *image, const image_request *request, bitmap *picture) {
    image_bleed rule = image->options.bleed;
    bool bleed = rule == BLEED_DEFAULT
                     ? bitmap_hides_one_color(picture)
                     : rule == BLEED_ALWAYS &&
                           !pixels_have_alpha(picture->pixels, bitmap_size(picture) / 4, 255);
    if (request->extrusion) {
        return extrude(request->extrusion, picture, bleed);
    }
    return !bleed || bitmap_bleed_cells(picture, request->grids.items, request->grids.count);
}

/* The job's subject is a request for each face. */
static bool decode_face(const image_job *image, uint32_t face, file_data *file, bitmap *picture) {
    const image_request *request = (const image_request *)image->subject + face;
    kiln_error error;
    bool ok = image_decode((const uint8_t *)file->bytes, file->size, picture, &error);
    free(file->bytes);
    *file = (file_data){0};
    if (ok && (picture->width != request->width || picture->height != request->height)) {
        ok = kiln_fail(&error, KILN_ERROR_IO, "it changed size during the build");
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
    image->draw = decode_face;
    image->subject = files;
}

static void examine_file(const image_job *image, const uint8_t *pixels) {
    const image_request *request = image->subject;
    request->examine(request, image->info, pixels);
}

/* Small cells first, since a large one that overlaps them may take their colour. */
static int compare_grids(const void *a, const void *b) {
    const kiln_grid *left = a;
    const kiln_grid *right = b;
    int order = compare_numbers((uint64_t)left->frame_width * left->frame_height,
                                (uint64_t)right->frame_width * right->frame_height);
    return order ? order : memcmp(left, right, sizeof *left);
}

/* Leaves those that make a difference to bleeding, once each. */
static void sort_grids(image_request *request) {
    list_sort(&request->grids, compare_grids);
    kiln_grid *grids = request->grids.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < request->grids.count; i++) {
        bool whole =
            grids[i].frame_width == request->width && grids[i].frame_height == request->height;
        if (!whole && (kept == 0 || compare_grids(&grids[kept - 1], &grids[i]) != 0)) {
            grids[kept++] = grids[i];
        }
    }
    request->grids.count = kept;
}

static void bake_file(project *project, baker *baker, image_request *request) {
    const extrusion *plan = request->extrusion;
    kiln_image_info *info = project_add(project, KILN_KIND_IMAGE, request->id, NULL)->image;
    info->width = plan ? plan->width : request->width;
    info->height = plan ? plan->height : request->height;
    image_options options = request->options;
    options.extrude = plan ? plan->border : 0;
    options.bleed = image_choose_bleed(request);

    image_job *image = image_job_add(project, baker, info, options);
    take_files(&project->arena, image, request, 1);
    image->examine = request->examine ? examine_file : NULL;
    sort_grids(request);
    if (plan) {
        info->source_hash = kiln_hash(&plan->key, sizeof plan->key, info->source_hash);
    } else if (options.bleed != BLEED_NEVER && request->grids.count > 0) {
        info->source_hash = kiln_hash(request->grids.items,
                                      request->grids.count * sizeof(kiln_grid), info->source_hash);
    }
    request->job = image;
}

static bool check_faces(const cube_request *cube) {
    const image_request *first = NULL;
    uint32_t good = 0;
    for (const image_request *face = cube->faces; face < cube->faces + CUBE_FACE_COUNT; face++) {
        if (face->width != face->height) {
            json_report(face->node, CODE_INVALID_CUBE,
                        "\"%s\" is %u x %u pixels; a cube's face is square", face->id.text,
                        face->width, face->height);
        } else if (face->width && first && face->width != first->width) {
            json_report(face->node, CODE_INVALID_CUBE,
                        "\"%s\" is %u pixels a side and \"%s\" is %u; a cube's faces have one size",
                        face->id.text, face->width, first->id.text, first->width);
        } else if (face->width) {
            first = first ? first : face;
            good++;
        }
    }
    return good == CUBE_FACE_COUNT;
}

static void bake_cube(project *project, baker *baker, const cube_request *cube) {
    kiln_image_info *info = project_add(project, KILN_KIND_IMAGE, cube->id, cube->node)->image;
    info->width = info->height = cube->faces[0].width;
    info->cube = true;
    /* A cube's alpha is seldom coverage. */
    image_options options = cube->options;
    options.bleed = options.bleed == BLEED_DEFAULT ? BLEED_NEVER : options.bleed;
    take_files(&project->arena, image_job_add(project, baker, info, options), cube->faces,
               CUBE_FACE_COUNT);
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
    for (uint32_t i = 0; i < project->cubes.count; i++) {
        const cube_request *cube = project->cubes.items[i];
        if (check_faces(cube) && json_valid(cube->node) && cube->id.text) {
            bake_cube(project, baker, cube);
        }
    }
}
