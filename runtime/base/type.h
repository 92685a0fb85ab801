/* The parts of a kiln_type, and its spellings. docs/catalogue-format.md has its bits. */
#ifndef KILN_BASE_TYPE_H
#define KILN_BASE_TYPE_H

#include <kiln/value.h>

/* Whether GLSL has such a type, or it is KILN_TYPE_BLOCK. An array may be empty. */
bool kiln_is_type(kiln_type type);

/* Of a sampler, what it returns. */
static inline kiln_type kiln_type_base(kiln_type type) {
    return (kiln_type)((uint32_t)type & 7);
}

static inline bool kiln_is_shadow(kiln_type type) {
    return (uint32_t)type & 8;
}

static inline kiln_type kiln_without_shadow(kiln_type type) {
    return (kiln_type)((uint32_t)type & ~8u);
}

static inline uint32_t kiln_type_rows(kiln_type type) {
    return ((uint32_t)type >> 4 & 3) + 1;
}

static inline uint32_t kiln_type_columns(kiln_type type) {
    return ((uint32_t)type >> 8 & 3) + 1;
}

static inline bool kiln_is_sampler(kiln_type type) {
    return (uint32_t)type & 0xF000;
}

static inline kiln_texture_shape kiln_type_shape(kiln_type sampler) {
    return (kiln_texture_shape)(((uint32_t)sampler >> 12 & 15) - 1);
}

static inline bool kiln_is_array(kiln_type type) {
    return (uint32_t)type >> 16;
}

/* What is no array is its own only element. */
static inline uint32_t kiln_type_length(kiln_type type) {
    return kiln_is_array(type) ? ((uint32_t)type >> 16) - 1 : 1;
}

static inline kiln_type kiln_type_element(kiln_type type) {
    return (kiln_type)((uint32_t)type & 0xFFFF);
}

/* Whether it is a number, a vector, a matrix or an array of those. */
static inline bool kiln_is_literal(kiln_type type) {
    kiln_type base = kiln_type_base(type);
    return base != KILN_TYPE_NONE && base <= KILN_TYPE_BOOL && !kiln_is_sampler(type);
}

/* `rows` is from 1 to 4. */
static inline kiln_type kiln_vector_type(kiln_type base, uint32_t rows) {
    return (kiln_type)((uint32_t)base | (rows - 1) << 4);
}

/* KILN_TYPE_NONE if there is no such array. */
kiln_type kiln_array_type(kiln_type element, uint32_t length);

/* In all of a literal's elements; 0 for another type. */
static inline uint32_t kiln_component_count(kiln_type type) {
    return kiln_is_literal(type)
               ? kiln_type_rows(type) * kiln_type_columns(type) * kiln_type_length(type)
               : 0;
}

/* The bytes that a literal's components take in a kiln_value, or behind it. */
static inline size_t kiln_literal_size(kiln_type type) {
    return kiln_component_count(type) * (kiln_type_base(type) == KILN_TYPE_BOOL ? sizeof(bool) : 4);
}

static inline const void *kiln_value_components(const kiln_value *value) {
    return kiln_is_array(value->type) ? value->as.elements : &value->as;
}

/* Returned by value, so that `kiln_type_name(type).text` can be a function's argument. */
typedef struct kiln_spelling {
    char text[32];
} kiln_spelling;

/* As documents spell it, such as "sampler2d_array" or "mat4[32]"; and as GLSL does. */
kiln_spelling kiln_type_name(kiln_type type);
kiln_spelling kiln_type_glsl(kiln_type type);

/* Reads either spelling. KILN_TYPE_NONE for anything else. */
kiln_type kiln_type_parse(const char *text);

/* Goes through every type that is no array, from KILN_TYPE_NONE and back to it. */
kiln_type kiln_type_next(kiln_type type);

#endif
