#include "compiler/sources/frames/frames.h"

#include "compiler/os/location.h"
#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "compiler/sources/model/names.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <string.h>

typedef struct named_frame {
    const loose_frame *loose;
    const char *folder; /* "" at the top */
    const char *stem;   /* the file's name without its number */
    const char *number; /* or NULL */
    const char *sprite;
    const char *clip;
} named_frame;

#define report_frame(art, named, code, ...)                                                        \
    ((named)->loose->at ? json_report((named)->loose->at, art_count(art, code), __VA_ARGS__)       \
                        : art_report_file(art, path_of(named), code, __VA_ARGS__))

static const char *path_of(const named_frame *frame) {
    const loose_frame *loose = frame->loose;
    return loose->at ? loose->at->document->file : loose->frame.image->file.path;
}

static const char *noun_of(const named_frame *frame) {
    return frame->loose->at ? "frame" : "file";
}

static const char *label_of(art *art, const named_frame *frame) {
    const loose_frame *loose = frame->loose;
    return loose->at ? arena_format(&art->arena, "\"%s\" (%s)", loose->name,
                                    json_where(&art->arena, loose->at))
                     : path_of(frame);
}

static named_frame name_frame(art *art, const loose_frame *loose, const char *top) {
    kiln_arena *arena = &art->arena;
    const char *given = art->options.name;
    const char *name = text_composed(arena, loose->name);
    char *stem =
        has_image_extension(name) ? file_stem(arena, name) : arena_text(arena, path_name(name));
    named_frame frame = {.loose = loose, .folder = path_folder(arena, name), .stem = stem};
    frame.number = cut_frame_number(arena, stem);
    frame.clip = *stem ? name_from_text(arena, stem) : ART_DEFAULT_CLIP;
    if (*frame.folder) {
        frame.sprite = name_from_text(arena, frame.folder);
        if (given && *frame.sprite) {
            frame.sprite = arena_format(arena, "%s-%s", given, frame.sprite);
        }
    } else {
        frame.sprite = given ? given : *stem ? frame.clip : top;
    }
    if (!*frame.sprite || !*frame.clip) {
        report_frame(art, &frame, CODE_INVALID_NAME,
                     "the name of this %s%s has no letter or digit to make a name from",
                     noun_of(&frame), *frame.clip ? "'s folder" : "");
    }
    return frame;
}

