#include "compiler/kinds/style/kind.h"

#include "compiler/kinds/style/style.h"
#include "compiler/support/amount.h"

static void summarize(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_style_info *style = info;
    fprintf(stream, "%s%s%s", kiln_name(&kiln_effect_stage_names, style->stage),
            amount_if_any(arena, style->pass_count, "full-screen draw"),
            amount_if_any(arena, style->parameter_count, "parameter"));
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_style_info *style = info;
    header_names_add(arena, names, "STYLE", style->id);
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        header_names_add(arena, names, "PARAMETER", style->parameters[i].key);
    }
}

/* clang-format off */
const asset_kind style_kind = ASSET_KIND(
    .kind = KILN_KIND_STYLE,
    .id_space = KILN_KIND_STYLE,
    .resolve = styles_resolve,
    .check = NULL,
    .bake = NULL,
    .check_baked = NULL,
    .nouns = NOUNS("style"),
    .choose_noun = NULL,
    .records_label = "styles",
    .summarize = summarize,
    .adjust_json = NULL,
    .compare_payloads = NULL,
    .list_names = list_names);
/* clang-format on */

const document_class style_class = {
    .name = "style",
    .mark = "styles",
    .read = style_document_read,
    .kinds = JSON_BIT(KILN_KIND_STYLE),
    .addition = true,
};
