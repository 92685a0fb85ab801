/* The frames of an export. */
#include "compiler/sources/aseprite/export/export.h"

#include "compiler/sources/model/names.h"
#include "compiler/support/text.h"

#include <stdlib.h>
#include <string.h>

static void read_name(kiln_arena *arena, export_frame *frame) {
    frame->name = packed_frame_name(frame->node);
    char *stem = arena_text(arena, frame->name);
    if (text_ends_with(stem, ".aseprite") || text_ends_with(stem, ".ase") ||
        text_ends_with(stem, ".gif") || has_image_extension(stem)) {
        *strrchr(stem, '.') = '\0';
    }
    /* After "Split Tags", a number with no space before it is the end of a lone frame's tag. */
    const char *space = strrchr(stem, ' ');
    bool numbered = !strstr(stem, " #") || !space[1 + strspn(space + 1, "0123456789")];
    const char *digits = numbered ? cut_frame_number(arena, stem) : NULL;
    frame->stem = stem;
    frame->number = digits && strlen(digits) < 10 ? strtol(digits, NULL, 10) : -1;
}

/* "Inner padding" grows a frame's rectangle equally on all sides, and is stated nowhere. */
static void remove_padding(const json *node, packed_frame *frame) {
    rectangle *area = &frame->area;
    uint32_t width = frame->kept_width;
    uint32_t height = frame->kept_height;
    uint32_t padding = area->width > width ? (area->width - width) / 2 : 0;
    if (area->width != width + 2 * padding || area->height != height + 2 * padding) {
        json_report(node, CODE_INVALID_VALUE,
                    "the frame is %ux%u on the sheet, but its spriteSourceSize is %ux%u",
                    area->width, area->height, width, height);
    }
    *area = (rectangle){area->x + padding, area->y + padding, width, height};
}

static void read_frame(export *self, const json *node) {
    export_frame *frame = &self->frames[node->index];
    frame->node = node;
    read_name(&self->source.art->arena, frame);
    source_object(&self->source, node,
                  "filename frame rotated trimmed spriteSourceSize sourceSize duration");
    frame->duration_ms = json_uint(source_need(node, "duration"), 1, UINT32_MAX);
    frame->stated = packed_read_frame(node);
    if (json_valid(node)) {
        remove_padding(node, &frame->stated);
    }
}

static int compare_frames(const void *left, const void *right) {
    return compare_numbers((uint64_t)((const export_frame *)left)->number,
                           (uint64_t)((const export_frame *)right)->number);
}

static void sort_if_distinct(kiln_arena *arena, export_frame *frames, uint32_t count) {
    export_frame *sorted =
        memcpy(arena_new(arena, export_frame, count), frames, count * sizeof *frames);
    sort_items(sorted, count, sizeof *sorted, compare_frames);
    for (uint32_t i = 0; i < count; i++) {
        if (sorted[i].number < 0 || (i > 0 && sorted[i].number == sorted[i - 1].number)) {
            return;
        }
    }
    memcpy(frames, sorted, count * sizeof *frames);
}

/* Tools that sort an object's keys put frame 10 before frame 2. Where keys differ only in their
 * numbers, those give the order back. */
static void restore_order(export *self) {
    export_frame *frames = self->frames;
    for (uint32_t first = 0, end = 0; first < self->cell_count; first = end) {
        while (end < self->cell_count && strcmp(frames[end].stem, frames[first].stem) == 0) {
            end++;
        }
        sort_if_distinct(&self->source.art->arena, &frames[first], end - first);
    }
}

static bool fills_its_canvas(const packed_frame *frame) {
    return frame->kept_width == frame->width && frame->kept_height == frame->height;
}

/* "Split Grid" lists a frame's pieces under one name, row by row. Each has the size of a piece as
 * its canvas, and yet its place on the whole canvas. */
static bool is_next_piece(const export_frame *before, const export_frame *frame) {
    const packed_frame *a = &before->stated;
    const packed_frame *b = &frame->stated;
    bool across = b->y == a->y && b->x == a->x + (int32_t)a->width;
    bool down = b->y == a->y + (int32_t)a->height && b->x <= a->x;
    return fills_its_canvas(a) && fills_its_canvas(b) && (across || down) &&
           strcmp(before->name, frame->name) == 0;
}

static void find_pieces(export *self) {
    export_frame *frames = self->frames;
    for (uint32_t first = 0, end = 0; first < self->cell_count; first = end) {
        do {
            end++;
        } while (end < self->cell_count && is_next_piece(&frames[end - 1], &frames[end]));
        self->pieces = first == 0 || self->pieces == end - first ? end - first : 0;
        for (uint32_t i = first; end - first > 1 && i < end; i++) {
            frames[i].stated.x = frames[i].stated.y = 0;
        }
    }
}

static void add_frames(export *self, const art_image *image) {
    for (uint32_t i = 0; i < self->cell_count; i++) {
        const export_frame *from = &self->frames[i];
        art_frame frame;
        if (packed_place_frame(from->node, from->stated, image, &frame)) {
            frame.duration_ms = from->duration_ms;
            art_add_frame(self->source.art, self->describer.sheet, frame);
        }
    }
}

void aseprite_read_export(art *art, const json *root) {
    export self = {.source = {.art = art}, .describer = {.art = art}};
    const json *meta = json_get(root, "meta");
    source_object(&self.source, root, "frames meta");
    source_object(&self.source, meta,
                  "image size frameTags slices layers app version format scale");
    const json *frames = packed_frames(root);
    if (json_count(frames) == 0) {
        return;
    }
    self.describer.sheet = art_add_only_sheet(art, "", false);
    self.cell_count = frames->count;
    self.frames = arena_new(&art->arena, export_frame, frames->count);
    const art_image *image = packed_read_image(art, art->file, root, meta);
    JSON_EACH(node, frames) {
        read_frame(&self, node);
    }
    export_read_tags(&self, source_list(meta, "frameTags"));
    if (image && json_valid(frames)) {
        if (frames->first->key) {
            restore_order(&self);
        }
        find_pieces(&self);
        add_frames(&self, image);
    }
    if (json_valid(root) && !art->failed) {
        export_find_files(&self);
        export_describe(&self, meta);
    }
    source_report_leftovers(&self.source);
}