/* Numbers have no leading zeros, and may be of any length. */
static int compare_digits(const char *a, const char *b) {
    a = a ? a : "";
    b = b ? b : "";
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static int compare_frames(const void *left, const void *right) {
    const named_frame *a = left;
    const named_frame *b = right;
    int order = strcmp(a->sprite, b->sprite);
    order = order ? order : strcmp(a->folder, b->folder);
    order = order ? order : strcmp(a->clip, b->clip);
    order = order ? order : strcmp(a->stem, b->stem);
    order = order ? order : compare_digits(a->number, b->number);
    order = order ? order : strcmp(a->loose->name, b->loose->name);
    return order ? order : (a->loose > b->loose) - (a->loose < b->loose);
}

/* Sorting has put frames that collide next to each other. */
static void check_neighbours(art *art, const named_frame *before, const named_frame *frame) {
    bool same_clip = strcmp(before->clip, frame->clip) == 0;
    const char *fault = NULL;
    if (strcmp(before->sprite, frame->sprite) != 0) {
        return;
    }
    if (strcmp(before->folder, frame->folder) != 0) {
        fault = arena_format(&art->arena, "would both make a sprite named \"%s\"", frame->sprite);
    } else if (same_clip && (strcmp(before->stem, frame->stem) != 0 || !frame->number)) {
        fault = arena_format(&art->arena, "would both be named \"%s\"", frame->clip);
    } else if (same_clip && !before->number) {
        report_frame(art, before, CODE_UNNUMBERED_FRAME,
                     "this %s has no number, so it becomes the first frame of \"%s\", before %s\n"
                     "number it, or rename it if it is not part of that clip",
                     noun_of(before), frame->clip, path_name(frame->loose->name));
    } else if (same_clip && compare_digits(before->number, frame->number) == 0) {
        fault =
            arena_format(&art->arena, "are both frame %s of \"%s\"", frame->number, frame->clip);
    }
    if (fault) {
        report_frame(art, frame, CODE_NAME_COLLISION,
                     "this %s and %s %s\nrename one of them; the frames of a clip share a name, "
                     "and each has its own number",
                     noun_of(frame), label_of(art, before), fault);
    }
}

static void add_clips(art *art, art_sheet *sheet, const named_frame *frames, uint32_t count) {
    bool still = count == 1 && !frames->number && strcmp(frames->clip, sheet->name) == 0;
    uint32_t duration_ms =
        art->options.duration_ms ? art->options.duration_ms : ART_DEFAULT_DURATION_MS;
    for (uint32_t first = 0, end = 0; first < count && !still; first = end) {
        while (end < count && strcmp(frames[end].clip, frames[first].clip) == 0) {
            end++;
        }
        kiln_clip_frame *steps;
        if (!art_add_clip(art, sheet, frames[first].clip, end - first, &steps)) {
            return;
        }
        for (uint32_t cell = first; cell < end; cell++) {
            steps[cell - first] = (kiln_clip_frame){cell, duration_ms};
        }
    }
}

static void add_panel(art *art, art_sheet *sheet, const named_frame *frames, uint32_t count) {
    LIST(kiln_box_key) keys = {0};
    const json *first = NULL;
    for (uint32_t cell = 0; cell < count; cell++) {
        const loose_frame *loose = frames[cell].loose;
        float width = (float)loose->frame.width;
        float height = (float)loose->frame.height;
        if (loose->has_borders) {
            *list_add(&art->arena, &keys) =
                (kiln_box_key){cell, 1, 0, 0, width, height, width / 2, height / 2, loose->borders};
            first = first ? first : loose->at;
        }
    }
    if (keys.count) {
        *list_add(&art->arena, &sheet->boxes) =
            (art_box){{kiln_id_of(FRAMES_PANEL_BOX), .keys = keys.items, .key_count = keys.count},
                      .at = first};
    }
}

static void add_sprite(art *art, const named_frame *frames, uint32_t count) {
    art_sheet *sheet = art_add_sheet(art, frames->sprite, false);
    sheet->file = path_of(frames);
    for (uint32_t cell = 0; cell < count; cell++) {
        const loose_frame *loose = frames[cell].loose;
        if (!art_add_frame(art, sheet, loose->frame)) {
            return;
        }
        if (loose->has_pivot) {
            art_set_pivot(art, sheet, cell, loose->frame.pivot, loose->at);
        }
    }
    add_clips(art, sheet, frames, count);
    add_panel(art, sheet, frames, count);
}

void frames_add_sprites(art *art, loose_frames list, const char *top) {
    named_frame *frames = arena_new(&art->arena, named_frame, list.count);
    top = name_from_text(&art->arena, top);
    for (uint32_t i = 0; i < list.count; i++) {
        frames[i] = name_frame(art, &list.items[i], top);
    }
    sort_items(frames, list.count, sizeof *frames, compare_frames);
    for (uint32_t i = 1; i < list.count; i++) {
        check_neighbours(art, &frames[i - 1], &frames[i]);
    }
    for (uint32_t first = 0, end = 0; first < list.count && !art->failed; first = end) {
        while (end < list.count && strcmp(frames[end].sprite, frames[first].sprite) == 0) {
            end++;
        }
        add_sprite(art, &frames[first], end - first);
    }
}

void frames_read_folder(art *art, tree_file_list files) {
    if (files.count == 0) {
        art_report_file(art, art->file.path, CODE_UNSUPPORTED_SOURCE,
                        "this folder holds no PNG file");
    }
    loose_frames frames = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        const art_image *image = art_probe_image(art, files.items[i], NULL);
        if (image) {
            const char *name = path_below(image->file.name, art->file.name);
            *list_add(&art->arena, &frames) =
                (loose_frame){.name = name ? name : path_name(image->file.name),
                              .frame = {.image = image,
                                        .area = {0, 0, image->width, image->height},
                                        .width = image->width,
                                        .height = image->height}};
        }
    }
    frames_add_sprites(art, frames, path_name(location_as_named(&art->arena, art->file.path)));
}
