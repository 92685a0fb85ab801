#include "cmd/kilnview/kind.h"

#include "runtime/base/checked.h"

/* A program is seen through its materials, and a style needs a scene. */
static const kind_view program_view =
    KIND_VIEW(KILN_KIND_PROGRAM, NO_SHEET, NULL, NULL, NULL, NULL);
static const kind_view style_view = KIND_VIEW(KILN_KIND_STYLE, NO_SHEET, NULL, NULL, NULL, NULL);

const kind_view *const kind_views[] = {
    &sheet_view, &map_view, &font_view, &material_view, &image_view, &program_view, &style_view,
};

_Static_assert(KILN_COUNT(kind_views) == KILN_KIND_COUNT, "each kiln_kind needs a row above");
