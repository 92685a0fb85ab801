#include "runtime/format/record.h"

#include "runtime/format/coding.h"
#include "runtime/format/payload.h"
#include "runtime/format/reader.h"
#include "tests/runtime/catalogue/sample.h"

static kiln_error error;

static void for_each_type(const kiln_record_type *type, void (*visit)(const kiln_record_type *)) {
    visit(type);
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].type && type->fields[i].type != type) {
            for_each_type(type->fields[i].type, visit);
        }
    }
}

static const struct {
    const char *word; /* in fixtures/stored-fields.txt */
    size_t size;
} kinds[] = {
    [KILN_FIELD_BOOL] = {"bool", 1},
    [KILN_FIELD_U8] = {"u8", 1},
    [KILN_FIELD_U32] = {"u32", 4},
    [KILN_FIELD_I32] = {"i32", 4},
    [KILN_FIELD_U64] = {"u64", 8},
    [KILN_FIELD_ENUM] = {NULL, 4},
    [KILN_FIELD_FLOAT] = {"f32", 4},
    [KILN_FIELD_DOUBLE] = {"f64", 8},
    [KILN_FIELD_TEXT] = {"text", sizeof(char *)},
    [KILN_FIELD_ID] = {"id", sizeof(kiln_id)},
    [KILN_FIELD_TYPE] = {"type", 4},
    [KILN_FIELD_VALUE] = {"value", sizeof(kiln_value)},
    [KILN_FIELD_LIST] = {NULL, sizeof(void *)},
};

/* Padding is the bytes before a member, or the struct's end, that its alignment explains. */
static void assert_no_member_is_missing(const kiln_record_type *type) {
    size_t *sizes = scratch_allocate(type->size * sizeof *sizes);
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        bool nested = field->kind == KILN_FIELD_RECORD;
        sizes[field->offset] = nested ? field->type->size : kinds[field->kind].size;
        if (field->kind == KILN_FIELD_LIST) {
            sizes[field->count_offset] = sizeof(uint32_t);
        }
    }
    size_t end = 0;
    for (size_t at = 0; at <= type->size; at++) {
        size_t size = at < type->size ? sizes[at] : type->size;
        if (size > 0) {
            size_t alignment = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : 1;
            require(at >= end && at - end < alignment, "%s: no field fits offset %zu", type->name,
                    end);
            end = at + size;
        }
    }
}

TEST(the_tables_cover_their_structs) {
    for_each_type(&kiln_contents_record, assert_no_member_is_missing);
}

static const char *describe(const kiln_field *field) {
    switch (field->kind) {
    case KILN_FIELD_ENUM:
        return scratch_format("<%s>", field->names->what);
    case KILN_FIELD_RECORD:
        return field->type->name;
    case KILN_FIELD_LIST:
        return scratch_format("%s[]", field->type->name);
    default:
        return scratch_format("%s%s", kinds[field->kind].word, field->optional ? "?" : "");
    }
}

static void assert_pinned(const char *row) {
    static const char *pins;
    pins = pins ? pins : scratch_read((scratch){"fixtures"}, "stored-fields.txt", NULL);
    require(strstr(pins, scratch_format("\n%s\n", row)),
            "fixtures/stored-fields.txt lacks this line:\n%s", row);
}

static void assert_enum_is_pinned(const kiln_names *names) {
    const char *row = scratch_format("<%s>:", names->what);
    for (uint32_t i = 0; i < names->count; i++) {
        row = scratch_format("%s%s %s", row, i ? "," : "", names->words[i]);
        uint32_t since = 1;
        while (i >= kiln_enum_count_in(names, since)) {
            since++;
        }
        row = since > 1 ? scratch_format("%s (%u)", row, since) : row;
    }
    assert_pinned(row);
}

static void assert_type_is_pinned(const kiln_record_type *type) {
    const char *row = scratch_format("%s:", type->name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const kiln_field *field = &type->fields[i];
        const char *name = field->name[0] ? scratch_format(" %s", field->name) : "";
        row = scratch_format("%s%s%s %s", row, i ? "," : "", name, describe(field));
        if (field->since) {
            row = scratch_format("%s (%u)", row, field->since);
        }
        if (field->names) {
            assert_enum_is_pinned(field->names);
        }
    }
    assert_pinned(row);
}

TEST(stored_fields_and_enum_values_keep_their_order) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        for_each_type(kiln_contents_record.fields[kind].type, assert_type_is_pinned);
    }
}

