/* Records to bytes. A record's hash is that of its bytes, so both come from one walk. */
#include "runtime/format/coding.h"

#include "runtime/base/hash.h"
#include "runtime/base/type.h"
#include "runtime/format/bytes.h"

typedef struct encoder {
    kiln_buffer *out; /* NULL to hash instead */
    const kiln_allocator *allocator;
    kiln_error *error;
    bool failed;
    uint64_t hash;
    size_t used;
    uint8_t pending[512];
} encoder;

static void emit(encoder *to, const void *bytes, size_t size) {
    if (!to->out) {
        to->hash = kiln_hash(bytes, size, to->hash);
    } else if (!to->failed) {
        to->failed = !kiln_buffer_append(to->out, to->allocator, bytes, size, to->error);
    }
}

static void flush(encoder *to) {
    emit(to, to->pending, to->used);
    to->used = 0;
}

/* `size` is at most that of `pending`. */
static uint8_t *take(encoder *to, size_t size) {
    if (size > sizeof to->pending - to->used) {
        flush(to);
    }
    to->used += size;
    return to->pending + to->used - size;
}

static void put_number(encoder *to, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        *take(to, 1) = (uint8_t)(number | 0x80);
    }
    *take(to, 1) = (uint8_t)number;
}

static uint32_t bits32(const void *at) {
    uint32_t bits = 0;
    memcpy(&bits, at, sizeof bits);
    return bits;
}

static uint64_t bits64(const void *at) {
    uint64_t bits = 0;
    memcpy(&bits, at, sizeof bits);
    return bits;
}

static void put_text(encoder *to, const char *text) {
    text = text ? text : "";
    size_t size = strlen(text) + 1;
    if (size <= sizeof to->pending) {
        memcpy(take(to, size), text, size);
    } else {
        flush(to);
        emit(to, text, size);
    }
}

/* Only an ID's hash is ever compared, and a caller's own may have no text. */
static void put_id(encoder *to, const kiln_id *id) {
    if (to->out) {
        put_text(to, id->text);
    } else {
        kiln_store64(take(to, 8), id->hash);
    }
}

static void put_value(encoder *to, const kiln_value *value) {
    put_number(to, value->type);
    kiln_type base = kiln_type_base(value->type);
    const uint8_t *components = kiln_value_components(value);
    for (size_t i = 0; i < kiln_component_count(value->type); i++) {
        if (base == KILN_TYPE_FLOAT) {
            kiln_store32(take(to, 4), bits32(components + 4 * i));
        } else if (base == KILN_TYPE_BOOL) {
            put_number(to, components[i]);
        } else {
            put_number(to, bits32(components + 4 * i));
        }
    }
}

static void put_record(encoder *to, const kiln_record_type *type, const void *record);

static void put_list(encoder *to, kiln_list list) {
    put_number(to, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        put_record(to, list.type, kiln_list_at(list, i));
    }
}

static void put_field(encoder *to, const kiln_field *field, const void *record) {
    const void *at = kiln_field_at(field, record);
    switch (field->kind) {
    case KILN_FIELD_BOOL:
    case KILN_FIELD_U8:
        put_number(to, *(const uint8_t *)at);
        break;
    case KILN_FIELD_U32:
    case KILN_FIELD_I32:
    case KILN_FIELD_ENUM:
    case KILN_FIELD_TYPE:
        put_number(to, bits32(at));
        break;
    case KILN_FIELD_FLOAT:
        kiln_store32(take(to, 4), bits32(at));
        break;
    case KILN_FIELD_U64:
    case KILN_FIELD_DOUBLE:
        kiln_store64(take(to, 8), bits64(at));
        break;
    case KILN_FIELD_TEXT:
        put_text(to, *(const char *const *)at);
        break;
    case KILN_FIELD_ID:
        put_id(to, at);
        break;
    case KILN_FIELD_VALUE:
        put_value(to, at);
        break;
    case KILN_FIELD_RECORD:
        put_record(to, field->type, at);
        break;
    case KILN_FIELD_LIST:
        put_list(to, kiln_field_list(field, record));
        break;
    }
}

static void put_fields(encoder *to, const kiln_field *fields, uint32_t count, const void *record) {
    for (uint32_t i = 0; i < count; i++) {
        if (to->out || !fields[i].storage) {
            put_field(to, &fields[i], record);
        }
    }
}

static void put_record(encoder *to, const kiln_record_type *type, const void *record) {
    put_fields(to, type->fields, type->field_count, record);
}

static uint64_t hash_fields(const kiln_field *fields, uint32_t count, const void *record) {
    encoder to = {0};
    put_fields(&to, fields, count, record);
    flush(&to);
    return to.hash;
}

uint64_t kiln_record_hash(const kiln_record_type *type, const void *record) {
    return hash_fields(type->fields, type->field_count, record);
}

typedef struct tail {
    uint64_t hash;
    uint64_t size;
} tail;

typedef struct tails {
    size_t section_start;
    uint64_t reused; /* bytes */
    uint32_t count;
    tail latest[KILN_TAIL_REACH]; /* a ring */
} tails;

static size_t written(const encoder *to) {
    return to->out->size + to->used;
}

/* How many tails back one with this hash lies; 0 if none does, or reusing it is not allowed. */
static uint32_t reuse_tail(tails *seen, uint64_t hash, uint64_t section_size) {
    for (uint32_t back = 1; back <= KILN_TAIL_REACH && back <= seen->count; back++) {
        const tail *earlier = &seen->latest[(seen->count - back) % KILN_TAIL_REACH];
        if (earlier->hash == hash &&
            seen->reused + earlier->size <= KILN_TAIL_REUSE_RATIO * section_size) {
            seen->reused += earlier->size;
            return back;
        }
    }
    return 0;
}

static void put_tailed(encoder *to, const kiln_record_type *type, const void *asset, tails *seen) {
    const kiln_field *fields = type->fields + type->tail;
    uint32_t count = type->field_count - type->tail;
    uint64_t hash = hash_fields(fields, count, asset);
    uint32_t back = reuse_tail(seen, hash, written(to) - seen->section_start);
    put_number(to, back);
    put_fields(to, type->fields, type->tail, asset);
    if (back == 0) {
        size_t start = written(to);
        put_fields(to, fields, count, asset);
        seen->latest[seen->count++ % KILN_TAIL_REACH] = (tail){hash, written(to) - start};
    }
}

bool kiln_assets_encode(kiln_list assets, kiln_buffer *out, const kiln_allocator *allocator,
                        kiln_error *error) {
    encoder to = {.out = out, .allocator = allocator, .error = error};
    tails seen = {.section_start = out->size};
    for (uint32_t i = 0; i < assets.count; i++) {
        if (assets.type->tail) {
            put_tailed(&to, assets.type, kiln_list_at(assets, i), &seen);
        } else {
            put_record(&to, assets.type, kiln_list_at(assets, i));
        }
    }
    flush(&to);
    return !to.failed;
}
