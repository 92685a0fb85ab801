#include "compiler/import/draft.h"

#include <stdlib.h>

draft *draft_create(const import_options *options, report *report) {
    draft *made = must(calloc(1, sizeof *made));
    made->report = report;
    made->options = *options;
    return made;
}

void draft_destroy(draft *draft) {
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        bitmap_free(&draft->sheets.items[i]->cells);
    }
    for (uint32_t i = 0; i < draft->images.count; i++) {
        bitmap_free(&draft->images.items[i].pixels);
    }
    if (draft->art) {
        art_destroy(draft->art);
    }
    kiln_arena_free(&draft->arena);
    free(draft);
}
