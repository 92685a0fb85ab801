#include "compiler/sources/aseprite/export.h"

#include "compiler/sources/layout.h"
#include "compiler/sources/names.h"
#include "runtime/base/checked.h"

#include <stdlib.h>
#include <string.h>

static uint32_t read_pixels(const json *object, const char *key, uint32_t minimum) {
    return json_uint(source_need(object, key), minimum, KILN_MAX_IMAGE_SIDE);
}

static rectangle read_rectangle(const json *node, rectangle fallback) {
    if (!json_map(node, 0)) {
        return fallback;
    }
    return (rectangle){read_pixels(node, "x", 0), read_pixels(node, "y", 0),
                       read_pixels(node, "w", 0), read_pixels(node, "h", 0)};
}

/* "Inner padding" grows a frame's rectangle equally on all sides, and is stated nowhere. */
static void remove_padding(sprite_frame *frame, rectangle kept) {
    rectangle *area = &frame->area;
    uint32_t padding = area->width > kept.width ? (area->width - kept.width) / 2 : 0;
    if (area->width != kept.width + 2 * padding || area->height != kept.height + 2 * padding) {
        json_report(frame->node, CODE_INVALID_VALUE,
                    "the frame is %ux%u on the sheet, but its spriteSourceSize is %ux%u",
                    area->width, area->height, kept.width, kept.height);
    }
    *area = (rectangle){area->x + padding, area->y + padding, kept.width, kept.height};
}

static bool lies_within(rectangle area, uint32_t width, uint32_t height) {
    return kiln_range_fits(area.x, area.width, width) &&
           kiln_range_fits(area.y, area.height, height);
}

static void read_name(kiln_arena *arena, sprite_frame *frame) {
    const json *node = frame->node;
    char *stem = file_stem(arena, node->key ? node->key : source_text(json_get(node, "filename")));
    const char *digits = cut_frame_number(arena, stem);
    frame->stem = stem;
    frame->number = digits && strlen(digits) < 10 ? strtol(digits, NULL, 10) : -1;
}

static void read_frame(sprite *sprite, const json *node, const draft_image *image) {
    sprite_frame *frame = &sprite->frames[node->index];
    frame->node = node;
    read_name(&sprite->source.draft->arena, frame);
    source_object(&sprite->source, node,
                  "filename frame rotated trimmed spriteSourceSize sourceSize duration");
    frame->duration_ms = json_uint(source_need(node, "duration"), 1, UINT32_MAX);
    frame->area = read_rectangle(source_need(node, "frame"), (rectangle){0});
    rectangle kept = read_rectangle(json_get(node, "spriteSourceSize"),
                                    (rectangle){0, 0, frame->area.width, frame->area.height});
    const json *size = json_map(json_get(node, "sourceSize"), 0);
    frame->canvas = (rectangle){kept.x, kept.y, size ? read_pixels(size, "w", 1) : kept.width,
                                size ? read_pixels(size, "h", 1) : kept.height};
    if (json_bool(json_get(node, "rotated"), false)) {
        json_report(json_get(node, "rotated"), CODE_UNSUPPORTED_SOURCE,
                    "the frame is rotated on the sheet, which Aseprite never does\n"
                    "export the sheet without rotation");
    }
    if (!json_valid(node)) {
        return;
    }
    remove_padding(frame, kept);
    const rectangle *area = &frame->area;
    if (!frame->canvas.width || !frame->canvas.height ||
        !lies_within(kept, frame->canvas.width, frame->canvas.height)) {
        json_report(node, CODE_OUT_OF_RANGE, "%ux%u pixels at %u,%u do not fit a canvas of %ux%u",
                    kept.width, kept.height, kept.x, kept.y, frame->canvas.width,
                    frame->canvas.height);
    } else if (image && !lies_within(*area, image->pixels.width, image->pixels.height)) {
        json_report(json_get(node, "frame"), CODE_GRID_OUTSIDE_IMAGE,
                    "the frame of %ux%u at %u,%u reaches outside %s, which is %ux%u", area->width,
                    area->height, area->x, area->y, image->path, image->pixels.width,
                    image->pixels.height);
    }
}

