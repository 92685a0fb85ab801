/* Finding the fields of some sort wherever they lie in a record. */
#include "runtime/format/record.h"

/* The types that led to one. Records may hold their like. */
typedef struct type_path {
    const kiln_record_type *type;
    const struct type_path *outer;
} type_path;

static bool leads_to(type_path path, kiln_field_test *wanted) {
    for (const type_path *outer = path.outer; outer; outer = outer->outer) {
        if (outer->type == path.type) {
            return false;
        }
    }
    for (uint32_t i = 0; i < path.type->field_count; i++) {
        const kiln_field *field = &path.type->fields[i];
        if (wanted(field) || (field->type && leads_to((type_path){field->type, &path}, wanted))) {
            return true;
        }
    }
    return false;
}

bool kiln_record_has(const kiln_record_type *type, kiln_field_test *wanted) {
    return leads_to((type_path){type, NULL}, wanted);
}

static kiln_list records_in(const kiln_field *field, const void *record) {
    if (field->kind == KILN_FIELD_LIST) {
        return kiln_field_list(field, record);
    }
    return (kiln_list){field->type, kiln_field_at(field, record), field->type ? 1 : 0};
}

bool kiln_record_visit(const kiln_record_type *type, const void *record, kiln_field_test *wanted,
                       kiln_field_visitor *visit, void *user) {
    bool going = true;
    for (uint32_t i = 0; going && i < type->field_count; i++) {
        const kiln_field *field = &type->fields[i];
        if (wanted(field)) {
            going = visit(user, field, record);
            continue;
        }
        kiln_list inner = records_in(field, record);
        uint32_t count = inner.count > 0 && kiln_record_has(inner.type, wanted) ? inner.count : 0;
        for (uint32_t j = 0; going && j < count; j++) {
            going = kiln_record_visit(inner.type, kiln_list_at(inner, j), wanted, visit, user);
        }
    }
    return going;
}
