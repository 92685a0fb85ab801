#include "compiler/kinds/font/measure.h"

#include "compiler/kinds/font/glyph.h"
#include "compiler/kinds/font/kerning.h"
#include "compiler/kinds/font/pages.h"
#include "compiler/kinds/font/tables.h"
#include "runtime/assets/text.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <string.h>

#define TABLES_ALIGNMENT 8

typedef struct measurer {
    kiln_arena *arena;
    const font_face *faces;
    const font_request *request;
    const repertoire *chosen;
    kiln_font_info *info;
    LIST(kiln_glyph) glyphs;
    hb_blob_t *tables[KILN_MAX_FONT_FACES];
} measurer;

/* Those of its characters, and whatever shaping can make of them. */
static void choose_glyphs(measurer *self, uint32_t face, kiln_font_face *described) {
    const repertoire *chosen = self->chosen;
    hb_set_t *characters = hb_set_create();
    hb_set_t *indices = hb_set_create();
    repertoire_of_face(chosen, self->faces, face, characters);
    self->tables[face] = tables_subset(&self->faces[face], characters, indices);
    for (uint32_t i = 0; i < chosen->characters.count; i++) {
        if (chosen->characters.items[i].face == face) {
            hb_set_add(indices, chosen->characters.items[i].index);
        }
    }
    if (chosen->fallback.face == face) {
        hb_set_add(indices, chosen->fallback.index);
    }
    FT_Long total = self->faces[face].face->num_glyphs;
    if (self->request->all_glyphs && total > 0) {
        hb_set_add_range(indices, 0, (hb_codepoint_t)total - 1);
    }
    described->first_glyph = self->glyphs.count;
    described->glyph_count = hb_set_get_population(indices);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(indices, &index);) {
        *list_add(self->arena, &self->glyphs) = (kiln_glyph){.index = index, .face = face};
    }
    hb_set_destroy(indices);
    hb_set_destroy(characters);
}

static const uint8_t *join_tables(const measurer *self, kiln_font_face *described) {
    kiln_font_info *info = self->info;
    for (uint32_t i = 0; i < info->face_count; i++) {
        described[i].tables_offset = (uint32_t)kiln_align(info->tables_size, TABLES_ALIGNMENT);
        described[i].tables_size = hb_blob_get_length(self->tables[i]);
        info->tables_size = described[i].tables_offset + described[i].tables_size;
    }
    uint8_t *bytes = arena_new(self->arena, uint8_t, info->tables_size);
    for (uint32_t i = 0; i < info->face_count; i++) {
        if (described[i].tables_size > 0) {
            memcpy(bytes + described[i].tables_offset, hb_blob_get_data(self->tables[i], NULL),
                   described[i].tables_size);
        }
        hb_blob_destroy(self->tables[i]);
    }
    info->tables_hash = kiln_hash(bytes, info->tables_size, 0);
    return bytes;
}

static uint32_t position_of(const kiln_font_info *info, chosen_character character) {
    return (uint32_t)(kiln_font_find_face_glyph(info, character.face, character.index) -
                      info->glyphs);
}

static void list_characters(const measurer *self) {
    const repertoire *chosen = self->chosen;
    kiln_character *characters = arena_new(self->arena, kiln_character, chosen->characters.count);
    for (uint32_t i = 0; i < chosen->characters.count; i++) {
        chosen_character character = chosen->characters.items[i];
        characters[i] = (kiln_character){character.codepoint, position_of(self->info, character)};
    }
    self->info->characters = characters;
    self->info->character_count = chosen->characters.count;
    self->info->fallback = position_of(self->info, chosen->fallback);
}

/* Pairs grow as the square, and the glyphs that only shaping reaches are kerned by its tables. */
static void list_kerning(const measurer *self) {
    kiln_font_info *info = self->info;
    kiln_arena scratch = {0};
    bool *typed = arena_new(&scratch, bool, info->glyph_count);
    typed[info->fallback] = true;
    for (uint32_t i = 0; i < info->character_count; i++) {
        typed[info->characters[i].glyph] = true;
    }
    uint32_t *positions = arena_new(&scratch, uint32_t, info->glyph_count);
    kerning_list pairs = {0};
    for (uint32_t face = 0, at = 0; face < info->face_count; face++) {
        uint32_t count = 0;
        for (; at < info->glyph_count && info->glyphs[at].face == face; at++) {
            if (typed[at] || self->request->all_glyphs) {
                positions[count++] = at;
            }
        }
        kerning_read(self->arena, &self->faces[face], info->glyphs, positions, count, &pairs);
    }
    info->kernings = pairs.items;
    info->kerning_count = pairs.count;
    kiln_arena_free(&scratch);
}

/* Lines keep the first face's height, whichever faces they use. */
static void take_metrics(const font_face *first, kiln_font_info *info) {
    const font_request *request = first->request;
    const FT_Size_Metrics *metrics = &first->face->size->metrics;
    info->size = (float)request->size;
    info->spread = request->spread;
    info->hinted = request->hinting != HINTING_NONE || face_is_pixelated(first);
    info->pixelated = request->hinting == HINTING_MONO || face_is_pixelated(first);
    info->ascent = face_pixels(first, metrics->ascender);
    info->descent = face_pixels(first, -metrics->descender);
    info->line_height = face_pixels(first, metrics->height);
}

bool font_measure(kiln_arena *arena, const font_face *faces, const repertoire *chosen,
                  const uint8_t **tables) {
    kiln_font_info *info = faces->font->font;
    measurer self = {arena, faces, faces->request, chosen, .info = info};
    uint32_t face_count = self.request->faces.count;
    kiln_font_face *described = arena_new(arena, kiln_font_face, face_count);
    for (uint32_t i = 0; i < face_count; i++) {
        face_describe(arena, &faces[i], &described[i]);
        choose_glyphs(&self, i, &described[i]);
    }
    info->faces = described;
    info->face_count = face_count;
    info->glyphs = self.glyphs.items;
    info->glyph_count = self.glyphs.count;
    *tables = join_tables(&self, described);
    for (uint32_t i = 0; i < self.glyphs.count; i++) {
        if (!glyph_measure(&faces[self.glyphs.items[i].face], &self.glyphs.items[i])) {
            return false;
        }
    }
    take_metrics(faces, info);
    list_characters(&self);
    list_kerning(&self);
    return pages_pack(faces->font, self.glyphs.items);
}
