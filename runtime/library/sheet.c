#include "runtime/assets/check.h"
#include "runtime/format/kinds.h"
#include "runtime/library/kinds.h"
#include "runtime/materials/cells.h"

static bool link_image(kiln_linker *self, const kiln_sheet_info *sheet) {
    const kiln_asset *image = kiln_linker_follow(self, KILN_KIND_IMAGE, sheet->image);
    return image && (kiln_sheet_check_image(sheet, image->info, self->error) ||
                     kiln_linker_blame(self, KILN_KIND_IMAGE, image));
}

static bool link_pages(kiln_linker *self, const kiln_sheet_info *sheet) {
    for (uint32_t i = 0; i < sheet->page_count; i++) {
        if (!kiln_linker_follow(self, KILN_KIND_IMAGE, sheet->pages[i])) {
            return false;
        }
    }
    return kiln_sheet_check_pages(sheet, &self->generation->catalogue.index, self->error) ||
           kiln_blame(self->error, "sheet", sheet->id.text);
}

static bool link_sheet(kiln_linker *self, const void *info) {
    const kiln_sheet_info *sheet = info;
    if (!(sheet->page_count ? link_pages : link_image)(self, sheet)) {
        return false;
    }
    if (sheet->material.hash == 0) {
        return true;
    }
    const kiln_asset *material = kiln_linker_follow(self, KILN_KIND_MATERIAL, sheet->material);
    const kiln_material_info *found = material ? material->info : NULL;
    return found && (kiln_quads_check(&found->contract, self->error) ||
                     kiln_linker_blame(self, KILN_KIND_MATERIAL, material));
}

static bool sheet_accepts(const void *info, const kiln_material_info *material, kiln_error *error) {
    const kiln_sheet_info *sheet = info;
    return sheet->material.hash != material->id.hash ||
           kiln_quads_check(&material->contract, error);
}

/* A sheet points into its catalogue, so sharing it would keep old files open. */
static const void *build_sheet(kiln_builder *self, const kiln_asset *asset, const void *payloads,
                               kiln_error *error) {
    (void)payloads;
    const kiln_sheet_info *info = asset->info;
    kiln_sheet_options options = {.info = info, .owner = asset->owner};
    if (info->page_count == 0) {
        options.texture = kiln_builder_find(self, KILN_KIND_IMAGE, info->image)->object;
    } else if (!(options.pages =
                     kiln_builder_find_pages(self, info->pages, info->page_count, error))) {
        return NULL;
    }
    if (info->material.hash != 0) {
        options.material = kiln_builder_find(self, KILN_KIND_MATERIAL, info->material)->object;
    }
    return kiln_sheet_create(&options, error);
}

/* clang-format off */
KILN_KIND_LOADER(sheet,
    .hash_content = NULL,
    .link = link_sheet,
    .accepts_material = sheet_accepts,
    .build = build_sheet);
/* clang-format on */
