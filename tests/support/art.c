#include "tests/support/art.h"

const kiln_sheet_info *sheet_on_one_page(kiln_arena *arena, const art_sheet *sheet) {
    static const kiln_id page = {1, "page"};
    kiln_place *places = arena_new(arena, kiln_place, sheet->frames.count);
    for (uint32_t i = 0; i < sheet->frames.count; i++) {
        const art_frame *frame = &sheet->frames.items[i];
        places[i] = (kiln_place){.frame_width = frame->width,
                                 .frame_height = frame->height,
                                 .pivot_x = (float)frame->pivot.x,
                                 .pivot_y = (float)frame->pivot.y};
    }
    kiln_sheet_info *info = arena_new(arena, kiln_sheet_info, 1);
    *info = art_sheet_info(arena, sheet);
    info->id = kiln_id_of(sheet->name);
    info->places = places;
    info->place_count = sheet->frames.count;
    info->pages = &page;
    info->page_count = !sheet->image;
    return info;
}
