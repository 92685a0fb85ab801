/* The rules that decoded assets obey, on which every accessor and the renderer rely. Each function
 * fails with KILN_ERROR_DAMAGED, and names the asset. */
#ifndef KILN_CATALOGUE_CHECK_H
#define KILN_CATALOGUE_CHECK_H

#include "runtime/format/index.h"

/* Each asset by itself, and against those of its images that `index` has. */
bool kiln_contents_check(const kiln_contents *contents, const kiln_index *index, kiln_error *error);

/* A sheet that may have been written by hand: by itself, and against its image. */
bool kiln_sheet_check(const kiln_sheet_info *sheet, const kiln_image_info *image,
                      kiln_error *error);

/* An image may come from another layer, so a generation asks these two again. */
bool kiln_sheet_check_image(const kiln_sheet_info *sheet, const kiln_image_info *image,
                            kiln_error *error);
/* The font by itself and, unless `index` is NULL, against its pages. The caller names the font. */
bool kiln_font_check(const kiln_font_info *font, const kiln_index *index, kiln_error *error);
bool kiln_glyph_check_page(const kiln_glyph *glyph, const kiln_image_info *page, kiln_error *error);

/* Fails if `index` has a page of the font that is too small for its glyphs. */
bool kiln_font_check_pages(const kiln_font_info *font, const kiln_index *index, kiln_error *error);

#endif
