/* How each kind of asset is stored, and the rules that it obeys once it is decoded. */
#ifndef KILN_FORMAT_KINDS_H
#define KILN_FORMAT_KINDS_H

#include "runtime/format/index.h"

typedef struct kiln_checker kiln_checker;

typedef struct kiln_kind_format {
    const char *tag; /* of its section: four letters */
    uint32_t since;  /* the first format version that has it */
    const kiln_record_type *record;
    bool (*check)(kiln_checker *checker, const void *asset, kiln_error *error);
} kiln_kind_format;

const kiln_kind_format *kiln_format_of(kiln_kind kind);

/* Each asset by itself, and against those of its images that `index` has. Every accessor and the
 * renderer rely on these rules. Fails with KILN_ERROR_DAMAGED, and names the asset. */
bool kiln_contents_check(const kiln_contents *contents, const kiln_index *index,
                         const kiln_allocator *allocator, kiln_error *error);

/* Each fails if `index` has a page that is too small for the cells or glyphs on it. The caller
 * names the sheet or font. */
bool kiln_sheet_check_pages(const kiln_sheet_info *sheet, const kiln_index *index,
                            kiln_error *error);
bool kiln_font_check_pages(const kiln_font_info *font, const kiln_index *index, kiln_error *error);

#endif
