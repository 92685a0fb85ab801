/* Bytes to records. Every byte is read once, and what may be reused is bounded, so time and memory
 * follow the size of the input, whatever it says. */
#include "runtime/format/coding.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/base/type.h"
#include "runtime/format/bytes.h"

#include <math.h>

enum {
    /* Properties hold properties, and materials materials, so the tables alone set no bound. */
    DEEPEST_LIST = KILN_MAX_PROPERTY_DEPTH + 4
};

typedef struct tail {
    const void *asset;
    size_t size;
} tail;

typedef struct decoder {
    const uint8_t *start;
    const uint8_t *end;
    kiln_arena *arena;
    kiln_error *error;
    uint32_t version;
    uint32_t depth;
    bool explained;  /* `error` is filled in */
    uint64_t reused; /* bytes of tails */
    uint64_t listed; /* the fewest bytes that the items of all lists and arrays so far can take */
    uint32_t tail_count;
    tail tails[KILN_TAIL_REACH]; /* a ring */
} decoder;

/* Each `get` takes the place of a thing, and returns the place after it or NULL. */

static const uint8_t *get_long_number(const uint8_t *at, uint32_t *number) {
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 35; shift += 7) {
        value |= (uint64_t)(*at & 0x7F) << shift;
        if (*at++ < 0x80) {
            *number = (uint32_t)value;
            return value <= UINT32_MAX ? at : NULL;
        }
    }
    return NULL;
}

static inline const uint8_t *get_number(const uint8_t *at, uint32_t *number) {
    *number = *at;
    return *at < 0x80 ? at + 1 : get_long_number(at, number);
}

static inline const uint8_t *get_below(const uint8_t *at, uint32_t bound, uint32_t *number) {
    at = get_number(at, number);
    return *number < bound ? at : NULL;
}

static inline const uint8_t *get_byte(const uint8_t *at, uint32_t bound, void *byte) {
    uint32_t number = 0;
    at = get_below(at, bound, &number);
    *(uint8_t *)byte = (uint8_t)number;
    return at;
}

static inline const uint8_t *get_float(const uint8_t *at, float *number) {
    uint32_t bits = kiln_load32(at);
    memcpy(number, &bits, sizeof bits);
    return isfinite(*number) ? at + sizeof bits : NULL;
}

static const uint8_t *get_double(const uint8_t *at, double *number) {
    uint64_t bits = kiln_load64(at);
    memcpy(number, &bits, sizeof bits);
    return isnan(*number) ? NULL : at + sizeof bits;
}

static inline const uint8_t *get_text(const uint8_t *at, bool optional, const char **text) {
    if (!*at) {
        *text = NULL;
        return optional ? at + 1 : NULL;
    }
    *text = (const char *)at;
    return at + strlen(*text) + 1;
}

static inline const uint8_t *get_id(const uint8_t *at, bool optional, kiln_id *id) {
    const uint8_t *next = get_text(at, optional, &id->text);
    id->hash = id->text ? kiln_hash(at, (size_t)(next - at) - 1, 0) : 0;
    return next;
}

/* Room for `count` items that take at least `least` bytes each. No byte stands for two items, so a
 * section's counts cannot between them ask for more than it could fill. */
static void *allocate_items(decoder *from, uint32_t count, uint32_t least, size_t size) {
    from->listed += (uint64_t)count * least;
    if (from->listed > (uint64_t)(from->end - from->start)) {
        return NULL;
    }
    void *items = kiln_arena_allocate(from->arena, count, size, from->error);
    from->explained = !items;
    return items;
}

static const uint8_t *get_components(const decoder *from, const uint8_t *at, kiln_type type,
                                     void *components) {
    kiln_type base = kiln_type_base(type);
    for (size_t i = 0; at && i < kiln_component_count(type); i++) {
        if (at > from->end) {
            return NULL;
        }
        if (base == KILN_TYPE_FLOAT) {
            at = get_float(at, (float *)components + i);
        } else if (base == KILN_TYPE_BOOL) {
            at = get_byte(at, 2, (bool *)components + i);
        } else {
            at = get_number(at, (uint32_t *)components + i);
        }
    }
    return at;
}

