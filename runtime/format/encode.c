/* Records to bytes. A record's hash is that of its bytes, so both come from one walk. */
#include "runtime/format/coding.h"

#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/render/contract.h"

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
    if (value->type == KILN_TYPE_BOOL) {
        put_number(to, value->as.boolean);
    } else if (value->type == KILN_TYPE_INT || value->type == KILN_TYPE_UINT) {
        put_number(to, value->as.natural);
    }
    for (uint32_t i = 0; i < kiln_traits_of(value->type)->float_count; i++) {
        kiln_store32(take(to, 4), bits32(&value->as.floats[i]));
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

static void put_record(encoder *to, const kiln_record_type *type, const void *record) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (to->out || !type->fields[i].storage) {
            put_field(to, &type->fields[i], record);
        }
    }
}

bool kiln_list_encode(kiln_list list, kiln_buffer *out, const kiln_allocator *allocator,
                      kiln_error *error) {
    encoder to = {.out = out, .allocator = allocator, .error = error};
    put_list(&to, list);
    flush(&to);
    return !to.failed;
}

uint64_t kiln_record_hash(const kiln_record_type *type, const void *record) {
    encoder to = {0};
    put_record(&to, type, record);
    flush(&to);
    return to.hash;
}

static uint64_t field_hash(const kiln_field *field, const void *record) {
    encoder to = {0};
    put_field(&to, field, record);
    flush(&to);
    return to.hash;
}

bool kiln_field_equal(const kiln_field *field, const void *record, const void *other) {
    return field_hash(field, record) == field_hash(field, other);
}
