/* The catalogue object, for the files of this folder and for the generation that embeds one. */
#ifndef KILN_CATALOGUE_PRIVATE_H
#define KILN_CATALOGUE_PRIVATE_H

#include "runtime/base/error.h"
#include "runtime/base/object.h"
#include "runtime/base/os.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/layout.h"

typedef struct kiln_owned_payload {
    uint64_t offset; /* to sort by */
    const kiln_payload *payload;
    size_t size; /* decoded */
    kiln_kind kind;
    const kiln_id *owner; /* an asset of that kind */
} kiln_owned_payload;

struct kiln_catalogue {
    kiln_object object;
    const char *name;
    kiln_contents contents;
    kiln_index index;
    /* Unless it is NULL, the assets are shallow copies of these catalogues', and what follows is
     * unused. */
    const kiln_catalogue *const *parts;
    uint32_t part_count;
    bool (*read_asset)(const kiln_catalogue *catalogue, kiln_kind kind, uint32_t position,
                       void *bytes, kiln_error *error);

    kiln_arena arena; /* holds the catalogue itself */
    kiln_source source;
    kiln_file file;        /* behind `source`, if a path was given */
    const uint8_t *memory; /* likewise; payloads are then decoded where they lie */
    kiln_header header;
    /* For each known section: its assets, then its bytes, into which texts point. */
    uint8_t *metadata;
    kiln_owned_payload *payloads; /* the distinct ones, by rising offset */
    size_t payload_count;
};

/* Reads a range that has been checked to lie in the file. */
bool kiln_catalogue_read(const kiln_catalogue *catalogue, uint64_t offset, void *buffer,
                         size_t size, kiln_error *error);

bool kiln_catalogue_read_header(const kiln_catalogue *catalogue, kiln_header *header,
                                kiln_error *error);

/* Fills in `payloads`. Fails if a payload is out of place, or overlaps anything. */
bool kiln_catalogue_list_payloads(kiln_catalogue *catalogue, kiln_error *error);

/* Lends a range of the file: where it lies if that is in memory, else read into `scratch`. */
const uint8_t *kiln_catalogue_fetch(const kiln_catalogue *catalogue, uint64_t offset, uint64_t size,
                                    kiln_buffer *scratch, kiln_error *error);

/* Checks a payload against its checksum, and unless `bytes` is NULL decodes it there. `wanted` is
 * as in a kiln_decoding. */
bool kiln_catalogue_decode_payload(const kiln_catalogue *catalogue, const kiln_owned_payload *owned,
                                   void *bytes, size_t wanted, kiln_buffer *scratch,
                                   kiln_error *error);

static inline bool kiln_blame_owner(const kiln_owned_payload *owned, kiln_error *error) {
    return kiln_blame(error, kiln_name(&kiln_kind_names, owned->kind), owned->owner->text);
}

/* Puts the catalogue's name before a failure's message. */
static inline bool kiln_catalogue_blame(const kiln_catalogue *catalogue, kiln_error *error) {
    return kiln_blame(error, "catalogue", catalogue->name);
}

#endif
