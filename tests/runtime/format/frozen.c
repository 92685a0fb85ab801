#include "tests/runtime/format/frozen.h"

#include "runtime/format/kinds.h"
#include "tests/runtime/catalogue/sample.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    MAX_FIELDS = 512
};

static kiln_error error;

kiln_catalogue *frozen_open(const char *path) {
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

typedef struct field_set {
    const kiln_field *fields[MAX_FIELDS];
    uint32_t count;
} field_set;

/* Returns whether it is new. */
static bool set_add(field_set *set, const kiln_field *field) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->fields[i] == field) {
            return false;
        }
    }
    require(set->count < MAX_FIELDS, "raise MAX_FIELDS");
    set->fields[set->count++] = field;
    return true;
}

/* Adds each field that is not zero, here or below. */
static void note_used(const kiln_record_type *type, const void *record, field_set *used) {
    const void *zeroed = scratch_allocate(type->size);
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->storage || !field_equal(field, record, zeroed)) {
            set_add(used, field);
        }
        if (field->kind == KILN_FIELD_RECORD) {
            note_used(field->type, kiln_field_at(field, record), used);
        } else if (field->kind == KILN_FIELD_LIST) {
            kiln_list list = kiln_field_list(field, record);
            for (uint32_t i = 0; i < list.count; i++) {
                note_used(list.type, kiln_list_at(list, i), used);
            }
        }
    }
}

static const char *list_unused(const kiln_record_type *type, uint32_t format, field_set *used,
                               field_set *seen) {
    const char *names = "";
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        bool is_newer_kind = type == &kiln_contents_record &&
                             kiln_format_of((kiln_kind)(field - type->fields))->since > format;
        if (field->since > format || is_newer_kind) {
            continue;
        }
        if (set_add(used, field)) {
            names = scratch_format("%s%s.%s ", names, type->name, field->name);
        }
        if (field->type && set_add(seen, field)) {
            names = scratch_format("%s%s", names, list_unused(field->type, format, used, seen));
        }
    }
    return names;
}

const char *frozen_unused_fields(const char *const *paths, uint32_t format) {
    field_set used = {0}, seen = {0};
    for (; *paths; paths++) {
        kiln_catalogue *catalogue = frozen_open(*paths);
        assert_ok(kiln_catalogue_verify(catalogue, &error), error);
        note_used(&kiln_contents_record, kiln_catalogue_get_contents(catalogue), &used);
        kiln_release(catalogue);
    }
    return list_unused(&kiln_contents_record, format, &used, &seen);
}

/* How a release spells, packs and filters is its own affair. What users see of these is compared by
 * the tests of pixels and of drawing. */
static bool may_differ(const kiln_record_type *type, const kiln_field *field, bool glyph_page) {
    const char *name = scratch_format(" %s.%s ", type->name, field->name);
    return field->storage ||
           strstr(" stage.glsl stage.spans material.unmerged_reason image.content_hash glyph.x "
                  "glyph.y ",
                  name) ||
           (glyph_page && strstr(" image.width image.height ", name));
}

static void assert_alike(const kiln_record_type *type, const void *old, const void *new,
                         uint32_t format, const char *where) {
    bool glyph_page = type == &kiln_image_record && strchr(((const kiln_id *)old)->text, '#');
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        const char *here = scratch_format("%s.%s", where, field->name);
        if (field->since > format || may_differ(type, field, glyph_page)) {
            continue;
        }
        if (field->kind == KILN_FIELD_RECORD) {
            assert_alike(field->type, kiln_field_at(field, old), kiln_field_at(field, new), format,
                         here);
        } else if (field->kind == KILN_FIELD_LIST) {
            kiln_list olds = kiln_field_list(field, old), news = kiln_field_list(field, new);
            require(olds.count == news.count, "%s had %u, and has %u", here, olds.count,
                    news.count);
            for (uint32_t i = 0; i < olds.count; i++) {
                assert_alike(olds.type, kiln_list_at(olds, i), kiln_list_at(news, i), format,
                             scratch_format("%s[%u]", here, i));
            }
        } else {
            require(field_equal(field, old, new), "%s has changed", here);
        }
    }
}

void assert_same_assets(const char *frozen, const char *today, uint32_t format) {
    kiln_catalogue *old = frozen_open(frozen), *new = frozen_open(today);
    assert_alike(&kiln_contents_record, kiln_catalogue_get_contents(old),
                 kiln_catalogue_get_contents(new), format, "contents");
    kiln_release(old);
    kiln_release(new);
}
