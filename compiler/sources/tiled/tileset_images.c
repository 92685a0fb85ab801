/* A tileset's cells: a grid on one image, or a collection with an image for each tile. */
#include "compiler/sources/tiled/tileset.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "runtime/base/hash.h"

bool tiled_find_image(art *art, const json *owner, tree_file *file, uint32_t *color_key) {
    const json *path = json_get(owner, "image");
    const char *written = source_text(path);
    if (!*written && json_get(owner, "data")) {
        json_report(owner, CODE_UNSUPPORTED_SOURCE,
                    "this image is embedded in the file\nsave it as a file of its own");
    }
    /* Tiled clears only opaque pixels. */
    *color_key =
        tiled_color(json_get(owner, "transparentcolor"), color_key) ? *color_key | 0xFF : 0;
    return *written && art_find_file(art, art->file, path, written, PATH_FROM_FILE, file);
}

/* ---- A grid ---- */

/* As in Tiled, the margin is only needed before the first tile. */
static uint32_t tiles_along(uint32_t length, uint32_t margin, uint32_t tile, uint32_t spacing) {
    return length < margin + tile ? 0 : (length - margin + spacing) / (tile + spacing);
}

static uint32_t read_side(const json *node) {
    return json_valid(node) ? json_uint(node, 0, INT32_MAX) : 0;
}

/* Tiled cuts the image as it now is, and so must a map. An imported document has no map to agree
 * with, so there the tiles of a wider image keep their IDs. */
static void compare_with_saved(tileset *set, const json *root, kiln_grid *grid) {
    const json *stated = json_get(root, "columns");
    uint32_t columns = json_uint(stated, 0, UINT32_MAX);
    if (columns == 0) {
        stated = json_get(root, "imagewidth");
        columns =
            tiles_along(read_side(stated), grid->origin_x, grid->frame_width, grid->spacing_x);
    }
    uint64_t count = json_uint(json_get(root, "tilecount"), 0, UINT32_MAX);
    if (count == 0) {
        count =
            (uint64_t)columns * tiles_along(read_side(json_get(root, "imageheight")),
                                            grid->origin_y, grid->frame_height, grid->spacing_y);
    }
    set->saved_count = count < KILN_MAX_CELLS ? (uint32_t)count : KILN_MAX_CELLS;
    if (columns == 0 || columns == grid->columns) {
        return;
    }
    bool kept = columns < grid->columns && set->source.art->options.purpose == ART_FOR_IMPORT;
    json_report(stated, CODE_SOURCE_MISMATCH,
                "the tileset has %u columns, but its image has room for %u; %s\n"
                "if the image was resized, open the tileset in Tiled and save it again",
                columns, grid->columns,
                kept ? "only the tileset's are imported" : "tile IDs count in those, as in Tiled");
    grid->columns = kept ? columns : grid->columns;
}

