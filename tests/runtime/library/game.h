/* Catalogues described in a few lines and written without the compiler, so that a test can make
 * many, and ones that no compiler would. They last until the test program exits. */
#ifndef TESTS_RUNTIME_LIBRARY_GAME_H
#define TESTS_RUNTIME_LIBRARY_GAME_H

#include "tests/runtime/catalogue/sample.h"

#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define YELLOW 0xFFFF00FFu
#define WHITE 0xFFFFFFFFu

#define PLAIN "texture(image, uv)"
#define SWAPPED "texture(image, uv).bgra"

typedef kiln_contents game;

game *game_new(void);

/* fx:program (PLAIN) and fx:material; world:hero on the red hero.png, with that material; and
 * forest:tree on the green tree.png, with the built-in one. */
game *game_sample(void);

/* Each adds an asset, or replaces the one with that ID. The result may be edited until the next of
 * its kind is put. */

/* `color` is GLSL, on line 21 of "fx.frag". */
kiln_program_info *game_program(game *self, const char *id, const char *color);
/* For sprites, with the parameters projection, model and image. */
kiln_material_info *game_material(game *self, const char *id, const char *program);
/* Square, with mips, and all of the colour 0xRRGGBBAA. */
kiln_image_info *game_image(game *self, const char *path, uint32_t side, uint32_t color);
/* Two cells of 4 by 4, and a clip "walk". `material` may be NULL. */
kiln_sheet_info *game_sheet(game *self, const char *id, const char *image, const char *material);
/* Its one glyph is 4 by 4. */
kiln_font_info *game_font(game *self, const char *id, const char *page);
/* One pass, "main", which feeds `image`. */
kiln_style_info *game_style(game *self, const char *id, const char *material);

/* Also sets the images' payloads. */
catalogue_file game_bake(game *self);

#endif
