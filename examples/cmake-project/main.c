/* Plays a clip of the catalogue that CMake baked. The names come from the generated assets.h, so a
 * sprite or clip that the manifest lacks stops the build. */
#include "assets.h"

#include <kiln/catalogue.h>

#include <stdio.h>

static bool play(const kiln_catalogue *catalogue, kiln_error *error) {
    const kiln_sheet_info *lamp = kiln_catalogue_find_sheet(catalogue, SPRITE_ROOM_LAMP, error);
    const kiln_clip *clip =
        lamp ? kiln_sheet_find_clip(lamp, CLIP_BLINK, (kiln_id){0}, error) : NULL;
    if (!clip) {
        return false;
    }
    for (int time_ms = 0; time_ms <= 1000; time_ms += 250) {
        uint32_t cell;
        if (!kiln_clip_cell_at(clip, time_ms, &cell, error)) {
            return false;
        }
        printf("%4d ms: cell %u\n", time_ms, (unsigned)cell);
    }
    return true;
}

int main(void) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = CATALOGUE}, &error);
    bool played = catalogue && play(catalogue, &error);
    if (!played) {
        fprintf(stderr, "%s\n", error.message);
    }
    kiln_release(catalogue);
    return played ? 0 : 1;
}
