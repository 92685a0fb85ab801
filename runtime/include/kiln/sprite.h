/* Drawing sprites, tiles, images and text.
 *
 * Each is drawn with the paint's material, else its sheet's, else the built-in one. Its inputs must
 * be floats for each vertex, and its shader reads nothing of the image but the cell. `placement`
 * and `paint` may be NULL, and a call that fails adds nothing. */
#ifndef KILN_SPRITE_H
#define KILN_SPRITE_H

#include <kiln/catalogue.h>
#include <kiln/frame.h>

/* A sprite's or tileset's description joined to its texture, and a font's to its pages. Both are
 * shared objects, and usually come from a generation. */
typedef struct kiln_sheet kiln_sheet;
typedef struct kiln_font kiln_font;

typedef struct kiln_sheet_options {
    const kiln_sheet_info *info; /* borrowed for the sheet's life */
    const void *owner;           /* a shared object that keeps `info` alive, or NULL */
    const kiln_texture *texture;
    const kiln_material *material;    /* or NULL */
    const kiln_texture *const *pages; /* in place of `texture`, one for each of the info's */
} kiln_sheet_options;

/* Refuses an `info` that a catalogue could not hold, such as one with its lists out of order. */
KILN_API kiln_sheet *kiln_sheet_create(const kiln_sheet_options *options, kiln_error *error);
KILN_API const kiln_sheet_info *kiln_sheet_get_info(const kiln_sheet *sheet);
/* Of a sheet on an atlas, its first page. */
KILN_API const kiln_texture *kiln_sheet_get_texture(const kiln_sheet *sheet);

typedef struct kiln_font_options {
    const kiln_font_info *info;       /* borrowed for the font's life */
    const void *owner;                /* a shared object that keeps `info` alive, or NULL */
    const kiln_texture *const *pages; /* one for each of the info's */
    const kiln_catalogue *catalogue;  /* that has its tables, or NULL; retained */
} kiln_font_options;

KILN_API kiln_font *kiln_font_create(kiln_device *device, const kiln_font_options *options,
                                     kiln_error *error);
KILN_API const kiln_font_info *kiln_font_get_info(const kiln_font *font);

/* The tables of all its faces, for a shaper, or no bytes if it has none. The first call reads them
 * from the catalogue, and they last as long as the font. They are as untrusted as that file. */
KILN_API bool kiln_font_get_tables(const kiln_font *font, kiln_bytes *tables, kiln_error *error);

/* One cell, with its pivot at the placement. */
KILN_API bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                                   const kiln_placement *placement, const kiln_paint *paint,
                                   kiln_error *error);

typedef struct kiln_animation {
    kiln_id clip;
    kiln_id facing; /* as for kiln_sheet_find_clip */
    double time_ms; /* since the clip's start */
} kiln_animation;

/* The same, for the cell that a clip shows at that time. */
KILN_API bool kiln_pass_add_animation(kiln_pass *pass, const kiln_sheet *sheet,
                                      const kiln_animation *animation,
                                      const kiln_placement *placement, const kiln_paint *paint,
                                      kiln_error *error);

typedef struct kiln_sprite {
    uint32_t cell;
    kiln_placement placement;
} kiln_sprite;

KILN_API bool kiln_pass_add_sprites(kiln_pass *pass, const kiln_sheet *sheet,
                                    const kiln_sprite *sprites, uint32_t count,
                                    const kiln_paint *paint, kiln_error *error);

/* The tile `base` as it looks at `time_ms`: a frame of the clip that targets it, else itself. */
KILN_API bool kiln_pass_add_tile(kiln_pass *pass, const kiln_sheet *sheet, uint32_t base,
                                 double time_ms, const kiln_placement *placement,
                                 const kiln_paint *paint, kiln_error *error);

typedef struct kiln_tile_layer {
    /* Base cells, row by row from the top, each with any KILN_TILE_FLIP_ flags, which mirror it in
     * its place. KILN_NO_CELL leaves a gap. */
    const uint32_t *cells;
    uint32_t columns, rows;
    double time_ms;
} kiln_tile_layer;

/* Tiles one frame apart, with the bottom left one's pivot at the placement. Those that the
 * camera cannot see are not read, and cost nothing. */
KILN_API bool kiln_pass_add_tiles(kiln_pass *pass, const kiln_sheet *sheet,
                                  const kiln_tile_layer *layer, const kiln_placement *placement,
                                  const kiln_paint *paint, kiln_error *error);

/* A whole texture, one unit a pixel, with its bottom left at the placement. */
KILN_API bool kiln_pass_add_image(kiln_pass *pass, const kiln_texture *texture,
                                  const kiln_placement *placement, const kiln_paint *paint,
                                  kiln_error *error);

/* The widest outline, in the font's pixels, unless the font is a distance field: then it is one
 * less than the font's spread. */
#define KILN_MAX_OUTLINE 8

/* For a paint's `look`: what lies behind the letters. The three are one shape, which the alpha of a
 * tint or a glyph fades whole. Lengths are in the font's pixels, and colours are straight RGBA; an
 * alpha of 0 leaves that part out. Text with a look takes no material or sampler, and each
 * pixel sees up to 12 glyphs that lie near it. */
typedef struct kiln_text_look {
    float outline; /* its width */
    float outline_color[4];
    float shadow_x, shadow_y; /* Y is up */
    float shadow_color[4];
} kiln_text_look;

/* UTF-8, laid out by kiln_text_next, with the start of its first baseline at the placement. */
KILN_API bool kiln_pass_add_text(kiln_pass *pass, const kiln_font *font, const char *text,
                                 const kiln_placement *placement, const kiln_paint *paint,
                                 kiln_error *error);

typedef struct kiln_shaped_glyph {
    uint32_t index; /* in the first face's file; one that was not baked gets the fallback glyph */
    float x, y;     /* the pen */
} kiln_shaped_glyph;

/* Glyphs that the caller's own shaper has placed. */
KILN_API bool kiln_pass_add_glyphs(kiln_pass *pass, const kiln_font *font,
                                   const kiln_shaped_glyph *glyphs, uint32_t count,
                                   const kiln_placement *placement, const kiln_paint *paint,
                                   kiln_error *error);

typedef struct kiln_text_glyph {
    const kiln_font *font;
    const kiln_glyph *glyph; /* one of that font's */
    float x, y;              /* the pen */
    const float *color;      /* RGBA, times the placement's tint; or NULL */
} kiln_text_glyph;

/* Glyphs of any fonts, faces and colours, as one piece of text. They are drawn page by page. */
KILN_API bool kiln_pass_add_text_glyphs(kiln_pass *pass, const kiln_text_glyph *glyphs,
                                        uint32_t count, const kiln_placement *placement,
                                        const kiln_paint *paint, kiln_error *error);

#endif
