#include "compiler/kinds/font/kerning.h"

#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <stdlib.h>
#include <string.h>

#define LOOKUP_PAIRS 2
#define LOOKUP_EXTENSION 9
#define VALUE_X_ADVANCE 4u
/* Far more than real fonts have; it bounds the time that a damaged one can take. */
#define MOST_SUBTABLES 1024

/* Big-endian bytes, from some point of a table to its end. Past the end they read as zero. */
typedef struct table {
    const uint8_t *bytes;
    size_t size;
} table;

static uint32_t u16(table from, size_t at) {
    return at < from.size && from.size - at >= 2
               ? (uint32_t)from.bytes[at] << 8 | from.bytes[at + 1]
               : 0;
}

static uint32_t u32(table from, size_t at) {
    return u16(from, at) << 16 | u16(from, at + 2);
}

/* An offset of 0 means that there is none. */
static table skip(table from, size_t offset) {
    return offset && offset < from.size ? (table){from.bytes + offset, from.size - offset}
                                        : (table){0};
}

static table follow(table from, size_t at) {
    return skip(from, u16(from, at));
}

/* Searches a count at `at` and as many sorted records of `size` bytes, each of which starts with a
 * glyph or, for `ranges`, with a first and a last one. Gives where the record starts, or 0. */
static size_t search(table from, size_t at, size_t size, bool ranges, uint32_t glyph) {
    for (uint32_t low = 0, high = u16(from, at); low < high;) {
        uint32_t middle = (low + high) / 2;
        size_t record = at + 2 + middle * size;
        if (glyph < u16(from, record)) {
            high = middle;
        } else if (glyph > u16(from, ranges ? record + 2 : record)) {
            low = middle + 1;
        } else {
            return record;
        }
    }
    return 0;
}

static bool find_in_coverage(table coverage, uint32_t glyph, uint32_t *position) {
    bool ranges = u16(coverage, 0) == 2;
    size_t record = search(coverage, 2, ranges ? 6 : 2, ranges, glyph);
    *position = ranges ? u16(coverage, record + 4) + glyph - u16(coverage, record)
                       : (uint32_t)(record - 4) / 2;
    return record != 0;
}

static uint32_t class_of(table classes, uint32_t glyph) {
    if (u16(classes, 0) == 1) {
        uint32_t position = glyph - u16(classes, 2);
        return position < u16(classes, 4) ? u16(classes, 6 + 2 * position) : 0;
    }
    size_t record = search(classes, 2, 6, true, glyph);
    return record ? u16(classes, record + 4) : 0;
}

/* A subtable of pairs. A script's lookups add up, and within a lookup the first subtable that
 * knows a pair decides it. */
typedef struct pairs {
    table data;
    uint32_t script;
    uint32_t lookup;
    uint32_t position; /* of the left glyph at hand in its coverage */
} pairs;

typedef struct pairs_list {
    pairs items[MOST_SUBTABLES];
    uint32_t count;
} pairs_list;

static size_t value_size(uint32_t format) {
    return 2 * (size_t)__builtin_popcount(format & 0xFF);
}

static bool find_pair(const pairs *subtable, uint32_t left, uint32_t right, int32_t *amount) {
    table data = subtable->data;
    uint32_t format = u16(data, 4);
    size_t size = value_size(format) + value_size(u16(data, 6));
    size_t value = 0;
    if (u16(data, 0) == 1) {
        data = follow(data, 10 + 2 * (size_t)subtable->position);
        size_t record = search(data, 0, 2 + size, false, right);
        value = record ? record + 2 : 0;
    } else {
        size_t row = class_of(follow(data, 8), left);
        size_t column = class_of(follow(data, 10), right);
        bool inside = row < u16(data, 12) && column < u16(data, 14);
        value = inside ? 16 + (row * u16(data, 14) + column) * size : 0;
    }
    if (value && format & VALUE_X_ADVANCE) {
        *amount += (int16_t)u16(data, value + value_size(format & (VALUE_X_ADVANCE - 1)));
    }
    return value != 0;
}

/* Text has no stated script here, so the first script that kerns the pair decides. */
static int32_t kern_pair(const pairs_list *subtables, uint32_t left, uint32_t right) {
    int32_t amount = 0;
    const pairs *decided = NULL;
    for (const pairs *at = subtables->items; at < subtables->items + subtables->count; at++) {
        if (decided && at->script != decided->script && amount != 0) {
            break;
        }
        bool open = !decided || at->script != decided->script || at->lookup != decided->lookup;
        if (open && find_pair(at, left, right, &amount)) {
            decided = at;
        }
    }
    return amount;
}

