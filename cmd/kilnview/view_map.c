/* A map, as a game draws it. */
#include "cmd/kilnview/capture.h"
#include "cmd/kilnview/kind.h"

static bool draw_exported(kiln_pass *pass, const void *map, kiln_error *error) {
    return kiln_pass_add_map(pass, map, &(kiln_map_drawing){.no_parallax = true}, NULL, error);
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    const kiln_tilemap_info *map = info;
    if (shot->viewer->cell != 0 || shot->viewer->material.hash) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the map \"%s\" is drawn whole, and takes no --cell or --material",
                         map->id.text);
    }
    const world_part whole = {.left = map->left,
                              .top = map->top,
                              .width = (double)map->right - map->left,
                              .height = (double)map->top - map->bottom,
                              .draw = draw_exported,
                              .user = kiln_generation_find_map(assets, map->id, error)};
    return whole.user && capture_world(shot, &whole, error);
}

const kind_view map_view = KIND_VIEW(KILN_KIND_MAP, NO_SHEET, NULL, NULL, NULL, take_picture);