static const uint8_t *get_type(const decoder *from, const uint8_t *at, kiln_type *type) {
    static const kiln_type format_1[] = {
        KILN_TYPE_NONE,      KILN_TYPE_FLOAT,        KILN_TYPE_INT,  KILN_TYPE_UINT, KILN_TYPE_BOOL,
        KILN_TYPE_VEC2,      KILN_TYPE_VEC3,         KILN_TYPE_VEC4, KILN_TYPE_MAT3, KILN_TYPE_MAT4,
        KILN_TYPE_SAMPLER2D, KILN_TYPE_SAMPLER_CUBE, KILN_TYPE_BLOCK};
    bool listed = from->version == 1;
    uint32_t number = 0;
    at = get_below(at, listed ? KILN_COUNT(format_1) : KILN_TYPE_ALL_BITS, &number);
    *type = at && listed ? format_1[number] : (kiln_type)number;
    bool valid = *type == KILN_TYPE_NONE || (kiln_is_type(*type) && kiln_type_length(*type) > 0);
    return valid ? at : NULL;
}

static const uint8_t *get_value(decoder *from, const uint8_t *at, kiln_value *value) {
    at = get_type(from, at, &value->type);
    if (!at || value->type == KILN_TYPE_NONE) {
        return at;
    }
    void *components = kiln_is_literal(value->type) ? &value->as : NULL;
    if (kiln_is_array(value->type)) {
        components = allocate_items(from, 1, kiln_component_count(value->type),
                                    kiln_literal_size(value->type));
        value->as.elements = components;
    }
    return components ? get_components(from, at, value->type, components) : NULL;
}

static const uint8_t *get_fields(decoder *from, const uint8_t *at, const kiln_record_type *type,
                                 uint32_t first, uint32_t count, void *record);

static const uint8_t *get_record(decoder *from, const uint8_t *at, const kiln_record_type *type,
                                 void *record) {
    return get_fields(from, at, type, 0, type->field_count, record);
}

uint32_t kiln_record_least_size(const kiln_record_type *type, uint32_t version) {
    uint32_t count = type->tail ? type->tail : type->field_count;
    uint32_t least = count;
    for (uint32_t i = 0; version < KILN_FORMAT_VERSION && i < count; i++) {
        least -= type->fields[i].since > version;
    }
    return least;
}

static const uint8_t *get_list(decoder *from, const uint8_t *at, const kiln_field *field,
                               void *record) {
    const kiln_record_type *type = field->type;
    uint32_t count = 0;
    at = get_number(at, &count);
    uint32_t least = kiln_record_least_size(type, from->version);
    char *items = at && at <= from->end && from->depth < DEEPEST_LIST
                      ? allocate_items(from, count, least, type->size)
                      : NULL;
    if (!items) {
        return NULL;
    }
    kiln_field_set_list(field, record, items, count);
    from->depth++;
    for (uint32_t i = 0; at && i < count; i++) {
        at = get_record(from, at, type, items + i * type->size);
    }
    from->depth--;
    return at;
}

static inline const uint8_t *get_field(decoder *from, const uint8_t *at, const kiln_field *field,
                                       void *record) {
    void *to = (char *)record + field->offset;
    switch (field->kind) {
    case KILN_FIELD_BOOL:
        return get_byte(at, 2, to);
    case KILN_FIELD_U8:
        return get_byte(at, 256, to);
    case KILN_FIELD_U32:
    case KILN_FIELD_I32:
        return get_number(at, to);
    case KILN_FIELD_U64:
        *(uint64_t *)to = kiln_load64(at);
        return at + sizeof(uint64_t);
    case KILN_FIELD_ENUM:
        return get_below(at, field->names->count, to);
    case KILN_FIELD_FLOAT:
        return get_float(at, to);
    case KILN_FIELD_DOUBLE:
        return get_double(at, to);
    case KILN_FIELD_TEXT:
        return get_text(at, field->optional, to);
    case KILN_FIELD_ID:
        return get_id(at, field->optional, to);
    case KILN_FIELD_TYPE:
        return get_type(from, at, to);
    case KILN_FIELD_VALUE:
        return get_value(from, at, to);
    case KILN_FIELD_RECORD:
        return get_record(from, at, field->type, to);
    case KILN_FIELD_LIST:
        kiln_field_set_list(field, record, NULL, 0);
        return *at ? get_list(from, at, field, record) : at + 1;
    }
    return NULL;
}

