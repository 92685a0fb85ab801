#include "compiler/sources/aseprite/native.h"

#include "compiler/os/file.h"
#include "compiler/sources/aseprite/describe.h"
#include "compiler/support/text.h"

#include <stdlib.h>
#include <string.h>

bool aseprite_is_native(const char *name, const void *start, size_t size) {
    return text_ends_with(name, ".aseprite") || text_ends_with(name, ".ase") ||
           (ase_recognise(start, size) && memchr(start, 0, size));
}

bool aseprite_fail(report *report, const char *path, const kiln_error *error) {
    report_code code =
        error->code == KILN_ERROR_VERSION ? CODE_UNSUPPORTED_SOURCE : code_of_read_failure(error);
    report_add(report, code, (place){.file = path}, "cannot read the Aseprite file: %s",
               error->message);
    return false;
}

/* A parsed file without its bytes, since most builds find its pixels in their cache. */
typedef struct outline {
    kiln_arena arena;
    const ase_file *file; /* NULL has been reported; its cels cannot be drawn */
} outline;

static outline *read_outline(const char *path, report *report) {
    outline *made = must(calloc(1, sizeof *made));
    file_data data = {0};
    kiln_error error;
    if (file_read(NULL, path, ASE_MAX_FILE_SIZE, &data, &error)) {
        made->file = ase_parse(&made->arena, data.bytes, data.size, &error);
    }
    if (!made->file) {
        aseprite_fail(report, path, &error);
    }
    free(data.bytes);
    return made;
}

static void destroy_outline(void *object) {
    kiln_arena_free(&((outline *)object)->arena);
    free(object);
}

static const bool *choose_layers(art *art, kiln_arena *scratch, const ase_file *file) {
    const art_options *options = &art->options;
    uint32_t unknown = 0;
    const bool *shown =
        ase_choose_layers(scratch, file, options->layers, options->layer_count, &unknown);
    if (!shown) {
        suggestion near = {.word = options->layers[unknown]};
        for (uint32_t i = 0; i < file->layers.count; i++) {
            if (!file->layers.items[i].reference) {
                suggestion_offer(&near, file->layers.items[i].name);
            }
        }
        art_report(art, options->layers_at, CODE_UNKNOWN_REFERENCE,
                   "%s has no layer \"%s\" that can be drawn%s", art->file.path, near.word,
                   suggestion_text(scratch, &near));
    }
    return shown;
}

static bool add_frames(describer *self, const ase_file *file) {
    art *art = self->art;
    art_image *image = art_add_image(art, art->file, file->width, file->height);
    image->frame_count = file->frame_count;
    image->layers = art->options.layers;
    image->layer_count = art->options.layer_count;
    art_frame frame = {.image = image,
                       .area = {0, 0, file->width, file->height},
                       .width = file->width,
                       .height = file->height};
    for (; frame.number < file->frame_count; frame.number++) {
        frame.duration_ms = file->frames[frame.number].duration_ms;
        if (!art_add_frame(art, self->sheet, frame)) {
            return false;
        }
    }
    return true;
}

static void describe_layers(describer *self, const ase_file *file, const bool *shown) {
    for (uint32_t i = 0; i < file->layers.count; i++) {
        if (shown[i]) {
            describe_layer(self, file->layers.items[i].name, &file->layers.items[i].user);
        }
    }
    for (uint32_t cell = 0; cell < file->frame_count; cell++) {
        const ase_frame *frame = &file->frames[cell];
        for (uint32_t i = 0; i < frame->cels.count; i++) {
            if (shown[frame->cels.items[i].layer]) {
                describe_cel(self, cell, &frame->cels.items[i].user);
            }
        }
    }
}

static void describe_file(art *art, kiln_arena *scratch, const ase_file *file, const bool *shown) {
    describer self = {.art = art, .sheet = art_add_only_sheet(art, "", false)};
    const take all = {.prefix = "", .stride = 1, .frame_count = file->frame_count};
    if (!add_frames(&self, file)) {
        return;
    }
    for (uint32_t i = 0; i < file->tags.count; i++) {
        describe_tag(&self, &file->tags.items[i], NULL, all);
    }
    if (file->tags.count == 0 && file->frame_count > 1) {
        describe_whole_take(&self, ART_DEFAULT_CLIP, all);
    }
    stated_slice *slices = arena_new(scratch, stated_slice, file->slices.count);
    for (uint32_t i = 0; i < file->slices.count; i++) {
        slices[i].slice = &file->slices.items[i];
    }
    describe_slices(&self, slices, file->slices.count, &all, 1);
    describe_layers(&self, file, shown);
    describe_end(&self, &file->user);
    if (file->pixel_width != file->pixel_height) {
        art_report_file(art, art->file.path, CODE_NOT_CARRIED,
                        "the pixel ratio of %u:%u is left out\nstretch the sprite when drawing it",
                        file->pixel_width, file->pixel_height);
    }
}

void aseprite_read_native(art *art) {
    file_version version = tree_version(art->options.tree, art_add_input(art, art->file).path);
    outline *kept = memo_take_object(version, "aseprite");
    outline *read = kept ? kept : read_outline(version.path, art->report);
    kiln_arena scratch = {0};
    const bool *shown = read->file ? choose_layers(art, &scratch, read->file) : NULL;
    if (shown) {
        describe_file(art, &scratch, read->file, shown);
    } else {
        art->failed = true;
    }
    kiln_arena_free(&scratch);
    if (!cache_is_resident(version.cache)) {
        destroy_outline(read);
    } else if (!kept) {
        memo_keep_object(version, "aseprite", read, destroy_outline, read->file != NULL);
    }
}
