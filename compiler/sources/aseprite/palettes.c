/* A palette holds from its frame on. A pixel reaches only the first 256 colours. */
#include "compiler/sources/aseprite/parser.h"

#include <string.h>

enum {
    COLOR_COUNT = 256,
    COLOR_HAS_NAME = 1,
};

/* This frame's own, which starts as the last frame's. */
static ase_palette *own_palette(ase_parser *parser) {
    ase_frame *frame = &parser->file->frames[parser->place.frame];
    if (!parser->palette) {
        ase_spend(parser, sizeof *parser->palette);
        parser->palette = arena_new(parser->arena, ase_palette, 1);
        *parser->palette = *frame->palette;
        frame->palette = parser->palette;
    }
    return parser->palette;
}

void ase_read_palette(ase_parser *parser) {
    ase_palette *palette = own_palette(parser);
    uint32_t size = ase_dword(parser);
    uint32_t first = ase_dword(parser);
    uint32_t last = ase_dword(parser);
    ase_take(parser, 8);
    if (size > 0 && size < COLOR_COUNT) {
        memset(palette->colors[size], 0, (COLOR_COUNT - size) * sizeof *palette->colors);
    }
    for (uint64_t i = first; !parser->failed && i <= last && i < COLOR_COUNT; i++) {
        uint32_t flags = ase_word(parser);
        for (int channel = 0; channel < 4; channel++) {
            palette->colors[i][channel] = ase_byte(parser);
        }
        ase_take(parser, flags & COLOR_HAS_NAME ? ase_word(parser) : 0);
    }
    parser->seen_new_palette = true;
}

void ase_read_old_palette(ase_parser *parser) {
    if (parser->seen_new_palette) {
        parser->file->old_saturation = true;
        return;
    }
    ase_palette *palette = own_palette(parser);
    bool six_bits = parser->place.type == ASE_CHUNK_SIX_BIT_PALETTE;
    uint32_t first = 0;
    for (uint32_t packets = ase_word(parser); !parser->failed && packets > 0; packets--) {
        first += ase_byte(parser);
        uint32_t count = ase_byte(parser);
        count = count ? count : COLOR_COUNT;
        const uint8_t *rgb = ase_take(parser, 3 * (size_t)count);
        for (uint32_t i = first; rgb && i < first + count && i < COLOR_COUNT; i++) {
            for (int channel = 0; channel < 3; channel++, rgb++) {
                palette->colors[i][channel] = six_bits ? (uint8_t)(*rgb << 2 | *rgb >> 4) : *rgb;
            }
            palette->colors[i][3] = 255;
        }
    }
}
