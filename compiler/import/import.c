#include "compiler/import/import.h"

#include "compiler/import/destination.h"
#include "compiler/import/grids.h"
#include "compiler/import/losses.h"
#include "compiler/os/file.h"
#include "compiler/sources/read.h"
#include "compiler/support/text.h"

static art_options art_options_of(const draft *draft) {
    const import_options *options = &draft->options;
    return (art_options){.purpose = ART_FOR_IMPORT,
                         .name = options->name,
                         .pivot = options->pivot,
                         .duration_ms = options->duration_ms,
                         .layers = options->layers,
                         .layer_count = options->layer_count};
}

static void take_art(draft *draft, art *art, bool loose) {
    draft->art = art;
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        const art_sheet *source = art->sheets.items[i];
        draft_sheet *sheet = arena_new(&draft->arena, draft_sheet, 1);
        *sheet = (draft_sheet){
            .source = source,
            .name = *source->title && !draft->options.name ? source->title : source->name,
            .grid = source->grid,
            .pivot = source->pivot,
        };
        *list_add(&draft->arena, &draft->sheets) = sheet;
        report_losses(draft, source);
    }
    if (!art->failed) {
        grids_make(draft, loose);
    }
}

void import_read_file(draft *draft) {
    const char *path = draft->options.source;
    if (is_folder(path)) {
        report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft),
                   "this is a folder, and import takes a file\n"
                   "`manifestc pack` takes a folder of frames");
        return;
    }
    art_options options = art_options_of(draft);
    take_art(draft, art_read_file((tree_file){path, path}, &options, draft->report), false);
}

static bool any_name(const char *name) {
    (void)name;
    return true;
}

static tree_file_list find_frames(draft *draft, tree *tree) {
    tree_file_list files = tree_search(tree, any_name);
    tree_file_list frames = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        tree_file file = files.items[i];
        if (is_output_of(&draft->arena, draft->options.document, file.path)) {
            continue;
        }
        if (text_ends_with(file.name, ".png")) {
            *list_add(&draft->arena, &frames) = file;
        } else {
            report_add(draft->report, CODE_NOT_CARRIED, (place){.file = file.path},
                       "this is not a PNG file, so it is left out");
        }
    }
    return frames;
}

void import_read_folder(draft *draft) {
    const char *path = draft->options.source;
    if (file_exists(path) && !is_folder(path)) {
        report_add(draft->report, CODE_UNSUPPORTED_SOURCE, draft_place(draft),
                   "this is a file, and pack takes a folder of PNG files\n"
                   "`manifestc import` takes a single file");
        return;
    }
    tree *tree = tree_create(path, draft->report);
    tree_file_list frames = find_frames(draft, tree);
    if (frames.count > 0 || !report_failed(draft->report)) {
        art_options options = art_options_of(draft);
        take_art(draft, art_read_frames((tree_file){"", path}, frames, &options, draft->report),
                 true);
    }
    tree_destroy(tree);
}
