/* What the compiler and the library may ask of a catalogue, beyond kiln/catalogue.h. */
#ifndef KILN_CATALOGUE_CATALOGUE_H
#define KILN_CATALOGUE_CATALOGUE_H

#include "runtime/format/index.h"

/* As given when it was opened; never NULL. */
const char *kiln_catalogue_get_name(const kiln_catalogue *catalogue);

const kiln_index *kiln_catalogue_get_index(const kiln_catalogue *catalogue);

typedef struct kiln_catalogue_facts {
    uint32_t format_version; /* that wrote it */
    uint64_t file_size;
    uint64_t checksum; /* of the header, and through it of all else: equal for equal files */
    bool live;         /* see kiln_header_make_live */
    uint64_t metadata_offset;
    uint64_t metadata_sizes[KILN_KIND_COUNT];
} kiln_catalogue_facts;

kiln_catalogue_facts kiln_catalogue_get_facts(const kiln_catalogue *catalogue);

/* Reads payload->size bytes as they are stored, and checks them against their checksum. */
bool kiln_catalogue_read_payload(const kiln_catalogue *catalogue, const kiln_payload *payload,
                                 void *stored, kiln_error *error);

/* Checks the payloads of one of the catalogue's own assets, and unless `bytes` is NULL decodes them
 * there, back to back: kiln_record_payloads_size in all. A failure names the asset. */
bool kiln_catalogue_read_asset(const kiln_catalogue *catalogue, kiln_kind kind, const void *info,
                               void *bytes, kiln_error *error);

/* The same for only the largest level of one of its own images. */
bool kiln_catalogue_read_level_0(const kiln_catalogue *catalogue, const kiln_image_info *image,
                                 void *pixels, kiln_error *error);

/* kiln_catalogue_verify without decoding the payloads: for the writer, which has just made them.
 * The parts, which may run at once, check the whole file between them. */
bool kiln_catalogue_verify_bytes(const kiln_catalogue *catalogue, uint32_t part,
                                 uint32_t part_count, kiln_error *error);

#endif
