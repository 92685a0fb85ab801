#include "compiler/kinds/image/bake.h"

#include "compiler/image/extrude.h"
#include "compiler/image/filter.h"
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

/* ---- Extruding ---- */

static uint64_t grid_key(const kiln_grid *grid) {
    return kiln_hash(grid, sizeof *grid, 0);
}

/* Tallest first, for the packer; any fixed order would do for the rest. */
static int compare_moves(const void *a, const void *b) {
    const kiln_grid *left = &((const grid_move *)a)->from;
    const kiln_grid *right = &((const grid_move *)b)->from;
    uint32_t left_height = left->rows * left->frame_height;
    uint32_t right_height = right->rows * right->frame_height;
    if (left_height != right_height) {
        return left_height > right_height ? -1 : 1;
    }
    return memcmp(left, right, sizeof *left);
}

/* Sheets with equal grids go on sharing their cells. */
static extrusion list_grids(kiln_arena *arena, const image_request *request) {
    extrusion plan = {.border = request->options.extrude,
                      .moves = arena_new(arena, grid_move, request->sheets.count)};
    kiln_map seen = {0};
    for (uint32_t i = 0; i < request->sheets.count; i++) {
        const kiln_grid *grid = &request->sheets.items[i]->sheet->grid;
        if (!kiln_map_get(&seen, grid_key(grid))) {
            map_put(arena, &seen, grid_key(grid), grid);
            plan.moves[plan.move_count++].from = *grid;
        }
    }
    qsort(plan.moves, plan.move_count, sizeof *plan.moves, compare_moves);
    return plan;
}

static void move_sheets(const extrusion *plan, const asset_list *sheets) {
    for (uint32_t i = 0; i < sheets->count; i++) {
        kiln_grid *grid = &sheets->items[i]->sheet->grid;
        const grid_move *move = bsearch(&(grid_move){.from = *grid}, plan->moves, plan->move_count,
                                        sizeof *move, compare_moves);
        *grid = move->to;
    }
}

static bool plan_extrusion(project *project, const image_request *request, extrusion *plan) {
    const json *node = json_get(request->options_node, "extrude");
    if (request->sheets.count == 0) {
        /* After another error, that may be why no sheet is left on the image. */
        if (!report_failed(project->report)) {
            json_report(node, CODE_CONFLICTING_OPTIONS,
                        "no sprite or tileset uses \"%s\", so it has no grid to extrude",
                        request->id.text);
        }
        return false;
    }
    *plan = list_grids(&project->arena, request);
    if (!extrusion_plan(plan)) {
        json_report(node, CODE_LIMIT,
                    "with borders of %u pixels the cells of \"%s\" need an image past the limit of "
                    "%u pixels a side",
                    plan->border, request->id.text, KILN_MAX_IMAGE_SIDE);
        return false;
    }
    move_sheets(plan, &request->sheets);
    return true;
}

void images_lay_out(project *project) {
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *request = project->images.items[i];
        if (request->width && request->options.extrude) {
            extrusion *plan = arena_new(&project->arena, extrusion, 1);
            request->extrusion = plan_extrusion(project, request, plan) ? plan : NULL;
        }
    }
}

/* ---- Baking ---- */

/* The job's subject is a request for each face. */
static bool decode_face(const image_job *image, uint32_t face, file_data *file, bitmap *picture) {
    const image_request *request = (const image_request *)image->subject + face;
    kiln_error error;
    bool ok = image_decode((const uint8_t *)file->bytes, file->size, picture, &error);
    free(file->bytes);
    *file = (file_data){0};
    if (ok && (picture->width != request->width || picture->height != request->height)) {
        ok = kiln_fail(&error, KILN_ERROR_IO, "it changed size during the build");
        bitmap_free(picture);
    }
    if (!ok) {
        bake_report_file(image->report, "image", request->path, &error);
    } else if (request->extrusion) {
        bitmap source = *picture;
        *picture = extrusion_apply(request->extrusion, &source, image->options.bleed);
        bitmap_free(&source);
    } else if (image->options.bleed) {
        bitmap_bleed(picture, (rectangle){0, 0, picture->width, picture->height});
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
    image->draw = decode_face;
    image->subject = files;
}

static void examine_file(const image_job *image, const uint8_t *pixels) {
    const image_request *request = image->subject;
    request->examine(request, image->info, pixels);
}

static void bake_file(project *project, baker *baker, image_request *request) {
    const extrusion *plan = request->extrusion;
    kiln_image_info *info = project_add(project, KILN_KIND_IMAGE, request->id, NULL)->image;
    info->width = plan ? plan->width : request->width;
    info->height = plan ? plan->height : request->height;
    image_options options = request->options;
    options.extrude = plan ? plan->border : 0;

    image_job *image = image_job_add(project, baker, info, options);
    take_files(&project->arena, image, request, 1);
    image->examine = request->examine ? examine_file : NULL;
    for (uint32_t i = 0; plan && i < plan->move_count; i++) {
        info->source_hash = kiln_hash(&plan->moves[i], sizeof plan->moves[i], info->source_hash);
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
    take_files(&project->arena, image_job_add(project, baker, info, cube->options), cube->faces,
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
