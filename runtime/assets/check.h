/* The rules of whole assets. Each function fails with KILN_ERROR_DAMAGED, and leaves naming the
 * asset to its caller unless it says otherwise. */
#ifndef KILN_ASSETS_CHECK_H
#define KILN_ASSETS_CHECK_H

#include <kiln/catalogue.h>

/* One for a target that was not baked has none. */
static inline bool kiln_stage_has_text(const kiln_stage *stage) {
    return stage->glsl && stage->glsl[0];
}

bool kiln_program_check(const kiln_program_info *program, kiln_error *error);
bool kiln_image_check(const kiln_image_info *image, kiln_error *error);
bool kiln_style_check(const kiln_style_info *style, kiln_error *error);

bool kiln_font_check(const kiln_font_info *font, kiln_error *error);
bool kiln_glyph_check_page(const kiln_glyph *glyph, const kiln_image_info *page, kiln_error *error);

bool kiln_properties_check(kiln_properties properties, kiln_error *error);

bool kiln_map_check(const kiln_map_info *map, kiln_error *error);
/* Of a map or of a tile. */
bool kiln_map_object_check(const kiln_map_object *object, kiln_error *error);

bool kiln_place_check_page(const kiln_place *place, const kiln_image_info *page, kiln_error *error);
/* The part of the next function that covers boxes, notes and properties. */
bool kiln_sheet_check_notes(const kiln_sheet_info *sheet, kiln_error *error);

/* One of many sheets, and unless `image` is NULL against that. `*animated` starts as NULL and keeps
 * the last sheet whose clips were checked, so that shared clips are checked once. */
bool kiln_sheet_check_among(const kiln_sheet_info *sheet, const kiln_image_info *image,
                            const kiln_sheet_info **animated, kiln_error *error);

/* These two name the sheet. The first is for one that may have been written by hand, and the second
 * for an image from another layer. */
bool kiln_sheet_check(const kiln_sheet_info *sheet, const kiln_image_info *image,
                      kiln_error *error);
bool kiln_sheet_check_image(const kiln_sheet_info *sheet, const kiln_image_info *image,
                            kiln_error *error);

#endif
