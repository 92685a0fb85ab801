/* A folder of loose frames. Each name at its top, and each folder below it, becomes a sprite. */
#include "compiler/import/import.h"

#include "compiler/import/destination.h"
#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/project/tree.h"
#include "compiler/sources/layout.h"
#include "compiler/sources/names.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct loose_frame {
    const char *path;
    const char *folder; /* from the source; "" at the top */
    const char *stem;   /* the file's name without its number */
    const char *number; /* or NULL */
    const char *sprite;
    const char *clip;
    uint32_t width, height;
} loose_frame;

typedef LIST(loose_frame) frame_list;

static place place_of(const loose_frame *frame) {
    return (place){.file = frame->path};
}

static const char *top_name(draft *draft) {
    const char *path = location_as_named(&draft->arena, draft->options.source);
    return name_from_text(&draft->arena, path_name(path));
}

static void name_frame(draft *draft, loose_frame *frame) {
    kiln_arena *arena = &draft->arena;
    const char *given = draft->options.name;
    frame->clip = *frame->stem ? name_from_text(arena, frame->stem) : IMPORT_DEFAULT_CLIP;
    if (*frame->folder) {
        frame->sprite = name_from_text(arena, frame->folder);
        if (given && *frame->sprite) {
            frame->sprite = arena_format(arena, "%s-%s", given, frame->sprite);
        }
    } else {
        frame->sprite = given ? given : *frame->stem ? frame->clip : top_name(draft);
    }
    if (!*frame->sprite || !*frame->clip) {
        report_add(draft->report, CODE_INVALID_NAME, place_of(frame),
                   "the name of this %s has no letter or digit to make a name from",
                   *frame->clip ? "file's folder" : "file");
    }
}

static void report_unreadable(draft *draft, const loose_frame *frame, const kiln_error *error) {
    report_add(draft->report, code_of_read_failure(error), place_of(frame),
               "cannot read the image: %s", error->message);
}

static void add_frame(draft *draft, frame_list *frames, tree_file file) {
    kiln_arena *arena = &draft->arena;
    loose_frame *frame = list_add(arena, frames);
    char *stem = file_stem(arena, file.name);
    frame->path = arena_text(arena, file.path);
    frame->folder = path_folder(arena, file.name);
    frame->number = cut_frame_number(arena, stem);
    frame->stem = stem;
    name_frame(draft, frame);
    kiln_error error;
    if (!image_probe(frame->path, &frame->width, &frame->height, &error)) {
        report_unreadable(draft, frame, &error);
    }
}

static bool any_name(const char *name) {
    (void)name;
    return true;
}

static frame_list find_frames(draft *draft) {
    tree *tree = tree_create(draft->options.source, draft->report);
    tree_file_list files = tree_search(tree, any_name);
    frame_list frames = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        tree_file file = files.items[i];
        if (is_output_of(&draft->arena, draft->options.document, file.path)) {
            continue;
        }
        if (text_ends_with(file.name, ".png")) {
            add_frame(draft, &frames, file);
        } else {
            report_add(draft->report, CODE_NOT_CARRIED, (place){.file = file.path},
                       "this is not a PNG file, so it is left out");
        }
    }
    tree_destroy(tree);
    return frames;
}

