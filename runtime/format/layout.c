#include "runtime/format/layout.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/coding.h"
#include "runtime/format/kinds.h"
#include "runtime/format/payload.h"

/* Offsets within the header, and within an entry of its table. */
enum {
    CHECKSUM_AT = 8,
    VERSION_AT = 16, /* the checksum covers all from here to the table's end */
    SECTION_COUNT_AT = 20,
    FILE_SIZE_AT = 24,
    TABLE_AT = 32,

    TAG_SIZE = 4,
    ENTRY_NEEDS_AT = 4,
    ENTRY_OFFSET_AT = 8,
    ENTRY_SIZE_AT = 16,
    ENTRY_CHECKSUM_AT = 24,
    ENTRY_COUNT_AT = 32,
    ENTRY_SIZE = 40,
};

_Static_assert(KILN_HEADER_SIZE_FOR(2) == TABLE_AT + 2 * ENTRY_SIZE, "the header is its table");

/* As in PNG, the odd bytes catch a transfer that treated the file as text. */
static const uint8_t magic[CHECKSUM_AT] = {0x89, 'K', 'C', 'A', 'T', '\r', '\n', 0x1A};

/* Of an optional section with nothing in it. */
static const uint8_t live_tag[TAG_SIZE] = {'L', 'I', 'V', 'E'};

static void finish_header(uint8_t *header, uint32_t section_count, uint64_t file_size) {
    kiln_store32(header + SECTION_COUNT_AT, section_count);
    kiln_store64(header + FILE_SIZE_AT, file_size);
    size_t covered = KILN_HEADER_SIZE_FOR(section_count) - VERSION_AT;
    kiln_store64(header + CHECKSUM_AT, kiln_hash(header + VERSION_AT, covered, 0));
}

void kiln_payload_place(kiln_payload *payload, uint64_t *end) {
    uint64_t slack = kiln_payload_alignment(payload) - 1;
    payload->offset = (*end + slack) & ~slack;
    *end = payload->offset + payload->size;
}

bool kiln_contents_encode(const kiln_contents *contents, uint64_t end,
                          uint8_t header[KILN_HEADER_SIZE], kiln_buffer *metadata,
                          const kiln_allocator *allocator, kiln_error *error) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        size_t start = metadata->size;
        kiln_list assets = kiln_contents_list(contents, kind);
        if (!kiln_assets_encode(assets, metadata, allocator, error)) {
            return false;
        }
        size_t size = metadata->size - start;
        uint8_t *entry = header + TABLE_AT + kind * ENTRY_SIZE;
        memcpy(entry, kiln_format_of(kind)->tag, TAG_SIZE);
        kiln_store32(entry + ENTRY_NEEDS_AT, KILN_FORMAT_VERSION);
        kiln_store64(entry + ENTRY_OFFSET_AT, end + start);
        kiln_store64(entry + ENTRY_SIZE_AT, size);
        kiln_store64(entry + ENTRY_COUNT_AT, assets.count);
        kiln_store64(entry + ENTRY_CHECKSUM_AT, kiln_hash((char *)metadata->data + start, size, 0));
    }
    memcpy(header, magic, sizeof magic);
    kiln_store32(header + VERSION_AT, KILN_FORMAT_VERSION);
    finish_header(header, KILN_KIND_COUNT, end + metadata->size);
    return true;
}

void kiln_header_make_live(uint8_t header[KILN_LIVE_HEADER_SIZE], uint64_t file_size) {
    uint8_t *entry = memset(header + KILN_HEADER_SIZE, 0, ENTRY_SIZE);
    memcpy(entry, live_tag, TAG_SIZE);
    kiln_store64(entry + ENTRY_OFFSET_AT, kiln_load64(header + FILE_SIZE_AT));
    kiln_store64(entry + ENTRY_CHECKSUM_AT, kiln_hash("", 0, 0));
    finish_header(header, KILN_KIND_COUNT + 1, file_size);
}

uint64_t kiln_header_checksum(const uint8_t *header) {
    return kiln_load64(header + CHECKSUM_AT);
}

bool kiln_checksum_check(const void *bytes, size_t size, uint64_t checksum, const char *what,
                         kiln_error *error) {
    return kiln_hash(bytes, size, 0) == checksum ||
           kiln_fail(error, KILN_ERROR_DAMAGED,
                     "wrong checksum for the %s; the file is damaged or was overwritten", what);
}