TEST(a_hash_follows_what_an_asset_is_and_not_how_it_is_stored) {
    const kiln_contents *original = sample_contents();
    kiln_contents *changed = sample_contents();
    uint64_t hash = kiln_record_hash(&kiln_contents_record, original);
    EDIT(changed->images[0].payload, kiln_payload) = (kiln_payload){1, 2, 3, KILN_CODEC_NONE};
    EDIT(changed->images[0].source_hash, uint64_t) = 4;
    EDIT(changed->materials[0].contract.parameters[1].default_value.as.floats[3], float) = 9;
    assert_int_equal(kiln_record_hash(&kiln_contents_record, changed), hash);

    EDIT(changed->sheets[1].clips[0].frames[1].duration_ms, uint32_t) += 1;
    assert_int_not_equal(kiln_record_hash(&kiln_contents_record, changed), hash);
    for (uint32_t i = 0; i < kiln_sheet_record.field_count; i++) {
        const kiln_field *field = &kiln_sheet_record.fields[i];
        assert_int_equal(field_equal(field, &original->sheets[1], &changed->sheets[1]),
                         strcmp(field->name, "clips") != 0);
    }
}

TEST(every_byte_of_a_long_text_counts_and_is_stored) {
    kiln_contents *contents = sample_contents();
    for (size_t length = 500; length < 530; length++) {
        char *glsl = memset(scratch_allocate(length + 1), ' ', length);
        EDIT(contents->programs[0].vertex.glsl, const char *) = glsl;
        uint64_t hash = kiln_record_hash(&kiln_program_record, contents->programs);
        glsl[length - 1] = ';';
        assert_int_not_equal(kiln_record_hash(&kiln_program_record, contents->programs), hash);
        kiln_catalogue *catalogue = file_open(sample_file_of(contents), &error);
        assert_ok(catalogue, error);
        assert_string_equal(kiln_catalogue_get_contents(catalogue)->programs->vertex.glsl, glsl);
        kiln_release(catalogue);
    }
}

TEST(a_copy_outlives_its_catalogue_and_each_allocation_may_fail) {
    catalogue_file file = sample_file();
    const kiln_contents *copy = NULL;
    for (size_t fail_at = 1; !copy; fail_at++) {
        allocations counts = {.fail_at = fail_at};
        kiln_arena arena = {.allocator = counting_allocator(&counts)};
        kiln_catalogue *catalogue = file_open(file, &error);
        copy = kiln_record_copy(&kiln_contents_record, kiln_catalogue_get_contents(catalogue),
                                &arena, &error);
        kiln_release(catalogue);
        assert_int_equal(copy != NULL, counts.made < fail_at);
        assert_true(copy ? kiln_record_hash(&kiln_contents_record, copy) ==
                               kiln_record_hash(&kiln_contents_record, sample_contents())
                         : error.code == KILN_ERROR_MEMORY);
        kiln_arena_free(&arena);
        assert_int_equal(counts.live, 0);
    }
}

TEST(a_copied_contract_has_its_own_names_and_block_bytes) {
    char text[] = "lights";
    kiln_contract contract = {
        ITEMS(parameters, parameter_count, kiln_parameter,
              {ID(text), KILN_TYPE_BLOCK, text, .default_value = kiln_block(text, 3)})};
    kiln_arena arena = {0};
    const kiln_contract *copy = kiln_record_copy(&kiln_contract_record, &contract, &arena, &error);
    assert_ok(copy, error);
    text[0] = 'n';
    assert_string_equal(copy->parameters[0].key.text, "lights");
    assert_string_equal(copy->parameters[0].uniform, "lights");
    assert_memory_equal(copy->parameters[0].default_value.as.block.data, "lig", 3);
    assert_null(copy->parameters[0].block);
    assert_null(copy->layout.attributes);
    kiln_arena_free(&arena);
}

KILN_DEFINE_RECORD(static const, argument, "argument", kiln_argument, 0,
                   {"key", KILN_FIELD_ID, .offset = offsetof(kiln_argument, key)},
                   {"value", KILN_FIELD_VALUE, .offset = offsetof(kiln_argument, value)});

static bool decode_argument(const void *bytes, size_t size, uint32_t version, kiln_arena *arena,
                            kiln_argument *decoded) {
    uint8_t *padded = memcpy(scratch_allocate(size + KILN_DECODE_PADDING), bytes, size);
    return kiln_assets_decode((kiln_list){&argument, decoded, 1}, version, padded, size, arena,
                              &error);
}

