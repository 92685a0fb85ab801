#include "runtime/assets/effect_rules.h"

#include "runtime/base/error.h"
#include "runtime/base/names.h"

#include <string.h>

#define PREFIX "kiln_"

const kiln_supplied_key kiln_supplied_keys[KILN_SUPPLIED_COUNT] = {
    [KILN_SUPPLIED_TIME] = {PREFIX "time", KILN_TYPE_FLOAT},
    [KILN_SUPPLIED_DELTA_TIME] = {PREFIX "delta_time", KILN_TYPE_FLOAT},
    [KILN_SUPPLIED_SCREEN_SIZE] = {PREFIX "screen_size", KILN_TYPE_VEC2},
    [KILN_SUPPLIED_TEXEL_SIZE] = {PREFIX "texel_size", KILN_TYPE_VEC2},
    [KILN_SUPPLIED_INVERSE_PROJECTION] = {PREFIX "inverse_projection", KILN_TYPE_MAT4},
};

bool kiln_effect_key_check(kiln_id key, kiln_error *error) {
    return strncmp(kiln_id_text(key), PREFIX, strlen(PREFIX)) != 0 ||
           kiln_fail_key(error, KILN_ERROR_SEMANTIC, key,
                         "names that start with " PREFIX " are for what the renderer supplies");
}

bool kiln_effect_pass_count_check(uint32_t count, kiln_error *error) {
    return count <= KILN_MAX_EFFECT_PASSES ||
           kiln_fail(error, KILN_ERROR_LIMIT, "%u passes are past the limit of %d", (unsigned)count,
                     KILN_MAX_EFFECT_PASSES);
}

bool kiln_effect_scale_check(float scale, bool last, kiln_error *error) {
    if (!(scale > 0 && scale <= KILN_MAX_EFFECT_SCALE)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "it cannot have the scale %g; a scale is above 0 and at most %d",
                         (double)scale, KILN_MAX_EFFECT_SCALE);
    }
    return !last || scale == 1 ||
           kiln_fail(error, KILN_ERROR_ARGUMENT,
                     "the last pass gives the scene's colour, so its scale must be 1, not %g",
                     (double)scale);
}

static bool check_input(const kiln_effect_input *input, uint32_t position, uint32_t count,
                        kiln_error *error) {
    if (!kiln_name_check(&kiln_input_source_names, input->source, KILN_ERROR_ARGUMENT, error)) {
        return false;
    }
    if (input->pass >= count) {
        return kiln_fail_key(error, KILN_ERROR_ARGUMENT, input->key,
                             "it cannot read pass %u, since there are only %u",
                             (unsigned)input->pass, (unsigned)count);
    }
    return input->source != KILN_INPUT_PASS || input->pass < position ||
           kiln_fail_key(error, KILN_ERROR_FEEDBACK, input->key,
                         "it cannot read pass %u, which has not run yet; only history can",
                         (unsigned)input->pass);
}

bool kiln_effect_pass_check(const kiln_effect_pass *pass, uint32_t position, uint32_t count,
                            kiln_error *error) {
    if (pass->input_count > KILN_MAX_SAMPLERS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "it has over %d inputs", KILN_MAX_SAMPLERS);
    }
    for (uint32_t i = 0; i < pass->input_count; i++) {
        if (!check_input(&pass->inputs[i], position, count, error)) {
            return false;
        }
    }
    return kiln_effect_scale_check(pass->scale, position + 1 == count, error);
}