static int compare_frames(const void *left, const void *right) {
    const sprite_frame *a = left;
    const sprite_frame *b = right;
    return a->number != b->number ? (a->number < b->number ? -1 : 1)
                                  : compare_numbers(a->node->index, b->node->index);
}

/* Tools that sort an object's keys put frame 10 before frame 2. Where the keys differ only in their
 * numbers, those give the order back. */
static void restore_order(sprite *sprite) {
    for (uint32_t i = 0; i < sprite->frame_count; i++) {
        const sprite_frame *frame = &sprite->frames[i];
        if (!frame->node->key || frame->number < 0 ||
            strcmp(frame->stem, sprite->frames[0].stem) != 0) {
            return;
        }
    }
    qsort(sprite->frames, sprite->frame_count, sizeof *sprite->frames, compare_frames);
}

/* The largest canvas. They differ when several sprites or slices are exported together. */
static void set_frame_size(sprite *sprite) {
    const kiln_grid *grid = &sprite->sheet->grid;
    const rectangle *first = &sprite->frames[0].canvas;
    const sprite_frame *odd = NULL;
    for (uint32_t i = 0; i < sprite->frame_count; i++) {
        const rectangle *canvas = &sprite->frames[i].canvas;
        if (!layout_widen(sprite->sheet, canvas->width, canvas->height) && !odd) {
            odd = &sprite->frames[i];
        }
    }
    if (odd) {
        json_report(odd->node, CODE_PADDED_FRAMES,
                    "this frame is %ux%u and the first is %ux%u, so each goes in the top left of a "
                    "cell of %ux%u\nexport each sprite on a sheet of its own",
                    odd->canvas.width, odd->canvas.height, first->width, first->height,
                    grid->frame_width, grid->frame_height);
    }
}

/* Completes the grid if the frames are whole, and already lie on one in their order. */
static bool find_grid(sprite *sprite) {
    const sprite_frame *frames = sprite->frames;
    kiln_grid grid = sprite->sheet->grid;
    grid.origin_x = frames[0].area.x;
    grid.origin_y = frames[0].area.y;
    grid.columns = 1;
    while (grid.columns < sprite->frame_count && frames[grid.columns].area.y == grid.origin_y) {
        grid.columns++;
    }
    grid.rows = (sprite->frame_count + grid.columns - 1) / grid.columns;
    int64_t step_x =
        grid.columns > 1 ? (int64_t)frames[1].area.x - grid.origin_x : grid.frame_width;
    int64_t step_y =
        grid.rows > 1 ? (int64_t)frames[grid.columns].area.y - grid.origin_y : grid.frame_height;
    bool regular = step_x >= grid.frame_width && step_y >= grid.frame_height;
    for (uint32_t i = 0; regular && i < sprite->frame_count; i++) {
        const rectangle *area = &frames[i].area;
        regular = area->width == grid.frame_width && area->height == grid.frame_height &&
                  area->x == grid.origin_x + i % grid.columns * step_x &&
                  area->y == grid.origin_y + i / grid.columns * step_y;
    }
    if (regular) {
        grid.spacing_x = (uint32_t)step_x - grid.frame_width;
        grid.spacing_y = (uint32_t)step_y - grid.frame_height;
        sprite->sheet->grid = grid;
    }
    return regular;
}

static void lay_out_again(sprite *sprite, const bitmap *image) {
    if (layout_begin(sprite->source.draft, sprite->sheet, sprite->frame_count)) {
        for (uint32_t i = 0; i < sprite->frame_count; i++) {
            const sprite_frame *frame = &sprite->frames[i];
            layout_put(sprite->sheet, i, frame->canvas.x, frame->canvas.y, image, frame->area);
        }
        layout_finish(sprite->source.draft);
    }
}

/* A key's pivot is measured from the corner of its bounds. */
static pivot pivot_of(const json *key) {
    const json *parts[] = {json_map(source_need(key, "bounds"), 0),
                           json_map(json_get(key, "pivot"), 0)};
    pivot sum = {0};
    for (size_t i = 0; i < KILN_COUNT(parts); i++) {
        sum.x += json_number(source_need(parts[i], "x"), INT32_MIN, INT32_MAX, 0);
        sum.y += json_number(source_need(parts[i], "y"), INT32_MIN, INT32_MAX, 0);
    }
    return sum;
}

