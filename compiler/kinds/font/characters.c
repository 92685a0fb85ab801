#include "compiler/kinds/font/characters.h"

#include "compiler/os/code_page.h"
#include "runtime/base/checked.h"

#include FT_BDF_H
#include FT_TRUETYPE_TABLES_H
#include FT_WINFONTS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Where Windows keeps the 256 codes of a symbol font. */
#define SYMBOL_BASE 0xF000

/* What the codes of a map that is not Unicode's mean. */
typedef struct encoding {
    uint32_t page;  /* 0 where they are the font's own */
    uint32_t added; /* to each code of two bytes, to make it one of the page */
} encoding;

static encoding encoding_named(kiln_arena *arena, const char *registry, const char *part) {
    static const struct {
        const char *start;
        encoding encoding;
    } known[] = {
        {"KOI8-R", {CODE_PAGE_KOI8_R, 0}},
        {"KOI8-U", {CODE_PAGE_KOI8_U, 0}},
        {"JISX0208", {CODE_PAGE_EUC_JP, 0x8080}},
        {"JISX0201", {932, 0}},
        {"GB2312", {936, 0x8080}},
        {"KSC5601", {949, 0x8080}},
        {"BIG5", {950, 0}},
        {"APPLE-ROMAN", {CODE_PAGE_MAC_ROMAN, 0}},
    };
    char *name = arena_format(arena, "%s-%s", registry, part);
    for (char *at = name; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    for (size_t i = 0; i < KILN_COUNT(known); i++) {
        if (strncmp(name, known[i].start, strlen(known[i].start)) == 0) {
            return known[i].encoding;
        }
    }
    uint32_t number = (uint32_t)strtoul(part + strcspn(part, "0123456789"), NULL, 10);
    bool numbered = strstr(name, "-CP") || strncmp(name, "IBM-", 4) == 0;
    return (encoding){.page = strncmp(name, "ISO8859-", 8) == 0 ? CODE_PAGE_ISO_8859 + number
                              : numbered                        ? number
                                                                : 0};
}

static uint32_t page_of_windows_font(FT_Byte charset) {
    static const uint16_t pages[256] = {
        [FT_WinFNT_ID_CP1250] = 1250, [FT_WinFNT_ID_CP1251] = 1251, [FT_WinFNT_ID_CP1252] = 1252,
        [FT_WinFNT_ID_CP1253] = 1253, [FT_WinFNT_ID_CP1254] = 1254, [FT_WinFNT_ID_CP1255] = 1255,
        [FT_WinFNT_ID_CP1256] = 1256, [FT_WinFNT_ID_CP1257] = 1257, [FT_WinFNT_ID_CP1258] = 1258,
        [FT_WinFNT_ID_CP874] = 874,   [FT_WinFNT_ID_OEM] = 437,
    };
    return pages[charset];
}

static encoding encoding_of(kiln_arena *arena, FT_CharMap map) {
    static const struct {
        FT_Encoding name;
        uint32_t page;
    } pages[] = {
        {FT_ENCODING_APPLE_ROMAN, CODE_PAGE_MAC_ROMAN},
        {FT_ENCODING_SJIS, 932},
        {FT_ENCODING_PRC, 936},
        {FT_ENCODING_WANSUNG, 949},
        {FT_ENCODING_BIG5, 950},
        {FT_ENCODING_JOHAB, 1361},
    };
    for (size_t i = 0; i < KILN_COUNT(pages); i++) {
        if (map->encoding == pages[i].name) {
            return (encoding){.page = pages[i].page};
        }
    }
    const char *registry = NULL, *part = NULL;
    if (FT_Get_BDF_Charset_ID(map->face, &part, &registry) == 0 && registry && part) {
        return encoding_named(arena, registry, part);
    }
    FT_WinFNT_HeaderRec header;
    bool windows = FT_Get_WinFNT_Header(map->face, &header) == 0;
    return (encoding){.page = windows ? page_of_windows_font(header.charset) : 0};
}

/* NULL if the file has a Unicode table. The Unicode map that FreeType makes from the names of
 * glyphs is no table, and misses those whose names are not standard. */
static FT_CharMap legacy_map(FT_Face face) {
    FT_CharMap chosen = NULL;
    for (int i = 0; i < face->num_charmaps; i++) {
        FT_CharMap map = face->charmaps[i];
        if (map->encoding == FT_ENCODING_UNICODE) {
            if (FT_Get_CMap_Format(map) >= 0) {
                return NULL;
            }
        } else if (!chosen || map->encoding != FT_ENCODING_NONE) {
            /* Windows's come last, and have the most. */
            chosen = map;
        }
    }
    return chosen;
}

/* Of the face's current map, if it has one. */
static character_list list_codes(kiln_arena *arena, FT_Face face) {
    character_list codes = {0};
    FT_UInt glyph;
    for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph && code <= FONT_LAST_CODEPOINT;
         code = FT_Get_Next_Char(face, code, &glyph)) {
        *list_add(arena, &codes) = (kiln_character){(uint32_t)code, glyph};
    }
    return codes;
}

