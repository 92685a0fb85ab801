#include "compiler/kinds/font/face.h"

#include "compiler/image/bytes.h"

#include FT_BITMAP_H

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const json *member(const font_face *face, const char *key) {
    return json_get(face->font->node, key);
}

static bool is_sfnt(const uint8_t *start) {
    return big32(start) == 0x00010000 || memcmp(start, "OTTO", 4) == 0 ||
           memcmp(start, "true", 4) == 0;
}

/* Where the last table of the font at `start` ends, as far as the file is there to tell. */
static uint64_t end_of_tables(const uint8_t *bytes, size_t size, uint64_t start) {
    enum {
        HEADER_SIZE = 12,
        ENTRY_SIZE = 16
    };
    uint64_t entries = start + HEADER_SIZE;
    uint64_t count = entries <= size ? big16(bytes + start + 4) : 0;
    uint64_t end = entries + count * ENTRY_SIZE;
    for (uint64_t i = 0; i < count && entries + count * ENTRY_SIZE <= size; i++) {
        const uint8_t *entry = bytes + entries + i * ENTRY_SIZE;
        uint64_t length = big32(entry + 12);
        end = length > 0 && big32(entry + 8) + length > end ? big32(entry + 8) + length : end;
    }
    return end;
}

/* FreeType takes a TrueType or OpenType font without the tables that lie past the end of its file,
 * and those are often the kerning. It refuses cut files of the other formats itself. */
static bool check_whole(const font_face *face, file_data file) {
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    uint64_t listed = 12 + 4 * (uint64_t)face->request->face; /* in a collection */
    uint64_t needed = 0;
    if (file.size >= 4 && is_sfnt(bytes)) {
        needed = end_of_tables(bytes, file.size, 0);
    } else if (file.size >= listed + 4 && memcmp(bytes, "ttcf", 4) == 0 &&
               face->request->face < big32(bytes + 8)) {
        needed = end_of_tables(bytes, file.size, big32(bytes + listed));
    }
    if (needed > file.size) {
        json_report(
            member(face, "file"), CODE_INVALID_FONT,
            "\"%s\" is cut short or damaged: it has %zu bytes, and its tables need %" PRIu64,
            face->request->path, file.size, needed);
    }
    return needed <= file.size;
}

static bool open_file(font_face *face, file_data file) {
    const FT_Byte *bytes = (const FT_Byte *)file.bytes;
    FT_Long size = (FT_Long)file.size;
    if (FT_New_Memory_Face(face->library, bytes, size, face->request->face, &face->face) == 0) {
        return true;
    }
    if (face->request->face > 0 &&
        FT_New_Memory_Face(face->library, bytes, size, 0, &face->face) == 0) {
        json_report(member(face, "face"), CODE_INVALID_FONT,
                    "there is no face %u; this file has %ld, numbered from 0", face->request->face,
                    face->face->num_faces);
    } else {
        bool pointer = strncmp(file.bytes, "version https://git-lfs", 23) == 0;
        json_report(member(face, "file"), CODE_INVALID_FONT, "\"%s\" is %s", face->request->path,
                    pointer ? "a Git LFS pointer; run \"git lfs pull\" for the font"
                            : "damaged, or not a font that FreeType reads (TTF, OTF, WOFF, BDF)");
    }
    return false;
}

static void report_sizes(const font_face *face) {
    kiln_arena scratch = {0};
    text_stream sizes;
    FILE *stream = text_stream_open(&sizes);
    for (int i = 0; i < face->face->num_fixed_sizes; i++) {
        fprintf(stream, "%s%ld", i > 0 ? ", " : "",
                (face->face->available_sizes[i].y_ppem + 32) / 64);
    }
    json_report(member(face, "size"), CODE_INVALID_FONT,
                "this bitmap font has no size %u; it has %s", face->request->size,
                text_stream_close(&scratch, &sizes));
    kiln_arena_free(&scratch);
}

bool face_open(font_face *face, const asset *font, file_data file) {
    *face = (font_face){.font = font, .request = font->details};
    must(FT_Init_FreeType(&face->library) == 0 ? face->library : NULL);
    if (!check_whole(face, file) || !open_file(face, file)) {
        return false;
    }
    if (FT_Set_Pixel_Sizes(face->face, 0, face->request->size) == 0) {
        return true;
    }
    if (face->face->num_fixed_sizes > 0) {
        report_sizes(face);
    } else {
        json_report(member(face, "size"), CODE_INVALID_FONT, "this font cannot be scaled to %u",
                    face->request->size);
    }
    return false;
}

void face_close(font_face *face) {
    FT_Done_FreeType(face->library);
    *face = (font_face){0};
}

float face_pixels(const font_face *face, FT_Pos length) {
    float pixels = (float)length / 64;
    /* Adding zero turns -0 into 0. */
    return face->request->hinting == HINTING_NONE ? pixels : roundf(pixels) + 0.0f;
}

static bool load(const font_face *face, uint32_t index, FT_Int32 flags) {
    static const FT_Int32 hinting_flags[] = {
        [HINTING_LIGHT] = FT_LOAD_TARGET_LIGHT,
        [HINTING_NONE] = FT_LOAD_NO_HINTING,
        [HINTING_MONO] = FT_LOAD_TARGET_MONO,
    };
    flags |= hinting_flags[face->request->hinting];
    /* Some outline fonts carry coarse bitmaps for small sizes. */
    if (FT_IS_SCALABLE(face->face) && face->request->hinting != HINTING_MONO) {
        flags |= FT_LOAD_NO_BITMAP;
    }
    FT_Error code = FT_Load_Glyph(face->face, index, flags);
    if (code != 0) {
        json_report(member(face, "file"), CODE_INVALID_FONT,
                    "glyph %u of \"%s\" is damaged (FreeType's error 0x%02X)", index,
                    face->request->path, (unsigned)code);
    }
    return code == 0;
}

bool face_measure(const font_face *face, kiln_glyph *glyph) {
    if (!load(face, glyph->index, FT_LOAD_DEFAULT)) {
        return false;
    }
    FT_GlyphSlot slot = face->face->glyph;
    glyph->advance = face_pixels(face, slot->advance.x);
    bool outlined = slot->format != FT_GLYPH_FORMAT_OUTLINE || slot->outline.n_points > 0;
    if (outlined && slot->bitmap.width > 0 && slot->bitmap.rows > 0) {
        glyph->width = slot->bitmap.width;
        glyph->height = slot->bitmap.rows;
        glyph->offset_x = (float)slot->bitmap_left;
        glyph->offset_y = (float)(slot->bitmap_top - (int)slot->bitmap.rows);
    }
    return true;
}

bool face_draw(const font_face *face, const kiln_glyph *glyph, const bitmap *page) {
    if (!load(face, glyph->index, FT_LOAD_RENDER)) {
        return false;
    }
    /* One byte a pixel, whatever depth the glyph came in. */
    FT_Bitmap coverage;
    FT_Bitmap_Init(&coverage);
    FT_Error code = FT_Bitmap_Convert(face->library, &face->face->glyph->bitmap, &coverage, 1);
    must(code == 0 ? &coverage : NULL);
    for (uint32_t y = 0; y < glyph->height && y < coverage.rows; y++) {
        const uint8_t *row = coverage.buffer + (ptrdiff_t)y * coverage.pitch;
        for (uint32_t x = 0; x < glyph->width && x < coverage.width; x++) {
            bitmap_at(page, glyph->x + x, glyph->y + y)[3] =
                (uint8_t)(row[x] * 255 / (coverage.num_grays - 1));
        }
    }
    FT_Bitmap_Done(face->library, &coverage);
    return true;
}