/* Numbers have no leading zeros, and may be of any length. */
static int compare_digits(const char *a, const char *b) {
    a = a ? a : "";
    b = b ? b : "";
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static int compare_frames(const void *left, const void *right) {
    const loose_frame *a = left;
    const loose_frame *b = right;
    int order = strcmp(a->sprite, b->sprite);
    order = order ? order : strcmp(a->folder, b->folder);
    order = order ? order : strcmp(a->clip, b->clip);
    order = order ? order : strcmp(a->stem, b->stem);
    order = order ? order : compare_digits(a->number, b->number);
    return order ? order : strcmp(a->path, b->path);
}

/* Sorting has put frames that collide next to each other. */
static void check_neighbours(draft *draft, const loose_frame *before, const loose_frame *frame) {
    bool same_clip = strcmp(before->clip, frame->clip) == 0;
    const char *fault = NULL;
    if (strcmp(before->sprite, frame->sprite) != 0) {
        return;
    }
    if (strcmp(before->folder, frame->folder) != 0) {
        fault = arena_format(&draft->arena, "would both make a sprite named \"%s\"", frame->sprite);
    } else if (same_clip && (strcmp(before->stem, frame->stem) != 0 || !frame->number)) {
        fault = arena_format(&draft->arena, "would both be named \"%s\"", frame->clip);
    } else if (same_clip && !before->number) {
        report_add(draft->report, CODE_UNNUMBERED_FRAME, place_of(before),
                   "this file has no number, so it becomes the first frame of \"%s\", before %s\n"
                   "number it, or rename it if it is not part of that clip",
                   frame->clip, path_name(frame->path));
    } else if (same_clip && compare_digits(before->number, frame->number) == 0) {
        fault =
            arena_format(&draft->arena, "are both frame %s of \"%s\"", frame->number, frame->clip);
    }
    if (fault) {
        report_add(draft->report, CODE_NAME_COLLISION, place_of(frame),
                   "this file and %s %s\nrename one of them; the frames of a clip share a name, "
                   "and each has its own number",
                   before->path, fault);
    }
}

static void add_clips(draft *draft, draft_sheet *sheet, const loose_frame *frames, uint32_t count) {
    bool still = count == 1 && !frames->number && strcmp(frames->clip, sheet->name) == 0;
    for (uint32_t first = 0, end = 0; first < count && !still; first = end) {
        while (end < count && strcmp(frames[end].clip, frames[first].clip) == 0) {
            end++;
        }
        kiln_clip_frame *steps;
        if (!draft_add_clip(draft, sheet, frames[first].clip, end - first, &steps)) {
            return;
        }
        for (uint32_t cell = first; cell < end; cell++) {
            steps[cell - first] = (kiln_clip_frame){cell, draft->options.duration_ms};
        }
    }
}

/* A small frame is placed so that its own pivot is the cell's, to the nearest pixel. */
static void put_frame(draft *draft, draft_sheet *sheet, uint32_t cell, const loose_frame *frame) {
    bitmap image;
    kiln_error error;
    if (!image_load(frame->path, &image, &error)) {
        report_unreadable(draft, frame, &error);
        return;
    }
    if (image.width == frame->width && image.height == frame->height) {
        double x = floor(sheet->pivot.x * (sheet->grid.frame_width - image.width));
        double y = floor(sheet->pivot.y * (sheet->grid.frame_height - image.height));
        layout_put(sheet, cell, (uint32_t)x, (uint32_t)y, &image,
                   (rectangle){.width = image.width, .height = image.height});
    } else {
        report_add(draft->report, CODE_UNREADABLE_FILE, place_of(frame),
                   "the image changed while it was being packed");
    }
    bitmap_free(&image);
}

static void add_sprite(draft *draft, const loose_frame *frames, uint32_t count) {
    draft_sheet *sheet = draft_add_sheet(draft, frames->sprite, false);
    const loose_frame *odd = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!layout_widen(sheet, frames[i].width, frames[i].height) && !odd) {
            odd = &frames[i];
        }
    }
    if (odd) {
        report_add(draft->report, CODE_PADDED_FRAMES, place_of(odd),
                   "this frame is %ux%u and %s is %ux%u, so the frames of \"%s\" are padded to "
                   "%ux%u around their pivots",
                   odd->width, odd->height, path_name(frames->path), frames->width, frames->height,
                   sheet->name, sheet->grid.frame_width, sheet->grid.frame_height);
    }
    add_clips(draft, sheet, frames, count);
    if (layout_begin(draft, sheet, count)) {
        for (uint32_t i = 0; i < count; i++) {
            put_frame(draft, sheet, i, &frames[i]);
        }
    }
}

void import_read_folder(draft *draft) {
    if (file_exists(draft->options.source) && !is_folder(draft->options.source)) {
        report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft),
                   "this is a file, and pack takes a folder of PNG files\n"
                   "`manifestc import` takes a Tiled or Aseprite file");
        return;
    }
    frame_list list = find_frames(draft);
    loose_frame *frames = list.items;
    if (list.count == 0) {
        if (!report_failed(draft->report)) {
            report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft),
                       "this folder holds no PNG file");
        }
        return;
    }
    qsort(frames, list.count, sizeof *frames, compare_frames);
    for (uint32_t i = 1; i < list.count; i++) {
        check_neighbours(draft, &frames[i - 1], &frames[i]);
    }
    if (report_failed(draft->report)) {
        return;
    }
    for (uint32_t first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && strcmp(frames[end].sprite, frames[first].sprite) == 0) {
            end++;
        }
        add_sprite(draft, &frames[first], end - first);
    }
    if (!report_failed(draft->report)) {
        layout_finish(draft);
    }
}
