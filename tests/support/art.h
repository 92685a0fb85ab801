#ifndef TESTS_SUPPORT_ART_H
#define TESTS_SUPPORT_ART_H

#include "compiler/sources/model/art.h"

/* A source's sheet as a catalogue would have it if every frame were trimmed to nothing. */
const kiln_sheet_info *sheet_on_one_page(kiln_arena *arena, const art_sheet *sheet);

#endif
