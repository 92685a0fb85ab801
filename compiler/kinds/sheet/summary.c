#include "compiler/kinds/sheet/summary.h"

#include "compiler/support/amount.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <kiln/sheet.h>

/* The text is a summary; the JSON has everything. */
#define MAX_NAMES_SHOWN 12

/* A labelled line of names, each once. With none there is no line. */
typedef struct name_line {
    kiln_arena *arena;
    FILE *stream;
    const char *label;
    kiln_table seen;
} name_line;

static void add_name(name_line *line, kiln_id name, const char *remark) {
    uint64_t key = kiln_hash_text(remark, name.hash);
    size_t count = line->seen.count;
    if (count > MAX_NAMES_SHOWN || kiln_table_get(&line->seen, key)) {
        return;
    }
    map_put(line->arena, &line->seen, key, line);
    if (count == 0) {
        fprintf(line->stream, "\n    %s:", line->label);
    }
    bool shown = count < MAX_NAMES_SHOWN;
    fprintf(line->stream, "%s %s%s", count ? "," : "",
            shown ? text_printable(line->arena, kiln_id_text(name)) : "...", shown ? remark : "");
}

static void start_line(name_line *line, const char *label) {
    line->label = label;
    line->seen = (kiln_table){0};
}

static const char *describe_box(kiln_arena *arena, const kiln_box_track *box) {
    uint64_t cell_count = 0;
    for (uint32_t i = 0; i < box->key_count; i++) {
        cell_count += box->keys[i].cell_count;
    }
    const kiln_box_key *key = box->key_count ? box->keys : &(kiln_box_key){0};
    const kiln_borders *edge = &key->borders;
    bool marked =
        key->point_x != key->x + key->width / 2 || key->point_y != key->y + key->height / 2;
    return arena_format(arena, " (%s%s%s)", marked ? "with a point, " : "",
                        edge->left | edge->top | edge->right | edge->bottom ? "with borders, " : "",
                        amount_of(arena, cell_count, "cell"));
}

static void add_properties(name_line *line, kiln_properties properties, const char *remark) {
    for (uint32_t i = 0; i < properties.count; i++) {
        add_name(line, properties.items[i].name, remark);
    }
}

static void print_notes(kiln_arena *arena, const kiln_sheet_info *sheet, FILE *stream) {
    name_line line = {arena, stream, .label = "boxes"};
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        add_name(&line, sheet->boxes[i].name, describe_box(arena, &sheet->boxes[i]));
    }
    start_line(&line, "events");
    for (uint32_t i = 0; i < sheet->note_count; i++) {
        for (uint32_t j = 0; j < sheet->notes[i].event_count; j++) {
            add_name(&line, sheet->notes[i].events[j], "");
        }
    }
    start_line(&line, "properties");
    add_properties(&line, sheet->properties, "");
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        add_properties(&line, sheet->clips[i].properties, " (of clips)");
    }
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        add_properties(&line, sheet->boxes[i].properties, " (of boxes)");
    }
    for (uint32_t i = 0; i < sheet->note_count; i++) {
        add_properties(&line, sheet->notes[i].properties, " (of cells)");
    }
}

static bool frames_differ(const kiln_sheet_info *sheet) {
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        if (sheet->places[i].frame_width != sheet->grid.frame_width ||
            sheet->places[i].frame_height != sheet->grid.frame_height) {
            return true;
        }
    }
    return false;
}

void sheet_summarize(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_sheet_info *sheet = info;
    const kiln_grid *grid = &sheet->grid;
    kiln_id home = sheet->page_count ? sheet->pages[0] : sheet->image;
    fprintf(stream, "%s of %s%ux%u%s%s, on %s",
            amount_of(arena, (uint64_t)grid->rows * grid->columns, "cell"),
            frames_differ(sheet) ? "up to " : "", grid->frame_width, grid->frame_height,
            amount_if_any(arena, sheet->clip_count, "clip"),
            amount_if_any(arena, sheet->autotile_count, "autotile"),
            sheet->page_count > 1 ? amount_of(arena, sheet->page_count, "page")
                                  : text_printable(arena, home.text));
    if (sheet->off_atlas_reason) {
        fprintf(stream, "\n    is on no atlas: %s", text_printable(arena, sheet->off_atlas_reason));
    }
    print_notes(arena, sheet, stream);
}
