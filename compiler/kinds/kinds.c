#include "compiler/kinds/kinds.h"

#include "compiler/kinds/art/kind.h"
#include "compiler/kinds/font/kind.h"
#include "compiler/kinds/image/kind.h"
#include "compiler/kinds/map/kind.h"
#include "compiler/kinds/shader/kind.h"
#include "compiler/kinds/sheet/kind.h"
#include "compiler/kinds/style/kind.h"
#include "runtime/base/checked.h"

/* Images come last, since the others ask for them. */
const asset_kind *const asset_kinds[] = {
    &program_kind, &material_kind, &style_kind, &sheet_kind, &map_kind, &font_kind, &image_kind,
};

_Static_assert(KILN_COUNT(asset_kinds) == KILN_KIND_COUNT, "each kiln_kind needs a row above");

const document_class *const document_classes[] = {
    &shader_class, &sheet_class, &image_class, &font_class, &style_class, &art_class, NULL,
};

const asset_kind *asset_kind_of(kiln_kind kind) {
    const asset_kind *const *row = asset_kinds;
    while ((*row)->kind != kind) {
        row++;
    }
    return *row;
}