/* Scripts mostly share their lookups, and those that an earlier one had can add nothing. */
static void add_lookup(pairs_list *subtables, table lookups, uint32_t script, uint32_t index,
                       uint8_t *seen) {
    table lookup = follow(lookups, 2 + 2 * (size_t)index);
    uint32_t count = seen[index] ? 0 : u16(lookup, 4);
    seen[index] = true;
    for (uint32_t i = 0; i < count && subtables->count < MOST_SUBTABLES; i++) {
        table data = follow(lookup, 6 + 2 * i);
        uint32_t type = u16(lookup, 0);
        if (type == LOOKUP_EXTENSION) {
            type = u16(data, 2);
            data = skip(data, u32(data, 4));
        }
        if (type == LOOKUP_PAIRS) {
            subtables->items[subtables->count++] = (pairs){data, script, index, 0};
        }
    }
}

/* Those of the `kern` feature, in each script's default language. */
static void list_subtables(pairs_list *subtables, table gpos) {
    table scripts = follow(gpos, 4);
    table features = follow(gpos, 6);
    uint8_t *seen = must(calloc(UINT16_MAX + 1, 1));
    for (uint32_t script = 0; script < u16(scripts, 0) && script < MOST_SUBTABLES; script++) {
        table language = follow(follow(scripts, 6 + 6 * script), 0);
        table feature = {0};
        for (uint32_t i = 0; i < u16(language, 4) && feature.size == 0; i++) {
            size_t record = 2 + 6 * (size_t)u16(language, 6 + 2 * i);
            feature = u32(features, record) == TTAG_kern ? follow(features, record + 4) : feature;
        }
        for (uint32_t i = 0; i < u16(feature, 2); i++) {
            add_lookup(subtables, follow(gpos, 8), script, u16(feature, 4 + 2 * i), seen);
        }
    }
    free(seen);
}

typedef struct collector {
    kiln_arena *arena;
    const font_face *face;
    const kiln_font_info *font;
    LIST(kiln_kerning) found;
} collector;

static void collect(collector *into, uint32_t left, uint32_t right, int32_t units) {
    FT_Fixed scale = into->face->face->size->metrics.x_scale;
    float amount = units ? face_pixels(into->face, FT_MulFix(units, scale)) : 0;
    if (amount != 0) {
        *list_add(into->arena, &into->found) = (kiln_kerning){left, right, amount};
    }
}

static void read_gpos(collector *into, const pairs_list *subtables) {
    const kiln_font_info *font = into->font;
    pairs_list *covering = must(malloc(sizeof *covering));
    for (uint32_t left = 0; left < font->glyph_count; left++) {
        uint32_t index = font->glyphs[left].index;
        covering->count = 0;
        for (uint32_t i = 0; i < subtables->count; i++) {
            pairs subtable = subtables->items[i];
            if (find_in_coverage(follow(subtable.data, 2), index, &subtable.position)) {
                covering->items[covering->count++] = subtable;
            }
        }
        for (uint32_t right = 0; covering->count > 0 && right < font->glyph_count; right++) {
            collect(into, left, right, kern_pair(covering, index, font->glyphs[right].index));
        }
    }
    free(covering);
}

/* The first subtable, if it is a horizontal list of pairs: all that Windows reads too. Pairs that
 * are out of order are dropped. */
static void read_kern(collector *into, table kern) {
    if (u16(kern, 0) != 0 || u16(kern, 8) != 1) {
        return;
    }
    const kiln_font_info *font = into->font;
    int64_t last = -1;
    for (uint32_t i = 0; i < u16(kern, 10); i++) {
        size_t record = 18 + 6 * (size_t)i;
        const kiln_glyph *left = kiln_font_find_glyph(font, u16(kern, record));
        const kiln_glyph *right = kiln_font_find_glyph(font, u16(kern, record + 2));
        if (left && right && u32(kern, record) > last) {
            last = u32(kern, record);
            collect(into, (uint32_t)(left - font->glyphs), (uint32_t)(right - font->glyphs),
                    (int16_t)u16(kern, record + 4));
        }
    }
}

static table load_table(kiln_arena *arena, FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) != 0) {
        return (table){0};
    }
    uint8_t *bytes = arena_new(arena, uint8_t, size);
    return FT_Load_Sfnt_Table(face, tag, 0, bytes, &size) == 0 ? (table){bytes, size} : (table){0};
}

void kerning_read(kiln_arena *arena, const font_face *face, kiln_font_info *font) {
    kiln_arena scratch = {0};
    collector into = {.arena = arena, .face = face, .font = font};
    pairs_list *subtables = arena_new(&scratch, pairs_list, 1);
    list_subtables(subtables, load_table(&scratch, face->face, TTAG_GPOS));
    if (subtables->count > 0) {
        read_gpos(&into, subtables);
    } else {
        read_kern(&into, load_table(&scratch, face->face, TTAG_kern));
    }
    font->kernings = into.found.items;
    font->kerning_count = into.found.count;
    kiln_arena_free(&scratch);
}
