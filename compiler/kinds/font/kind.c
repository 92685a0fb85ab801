#include "compiler/kinds/font/kind.h"

#include "compiler/kinds/font/bake.h"
#include "compiler/kinds/font/font.h"
#include "compiler/support/amount.h"

static void summarize(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_font_info *font = info;
    fprintf(stream, "%g px%s%s%s%s%s", (double)font->size, font->spread ? ", distance field" : "",
            amount_if_any(arena, font->face_count > 1 ? font->face_count : 0, "face"),
            amount_if_any(arena, font->character_count, "character"),
            amount_if_any(arena, font->glyph_count, "glyph"),
            amount_if_any(arena, font->page_count, "page"));
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    header_names_add(arena, names, "FONT", ((const kiln_font_info *)info)->id);
}

/* clang-format off */
const asset_kind font_kind = ASSET_KIND(
    .kind = KILN_KIND_FONT,
    .id_space = KILN_KIND_FONT,
    .resolve = NULL,
    .check = NULL,
    .bake = fonts_bake,
    .check_baked = NULL,
    .nouns = NOUNS("font"),
    .choose_noun = NULL,
    .records_label = "font metrics",
    .summarize = summarize,
    .adjust_json = NULL,
    .compare_payloads = NULL,
    .list_names = list_names);
/* clang-format on */

const document_class font_class = {
    .name = "font",
    .mark = "fonts",
    .read = font_document_read,
    .kinds = JSON_BIT(KILN_KIND_FONT),
    .addition = true,
};
