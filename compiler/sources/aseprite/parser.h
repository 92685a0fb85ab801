/* What the readers of an Aseprite file's chunks share. After the first failure every read gives
 * zero, so a reader takes all its fields and asks once whether they were there. */
#ifndef COMPILER_SOURCES_ASEPRITE_PARSER_H
#define COMPILER_SOURCES_ASEPRITE_PARSER_H

#include "compiler/sources/aseprite/ase.h"

typedef enum ase_chunk_type {
    ASE_CHUNK_OLD_PALETTE = 0x0004,
    ASE_CHUNK_SIX_BIT_PALETTE = 0x0011,
    ASE_CHUNK_LAYER = 0x2004,
    ASE_CHUNK_CEL = 0x2005,
    ASE_CHUNK_CEL_EXTRA = 0x2006,
    ASE_CHUNK_COLOR_PROFILE = 0x2007,
    ASE_CHUNK_EXTERNAL_FILES = 0x2008,
    ASE_CHUNK_TAGS = 0x2018,
    ASE_CHUNK_PALETTE = 0x2019,
    ASE_CHUNK_USER_DATA = 0x2020,
    ASE_CHUNK_SLICE = 0x2022,
    ASE_CHUNK_TILESET = 0x2023,
} ase_chunk_type;

/* Whose the next chunks of user data are. */
typedef struct ase_owners {
    ase_user_data *first;
    uint32_t tags_left;   /* then each of the file's last so many tags */
    ase_tileset *tileset; /* or each of this one's tiles */
} ase_owners;

typedef struct ase_parser {
    kiln_arena *arena;
    ase_file *file;
    ase_place place;
    const uint8_t *at, *end; /* what is left of the chunk */
    kiln_error *error;
    bool failed;
    size_t spent; /* of ASE_MAX_DESCRIPTION_SIZE */

    bool layers_have_opacity;
    bool seen_new_palette;
    ase_palette *palette; /* this frame's, unless it is still an earlier one's */
    ase_owners owners;
    kiln_table tilesets;       /* from IDs to positions in the file's list */
    kiln_table external_files; /* from IDs to names */
} ase_parser;

/* Fills in `error` with the place and the message, and returns false. */
KILN_PRINTF(4)
bool ase_fail_at(kiln_error *error, kiln_code code, ase_place place, const char *format, ...);

/* Fails at the current place unless `condition` holds. Returns whether all is still well. */
KILN_PRINTF(4)
bool ase_expect(ase_parser *parser, bool condition, kiln_code code, const char *format, ...);

/* Counts memory against the limit, before it is taken. */
bool ase_spend(ase_parser *parser, uint64_t size);
/* Whether `count` items of at least `stored` bytes can follow, and be kept in `kept` bytes each. */
bool ase_make_room(ase_parser *parser, uint32_t count, size_t stored, size_t kept);

/* NULL after a failure. */
const uint8_t *ase_take(ase_parser *parser, size_t size);
/* Little-endian numbers of 1 to 8 bytes. */
uint64_t ase_unsigned(ase_parser *parser, size_t size);
int64_t ase_signed(ase_parser *parser, size_t size);
const char *ase_string(ase_parser *parser);

/* As the format's specification names them. */
static inline uint8_t ase_byte(ase_parser *parser) {
    return (uint8_t)ase_unsigned(parser, 1);
}

static inline uint32_t ase_word(ase_parser *parser) {
    return (uint32_t)ase_unsigned(parser, 2);
}

static inline uint32_t ase_dword(ase_parser *parser) {
    return (uint32_t)ase_unsigned(parser, 4);
}

static inline int32_t ase_short(ase_parser *parser) {
    return (int32_t)ase_signed(parser, 2);
}

static inline int32_t ase_long(ase_parser *parser) {
    return (int32_t)ase_signed(parser, 4);
}

/* An ID's key in the parser's maps. */
uint64_t ase_key(uint32_t id);

/* ---- The chunks, in layers.c, cels.c, palettes.c, marks.c and user_data.c ---- */

void ase_read_layer(ase_parser *parser);
void ase_read_cel(ase_parser *parser);
/* After a frame's last chunk. */
void ase_sort_cels(ase_parser *parser);
void ase_read_tileset(ase_parser *parser);
void ase_read_palette(ase_parser *parser);
void ase_read_old_palette(ase_parser *parser);
void ase_read_tags(ase_parser *parser);
void ase_read_slice(ase_parser *parser);
void ase_read_external_files(ase_parser *parser);
void ase_read_user_data(ase_parser *parser);

#endif
