#include "runtime/base/type.h"

#include "runtime/base/checked.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *prefix;
} bases[] = {
    [KILN_TYPE_NONE] = {"none", ""},  [KILN_TYPE_FLOAT] = {"float", ""},
    [KILN_TYPE_INT] = {"int", "i"},   [KILN_TYPE_UINT] = {"uint", "u"},
    [KILN_TYPE_BOOL] = {"bool", "b"}, [KILN_TYPE_BLOCK] = {"block", ""},
};

static const struct {
    const char *name, *glsl;
    bool compares; /* it has a shadow sampler */
} shapes[] = {
    [KILN_TEXTURE_2D] = {"2d", "2D", true},
    [KILN_TEXTURE_1D] = {"1d", "1D", true},
    [KILN_TEXTURE_3D] = {"3d", "3D", false},
    [KILN_TEXTURE_CUBE] = {"_cube", "Cube", true},
    [KILN_TEXTURE_RECTANGLE] = {"2d_rect", "2DRect", true},
    [KILN_TEXTURE_1D_ARRAY] = {"1d_array", "1DArray", true},
    [KILN_TEXTURE_2D_ARRAY] = {"2d_array", "2DArray", true},
    [KILN_TEXTURE_BUFFER] = {"_buffer", "Buffer", false},
    [KILN_TEXTURE_2D_MULTISAMPLE] = {"2d_ms", "2DMS", false},
    [KILN_TEXTURE_2D_MULTISAMPLE_ARRAY] = {"2d_ms_array", "2DMSArray", false},
};

static bool is_sampler_type(kiln_type type) {
    kiln_type base = kiln_type_base(type);
    kiln_texture_shape shape = kiln_type_shape(type);
    return (size_t)shape < KILN_COUNT(shapes) && base != KILN_TYPE_NONE && base < KILN_TYPE_BOOL &&
           (type == KILN_TYPE_SAMPLER(base, shape) ||
            (type == KILN_TYPE_SHADOW(shape) && shapes[shape].compares));
}

bool kiln_is_type(kiln_type type) {
    if (!kiln_is_literal(type)) {
        return type == KILN_TYPE_BLOCK || is_sampler_type(type);
    }
    uint32_t rows = kiln_type_rows(type);
    kiln_type element = kiln_type_element(type);
    return kiln_type_length(type) <= KILN_MAX_ARRAY_LENGTH &&
           (element == kiln_vector_type(kiln_type_base(type), rows) ||
            (rows > 1 && element == KILN_TYPE_MATRIX(kiln_type_columns(type), rows)));
}

kiln_type kiln_array_type(kiln_type element, uint32_t length) {
    bool exists = kiln_is_type(element) && kiln_is_literal(element) && !kiln_is_array(element) &&
                  length <= KILN_MAX_ARRAY_LENGTH;
    return exists ? KILN_TYPE_ARRAY(element, length) : KILN_TYPE_NONE;
}

kiln_type kiln_type_next(kiln_type type) {
    uint32_t bits = (uint32_t)type;
    do {
        /* A sampler has only a base and a shadow bit below its shape. */
        bits = bits >= 0x1000 && (bits & 15) == 15 ? (bits | 0xFFF) + 1 : bits + 1;
    } while (bits <= 0xFFFF && !kiln_is_type((kiln_type)bits));
    return kiln_type_element((kiln_type)bits);
}

kiln_type_info kiln_type_describe(kiln_type type) {
    if (!kiln_is_type(type)) {
        return (kiln_type_info){0};
    }
    return (kiln_type_info){
        .base = kiln_type_base(type),
        .rows = kiln_type_rows(type),
        .columns = kiln_type_columns(type),
        .array = kiln_is_array(type),
        .length = kiln_is_array(type) ? kiln_type_length(type) : 0,
        .sampler = kiln_is_sampler(type),
        .shadow = kiln_is_shadow(type),
        .shape = kiln_is_sampler(type) ? kiln_type_shape(type) : KILN_TEXTURE_2D,
    };
}

/* ---- Spelling -------------------------------------------------------------------------------- */

