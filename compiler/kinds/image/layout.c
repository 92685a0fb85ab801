#include "compiler/kinds/image/layout.h"

#include "compiler/image/extrude.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

/* ---- Planning ---- */

static uint64_t grid_key(const kiln_grid *grid) {
    return kiln_hash(grid, sizeof *grid, 0);
}

/* Tallest first, for the packer; any fixed order would do for the rest. */
static int compare_moves(const void *a, const void *b) {
    const kiln_grid *left = &((const kiln_grid_move *)a)->from;
    const kiln_grid *right = &((const kiln_grid_move *)b)->from;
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
                      .moves = arena_new(arena, kiln_grid_move, request->sheets.count)};
    kiln_table seen = {0};
    for (uint32_t i = 0; i < request->sheets.count; i++) {
        const kiln_grid *grid = &request->sheets.items[i]->sheet->grid;
        if (!kiln_table_get(&seen, grid_key(grid))) {
            map_put(arena, &seen, grid_key(grid), grid);
            plan.moves[plan.move_count++].from = *grid;
        }
    }
    sort_items(plan.moves, plan.move_count, sizeof *plan.moves, compare_moves);
    return plan;
}

static void move_sheets(const extrusion *plan, const asset_list *sheets) {
    for (uint32_t i = 0; i < sheets->count; i++) {
        kiln_grid *grid = &sheets->items[i]->sheet->grid;
        const kiln_grid_move *move = bsearch(&(kiln_grid_move){.from = *grid}, plan->moves,
                                             plan->move_count, sizeof *move, compare_moves);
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

/* ---- Images that a material uses too ---- */

/* A material's image is sampled with the UVs of the sheets that it draws. This stands for the two
 * together: the material, and how a sheet's image is extruded. */
static uint64_t pairing_key(kiln_id material, const image_request *image) {
    uint32_t size[] = {image->width, image->height};
    return kiln_hash(size, sizeof size, material.hash ^ image->extrusion->key);
}

static kiln_table list_pairings(project *project) {
    kiln_table pairings = {0};
    for (uint32_t i = 0; i < project->images.count; i++) {
        const image_request *image = project->images.items[i];
        for (uint32_t j = 0; image->extrusion && j < image->sheets.count; j++) {
            kiln_id material = image->sheets.items[j]->sheet->material;
            map_put(&project->arena, &pairings, pairing_key(material, image), image);
        }
    }
    return pairings;
}

static void split_off_cells(project *project, image_request *whole) {
    const char *name = arena_format(&project->arena, "%s" KILN_EXTRUDED_SUFFIX, whole->id.text);
    image_request *cells = project_image(project, (tree_file){name, whole->path}, whole->node);
    kiln_id id = cells->id;
    *cells = *whole;
    cells->id = id;
    for (uint32_t i = 0; i < cells->sheets.count; i++) {
        cells->sheets.items[i]->sheet->image = id;
    }
    whole->extruded = cells;
    whole->extrusion = NULL;
    whole->examine = NULL;
    whole->sheets = (asset_list){0};
}

static void keep_images_whole(project *project, const kiln_table *pairings,
                              const kiln_material_info *material) {
    for (uint32_t i = 0; i < material->image_count; i++) {
        image_request *image = project_find_image(project, material->images[i].image);
        if (image && image->extrusion &&
            !kiln_table_get(pairings, pairing_key(material->id, image))) {
            split_off_cells(project, image);
        }
    }
}

/* `drawn` is the material, or one of its passes. */
static void follow_cells(project *project, const kiln_table *pairings, kiln_id material,
                         const kiln_material_info *drawn) {
    for (uint32_t i = 0; i < drawn->image_count; i++) {
        const image_request *image = project_find_image(project, drawn->images[i].image);
        const image_request *cells = image ? image->extruded : NULL;
        if (cells && kiln_table_get(pairings, pairing_key(material, cells))) {
            ((kiln_default_image *)drawn->images)[i].image = cells->id;
        }
    }
    for (uint32_t i = 0; i < drawn->pass_count; i++) {
        follow_cells(project, pairings, material, &drawn->passes[i]);
    }
}

void images_lay_out(project *project) {
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *request = project->images.items[i];
        if (request->width && request->options.extrude) {
            extrusion *plan = arena_new(&project->arena, extrusion, 1);
            request->extrusion = plan_extrusion(project, request, plan) ? plan : NULL;
        }
    }
    for (uint32_t i = 0, count = project->images.count; i < count; i++) {
        image_request *request = project->images.items[i];
        if (request->extrusion && request->needed_whole) {
            split_off_cells(project, request);
        }
    }
    kiln_table pairings = list_pairings(project);
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        keep_images_whole(project, &pairings, materials->items[i]->material);
    }
    for (uint32_t i = 0; i < materials->count; i++) {
        const kiln_material_info *material = materials->items[i]->material;
        follow_cells(project, &pairings, material->id, material);
    }
}