/* Takes the pivot from the slice if it has one, and says whether it did. */
static bool read_pivot(sprite *sprite, const json *slice, const char *title) {
    const json *first = NULL;
    pivot point = {0};
    bool moves = false;
    bool nine_patch = false;
    JSON_EACH(key, source_list(slice, "keys")) {
        nine_patch = nine_patch || json_get(key, "center");
        if (json_get(key, "pivot")) {
            pivot here = pivot_of(key);
            point = first ? point : here;
            first = first ? first : key;
            moves = moves || here.x != point.x || here.y != point.y;
        }
    }
    if (!first) {
        return false;
    }
    source_object(&sprite->source, slice, "name color keys");
    if (sprite->sheet->grid.frame_width) {
        source_set_pivot(&sprite->source, sprite->sheet, json_get(first, "pivot"), point.x,
                         point.y);
    }
    if (moves) {
        json_report(slice, CODE_NOT_CARRIED,
                    "the pivot of the slice \"%s\" moves between frames; a sprite has one pivot, "
                    "so the first is used",
                    title);
    }
    if (nine_patch) {
        json_report(slice, CODE_NOT_CARRIED, "the nine-patch of the slice \"%s\" is left out",
                    title);
    }
    return true;
}

static void read_slices(sprite *sprite, const json *slices) {
    bool has_pivot = false;
    JSON_EACH(slice, slices) {
        const char *title = source_text(json_get(json_map(slice, 0), "name"));
        if (!has_pivot && read_pivot(sprite, slice, title)) {
            has_pivot = true;
        } else if (json_valid(slice)) {
            json_report(slice, CODE_NOT_CARRIED,
                        "the slice \"%s\" is left out: a sprite takes only a pivot, from the first "
                        "slice that has one",
                        title);
        }
    }
}

/* An export that wrote no sheet names none, so it is looked for under the JSON's own name. */
static const draft_image *load_image(sprite *sprite, const json *root, const json *meta) {
    draft *draft = sprite->source.draft;
    const json *path = json_get(meta, "image");
    const char *written = source_text(path);
    if (!*written) {
        written =
            arena_format(&draft->arena, "%s.png", file_stem(&draft->arena, draft->options.source));
    }
    const draft_image *image = source_load_image(&sprite->source, path ? path : root, written);
    const json *size = json_get(meta, "size");
    if (image) {
        source_check_image_size(image, json_get(size, "w"), json_get(size, "h"));
    }
    return image;
}

void aseprite_read(draft *draft, const json *root) {
    sprite sprite = {.source = {.draft = draft}};
    const json *meta = json_get(root, "meta");
    source_object(&sprite.source, root, "frames meta");
    source_object(&sprite.source, meta,
                  "image size frameTags slices layers app version format scale");
    JSON_EACH(layer, source_list(meta, "layers")) {
        source_object(&sprite.source, layer, "name group opacity blendMode color");
    }
    const json *frames = json_get(root, "frames");
    frames =
        cJSON_IsObject(frames->value) ? json_map(frames, 1) : json_array(frames, 1, UINT32_MAX);
    if (json_count(frames) == 0) {
        return;
    }
    sprite.sheet = source_add_sheet(&sprite.source, "", false);
    sprite.frame_count = frames->count;
    sprite.frames = arena_new(&draft->arena, sprite_frame, frames->count);
    const draft_image *image = load_image(&sprite, root, meta);
    JSON_EACH(node, frames) {
        read_frame(&sprite, node, image);
    }
    if (json_valid(frames)) {
        restore_order(&sprite);
        set_frame_size(&sprite);
    }
    tags_read(&sprite, source_list(meta, "frameTags"));
    read_slices(&sprite, source_list(meta, "slices"));
    source_report_leftovers(&sprite.source);
    if (image && !report_failed(draft->report) && (draft->options.border || !find_grid(&sprite))) {
        bitmap pixels = image->pixels;
        lay_out_again(&sprite, &pixels);
    }
}