static bool decode(kiln_arena *arena, const font_face *face, encoding from, character_list codes) {
    uint32_t *values = arena_new(arena, uint32_t, codes.count);
    for (uint32_t i = 0; i < codes.count; i++) {
        uint32_t code = codes.items[i].codepoint;
        values[i] = code > 0xFF ? code | from.added : code;
    }
    if (!code_page_decode(from.page, values, codes.count)) {
        json_report(face->source->file.node, CODE_INVALID_FONT,
                    "\"%s\" is in code page %u, which this system cannot convert to Unicode",
                    face->source->file.path, from.page);
        return false;
    }
    for (uint32_t i = 0; i < codes.count; i++) {
        codes.items[i].codepoint = values[i];
    }
    return true;
}

/* A code of the font's own stands for the character of that number, and as on Windows for its twin
 * in the private use area. A glyph that is already known by its name keeps to that. */
static character_list own_characters(kiln_arena *arena, FT_Face face, character_list codes,
                                     character_list named) {
    bool *known = arena_new(arena, bool, (size_t)face->num_glyphs);
    for (uint32_t i = 0; i < named.count; i++) {
        known[named.items[i].glyph] = true;
    }
    character_list own = {0};
    for (uint32_t i = 0; i < codes.count; i++) {
        kiln_character code = codes.items[i];
        if (!known[code.glyph]) {
            *list_add(arena, &own) = code;
        }
        if (code.codepoint >> 8 == 0 || code.codepoint >> 8 == SYMBOL_BASE >> 8) {
            *list_add(arena, &own) = (kiln_character){code.codepoint ^ SYMBOL_BASE, code.glyph};
        }
    }
    return own;
}

static int compare_characters(const void *a, const void *b) {
    const kiln_character *left = a, *right = b;
    int order = compare_numbers(left->codepoint, right->codepoint);
    return order ? order : compare_numbers(left->glyph, right->glyph);
}

/* Adds those of `more` that are new. */
static void merge(kiln_arena *arena, character_list *characters, character_list more) {
    const character_list before = *characters;
    list_sort(&more, compare_characters);
    for (uint32_t i = 0, last = 0; i < more.count; i++) {
        uint32_t codepoint = more.items[i].codepoint;
        if (codepoint != last && !characters_find(before, codepoint)) {
            *list_add(arena, characters) = more.items[i];
        }
        last = codepoint;
    }
    list_sort(characters, compare_characters);
}

bool characters_read(kiln_arena *arena, const font_face *face, character_list *characters) {
    FT_Face file = face->face;
    bool unicode = file->charmap && file->charmap->encoding == FT_ENCODING_UNICODE;
    *characters = unicode ? list_codes(arena, file) : (character_list){0};
    FT_CharMap legacy = legacy_map(file);
    if (!legacy || FT_Set_Charmap(file, legacy) != 0) {
        return true;
    }
    character_list codes = list_codes(arena, file);
    encoding from = encoding_of(arena, legacy);
    if (from.page != 0 && !decode(arena, face, from, codes)) {
        return false;
    }
    merge(arena, characters, from.page ? codes : own_characters(arena, file, codes, *characters));
    return true;
}

static uint32_t count_below(character_list characters, uint32_t codepoint) {
    uint32_t below = 0;
    for (uint32_t end = characters.count; below < end;) {
        uint32_t middle = below + (end - below) / 2;
        if (characters.items[middle].codepoint < codepoint) {
            below = middle + 1;
        } else {
            end = middle;
        }
    }
    return below;
}

character_list characters_in(character_list characters, font_range range) {
    uint32_t first = count_below(characters, range.first);
    uint32_t count = count_below(characters, range.last + 1) - first;
    return count > 0 ? (character_list){characters.items + first, count, count}
                     : (character_list){0};
}

const kiln_character *characters_find(character_list characters, uint32_t codepoint) {
    return characters_in(characters, (font_range){.first = codepoint, .last = codepoint}).items;
}
