#include "compiler/bake/recipe.h"

#include "runtime/base/hash.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

/* Raise this with any change that gives other pixels for the same sources, so that no catalogue
 * from before it serves as a cache. */
#define RECIPE_REVISION 1

uint64_t recipe_tool_key(void) {
    int versions[] = {RECIPE_REVISION, LZ4_versionNumber()};
    return kiln_hash(versions, sizeof versions, kiln_hash_text(KILN_VERSION, 0));
}

void report_bad_image(report *report, const image_request *file, const kiln_error *error) {
    report_add(report, code_of_read_failure(error), (place){.file = file->path},
               "cannot use this image: %s", error->message);
}

/* Halving stops when `side` is one texel. */
static uint32_t count_levels(uint32_t side) {
    return 32 - (uint32_t)__builtin_clz(side);
}

recipe *recipe_add(kiln_arena *arena, recipe_list *recipes, kiln_id id, uint32_t width,
                   uint32_t height, image_options options) {
    uint32_t side = options.extrude ? options.extrude : width > height ? width : height;
    uint64_t key = image_options_key(&options);
    recipe *added = list_add(arena, recipes);
    added->options = options;
    added->info = (kiln_image_info){
        .id = id,
        .width = width,
        .height = height,
        .level_count = options.no_mipmaps ? 1 : count_levels(side),
        .color_space = options.color_space,
        .source_hash = kiln_hash(&key, sizeof key, recipe_tool_key()),
    };
    return added;
}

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

static void plan_image(project *project, const image_request *request, recipe_list *recipes) {
    image_options options = request->options;
    extrusion plan;
    if (!options.extrude || !plan_extrusion(project, request, &plan)) {
        options.extrude = 0;
        plan = (extrusion){.width = request->width, .height = request->height};
    }
    recipe *image =
        recipe_add(&project->arena, recipes, request->id, plan.width, plan.height, options);
    image->files = request;
    image->file_count = 1;
    image->extrusion = plan;
    for (uint32_t i = 0; i < plan.move_count; i++) {
        image->info.source_hash =
            kiln_hash(&plan.moves[i], sizeof plan.moves[i], image->info.source_hash);
    }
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

void recipes_plan(project *project, recipe_list *recipes) {
    for (uint32_t i = 0; i < project->images.count; i++) {
        if (project->images.items[i]->width) {
            plan_image(project, project->images.items[i], recipes);
        }
    }
    for (uint32_t i = 0; i < project->cubes.count; i++) {
        const cube_request *cube = project->cubes.items[i];
        if (check_faces(cube) && json_valid(cube->node) && cube->id.text) {
            uint32_t side = cube->faces[0].width;
            recipe *image =
                recipe_add(&project->arena, recipes, cube->id, side, side, cube->options);
            image->info.cube = true;
            image->files = cube->faces;
            image->file_count = CUBE_FACE_COUNT;
        }
    }
}
