#include "runtime/assets/contract.h"
#include "runtime/assets/effect_rules.h"
#include "runtime/assets/rules.h"
#include "runtime/base/names.h"

#include <math.h>

static bool check_range(const kiln_style_parameter *parameter, double value, double minimum,
                        double maximum, kiln_error *error) {
    return (isfinite(value) && value >= minimum && value <= maximum) ||
           kiln_fail_key(error, KILN_ERROR_ARGUMENT, parameter->key,
                         "%.7g is outside its range, from %.7g to %.7g", value, minimum, maximum);
}

static bool check_component(const kiln_style_parameter *parameter, const kiln_value *value,
                            uint32_t index, kiln_error *error) {
    double minimum = parameter->minimum;
    double maximum = parameter->maximum;
    const void *components = kiln_value_components(value);
    switch (kiln_type_base(value->type)) {
    case KILN_TYPE_FLOAT:
        /* The bounds are rounded as the value was, or 0.1f would be past a maximum of 0.1. */
        return check_range(parameter, ((const float *)components)[index], (float)minimum,
                           (float)maximum, error);
    case KILN_TYPE_INT:
        return check_range(parameter, ((const int32_t *)components)[index], minimum, maximum,
                           error);
    case KILN_TYPE_UINT:
        return check_range(parameter, ((const uint32_t *)components)[index], minimum, maximum,
                           error);
    default:
        return true;
    }
}

bool kiln_style_parameter_check(const kiln_style_parameter *parameter, kiln_value value,
                                kiln_error *error) {
    if (!kiln_have(parameter, "the parameter", error)) {
        return false;
    }
    kiln_type type = parameter->default_value.type;
    if (value.type != type) {
        return kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, parameter->key,
                             "its type is %s, and the value's is %s", kiln_type_name(type).text,
                             kiln_type_name(value.type).text);
    }
    bool valid = kiln_have(kiln_value_components(&value), "the array", error);
    for (uint32_t i = 0; valid && i < kiln_component_count(type); i++) {
        valid = check_component(parameter, &value, i, error);
    }
    return valid;
}

bool kiln_style_reads(const kiln_style_info *style, kiln_input_source source) {
    for (uint32_t i = 0; i < style->pass_count; i++) {
        for (uint32_t n = 0; n < style->passes[i].input_count; n++) {
            if (style->passes[i].inputs[n].source == source) {
                return true;
            }
        }
    }
    return false;
}

static bool check_parameter(const kiln_style_parameter *parameter, kiln_error *error) {
    return kiln_rule(parameter->default_value.type != KILN_TYPE_NONE &&
                         parameter->minimum <= parameter->maximum,
                     error, "\"%s\" has no default, or an empty range", parameter->key.text) &&
           kiln_effect_key_check(parameter->key, error) &&
           kiln_style_parameter_check(parameter, parameter->default_value, error);
}

bool kiln_style_check(const kiln_style_info *style, kiln_error *error) {
    if (!kiln_parameter_count_check(style->parameter_count, error) ||
        !kiln_effect_pass_count_check(style->pass_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        if (!check_parameter(&style->parameters[i], error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < style->pass_count; i++) {
        const kiln_style_pass *stored = &style->passes[i];
        const kiln_effect_pass pass = {stored->name, NULL, stored->scale, stored->inputs,
                                       stored->input_count};
        if (!kiln_effect_pass_check(&pass, i, style->pass_count, error)) {
            return kiln_blame(error, "pass", pass.name.text);
        }
    }
    return true;
}
