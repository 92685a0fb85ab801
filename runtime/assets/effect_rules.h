/* The rules of effects, for the compiler, the catalogue and the scheduler alike. */
#ifndef KILN_ASSETS_EFFECT_RULES_H
#define KILN_ASSETS_EFFECT_RULES_H

#include <kiln/effect.h>

/* The values that the scheduler gives to passes. */
typedef enum kiln_supplied {
    KILN_SUPPLIED_TIME,
    KILN_SUPPLIED_DELTA_TIME,
    KILN_SUPPLIED_SCREEN_SIZE,
    KILN_SUPPLIED_TEXEL_SIZE,
    KILN_SUPPLIED_INVERSE_PROJECTION,
    KILN_SUPPLIED_COUNT,
} kiln_supplied;

typedef struct kiln_supplied_key {
    const char *text;
    kiln_type type;
} kiln_supplied_key;

extern const kiln_supplied_key kiln_supplied_keys[KILN_SUPPLIED_COUNT];

/* Fails with KILN_ERROR_SEMANTIC if `key` has the prefix that is kept for supplied values. */
bool kiln_effect_key_check(kiln_id key, kiln_error *error);

bool kiln_effect_pass_count_check(uint32_t count, kiln_error *error);
bool kiln_effect_scale_check(float scale, bool last, kiln_error *error);

/* The scale and the inputs of the pass at `position` among `count`. It ignores the material. */
bool kiln_effect_pass_check(const kiln_effect_pass *pass, uint32_t position, uint32_t count,
                            kiln_error *error);

#endif
