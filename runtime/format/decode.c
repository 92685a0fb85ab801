/* Bytes to records. Every byte is read once, and what may be reused is bounded, so time and memory
 * follow the size of the input, whatever it says. */
#include "runtime/format/coding.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/type.h"
#include "runtime/format/reader.h"

enum {
    /* Properties hold properties, and materials materials, so the tables alone set no bound. */
    DEEPEST_LIST = KILN_MAX_PROPERTY_DEPTH + 4
};

typedef struct tail {
    const void *asset;
    size_t size;
} tail;

typedef struct tails {
    uint64_t reused; /* bytes */
    uint32_t count;
    tail latest[KILN_TAIL_REACH]; /* a ring */
} tails;

const uint8_t *kiln_get_long_number(const uint8_t *at, uint32_t *number) {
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

/* Room for `count` items that take at least `least` bytes each. No byte stands for two items, so a
 * section's counts cannot between them ask for more than it could fill. */
static void *allocate_items(kiln_decoder *from, uint32_t count, uint32_t least, size_t size) {
    from->listed += (uint64_t)count * least;
    if (from->listed > (uint64_t)(from->end - from->start)) {
        return NULL;
    }
    void *items = kiln_arena_allocate(from->arena, count, size, from->error);
    from->explained = !items;
    return items;
}

static const uint8_t *get_components(const kiln_decoder *from, const uint8_t *at, kiln_type type,
                                     void *components) {
    kiln_type base = kiln_type_base(type);
    for (size_t i = 0; at && i < kiln_component_count(type); i++) {
        if (at > from->end) {
            return NULL;
        }
        if (base == KILN_TYPE_FLOAT) {
            at = kiln_get_float(at, (float *)components + i);
        } else if (base == KILN_TYPE_BOOL) {
            at = kiln_get_byte(at, 2, (bool *)components + i);
        } else {
            at = kiln_get_number(at, (uint32_t *)components + i);
        }
    }
    return at;
}

const uint8_t *kiln_get_type(const kiln_decoder *from, const uint8_t *at, kiln_type *type) {
    static const kiln_type format_1[] = {
        KILN_TYPE_NONE,      KILN_TYPE_FLOAT,        KILN_TYPE_INT,  KILN_TYPE_UINT, KILN_TYPE_BOOL,
        KILN_TYPE_VEC2,      KILN_TYPE_VEC3,         KILN_TYPE_VEC4, KILN_TYPE_MAT3, KILN_TYPE_MAT4,
        KILN_TYPE_SAMPLER2D, KILN_TYPE_SAMPLER_CUBE, KILN_TYPE_BLOCK};
    bool listed = from->version == 1;
    uint32_t number = 0;
    at = kiln_get_below(at, listed ? KILN_COUNT(format_1) : KILN_TYPE_ALL_BITS, &number);
    *type = at && listed ? format_1[number] : (kiln_type)number;
    bool valid = *type == KILN_TYPE_NONE || (kiln_is_type(*type) && kiln_type_length(*type) > 0);
    return valid ? at : NULL;
}

const uint8_t *kiln_get_value(kiln_decoder *from, const uint8_t *at, kiln_value *value) {
    at = kiln_get_type(from, at, &value->type);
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

uint32_t kiln_record_least_size(const kiln_record_type *type, uint32_t version) {
    uint32_t count = type->tail ? type->tail : type->field_count;
    uint32_t least = count;
    for (uint32_t i = 0; version < KILN_FORMAT_VERSION && i < count; i++) {
        least -= type->fields[i].since > version;
    }
    return least;
}

const uint8_t *kiln_get_list(kiln_decoder *from, const uint8_t *at, const kiln_field *field,
                             void *record) {
    const kiln_record_type *type = field->type;
    uint32_t count = 0;
    at = kiln_get_number(at, &count);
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
        at = type->read(from, at, 0, type->field_count, items + i * type->size);
    }
    from->depth--;
    return at;
}

const uint8_t *kiln_refuse_field(kiln_decoder *from, const char *record_name,
                                 const kiln_field *field) {
    if (!from->explained) {
        kiln_fail(from->error, KILN_ERROR_DAMAGED, "%s%s%s is missing or out of range", record_name,
                  field->name[0] ? "." : "", field->name);
        from->explained = true;
    }
    return NULL;
}

/* Starts `asset` as a copy of an earlier one, whose tail it keeps. */
static bool reuse_tail(const kiln_decoder *from, tails *seen, const uint8_t *at,
                       const kiln_record_type *type, void *asset) {
    uint32_t back = *at;
    /* Further back than there are tails, the ring is still zeroed. */
    const tail *earlier = &seen->latest[(seen->count + KILN_TAIL_REACH - back) % KILN_TAIL_REACH];
    seen->reused += earlier->size;
    if (back > KILN_TAIL_REACH || !earlier->asset ||
        seen->reused > KILN_TAIL_REUSE_RATIO * (uint64_t)(at - from->start)) {
        return false;
    }
    memcpy(asset, earlier->asset, type->size);
    ((kiln_id *)asset)->text = NULL;
    return true;
}

static const uint8_t *get_asset(kiln_decoder *from, tails *seen, const uint8_t *at,
                                const kiln_record_type *type, void *asset) {
    if (type->tail && *at && reuse_tail(from, seen, at, type, asset)) {
        return type->read(from, at + 1, 0, type->tail, asset);
    }
    memset(asset, 0, type->size);
    if (!type->tail) {
        return type->read(from, at, 0, type->field_count, asset);
    }
    if (*at) {
        kiln_fail(from->error, KILN_ERROR_DAMAGED, "a %s reuses a tail that it may not",
                  type->name);
        return NULL;
    }
    const uint8_t *start = type->read(from, at + 1, 0, type->tail, asset);
    at = start ? type->read(from, start, type->tail, type->field_count, asset) : NULL;
    if (at) {
        seen->latest[seen->count++ % KILN_TAIL_REACH] = (tail){asset, (size_t)(at - start)};
    }
    return at;
}

bool kiln_assets_decode(kiln_list assets, uint32_t version, const uint8_t *bytes, size_t size,
                        kiln_arena *arena, kiln_error *error) {
    kiln_decoder from = {
        .start = bytes, .end = bytes + size, .arena = arena, .error = error, .version = version};
    tails seen = {0};
    const uint8_t *at = bytes;
    for (uint32_t i = 0; i < assets.count; i++) {
        kiln_id *asset = (void *)kiln_list_at(assets, i);
        at = get_asset(&from, &seen, at, assets.type, asset);
        if (!at) {
            return kiln_blame(error, assets.type->name, asset->text);
        }
    }
    return at == from.end ||
           kiln_fail(error, KILN_ERROR_DAMAGED, "bytes follow the last %s", assets.type->name);
}
