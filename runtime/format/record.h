/* One table of fields for each struct that a catalogue stores, and what follows from the tables
 * alone: hashing, copying and searching. To store a new field, add its line in records.c. */
#ifndef KILN_FORMAT_RECORD_H
#define KILN_FORMAT_RECORD_H

#include "runtime/base/memory.h"
#include "runtime/base/names.h"

#include <string.h>

enum {
    KILN_FORMAT_VERSION = 2 /* the one that is written; every older one is read */
};

typedef enum kiln_field_kind {
    KILN_FIELD_BOOL,
    KILN_FIELD_U8,
    KILN_FIELD_U32,
    KILN_FIELD_I32,
    KILN_FIELD_U64,
    KILN_FIELD_ENUM,   /* 32 bits, one of `names` */
    KILN_FIELD_FLOAT,  /* finite */
    KILN_FIELD_DOUBLE, /* not a NaN */
    KILN_FIELD_TEXT,   /* const char * */
    KILN_FIELD_ID,     /* kiln_id */
    KILN_FIELD_TYPE,   /* kiln_type */
    KILN_FIELD_VALUE,  /* kiln_value; catalogues hold no samplers or blocks */
    KILN_FIELD_RECORD, /* a struct of `type`, in place */
    KILN_FIELD_LIST,   /* a pointer to structs of `type`, and a uint32_t count */
} kiln_field_kind;

typedef struct kiln_record_type kiln_record_type;
typedef struct kiln_decoder kiln_decoder;

typedef struct kiln_field {
    const char *name; /* the member's; "" for the one field of a list of plain values */
    kiln_field_kind kind;
    uint16_t offset;
    uint16_t count_offset;
    bool optional;    /* a text that may be NULL, or an ID that may be zeroed */
    bool storage;     /* says how the asset is stored, not what it is: no part of its hash */
    bool names_image; /* an ID, which layering may point at another image */
    bool on_demand;   /* a payload that a library does not read when it loads the asset */
    uint8_t since;    /* the first format version that has it; 0 if every one does */
    const kiln_names *names;
    const kiln_record_type *type;
    /* For a kiln_payload: what it decodes to, given the checked record that has this field. */
    size_t (*decoded_size)(const void *record);
    /* For files older than `since`, where zero would be wrong: sets it from the fields before. */
    void (*infer)(void *record);
} kiln_field;

struct kiln_record_type {
    const char *name;
    size_t size;
    const kiln_field *fields;
    uint32_t field_count;
    /* Unless it is 0, the fields from here on are a tail, which like assets store once. */
    uint32_t tail;
    /* Decodes the fields from `first` to `end`: all, the tail, or those before it. See reader.h. */
    const uint8_t *(*read)(kiln_decoder *from, const uint8_t *at, uint32_t first, uint32_t end,
                           void *record);
};

/* kiln_program_record for kiln_program_info, and so on for each kind. */
#define KILN_KIND_RECORD(kind, name) extern const kiln_record_type kiln_##name##_record;
KILN_KINDS(KILN_KIND_RECORD)
extern const kiln_record_type kiln_payload_record;  /* kiln_payload */
extern const kiln_record_type kiln_property_record; /* kiln_property */
extern const kiln_record_type kiln_contract_record; /* kiln_contract */
/* kiln_contents: field number `kind` is the list of that kind of asset. */
extern const kiln_record_type kiln_contents_record;

/* How many values the enum has in files of this version. */
uint32_t kiln_enum_count_in(const kiln_names *names, uint32_t version);

typedef struct kiln_list {
    const kiln_record_type *type;
    const void *items;
    uint32_t count;
} kiln_list;

static inline const void *kiln_field_at(const kiln_field *field, const void *record) {
    return (const char *)record + field->offset;
}

static inline kiln_list kiln_field_list(const kiln_field *field, const void *record) {
    kiln_list list = {.type = field->type};
    memcpy(&list.items, kiln_field_at(field, record), sizeof list.items);
    memcpy(&list.count, (const char *)record + field->count_offset, sizeof list.count);
    return list;
}

static inline void kiln_field_set_list(const kiln_field *field, void *record, const void *items,
                                       uint32_t count) {
    memcpy((char *)record + field->offset, &items, sizeof items);
    memcpy((char *)record + field->count_offset, &count, sizeof count);
}

static inline const void *kiln_list_at(kiln_list list, uint32_t position) {
    return (const char *)list.items + position * list.type->size;
}

/* The assets of one kind. Each starts with its kiln_id. */
static inline kiln_list kiln_contents_list(const kiln_contents *contents, kiln_kind kind) {
    return kiln_field_list(&kiln_contents_record.fields[kind], contents);
}

static inline void kiln_contents_set_list(kiln_contents *contents, kiln_kind kind,
                                          const void *items, uint32_t count) {
    kiln_field_set_list(&kiln_contents_record.fields[kind], contents, items, count);
}

/* Of all that the record holds and points to, but for `storage` fields; the same on every host.
 * An asset's ID counts: zero it in a shallow copy to hash the rest. Of a sampler or block value
 * only the type counts. Allocates nothing. */
uint64_t kiln_record_hash(const kiln_record_type *type, const void *record);

typedef bool kiln_field_test(const kiln_field *field);
/* `record` is the one that has the field. Returns whether to go on. */
typedef bool kiln_field_visitor(void *user, const kiln_field *field, const void *record);

static inline bool kiln_field_names_image(const kiln_field *field) {
    return field->names_image;
}

/* Whether a record of this type can have a wanted field, at any depth. */
bool kiln_record_has(const kiln_record_type *type, kiln_field_test *wanted);

/* Visits the wanted fields at any depth, in the order of the file. False if the visitor was. */
bool kiln_record_visit(const kiln_record_type *type, const void *record, kiln_field_test *wanted,
                       kiln_field_visitor *visit, void *user);

/* A copy that points only into `arena`. Blocks and arrays are copied too; the texture and sampler
 * of a sampler value are the caller's to retain. NULL texts and lists stay NULL. */
void *kiln_record_copy(const kiln_record_type *type, const void *record, kiln_arena *arena,
                       kiln_error *error);

#endif
