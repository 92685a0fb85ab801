#include "compiler/kinds/font/face.h"

#include "compiler/image/bytes.h"

#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

#include <inttypes.h>
#include <math.h>
#include <string.h>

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
    uint64_t listed = 12 + 4 * (uint64_t)face->source->number; /* in a collection */
    uint64_t needed = 0;
    if (file.size >= 4 && is_sfnt(bytes)) {
        needed = end_of_tables(bytes, file.size, 0);
    } else if (file.size >= listed + 4 && memcmp(bytes, "ttcf", 4) == 0 &&
               face->source->number < big32(bytes + 8)) {
        needed = end_of_tables(bytes, file.size, big32(bytes + listed));
    }
    if (needed > file.size) {
        json_report(
            face->source->file.node, CODE_INVALID_FONT,
            "\"%s\" is cut short or damaged: it has %zu bytes, and its tables need %" PRIu64,
            face->source->file.path, file.size, needed);
    }
    return needed <= file.size;
}

static bool open_file(font_face *face, file_data file) {
    const FT_Byte *bytes = (const FT_Byte *)file.bytes;
    FT_Long size = (FT_Long)file.size;
    if (FT_New_Memory_Face(face->library, bytes, size, (FT_Long)face->source->number,
                           &face->face) == 0) {
        return true;
    }
    if (face->source->number > 0 &&
        FT_New_Memory_Face(face->library, bytes, size, 0, &face->face) == 0) {
        json_report(json_get(face->source->node, "face"), CODE_INVALID_FONT,
                    "there is no face %u; this file has %ld, numbered from 0", face->source->number,
                    face->face->num_faces);
    } else {
        bool pointer = strncmp(file.bytes, "version https://git-lfs", 23) == 0;
        json_report(face->source->file.node, CODE_INVALID_FONT, "\"%s\" is %s",
                    face->source->file.path,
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
    json_report(json_get(face->font->node, "size"), CODE_INVALID_FONT,
                "the bitmap font \"%s\" has no size %u; it has %s", face->source->file.path,
                face->request->size, text_stream_close(&scratch, &sizes));
    kiln_arena_free(&scratch);
}

/* Choosing an instance gives the face its name. */
static bool choose_instance(const font_face *face) {
    FT_UInt count = (FT_UInt)(face->face->style_flags >> 16);
    kiln_arena scratch = {0};
    const char *names = "";
    bool found = false;
    for (FT_UInt i = 1; !found && i <= count; i++) {
        if (FT_Set_Named_Instance(face->face, i) == 0 && face->face->style_name) {
            found = strcmp(face->face->style_name, face->source->instance) == 0;
            names = arena_format(&scratch, "%s%s\"%s\"", names, *names ? ", " : "",
                                 face->face->style_name);
        }
    }
    if (!found) {
        json_report(json_get(face->source->node, "instance"), CODE_INVALID_FONT,
                    "\"%s\" has no instance \"%s\"; %s%s", face->source->file.path,
                    face->source->instance, *names ? "it has " : "only variable fonts have any",
                    names);
    }
    kiln_arena_free(&scratch);
    return found;
}

/* The smallest that is large enough, else the largest. */
static bool choose_strike(font_face *face) {
    const FT_Bitmap_Size *strikes = face->face->available_sizes;
    FT_Pos wanted = 64 * (FT_Pos)face->request->size;
    int best = 0;
    for (int i = 1; i < face->face->num_fixed_sizes; i++) {
        FT_Pos size = strikes[i].y_ppem;
        FT_Pos held = strikes[best].y_ppem;
        best = (held < wanted ? size > held : size >= wanted && size < held) ? i : best;
    }
    if (strikes[best].y_ppem <= 0) {
        return false;
    }
    face->zoom = (float)wanted / (float)strikes[best].y_ppem;
    return FT_Select_Size(face->face, best) == 0;
}

static bool set_size(font_face *face) {
    if (face_is_pixelated(face) && face->request->spread > 0) {
        json_report(face->source->file.node, CODE_INVALID_FONT,
                    "\"%s\" is a bitmap font, and a distance field needs outlines",
                    face->source->file.path);
        return false;
    }
    if (face_has_pictures(face) ? choose_strike(face)
                                : FT_Set_Pixel_Sizes(face->face, 0, face->request->size) == 0) {
        return true;
    }
    if (face->face->num_fixed_sizes > 0) {
        report_sizes(face);
    } else {
        json_report(json_get(face->font->node, "size"), CODE_INVALID_FONT,
                    "\"%s\" cannot be scaled to %u", face->source->file.path, face->request->size);
    }
    return false;
}

bool face_open(font_face *face, const asset *font, uint32_t number, file_data file) {
    const font_request *request = font->details;
    *face = (font_face){font, request, &request->faces.items[number], .zoom = 1};
    must(FT_Init_FreeType(&face->library) == 0 ? face->library : NULL);
    if (!check_whole(face, file) || !open_file(face, file) ||
        (face->source->instance && !choose_instance(face))) {
        return false;
    }
    FT_Palette_Set_Foreground_Color(face->face, (FT_Color){255, 255, 255, 255});
    return set_size(face);
}

void face_close(font_face *face) {
    FT_Done_FreeType(face->library);
    *face = (font_face){0};
}

void face_describe(kiln_arena *arena, const font_face *face, kiln_font_face *info) {
    FT_Face file = face->face;
    /* FreeType gives the design's units only for outlines. */
    const TT_Header *head = FT_Get_Sfnt_Table(file, FT_SFNT_HEAD);
    uint32_t units = head ? head->Units_Per_EM : file->units_per_EM;
    info->units_per_em = units ? units : face->request->size;
    info->colored = FT_HAS_COLOR(file);
    FT_MM_Var *variations;
    if (!face->source->instance || FT_Get_MM_Var(file, &variations) != 0) {
        return;
    }
    const FT_Var_Named_Style *style = &variations->namedstyle[(file->face_index >> 16) - 1];
    kiln_font_axis *axes = arena_new(arena, kiln_font_axis, variations->num_axis);
    for (FT_UInt i = 0; i < variations->num_axis; i++) {
        axes[i] =
            (kiln_font_axis){(uint32_t)variations->axis[i].tag, (float)style->coords[i] / 65536};
    }
    info->axes = axes;
    info->axis_count = variations->num_axis;
    FT_Done_MM_Var(face->library, variations);
}

float face_pixels(const font_face *face, FT_Pos length) {
    float pixels = (float)length / 64 * face->zoom;
    /* Adding zero turns -0 into 0. */
    return face->request->hinting == HINTING_NONE ? pixels : roundf(pixels) + 0.0f;
}