/* KILN_KIND_COUNT for a tag that is not known. */
static kiln_kind kind_of(const uint8_t *entry) {
    kiln_kind kind = 0;
    while (kind < KILN_KIND_COUNT && memcmp(entry, kiln_format_of(kind)->tag, TAG_SIZE) != 0) {
        kind++;
    }
    return kind;
}

/* Names the newest version that any section needs, so that one upgrade is enough. */
static bool check_version(const uint8_t *table, uint32_t count, kiln_error *error) {
    uint32_t needed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t needs = kiln_load32(table + i * ENTRY_SIZE + ENTRY_NEEDS_AT);
        needed = needs > needed ? needs : needed;
    }
    return needed <= KILN_FORMAT_VERSION ||
           kiln_fail(error, KILN_ERROR_VERSION,
                     "it needs format version %u, and Kiln " KILN_VERSION " reads up to version %d",
                     (unsigned)needed, KILN_FORMAT_VERSION);
}

static kiln_section decode_entry(const uint8_t *entry) {
    kiln_section section = {.kind = kind_of(entry),
                            .version = kiln_load32(entry + ENTRY_NEEDS_AT),
                            .offset = kiln_load64(entry + ENTRY_OFFSET_AT),
                            .size = kiln_load64(entry + ENTRY_SIZE_AT),
                            .checksum = kiln_load64(entry + ENTRY_CHECKSUM_AT)};
    if (section.kind == KILN_KIND_COUNT) {
        return section;
    }
    uint32_t since = kiln_format_of(section.kind)->since;
    if (section.version == 0) {
        section.version = since;
    } else if (section.version < since) {
        section.kind = KILN_KIND_COUNT;
    }
    return section;
}

static bool decode_table(kiln_header *header, const uint8_t *table, uint64_t file_size,
                         kiln_error *error) {
    bool seen[KILN_KIND_COUNT + 1] = {false};
    uint64_t end = header->size;
    header->live = false;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const uint8_t *entry = table + i * ENTRY_SIZE;
        uint64_t count = kiln_load64(entry + ENTRY_COUNT_AT);
        kiln_section section = decode_entry(entry);
        bool known = section.kind < KILN_KIND_COUNT;
        if (known ? seen[section.kind] : section.version != 0) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "section %u is %s", (unsigned)i,
                             known ? "a repeat" : "required, but of no known type");
        }
        if (section.offset < end || !kiln_range_fits(section.offset, section.size, file_size)) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "section %u is out of place", (unsigned)i);
        }
        if (known &&
            (count > INT32_MAX ||
             count * kiln_record_least_size(kiln_format_of(section.kind)->record, section.version) >
                 section.size)) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "section %u is too small for its count",
                             (unsigned)i);
        }
        section.count = (uint32_t)count;
        header->live = header->live || memcmp(entry, live_tag, TAG_SIZE) == 0;
        seen[section.kind] = true;
        end = section.offset + section.size;
        header->sections[i] = section;
    }
    return true;
}

static bool check_file_size(uint64_t stated, uint64_t actual, kiln_error *error) {
    return actual == stated ||
           kiln_fail(error, KILN_ERROR_DAMAGED, "the file %s: it has %llu bytes, not %llu",
                     actual < stated ? "is cut short" : "has bytes added",
                     (unsigned long long)actual, (unsigned long long)stated);
}

bool kiln_header_decode(kiln_header *header, const uint8_t *bytes, uint64_t file_size,
                        kiln_error *error) {
    if (file_size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "%s",
                         file_size == 0 ? "the file is empty" : "not a Kiln catalogue");
    }
    uint32_t count = file_size < TABLE_AT ? 0 : kiln_load32(bytes + SECTION_COUNT_AT);
    if (count > KILN_MAX_SECTIONS) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "it has %u sections; the limit is %d",
                         (unsigned)count, KILN_MAX_SECTIONS);
    }
    header->section_count = count;
    header->size = TABLE_AT + count * ENTRY_SIZE;
    if (file_size < header->size) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "the file is cut short, inside its header");
    }
    header->version = kiln_load32(bytes + VERSION_AT);
    header->checksum = kiln_header_checksum(bytes);
    return kiln_checksum_check(bytes + VERSION_AT, header->size - VERSION_AT, header->checksum,
                               "header", error) &&
           check_version(bytes + TABLE_AT, count, error) &&
           check_file_size(kiln_load64(bytes + FILE_SIZE_AT), file_size, error) &&
           decode_table(header, bytes + TABLE_AT, file_size, error);
}
