/* The catalogue that a build is about to replace. It lends its payloads, may turn out to be the
 * result already, and under `watch` may be amended where it lies. */
#ifndef COMPILER_BAKE_PREVIOUS_H
#define COMPILER_BAKE_PREVIOUS_H

#include "compiler/cache/memo.h"
#include "compiler/os/amendment.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/layout.h"

typedef struct previous_output {
    kiln_catalogue *catalogue; /* NULL if there is none that opens */
    kiln_catalogue_facts facts;
    file_version version;
    bool vouched;   /* it is as a build left it */
    bool amendable; /* that, and live, and `file` is open */
    amendment file;

    /* The amendment, once it is planned. */
    uint8_t header[KILN_LIVE_HEADER_SIZE];
    kiln_buffer metadata;
    uint64_t metadata_offset;
} previous_output;

void previous_open(previous_output *self, const char *path, cache *cache, bool to_amend);
void previous_close(previous_output *self);

/* Tells later builds that the file at `path`, as it is now, is the sound catalogue whose header has
 * this checksum. It moves the file's time a little. */
void previous_vouch(cache *cache, const char *path, uint64_t checksum);

/* Whether it is sound, and has just these contents. A live one counts only if that is allowed. */
bool previous_holds(const previous_output *self, const kiln_contents *contents, bool live_allowed);

/* Where a live file's room starts. */
uint64_t previous_end(const previous_output *self);

/* For contents whose new payloads have been placed in the room, up to `end`. False if they do not
 * fit or would not open. Nothing is written yet. */
bool previous_plan(previous_output *self, const kiln_contents *contents, uint64_t end,
                   uint64_t *checksum);
/* Once the payloads are written: adds the metadata, and then the header that makes it all count. */
bool previous_commit(previous_output *self, kiln_error *error);

#endif
