#include "runtime/assets/rules.h"

#include "runtime/assets/contract.h"
#include "runtime/format/payload.h"

static bool check_stage(const kiln_stage *stage, kiln_error *error) {
    for (uint32_t i = 1; i < stage->span_count; i++) {
        if (stage->spans[i].first_line < stage->spans[i - 1].first_line) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "its line map is out of order");
        }
    }
    return true;
}

static bool check_program(const kiln_program_info *program, kiln_error *error) {
    return check_stage(&program->vertex, error) && check_stage(&program->fragment, error);
}

static bool is_side(uint32_t pixels) {
    return pixels > 0 && pixels <= KILN_MAX_IMAGE_SIDE;
}

static bool check_image(const kiln_image_info *image, kiln_error *error) {
    uint32_t levels = image->level_count;
    if (!kiln_rule(is_side(image->width) && is_side(image->height) &&
                       (!image->cube || image->width == image->height),
                   error, "it cannot be %u x %u pixels", (unsigned)image->width,
                   (unsigned)image->height)) {
        return false;
    }
    /* Mips at most double a face, of four bytes a pixel. */
    uint64_t most = (uint64_t)image->width * image->height * (image->cube ? 6 : 1) * 8;
    return kiln_rule(most <= SIZE_MAX, error, "it is too large for this machine") &&
           kiln_rule(levels > 0 && levels < 32 && (image->width | image->height) >> (levels - 1),
                     error, "it cannot have %u levels", (unsigned)levels) &&
           kiln_rule(image->format == KILN_PIXELS_RGBA8, error, "its pixels are not rgba8") &&
           kiln_rule(kiln_payload_plausible(&image->payload, kiln_image_size(image)), error,
                     "its payload has the wrong size");
}

static bool check_asset(kiln_kind kind, const void *asset, kiln_check_context *context,
                        kiln_error *error) {
    switch (kind) {
    case KILN_KIND_PROGRAM:
        return check_program(asset, error);
    case KILN_KIND_MATERIAL:
        return kiln_material_info_check(asset, error);
    case KILN_KIND_IMAGE:
        return check_image(asset, error);
    case KILN_KIND_SHEET:
        return kiln_sheet_check_among(asset, context, error);
    case KILN_KIND_FONT:
        return kiln_font_check(asset, context->index, error);
    case KILN_KIND_STYLE:
        return kiln_style_check(asset, error);
    }
    return false;
}

/* Whatever rule was broken, the fault is the file's, and the asset to name is the whole one. */
static bool refuse(kiln_list assets, const kiln_id *id, kiln_error *error) {
    if (error) {
        error->code = KILN_ERROR_DAMAGED;
        error->asset[0] = '\0';
    }
    return kiln_blame(error, assets.type->name, id->text);
}

bool kiln_contents_check(const kiln_contents *contents, const kiln_index *index,
                         kiln_error *error) {
    kiln_check_context context = {.index = index};
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_list assets = kiln_contents_list(contents, kind);
        for (uint32_t i = 0; i < assets.count; i++) {
            const void *asset = kiln_list_at(assets, i);
            bool in_order = i == 0 || kiln_order_by_name(kiln_list_at(assets, i - 1), asset) < 0;
            if (!kiln_rule(in_order, error, "it is out of order") ||
                !check_asset(kind, asset, &context, error)) {
                return refuse(assets, asset, error);
            }
        }
    }
    return true;
}
