/* Reading a record's fields. It is inline so that the C compiler turns each table into straight
 * code, which is several times as fast as going through the table. decode.c has the rest. */
#ifndef KILN_FORMAT_READER_H
#define KILN_FORMAT_READER_H

#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/record.h"

#include <math.h>

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define KILN_UNROLLED_INLINE __attribute__((always_inline)) static inline
#define KILN_UNROLLED _Pragma("GCC unroll 64")
#else
#define KILN_UNROLLED_INLINE static inline
#define KILN_UNROLLED
#endif

struct kiln_decoder {
    const uint8_t *start;
    const uint8_t *end;
    kiln_arena *arena;
    kiln_error *error;
    uint32_t version;
    uint32_t depth;
    bool explained;  /* `error` is filled in */
    uint64_t listed; /* the fewest bytes that the items of all lists and arrays so far can take */
};

/* Each `get` takes the place of a thing, and returns the place after it or NULL. */

const uint8_t *kiln_get_long_number(const uint8_t *at, uint32_t *number);
const uint8_t *kiln_get_type(const kiln_decoder *from, const uint8_t *at, kiln_type *type);
const uint8_t *kiln_get_value(kiln_decoder *from, const uint8_t *at, kiln_value *value);
const uint8_t *kiln_get_list(kiln_decoder *from, const uint8_t *at, const kiln_field *field,
                             void *record);

/* Says which field failed, unless one within it has. Returns NULL. */
const uint8_t *kiln_refuse_field(kiln_decoder *from, const char *record_name,
                                 const kiln_field *field);

static inline const uint8_t *kiln_get_number(const uint8_t *at, uint32_t *number) {
    *number = *at;
    return *at < 0x80 ? at + 1 : kiln_get_long_number(at, number);
}

static inline const uint8_t *kiln_get_below(const uint8_t *at, uint32_t bound, uint32_t *number) {
    at = kiln_get_number(at, number);
    return *number < bound ? at : NULL;
}

static inline const uint8_t *kiln_get_byte(const uint8_t *at, uint32_t bound, void *byte) {
    uint32_t number = 0;
    at = kiln_get_below(at, bound, &number);
    *(uint8_t *)byte = (uint8_t)number;
    return at;
}

static inline const uint8_t *kiln_get_float(const uint8_t *at, float *number) {
    uint32_t bits = kiln_load32(at);
    memcpy(number, &bits, sizeof bits);
    return isfinite(*number) ? at + sizeof bits : NULL;
}

static inline const uint8_t *kiln_get_double(const uint8_t *at, double *number) {
    uint64_t bits = kiln_load64(at);
    memcpy(number, &bits, sizeof bits);
    return isnan(*number) ? NULL : at + sizeof bits;
}

static inline const uint8_t *kiln_get_text(const uint8_t *at, bool optional, const char **text) {
    if (!*at) {
        *text = NULL;
        return optional ? at + 1 : NULL;
    }
    *text = (const char *)at;
    return at + strlen(*text) + 1;
}

static inline const uint8_t *kiln_get_id(const uint8_t *at, bool optional, kiln_id *id) {
    const uint8_t *next = kiln_get_text(at, optional, &id->text);
    id->hash = id->text ? kiln_hash(at, (size_t)(next - at) - 1, 0) : 0;
    return next;
}

static inline uint32_t kiln_enum_bound(const kiln_decoder *from, const kiln_names *names) {
    return from->version < KILN_FORMAT_VERSION ? kiln_enum_count_in(names, from->version)
                                               : names->count;
}

KILN_UNROLLED_INLINE const uint8_t *kiln_get_field(kiln_decoder *from, const uint8_t *at,
                                                   const kiln_field *field, void *record) {
    void *to = (char *)record + field->offset;
    switch (field->kind) {
    case KILN_FIELD_BOOL:
        return kiln_get_byte(at, 2, to);
    case KILN_FIELD_U8:
        return kiln_get_byte(at, 256, to);
    case KILN_FIELD_U32:
    case KILN_FIELD_I32:
        return kiln_get_number(at, to);
    case KILN_FIELD_U64:
        *(uint64_t *)to = kiln_load64(at);
        return at + sizeof(uint64_t);
    case KILN_FIELD_ENUM:
        return kiln_get_below(at, kiln_enum_bound(from, field->names), to);
    case KILN_FIELD_FLOAT:
        return kiln_get_float(at, to);
    case KILN_FIELD_DOUBLE:
        return kiln_get_double(at, to);
    case KILN_FIELD_TEXT:
        return kiln_get_text(at, field->optional, to);
    case KILN_FIELD_ID:
        return kiln_get_id(at, field->optional, to);
    case KILN_FIELD_TYPE:
        return kiln_get_type(from, at, to);
    case KILN_FIELD_VALUE:
        return kiln_get_value(from, at, to);
    case KILN_FIELD_RECORD:
        return field->type->read(from, at, 0, field->type->field_count, to);
    case KILN_FIELD_LIST:
        kiln_field_set_list(field, record, NULL, 0);
        return *at ? kiln_get_list(from, at, field, record) : at + 1;
    }
    return NULL;
}

/* The fields that the file's version lacks stay zero, unless they are inferred. */
KILN_UNROLLED_INLINE const uint8_t *kiln_get_fields(kiln_decoder *from, const uint8_t *at,
                                                    const kiln_record_type *type, uint32_t first,
                                                    uint32_t end, void *record) {
    KILN_UNROLLED
    for (uint32_t i = 0; i < type->field_count; i++) {
        const kiln_field *field = &type->fields[i];
        if (type->tail && i == end) {
            break;
        }
        if (type->tail && i < first) {
            continue;
        }
        if (field->since <= from->version) {
            at = kiln_get_field(from, at, field, record);
        } else if (field->infer) {
            field->infer(record);
        }
        if (!at || at > from->end) {
            return kiln_refuse_field(from, type->name, field);
        }
    }
    return at;
}

/* Defines a kiln_record_type of the given fields, with its reader. */
#define KILN_DEFINE_RECORD(linkage, record, name, T, tail, ...)                                    \
    static const kiln_field record##_fields[] = {__VA_ARGS__};                                     \
    static const uint8_t *record##_read(kiln_decoder *from, const uint8_t *at, uint32_t first,     \
                                        uint32_t end, void *to) {                                  \
        static const kiln_record_type type = {                                                     \
            name, sizeof(T), record##_fields, KILN_COUNT(record##_fields), tail, NULL};            \
        return kiln_get_fields(from, at, &type, first, end, to);                                   \
    }                                                                                              \
    linkage kiln_record_type record = {                                                            \
        name, sizeof(T), record##_fields, KILN_COUNT(record##_fields), tail, record##_read}

#endif