static void assert_array_is_stored_as(kiln_value array, size_t size, kiln_bytes expected) {
    kiln_arena arena = {0};
    kiln_argument given = {ID("k"), array}, decoded;
    const kiln_argument *copy = kiln_record_copy(&argument, &given, &arena, &error);
    assert_ok(copy, error);
    assert_ptr_not_equal(copy->value.as.elements, array.as.elements);
    kiln_buffer bytes = {0};
    assert_ok(kiln_assets_encode((kiln_list){&argument, copy, 1}, &bytes, &arena.allocator, &error),
              error);
    assert_int_equal(bytes.size, expected.size);
    assert_memory_equal(bytes.data, expected.data, expected.size);
    assert_ok(decode_argument(bytes.data, bytes.size, 2, &arena, &decoded), error);
    assert_true(decoded.value.type == array.type);
    assert_memory_equal(decoded.value.as.elements, array.as.elements, size);

    assert_fails(decode_argument(bytes.data, bytes.size, 1, &arena, &decoded), error,
                 KILN_ERROR_DAMAGED);
    for (size_t cut = 0; cut < bytes.size; cut++) {
        assert_fails(decode_argument(bytes.data, cut, 2, &arena, &decoded), error,
                     KILN_ERROR_DAMAGED);
    }
    kiln_buffer_free(&bytes, &arena.allocator);
    kiln_arena_free(&arena);
}

#define BYTES(text) ((kiln_bytes){text, sizeof text - 1})

TEST(an_array_of_any_base_is_stored_from_format_2_on) {
    assert_array_is_stored_as(kiln_array(KILN_TYPE_VEC2, 2, (float[]){1, 2, 0, -2}), 16,
                              BYTES("k\0\x91\x80\x0C\0\0\x80\x3F\0\0\0\x40\0\0\0\0\0\0\0\xC0"));
    assert_array_is_stored_as(kiln_array(KILN_TYPE_INT, 2, (int32_t[]){300, -1}), 8,
                              BYTES("k\0\x82\x80\x0C\xAC\2\xFF\xFF\xFF\xFF\x0F"));
    assert_array_is_stored_as(kiln_array(KILN_TYPE_BOOL, 3, (bool[]){true, false, true}), 3,
                              BYTES("k\0\x84\x80\x10\1\0\1"));
}

TEST(an_array_that_is_empty_huge_or_not_of_literals_is_refused_before_memory_is_spent) {
    /* int[0], mat4[16384] with no components, int[32765], and sampler2D[1]. */
    const kiln_bytes bad[] = {BYTES("k\0\x82\x80\4"), BYTES("k\0\xB1\x86\x84\x80\4\0"),
                              BYTES("k\0\x82\x80\xF8\xFF\7\0"), BYTES("k\0\x81\xA0\x08\0")};
    for (size_t i = 0; i < KILN_COUNT(bad); i++) {
        allocations counts = {0};
        kiln_arena arena = {.allocator = counting_allocator(&counts)};
        kiln_argument decoded;
        assert_fails(decode_argument(bad[i].data, bad[i].size, 2, &arena, &decoded), error,
                     KILN_ERROR_DAMAGED);
        assert_int_equal(counts.made, 0);
    }
}

static void assert_parts_own_no_payload(const kiln_record_type *type) {
    for (uint32_t i = 0; type != &kiln_contents_record && i < type->field_count; i++) {
        const kiln_record_type *part = type->fields[i].type;
        require(!part || !kiln_record_has_payloads(part), "%s.%s holds a payload", type->name,
                type->fields[i].name);
    }
}

/* One that lay deeper would be neither checked nor read. */
TEST(a_payload_is_a_field_of_an_asset_itself) {
    assert_true(kiln_record_has_payloads(&kiln_image_record));
    for_each_type(&kiln_contents_record, assert_parts_own_no_payload);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_cover_their_structs),
        cmocka_unit_test(stored_fields_and_enum_values_keep_their_order),
        cmocka_unit_test(a_hash_follows_what_an_asset_is_and_not_how_it_is_stored),
        cmocka_unit_test(every_byte_of_a_long_text_counts_and_is_stored),
        cmocka_unit_test(a_copy_outlives_its_catalogue_and_each_allocation_may_fail),
        cmocka_unit_test(a_copied_contract_has_its_own_names_and_block_bytes),
        cmocka_unit_test(an_array_of_any_base_is_stored_from_format_2_on),
        cmocka_unit_test(
            an_array_that_is_empty_huge_or_not_of_literals_is_refused_before_memory_is_spent),
        cmocka_unit_test(a_payload_is_a_field_of_an_asset_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