void tileset_read_grid(tileset *set, const json *root) {
    art *art = set->source.art;
    tree_file file;
    uint32_t color_key;
    bool found = tiled_find_image(art, root, &file, &color_key);
    if (!*source_text(json_get(root, "image"))) {
        return;
    }
    art_image *image = found ? art_probe_image(art, file, json_get(root, "image")) : NULL;
    const json *width = source_need(root, "tilewidth");
    const json *height = source_need(root, "tileheight");
    kiln_grid grid = {.frame_width = json_uint(width, 1, KILN_MAX_IMAGE_SIDE),
                      .frame_height = json_uint(height, 1, KILN_MAX_IMAGE_SIDE)};
    grid.origin_x = grid.origin_y = json_uint(json_get(root, "margin"), 0, KILN_MAX_IMAGE_SIDE);
    grid.spacing_x = grid.spacing_y = json_uint(json_get(root, "spacing"), 0, KILN_MAX_IMAGE_SIDE);
    if (!image || !json_valid(root)) {
        return;
    }
    image->color_key = color_key;
    grid.columns = tiles_along(image->width, grid.origin_x, grid.frame_width, grid.spacing_x);
    grid.rows = tiles_along(image->height, grid.origin_y, grid.frame_height, grid.spacing_y);
    if (grid_cell_count(&grid) == 0) {
        json_report(grid.columns ? height : width, CODE_GRID_OUTSIDE_IMAGE,
                    "a tile of %ux%u with a margin of %u does not fit in %s, which is %ux%u",
                    grid.frame_width, grid.frame_height, grid.origin_x, image->file.path,
                    image->width, image->height);
        return;
    }
    art_check_image_size(image, json_get(root, "imagewidth"), json_get(root, "imageheight"));
    compare_with_saved(set, root, &grid);
    if (grid_cell_count(&grid) > KILN_MAX_CELLS) {
        json_report(width, CODE_LIMIT, "the image holds %u tiles; the limit is %d",
                    grid_cell_count(&grid), KILN_MAX_CELLS);
    } else {
        art_set_grid(art, set->sheet, image, grid);
    }
}

/* ---- A collection ---- */

static const art_image *find_tile_image(art *art, kiln_table *images, const json *tile) {
    tree_file file;
    uint32_t color_key;
    if (!tiled_find_image(art, tile, &file, &color_key)) {
        return NULL;
    }
    uint64_t key = kiln_hash_text(file.path, color_key);
    art_image *image = kiln_table_get(images, key);
    if (!image && (image = art_probe_image(art, file, json_get(tile, "image")))) {
        image->color_key = color_key;
        map_put(&art->arena, images, key, image);
    }
    return image;
}

static uint32_t length_within(uint32_t start, uint32_t length, uint32_t end) {
    return start >= end ? 0 : length < end - start ? length : end - start;
}

static art_frame read_frame(const json *tile, const art_image *image) {
    uint32_t x = json_uint(json_get(tile, "x"), 0, KILN_MAX_IMAGE_SIDE);
    uint32_t y = json_uint(json_get(tile, "y"), 0, KILN_MAX_IMAGE_SIDE);
    uint32_t width = json_uint(json_get(tile, "width"), 0, KILN_MAX_IMAGE_SIDE);
    uint32_t height = json_uint(json_get(tile, "height"), 0, KILN_MAX_IMAGE_SIDE);
    art_frame frame = {.image = image,
                       .width = width ? width : image->width,
                       .height = height ? height : image->height};
    rectangle area = {x, y, length_within(x, frame.width, image->width),
                      length_within(y, frame.height, image->height)};
    if (area.width < frame.width || area.height < frame.height) {
        json_report(tile, CODE_SOURCE_MISMATCH,
                    "this tile reaches past the edge of %s, which is %ux%u; the rest is empty",
                    image->file.path, image->width, image->height);
    }
    frame.area = area.width && area.height ? area : (rectangle){0};
    return frame;
}

/* Tile N is cell N, so a tile that was removed leaves an empty cell. */
void tileset_read_collection(tileset *set) {
    art *art = set->source.art;
    kiln_table images = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->entries.count; i++) {
        tile_entry *tile = set->entries.items[i];
        const art_image *image = find_tile_image(art, &images, tile->node);
        if (image && tile->id >= ART_MAX_FRAMES) {
            json_report(tile->node, CODE_LIMIT, "in a collection, a tile's ID is below %d",
                        ART_MAX_FRAMES);
        } else if (image) {
            tile->frame = read_frame(tile->node, image);
            count = tile->id < count ? count : tile->id + 1;
        }
    }
    for (uint32_t id = 0; id < count; id++) {
        const tile_entry *tile = tileset_find_tile(set, id);
        art_frame gap = {.image = art->images.items[0], .width = 1, .height = 1};
        if (!art_add_frame(art, set->sheet, tile && tile->frame.image ? tile->frame : gap)) {
            return;
        }
    }
}