static int spell_element(kiln_type type, bool glsl, char *text, size_t size) {
    const char *prefix = bases[kiln_type_base(type)].prefix;
    unsigned rows = kiln_type_rows(type);
    unsigned columns = kiln_type_columns(type);
    if (kiln_is_sampler(type)) {
        kiln_texture_shape shape = kiln_type_shape(type);
        const char *shadow = glsl ? "Shadow" : "_shadow";
        return snprintf(text, size, "%ssampler%s%s", prefix,
                        glsl ? shapes[shape].glsl : shapes[shape].name,
                        kiln_is_shadow(type) ? shadow : "");
    }
    if (columns > 1) {
        return rows == columns ? snprintf(text, size, "mat%u", columns)
                               : snprintf(text, size, "mat%ux%u", columns, rows);
    }
    return rows > 1 ? snprintf(text, size, "%svec%u", prefix, rows)
                    : snprintf(text, size, "%s", bases[kiln_type_base(type)].name);
}

static kiln_spelling spell(kiln_type type, bool glsl) {
    kiln_spelling result = {"invalid"};
    if (type == KILN_TYPE_NONE || kiln_is_type(type)) {
        size_t length = (size_t)spell_element(type, glsl, result.text, sizeof result.text);
        if (kiln_is_array(type)) {
            snprintf(result.text + length, sizeof result.text - length, "[%u]",
                     (unsigned)kiln_type_length(type));
        }
    }
    return result;
}

kiln_spelling kiln_type_name(kiln_type type) {
    return spell(type, false);
}

kiln_spelling kiln_type_glsl(kiln_type type) {
    return spell(type, true);
}

/* ---- Parsing --------------------------------------------------------------------------------- */

/* Each of these moves `*text` past what it finds. */
static bool take(const char **text, const char *word) {
    size_t length = strlen(word);
    bool found = strncmp(*text, word, length) == 0;
    *text += found ? length : 0;
    return found;
}

/* From 2 to 4, or else 0. */
static uint32_t take_dimension(const char **text) {
    return **text >= '2' && **text <= '4' ? (uint32_t)(*(*text)++ - '0') : 0;
}

static kiln_type take_sampler(const char **text, kiln_type base) {
    /* Backwards, since the name of a later shape may start with that of an earlier one. */
    for (uint32_t shape = KILN_COUNT(shapes); shape-- > 0;) {
        if (take(text, shapes[shape].name) || take(text, shapes[shape].glsl)) {
            bool shadow =
                base == KILN_TYPE_FLOAT && (take(text, "_shadow") || take(text, "Shadow"));
            return shadow ? KILN_TYPE_SHADOW(shape) : KILN_TYPE_SAMPLER(base, shape);
        }
    }
    return KILN_TYPE_NONE;
}

static kiln_type take_element(const char **text) {
    if (take(text, "mat")) {
        uint32_t columns = take_dimension(text);
        uint32_t rows = take(text, "x") ? take_dimension(text) : columns;
        return columns && rows ? KILN_TYPE_MATRIX(columns, rows) : KILN_TYPE_NONE;
    }
    kiln_type base = KILN_TYPE_FLOAT;
    for (uint32_t i = KILN_TYPE_FLOAT; i < KILN_COUNT(bases); i++) {
        if (take(text, bases[i].name)) {
            return (kiln_type)i;
        }
        base = **text && **text == bases[i].prefix[0] ? (kiln_type)i : base;
    }
    take(text, bases[base].prefix);
    if (take(text, "vec")) {
        uint32_t rows = take_dimension(text);
        return rows ? kiln_vector_type(base, rows) : KILN_TYPE_NONE;
    }
    return take(text, "sampler") ? take_sampler(text, base) : KILN_TYPE_NONE;
}

kiln_type kiln_type_parse(const char *text) {
    kiln_type type = take_element(&text);
    if (take(&text, "[")) {
        uint32_t length = 0;
        while (*text >= '0' && *text <= '9' && length <= KILN_MAX_ARRAY_LENGTH) {
            length = 10 * length + (uint32_t)(*text++ - '0');
        }
        type = length > 0 && take(&text, "]") ? kiln_array_type(type, length) : KILN_TYPE_NONE;
    }
    return !*text && kiln_is_type(type) ? type : KILN_TYPE_NONE;
}
