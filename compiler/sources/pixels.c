#include "compiler/sources/pixels.h"

#include "compiler/sources/aseprite/native.h"
#include "compiler/sources/aseprite/render.h"

#include <stdlib.h>
#include <string.h>

bool art_pixels_changed(const art_pixels *pixels) {
    report_add(pixels->report, CODE_UNREADABLE_FILE, (place){.file = pixels->image->file.path},
               "the file changed while it was being read");
    return false;
}

static bool fail(const art_image *image, report *report, const kiln_error *error) {
    if (image->frame_count) {
        return aseprite_fail(report, image->file.path, error);
    }
    report_add(report, code_of_read_failure(error), (place){.file = image->file.path},
               "cannot read the image: %s", error->message);
    return false;
}

static bool open_plain(art_pixels *pixels, file_data data) {
    const art_image *image = pixels->image;
    kiln_error error;
    if (!image_decode((const uint8_t *)data.bytes, data.size, &pixels->whole, &error)) {
        return fail(image, pixels->report, &error);
    }
    pixels->keyed = image->color_key && bitmap_clear_color(&pixels->whole, image->color_key);
    return (pixels->whole.width == image->width && pixels->whole.height == image->height) ||
           art_pixels_changed(pixels);
}

static bool open_aseprite(art_pixels *pixels, file_data data) {
    const art_image *image = pixels->image;
    kiln_error error;
    const ase_file *file = ase_parse(&pixels->arena, data.bytes, data.size, &error);
    if (!file) {
        return fail(image, pixels->report, &error);
    }
    uint32_t unknown;
    const bool *shown =
        ase_choose_layers(&pixels->arena, file, image->layers, image->layer_count, &unknown);
    if (!shown || file->width != image->width || file->height != image->height ||
        file->frame_count != image->frame_count) {
        return art_pixels_changed(pixels);
    }
    pixels->renderer = ase_renderer_create(&pixels->arena, file, shown, &error);
    return pixels->renderer || fail(image, pixels->report, &error);
}

bool art_pixels_read(const art_image *image, file_data *data, report *report) {
    size_t limit = image->frame_count ? ASE_MAX_FILE_SIZE : IMAGE_MAX_FILE_SIZE;
    kiln_error error;
    return file_read(NULL, image->file.path, limit, data, &error) || fail(image, report, &error);
}

bool art_pixels_decode(art_pixels *pixels, const art_image *image, file_data data, report *report) {
    *pixels = (art_pixels){.image = image, .report = report};
    bool opened = (image->frame_count ? open_aseprite : open_plain)(pixels, data);
    if (!opened) {
        art_pixels_close(pixels);
    }
    return opened;
}

bool art_pixels_open(art_pixels *pixels, const art_image *image, report *report) {
    *pixels = (art_pixels){.image = image, .report = report};
    file_data data = {0};
    bool opened =
        art_pixels_read(image, &data, report) && art_pixels_decode(pixels, image, data, report);
    if (pixels->renderer) {
        pixels->bytes = data.bytes;
    } else {
        free(data.bytes);
    }
    return opened;
}

void art_pixels_close(art_pixels *pixels) {
    bitmap_free(&pixels->whole);
    kiln_arena_free(&pixels->arena);
    free(pixels->bytes);
    *pixels = (art_pixels){0};
}

static rectangle visible_part(const bitmap *image, rectangle area) {
    uint32_t left = area.width, right = 0, top = area.height, bottom = 0;
    for (uint32_t y = 0; y < area.height; y++) {
        const uint8_t *alpha = bitmap_at(image, area.x, area.y + y) + 3;
        uint32_t first = 0;
        while (first < area.width && !alpha[4 * first]) {
            first++;
        }
        if (first == area.width) {
            continue;
        }
        uint32_t end = area.width;
        while (!alpha[4 * (end - 1)]) {
            end--;
        }
        left = first < left ? first : left;
        right = end > right ? end : right;
        top = y < top ? y : top;
        bottom = y + 1;
    }
    return bottom ? (rectangle){area.x + left, area.y + top, right - left, bottom - top}
                  : (rectangle){0};
}

static bitmap turned_back(const bitmap *image, rectangle area) {
    bitmap upright = bitmap_create(area.height, area.width);
    for (uint32_t y = 0; y < upright.height; y++) {
        for (uint32_t x = 0; x < upright.width; x++) {
            memcpy(bitmap_at(&upright, x, y),
                   bitmap_at(image, area.x + area.width - 1 - y, area.y + x), 4);
        }
    }
    return upright;
}

static art_picture cut(const bitmap *image, const art_frame *frame, art_trim trim) {
    rectangle area = frame->area;
    rectangle part = trim == ART_TRIMMED ? visible_part(image, area) : area;
    if (!part.width || !part.height) {
        return (art_picture){0};
    }
    if (frame->turned) {
        return (art_picture){frame->x + (part.y - area.y),
                             frame->y + (area.x + area.width) - (part.x + part.width),
                             turned_back(image, part)};
    }
    art_picture picture = {frame->x + (part.x - area.x), frame->y + (part.y - area.y),
                           bitmap_create(part.width, part.height)};
    bitmap_copy(&picture.image, 0, 0, image, part);
    return picture;
}

bool art_pixels_cut(const art_pixels *pixels, const art_frame *frame, art_trim trim,
                    art_picture *picture) {
    if (!pixels->renderer) {
        *picture = cut(&pixels->whole, frame, trim);
        return true;
    }
    ase_picture drawn;
    kiln_error error;
    if (!ase_render(pixels->renderer, frame->number, &drawn, &error)) {
        return aseprite_fail(pixels->report, pixels->image->file.path, &error);
    }
    *picture = drawn.image.pixels ? (art_picture){drawn.x, drawn.y, drawn.image} : (art_picture){0};
    return true;
}
