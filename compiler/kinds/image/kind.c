#include "compiler/kinds/image/kind.h"

#include "compiler/json/build.h"
#include "compiler/kinds/image/bake.h"
#include "compiler/kinds/image/extract.h"
#include "compiler/kinds/image/image.h"
#include "compiler/kinds/image/layout.h"
#include "runtime/assets/pixels.h"

#include <string.h>

static void adjust_json(cJSON *json, const char *record_name, const void *record) {
    (void)record;
    if (strcmp(record_name, "image") == 0) {
        cJSON_GetObjectItemCaseSensitive(json, "id")->string = "path";
    }
}

static bool count_changed_pixels(const kiln_catalogue *const catalogues[2],
                                 const void *const infos[2], cJSON *entry, kiln_error *error) {
    const kiln_image_info *before = infos[0];
    const kiln_image_info *after = infos[1];
    if (before->width != after->width || before->height != after->height ||
        before->cube != after->cube || before->layer_count != after->layer_count) {
        return true;
    }
    bitmap old = {0};
    bitmap new = {0};
    bool ok = extract_picture(catalogues[0], before, &old, error) &&
              extract_picture(catalogues[1], after, &new, error);
    if (ok) {
        size_t count = 0;
        for (size_t i = 0; i < (size_t)old.width * old.height; i++) {
            count += memcmp(old.pixels + i * 4, new.pixels + i * 4, 4) != 0;
        }
        json_add_number(entry, "changed_pixels", (double)count);
    }
    bitmap_free(&old);
    bitmap_free(&new);
    return ok;
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_image_info *image = info;
    if (!kiln_image_is_flat(image)) {
        const char *prefix = image->cube ? "CUBE" : image->volume ? "VOLUME" : "ARRAY";
        header_names_add(arena, names, prefix, image->id);
    }
}

/* clang-format off */
const asset_kind image_kind = ASSET_KIND(
    .kind = KILN_KIND_IMAGE,
    .id_space = KILN_KIND_IMAGE,
    .resolve = images_resolve,
    .check = images_lay_out,
    .bake = images_bake,
    .check_baked = NULL,
    .nouns = NOUNS("image"),
    .choose_noun = NULL,
    .records_label = "image records",
    .summarize = NULL, /* `inspect` lists them by the bytes that they take */
    .adjust_json = adjust_json,
    .compare_payloads = count_changed_pixels,
    .list_names = list_names);
/* clang-format on */

const document_class image_class = {
    .name = "image",
    .mark = "images",
    .read = image_document_read,
    .kinds = JSON_BIT(KILN_KIND_IMAGE),
    .addition = true,
};
