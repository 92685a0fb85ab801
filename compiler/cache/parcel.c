#include "compiler/cache/parcel.h"

#include "runtime/format/coding.h"

static const kiln_allocator heap = {0};

void parcel_put(parcel *to, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(must(kiln_buffer_extend(&to->bytes, &heap, size, NULL)), bytes, size);
    }
}

void parcel_put_number(parcel *to, uint64_t number) {
    parcel_put(to, &number, sizeof number);
}

void parcel_put_text(parcel *to, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    parcel_put_number(to, size);
    parcel_put(to, text, size);
}

void parcel_put_asset(parcel *to, const kiln_record_type *type, const void *info) {
    static const char padding[KILN_DECODE_PADDING];
    parcel encoded = {0};
    if (!kiln_assets_encode((kiln_list){type, info, 1}, &encoded.bytes, &heap, NULL)) {
        end_for_lack_of_memory();
    }
    parcel_put_number(to, encoded.bytes.size);
    parcel_put(to, encoded.bytes.data, encoded.bytes.size);
    parcel_put(to, padding, sizeof padding);
    parcel_free(&encoded);
}

void parcel_free(parcel *self) {
    kiln_buffer_free(&self->bytes, &heap);
}

const void *parcel_take(parcel_reader *from, uint64_t size) {
    from->failed = from->failed || size > (size_t)(from->end - from->at);
    if (from->failed) {
        return NULL;
    }
    from->at += size;
    return from->at - size;
}

void parcel_take_copy(parcel_reader *from, void *value, size_t size) {
    const void *bytes = parcel_take(from, size);
    if (bytes) {
        memcpy(value, bytes, size);
    } else {
        memset(value, 0, size);
    }
}

uint64_t parcel_take_number(parcel_reader *from) {
    uint64_t number;
    parcel_take_copy(from, &number, sizeof number);
    return number;
}

const char *parcel_take_text(parcel_reader *from) {
    uint64_t size = parcel_take_number(from);
    const char *text = size ? parcel_take(from, size) : NULL;
    from->failed = from->failed || (text && text[size - 1] != '\0');
    return from->failed ? NULL : text;
}

void parcel_take_asset(parcel_reader *from, const kiln_record_type *type, kiln_arena *arena,
                       void *info) {
    uint64_t size = parcel_take_number(from);
    const uint8_t *bytes = parcel_take(from, size);
    from->failed = !parcel_take(from, KILN_DECODE_PADDING) ||
                   !kiln_assets_decode((kiln_list){type, info, 1}, KILN_FORMAT_VERSION, bytes,
                                       (size_t)size, arena, NULL);
}
