#include "runtime/format/record.h"

#include "runtime/base/type.h"

static bool adopt_text(const char **text, kiln_arena *arena, kiln_error *error) {
    if (!*text) {
        return true;
    }
    *text = kiln_arena_copy_text(arena, *text, error);
    return *text != NULL;
}

static bool adopt_bytes(const void **bytes, size_t count, size_t size, kiln_arena *arena,
                        kiln_error *error) {
    if (!*bytes) {
        return true;
    }
    *bytes = kiln_arena_copy(arena, *bytes, count, size, error);
    return *bytes != NULL;
}

static bool adopt_value(kiln_value *value, kiln_arena *arena, kiln_error *error) {
    if (kiln_is_array(value->type)) {
        return adopt_bytes(&value->as.elements, kiln_literal_size(value->type), 1, arena, error);
    }
    return value->type != KILN_TYPE_BLOCK ||
           adopt_bytes(&value->as.block.data, value->as.block.size, 1, arena, error);
}

static bool adopt(const kiln_record_type *type, void *record, kiln_arena *arena, kiln_error *error);

static void *copy_list(kiln_list list, kiln_arena *arena, kiln_error *error) {
    char *items = kiln_arena_copy(arena, list.items, list.count, list.type->size, error);
    for (uint32_t i = 0; items && i < list.count; i++) {
        if (!adopt(list.type, items + i * list.type->size, arena, error)) {
            return NULL;
        }
    }
    return items;
}

static bool adopt_list(const kiln_field *field, void *record, kiln_arena *arena,
                       kiln_error *error) {
    kiln_list list = kiln_field_list(field, record);
    if (!list.items) {
        return true;
    }
    void *items = copy_list(list, arena, error);
    kiln_field_set_list(field, record, items, list.count);
    return items != NULL;
}

static bool adopt_field(const kiln_field *field, void *record, kiln_arena *arena,
                        kiln_error *error) {
    void *at = (char *)record + field->offset;
    switch (field->kind) {
    case KILN_FIELD_TEXT:
        return adopt_text(at, arena, error);
    case KILN_FIELD_ID:
        return adopt_text(&((kiln_id *)at)->text, arena, error);
    case KILN_FIELD_VALUE:
        return adopt_value(at, arena, error);
    case KILN_FIELD_RECORD:
        return adopt(field->type, at, arena, error);
    case KILN_FIELD_LIST:
        return adopt_list(field, record, arena, error);
    default:
        return true;
    }
}

/* Replaces each pointer of a shallow copy by one to a copy in the arena. */
static bool adopt(const kiln_record_type *type, void *record, kiln_arena *arena,
                  kiln_error *error) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!adopt_field(&type->fields[i], record, arena, error)) {
            return false;
        }
    }
    return true;
}

void *kiln_record_copy(const kiln_record_type *type, const void *record, kiln_arena *arena,
                       kiln_error *error) {
    return copy_list((kiln_list){type, record, 1}, arena, error);
}
