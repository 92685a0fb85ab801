/* The pages that one draw of text with a look reads. */
#ifndef KILN_SPRITES_LOOK_PAGES_H
#define KILN_SPRITES_LOOK_PAGES_H

#include "runtime/draw/pass.h"
#include "runtime/materials/lettering.h"

#include <kiln/sprite.h>

#define KILN_LOOK_PAGE_ARGUMENTS (KILN_LOOK_PAGES + 1)

typedef struct kiln_look_pages {
    const kiln_texture *textures[KILN_LOOK_PAGES];
    float traits[4 * KILN_LOOK_PAGES]; /* as the shader has them */
    uint32_t count;
} kiln_look_pages;

/* Those of the pass's last text with a look, which the pass retains; or none. */
kiln_look_pages kiln_look_pages_of(const kiln_pass *pass);

/* The number of the glyph's page, which is added if need be; KILN_LOOK_PAGES if there is no room.
 */
uint32_t kiln_look_pages_bind(kiln_look_pages *pages, const kiln_text_glyph *at);

/* Writes the look material's arguments for one or more pages. */
void kiln_look_pages_give(const kiln_look_pages *pages,
                          kiln_argument arguments[KILN_LOOK_PAGE_ARGUMENTS]);

#endif
