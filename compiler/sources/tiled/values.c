#include "compiler/sources/tiled/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool tiled_color(const json *node, uint32_t *color) {
    const char *text = source_text(node);
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        if (*text) {
            json_report(node, CODE_INVALID_VALUE, "found \"%s\"; a colour is #RRGGBB or #AARRGGBB",
                        text);
        }
        return false;
    }
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    *color = value << 8 | (count == 8 ? value >> 24 : 0xFF);
    return true;
}

bool tiled_flag(const json *object, const char *key, bool fallback) {
    const json *node = json_get(object, key);
    return node ? source_flag(node) : fallback;
}

double tiled_pixels(const json *object, const char *key) {
    return json_number(json_get(object, key), -TILED_FARTHEST, TILED_FARTHEST, 0);
}

float tiled_opacity(const json *object, float fallback) {
    double opacity = json_number(json_get(object, "opacity"), -INFINITY, INFINITY, fallback);
    return (float)fmin(fmax(opacity, 0), 1);
}

kiln_id tiled_name(const json *object, const char *key) {
    return kiln_id_of(source_text(json_get(object, key)));
}

uint32_t tiled_choose(const json *node, const kiln_names *names) {
    return *source_text(node) ? json_enum(node, names) : 0;
}
