#include "compiler/kinds/font/glyph.h"

#include "compiler/kinds/font/distance.h"

#include FT_BITMAP_H
#include FT_COLOR_H

#include <math.h>

static bool load(const font_face *face, const kiln_glyph *glyph, FT_Int32 flags) {
    static const FT_Int32 hinting_flags[] = {
        [HINTING_LIGHT] = FT_LOAD_TARGET_LIGHT,
        [HINTING_NONE] = FT_LOAD_NO_HINTING,
        [HINTING_MONO] = FT_LOAD_TARGET_MONO,
    };
    flags |= glyph->colored ? (FT_Int32)(FT_LOAD_COLOR | FT_LOAD_RENDER | FT_LOAD_NO_HINTING)
                            : hinting_flags[face->request->hinting];
    /* Some outline fonts carry coarse bitmaps for small sizes. */
    if (FT_IS_SCALABLE(face->face) && !glyph->colored && face->request->hinting != HINTING_MONO) {
        flags |= FT_LOAD_NO_BITMAP;
    }
    FT_Error code = FT_Load_Glyph(face->face, glyph->index, flags);
    if (code != 0) {
        json_report(face->source->file.node, CODE_INVALID_FONT,
                    "glyph %u of \"%s\" is damaged (FreeType's error 0x%02X)", glyph->index,
                    face->source->file.path, (unsigned)code);
    }
    return code == 0;
}

static bool has_layers(const font_face *face, uint32_t index) {
    FT_UInt layer, color;
    return FT_Get_Color_Glyph_Layer(face->face, index, &layer, &color, &(FT_LayerIterator){0});
}

bool glyph_measure(const font_face *face, kiln_glyph *glyph) {
    glyph->colored = face_has_pictures(face) || has_layers(face, glyph->index);
    if (!load(face, glyph, FT_LOAD_DEFAULT)) {
        return false;
    }
    FT_GlyphSlot slot = face->face->glyph;
    glyph->advance = face_pixels(face, slot->advance.x);
    bool outlined = slot->format != FT_GLYPH_FORMAT_OUTLINE || slot->outline.n_points > 0;
    if (outlined && slot->bitmap.width > 0 && slot->bitmap.rows > 0) {
        float margin = glyph->colored ? 0 : (float)face->request->spread;
        float left = (float)slot->bitmap_left;
        float top = (float)slot->bitmap_top;
        glyph->offset_x = floorf(left * face->zoom) - margin;
        glyph->offset_y = floorf((top - (float)slot->bitmap.rows) * face->zoom) - margin;
        float right = ceilf((left + (float)slot->bitmap.width) * face->zoom) + margin;
        glyph->width = (uint32_t)(right - glyph->offset_x);
        glyph->height = (uint32_t)(ceilf(top * face->zoom) + margin - glyph->offset_y);
    }
    return true;
}

/* One byte a pixel, from 0 to 255, whatever depth the glyph came in. */
static FT_Bitmap coverage_of(const font_face *face) {
    FT_Bitmap coverage;
    FT_Bitmap_Init(&coverage);
    FT_Error code = FT_Bitmap_Convert(face->library, &face->face->glyph->bitmap, &coverage, 1);
    must(code == 0 ? &coverage : NULL);
    for (size_t i = 0; coverage.num_grays < 256 && i < (size_t)coverage.rows * coverage.width;
         i++) {
        coverage.buffer[i] = (uint8_t)(coverage.buffer[i] * 255 / (coverage.num_grays - 1));
    }
    return coverage;
}

static const uint8_t *row_of(const FT_Bitmap *picture, uint32_t y) {
    return picture->buffer + (ptrdiff_t)y * picture->pitch;
}

static void copy_coverage(const FT_Bitmap *coverage, const kiln_glyph *glyph, const bitmap *page) {
    for (uint32_t y = 0; y < glyph->height && y < coverage->rows; y++) {
        for (uint32_t x = 0; x < glyph->width && x < coverage->width; x++) {
            bitmap_at(page, glyph->x + x, glyph->y + y)[3] = row_of(coverage, y)[x];
        }
    }
}

static float overlap(float from, float side, uint32_t pixel) {
    return fminf(from + side, (float)pixel + 1) - fmaxf(from, (float)pixel);
}

/* The straight RGBA of a square of premultiplied BGRA, or of coverage. */
static void average(const FT_Bitmap *picture, float left, float top, float side, uint8_t *pixel) {
    bool colored = picture->pixel_mode == FT_PIXEL_MODE_BGRA;
    float sum[4] = {0};
    for (uint32_t y = (uint32_t)fmaxf(top, 0); y < picture->rows && (float)y < top + side; y++) {
        for (uint32_t x = (uint32_t)fmaxf(left, 0); x < picture->width && (float)x < left + side;
             x++) {
            float weight = overlap(left, side, x) * overlap(top, side, y);
            for (uint32_t i = 0; i < 4; i++) {
                sum[i] += weight * (float)row_of(picture, y)[colored ? 4 * x + i : x];
            }
        }
    }
    for (int i = 0; i < 3 && sum[3] > 0; i++) {
        pixel[i] = (uint8_t)fminf(sum[2 - i] / sum[3] * 255 + 0.5f, 255);
    }
    pixel[3] = (uint8_t)fminf(sum[3] / (side * side) + 0.5f, 255);
}

static void scale_picture(const font_face *face, const FT_Bitmap *picture, const kiln_glyph *glyph,
                          const bitmap *page) {
    FT_GlyphSlot slot = face->face->glyph;
    float side = 1 / face->zoom;
    for (uint32_t y = 0; y < glyph->height; y++) {
        float top = (float)slot->bitmap_top - (glyph->offset_y + (float)(glyph->height - y)) * side;
        for (uint32_t x = 0; x < glyph->width; x++) {
            float left = (glyph->offset_x + (float)x) * side - (float)slot->bitmap_left;
            average(picture, left, top, side, bitmap_at(page, glyph->x + x, glyph->y + y));
        }
    }
}

bool glyph_draw(const font_face *face, const kiln_glyph *glyph, const bitmap *page) {
    uint32_t spread = glyph->colored ? 0 : face->request->spread;
    /* Distances are measured on a finer drawing. */
    FT_Fixed fineness = spread == 0 ? 1 : face->request->size <= 128 ? 4 : 2;
    FT_Set_Transform(face->face, &(FT_Matrix){.xx = fineness << 16, .yy = fineness << 16}, NULL);
    if (!load(face, glyph, FT_LOAD_RENDER)) {
        return false;
    }
    FT_GlyphSlot slot = face->face->glyph;
    if (glyph->colored && slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        scale_picture(face, &slot->bitmap, glyph, page);
        return true;
    }
    FT_Bitmap coverage = coverage_of(face);
    if (glyph->colored) {
        scale_picture(face, &coverage, glyph, page);
    } else if (spread > 0) {
        float step = 1 / (float)fineness;
        const fine_drawing drawing = {
            coverage.buffer,
            (int)coverage.width,
            (int)coverage.rows,
            .left = (float)slot->bitmap_left * step - glyph->offset_x,
            .top = glyph->offset_y + (float)glyph->height - (float)slot->bitmap_top * step,
            .step = step,
        };
        distance_draw(&drawing, spread, glyph, page);
    } else {
        copy_coverage(&coverage, glyph, page);
    }
    FT_Bitmap_Done(face->library, &coverage);
    return true;
}