static const uint8_t *refuse(decoder *from, const kiln_record_type *type, const kiln_field *field) {
    if (!from->explained) {
        kiln_fail(from->error, KILN_ERROR_DAMAGED, "%s%s%s is missing or out of range", type->name,
                  field->name[0] ? "." : "", field->name);
        from->explained = true;
    }
    return NULL;
}

/* Whether a decoded field has a value that this version has. */
static bool is_of_version(const kiln_field *field, const void *record, uint32_t version) {
    return field->kind != KILN_FIELD_ENUM || *(const uint32_t *)kiln_field_at(field, record) <
                                                 kiln_enum_count_in(field->names, version);
}

/* The fields that the file's version lacks stay zero, unless they are inferred. */
static const uint8_t *get_older_fields(decoder *from, const uint8_t *at,
                                       const kiln_record_type *type, uint32_t first, uint32_t count,
                                       void *record) {
    const kiln_field *last = type->fields + first + count;
    for (const kiln_field *field = type->fields + first; field < last; field++) {
        if (field->since > from->version) {
            if (field->infer) {
                field->infer(record);
            }
            continue;
        }
        at = get_field(from, at, field, record);
        if (!at || at > from->end || !is_of_version(field, record, from->version)) {
            return refuse(from, type, field);
        }
    }
    return at;
}

static const uint8_t *get_fields(decoder *from, const uint8_t *at, const kiln_record_type *type,
                                 uint32_t first, uint32_t count, void *record) {
    if (from->version < KILN_FORMAT_VERSION) {
        return get_older_fields(from, at, type, first, count, record);
    }
    const uint8_t *end = from->end;
    const kiln_field *last = type->fields + first + count;
    for (const kiln_field *field = type->fields + first; field < last; field++) {
        /* Most fields are numbers, and a branch costs less than the switch. */
        at = field->kind == KILN_FIELD_U32
                 ? get_number(at, (void *)((char *)record + field->offset))
                 : get_field(from, at, field, record);
        if (!at || at > end) {
            return refuse(from, type, field);
        }
    }
    return at;
}

/* Starts `asset` as a copy of an earlier one, whose tail it keeps. */
static bool reuse_tail(decoder *from, const uint8_t *at, const kiln_record_type *type,
                       void *asset) {
    uint32_t back = *at;
    /* Further back than there are tails, the ring is still zeroed. */
    const tail *earlier =
        &from->tails[(from->tail_count + KILN_TAIL_REACH - back) % KILN_TAIL_REACH];
    from->reused += earlier->size;
    if (back > KILN_TAIL_REACH || !earlier->asset ||
        from->reused > KILN_TAIL_REUSE_RATIO * (uint64_t)(at - from->start)) {
        return false;
    }
    memcpy(asset, earlier->asset, type->size);
    ((kiln_id *)asset)->text = NULL;
    return true;
}

static const uint8_t *get_asset(decoder *from, const uint8_t *at, const kiln_record_type *type,
                                void *asset) {
    if (type->tail && *at && reuse_tail(from, at, type, asset)) {
        return get_fields(from, at + 1, type, 0, type->tail, asset);
    }
    memset(asset, 0, type->size);
    if (!type->tail) {
        return get_record(from, at, type, asset);
    }
    if (*at) {
        kiln_fail(from->error, KILN_ERROR_DAMAGED, "a %s reuses a tail that it may not",
                  type->name);
        return NULL;
    }
    const uint8_t *start = get_fields(from, at + 1, type, 0, type->tail, asset);
    at = start ? get_fields(from, start, type, type->tail, type->field_count - type->tail, asset)
               : NULL;
    if (at) {
        from->tails[from->tail_count++ % KILN_TAIL_REACH] = (tail){asset, (size_t)(at - start)};
    }
    return at;
}

bool kiln_assets_decode(kiln_list assets, uint32_t version, const uint8_t *bytes, size_t size,
                        kiln_arena *arena, kiln_error *error) {
    decoder from = {
        .start = bytes, .end = bytes + size, .arena = arena, .error = error, .version = version};
    const uint8_t *at = bytes;
    for (uint32_t i = 0; i < assets.count; i++) {
        kiln_id *asset = (void *)kiln_list_at(assets, i);
        at = get_asset(&from, at, assets.type, asset);
        if (!at) {
            return kiln_blame(error, assets.type->name, asset->text);
        }
    }
    return at == from.end ||
           kiln_fail(error, KILN_ERROR_DAMAGED, "bytes follow the last %s", assets.type->name);
}
