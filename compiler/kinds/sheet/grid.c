#include "compiler/kinds/sheet/grid.h"

#include <inttypes.h>
#include <string.h>

kiln_id member_id(project *project, const json *member) {
    return project_id(project, json_key_name(member) || member->key[0] ? member->key : "?", member);
}

int compare_by_id(const void *a, const void *b) {
    return strcmp(((const kiln_id *)a)->text, ((const kiln_id *)b)->text);
}

static uint32_t read_count(const json *object, const char *key, uint32_t minimum) {
    return json_uint(json_get(object, key), minimum, UINT32_MAX);
}

static void read_offset(const json *node, uint32_t *x, uint32_t *y) {
    json_object(node, "x y");
    *x = read_count(node, "x", 0);
    *y = read_count(node, "y", 0);
}

kiln_grid grid_read(const json *node) {
    kiln_grid grid = {0};
    json_object(node, "origin frame spacing rows columns cell_order");
    read_offset(json_get(node, "origin"), &grid.origin_x, &grid.origin_y);
    read_offset(json_get(node, "spacing"), &grid.spacing_x, &grid.spacing_y);
    const json *frame = json_get(node, "frame");
    json_object(frame, "width height");
    grid.frame_width = read_count(frame, "width", 1);
    grid.frame_height = read_count(frame, "height", 1);
    json_constant(json_get(node, "cell_order"), "row-major");

    uint32_t rows = read_count(node, "rows", 1);
    uint32_t columns = read_count(node, "columns", 1);
    uint64_t cells = (uint64_t)rows * columns;
    if (cells > KILN_MAX_CELLS) {
        json_report(node, CODE_LIMIT, "the grid has %" PRIu64 " cells, and the limit is %d", cells,
                    KILN_MAX_CELLS);
    } else if (cells > 0) {
        grid.rows = rows;
        grid.columns = columns;
    }
    return grid;
}

/* One wrong count of rows or columns puts many cells of its entry outside the grid. */
static const char *entry_of(const json *node) {
    while (node->parent->parent != node->document->root) {
        node = node->parent;
    }
    return json_where(node->document->arena, node);
}

/* Reads which of `count` rows, columns or cells `node` means. */
static uint32_t read_position(const json *node, uint32_t count, const char *unit) {
    uint32_t position = json_uint(node, 0, UINT32_MAX);
    if (count > 0 && position >= count) {
        json_report_cause(node, entry_of(node), CODE_OUTSIDE_GRID,
                          "%s %u is outside the grid, whose %ss run from 0 to %u", unit, position,
                          unit, count - 1);
        return 0;
    }
    return position;
}

uint32_t grid_read_cell(const kiln_grid *grid, const json *node) {
    if (!json_object(node, "index? row? column?")) {
        return 0;
    }
    const json *index = json_get(node, "index");
    const json *row = json_get(node, "row");
    const json *column = json_get(node, "column");
    if (index && (row || column)) {
        json_report(node, CODE_INVALID_VALUE,
                    "a cell is given by \"index\", or by \"row\" and \"column\", never by both");
        return 0;
    }
    if (index) {
        return read_position(index, grid->rows * grid->columns, "cell");
    }
    if ((!row || !column) && json_valid(node)) {
        json_report(node, CODE_MISSING_PROPERTY,
                    "a cell needs \"index\", or both \"row\" and \"column\"");
    }
    return read_position(row, grid->rows, "row") * grid->columns +
           read_position(column, grid->columns, "column");
}

/* Reads how many rows or columns a view has from `first` on. */
static uint32_t read_span(const json *node, uint32_t first, uint32_t count, const char *unit) {
    uint32_t span = json_uint(node, 1, UINT32_MAX);
    if (count > 0 && node && json_valid(json_get(node->parent, unit)) && span > count - first) {
        json_report(node, CODE_OUTSIDE_GRID,
                    "a view of %u %ss from %s %u ends outside the grid, which has %u", span, unit,
                    unit, first, count);
    }
    return span;
}

void grid_read_views(project *project, kiln_sheet_info *sheet, const json *map) {
    const kiln_grid *grid = &sheet->grid;
    map = json_map(map, 1);
    kiln_view *views = arena_new(&project->arena, kiln_view, json_count(map));
    JSON_EACH(node, map) {
        kiln_view *view = &views[sheet->view_count++];
        view->name = member_id(project, node);
        json_object(node, "description? row column rows columns");
        view->description = json_text(json_get(node, "description"));
        view->row = read_position(json_get(node, "row"), grid->rows, "row");
        view->column = read_position(json_get(node, "column"), grid->columns, "column");
        view->rows = read_span(json_get(node, "rows"), view->row, grid->rows, "row");
        view->columns = read_span(json_get(node, "columns"), view->column, grid->columns, "column");
    }
    sort_items(views, sheet->view_count, sizeof *views, compare_by_id);
    sheet->views = views;
}

void grid_read_orientations(project *project, kiln_sheet_info *sheet, const json *map) {
    map = json_map(map, 1);
    kiln_orientation *orientations = arena_new(&project->arena, kiln_orientation, json_count(map));
    JSON_EACH(node, map) {
        kiln_orientation *orientation = &orientations[sheet->orientation_count++];
        orientation->name = member_id(project, node);
        orientation->cell = grid_read_cell(&sheet->grid, node);
    }
    sort_items(orientations, sheet->orientation_count, sizeof *orientations, compare_by_id);
    sheet->orientations = orientations;
}
