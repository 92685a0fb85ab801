#include "compiler/sources/model/packed.h"

#include "compiler/sources/model/files.h"
#include "compiler/sources/model/names.h"
#include "compiler/sources/model/source.h"
#include "runtime/base/checked.h"

art_image *packed_read_image(art *art, tree_file from, const json *root, const json *page) {
    const json *path = json_get(page, "image");
    const json *at = path ? path : root;
    const char *written = source_text(path);
    if (!*written) {
        written = arena_format(&art->arena, "%s.png", file_stem(&art->arena, from.path));
    }
    tree_file file;
    art_image *image = art_find_file(art, from, at, written, PATH_FROM_ANYWHERE, &file)
                           ? art_probe_image(art, file, at)
                           : NULL;
    const json *size = json_get(page, "size");
    if (image) {
        art_check_image_size(image, json_get(size, "w"), json_get(size, "h"));
    }
    return image;
}

const json *packed_frames(const json *object) {
    const json *frames = source_need(object, "frames");
    return frames && cJSON_IsObject(frames->value) ? json_map(frames, 1)
                                                   : json_array(frames, 1, UINT32_MAX);
}

const char *packed_frame_name(const json *node) {
    return node->key ? node->key : source_text(json_get(node, "filename"));
}

static uint32_t read_pixels(const json *object, const char *key, uint32_t minimum) {
    return json_uint(source_need(object, key), minimum, KILN_MAX_IMAGE_SIDE);
}

static int32_t read_offset(const json *object, const char *key) {
    return (int32_t)json_integer(source_need(object, key), -KILN_MAX_IMAGE_SIDE,
                                 KILN_MAX_IMAGE_SIDE);
}

packed_frame packed_read_frame(const json *node) {
    const json *area = json_map(source_need(node, "frame"), 0);
    const json *kept = json_map(json_get(node, "spriteSourceSize"), 0);
    const json *size = json_map(json_get(node, "sourceSize"), 0);
    packed_frame frame = {
        .area = {read_pixels(area, "x", 0), read_pixels(area, "y", 0), read_pixels(area, "w", 0),
                 read_pixels(area, "h", 0)},
        .turned = json_bool(json_get(node, "rotated"), false),
        .x = read_offset(kept, "x"),
        .y = read_offset(kept, "y"),
    };
    frame.kept_width = kept ? read_pixels(kept, "w", 0) : frame.area.width;
    frame.kept_height = kept ? read_pixels(kept, "h", 0) : frame.area.height;
    frame.width = size ? read_pixels(size, "w", 1) : frame.kept_width;
    frame.height = size ? read_pixels(size, "h", 1) : frame.kept_height;
    return frame;
}

/* The part of a span that lies from 0 to a limit. */
typedef struct overlap {
    uint32_t start, size;
    uint32_t before, after; /* what is cut off */
} overlap;

static overlap overlap_of(int32_t start, uint32_t size, uint32_t limit) {
    int64_t first = start < 0 ? 0 : start;
    int64_t end = (int64_t)start + size < limit ? (int64_t)start + size : limit;
    if (end <= first) {
        return (overlap){0};
    }
    return (overlap){(uint32_t)first, (uint32_t)(end - first), (uint32_t)(first - start),
                     (uint32_t)((int64_t)start + size - end)};
}

bool packed_place_frame(const json *node, packed_frame stated, const art_image *image,
                        art_frame *frame) {
    rectangle area = stated.area;
    overlap across = overlap_of(stated.x, area.width, stated.width);
    overlap down = overlap_of(stated.y, area.height, stated.height);
    bool lost = area.width && area.height && !(across.size && down.size);
    if (!stated.width || !stated.height || lost) {
        json_report(node, CODE_OUT_OF_RANGE, "%ux%u pixels at %d,%d lie outside a canvas of %ux%u",
                    area.width, area.height, stated.x, stated.y, stated.width, stated.height);
        return false;
    }
    if (!kiln_range_fits(area.x, stated.turned ? area.height : area.width, image->width) ||
        !kiln_range_fits(area.y, stated.turned ? area.width : area.height, image->height)) {
        json_report(json_get(node, "frame"), CODE_GRID_OUTSIDE_IMAGE,
                    "the %sframe of %ux%u at %u,%u reaches outside %s, which is %ux%u",
                    stated.turned ? "rotated " : "", area.width, area.height, area.x, area.y,
                    image->file.path, image->width, image->height);
        return false;
    }
    /* Turned clockwise, the frame's bottom edge is on the left, and its left edge at the top. */
    *frame = (art_frame){
        .image = image,
        .area =
            stated.turned
                ? (rectangle){area.x + down.after, area.y + across.before, down.size, across.size}
                : (rectangle){area.x + across.before, area.y + down.before, across.size, down.size},
        .turned = stated.turned,
        .x = across.start,
        .y = down.start,
        .width = stated.width,
        .height = stated.height,
    };
    return true;
}
