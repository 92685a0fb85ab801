/* Values as Tiled writes them, in either of its formats. A node may be NULL. */
#ifndef COMPILER_SOURCES_TILED_VALUES_H
#define COMPILER_SOURCES_TILED_VALUES_H

#include "compiler/sources/model/source.h"
#include "runtime/base/checked.h"

/* Of any position, size or offset in pixels. */
#define TILED_FARTHEST 1e9

/* #RRGGBB or #AARRGGBB, with or without the #, as 0xRRGGBBAA. False if there is none. */
bool tiled_color(const json *node, uint32_t *color);

bool tiled_flag(const json *object, const char *key, bool fallback);
/* 0 if it is absent. */
double tiled_pixels(const json *object, const char *key);
float tiled_opacity(const json *object, float fallback);
/* Zeroed if it is absent or empty. */
kiln_id tiled_name(const json *object, const char *key);

/* Which of the words the member is. One that is absent or empty is the first. */
#define tiled_choice(object, key, ...)                                                             \
    tiled_choose(json_get(object, key),                                                            \
                 &(kiln_names){key, (const char *const[]){__VA_ARGS__},                            \
                               KILN_COUNT(((const char *const[]){__VA_ARGS__}))})
uint32_t tiled_choose(const json *node, const kiln_names *names);

#endif
