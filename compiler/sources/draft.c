#include "compiler/sources/draft.h"

#include <stdlib.h>

draft *draft_create(const import_options *options, report *report) {
    draft *made = must(calloc(1, sizeof *made));
    made->report = report;
    made->options = *options;
    made->options.duration_ms =
        options->duration_ms ? options->duration_ms : IMPORT_DEFAULT_DURATION_MS;
    return made;
}

void draft_destroy(draft *draft) {
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        bitmap_free(&draft->sheets.items[i]->cells);
    }
    for (uint32_t i = 0; i < draft->images.count; i++) {
        bitmap_free(&draft->images.items[i].pixels);
    }
    json_close(draft->parsed);
    kiln_arena_free(&draft->arena);
    free(draft);
}

draft_sheet *draft_add_sheet(draft *draft, const char *name, bool tileset) {
    draft_sheet *sheet = arena_new(&draft->arena, draft_sheet, 1);
    sheet->name = name;
    sheet->tileset = tileset;
    sheet->pivot = draft->options.pivot ? *draft->options.pivot
                   : tileset            ? TILESET_PIVOT
                                        : SPRITE_PIVOT;
    *list_add(&draft->arena, &draft->sheets) = sheet;
    return sheet;
}

kiln_clip *draft_add_clip(draft *draft, draft_sheet *sheet, const char *name, uint64_t count,
                          kiln_clip_frame **frames) {
    if (count > IMPORT_MAX_FRAMES - draft->frame_count) {
        report_add(draft->report, CODE_LIMIT, draft_place(draft),
                   "the clips come to more than %d frames, which is the limit of one import",
                   IMPORT_MAX_FRAMES);
        return NULL;
    }
    draft->frame_count += (uint32_t)count;
    *frames = arena_new(&draft->arena, kiln_clip_frame, count);
    kiln_clip *clip = list_add(&draft->arena, &sheet->clips);
    *clip = (kiln_clip){
        .name = kiln_id_of(name), .loop = true, .frames = *frames, .frame_count = (uint32_t)count};
    return clip;
}
