/* One payload, and the three ways to come by it. */
#ifndef COMPILER_BAKE_JOB_H
#define COMPILER_BAKE_JOB_H

#include "compiler/bake/small.h"
#include "compiler/cache/memo.h"
#include "compiler/os/file.h"
#include "compiler/report/report.h"

#include <kiln/catalogue.h>

typedef struct bake_job bake_job;

/* One payload to make. Its functions run on any thread. */
struct bake_job {
    kiln_id id;            /* of the asset that owns it */
    const char *noun;      /* for that asset, in messages */
    const char *origin;    /* the file that a lack of memory is reported at */
    kiln_payload *payload; /* within the asset's info; the baker fills it in */
    size_t size;           /* of the bytes, before they are compressed */
    size_t scratch_size;   /* the most that `make` holds at once besides those and the files */
    small_hints hints;
    bool is_image; /* and so is counted in the summary */

    /* Within the info too. It starts as a hash of all that the bytes depend on but the files,
     * which the baker adds to it. */
    uint64_t *key;
    const char *const *paths;
    uint32_t path_count;

    /* Returns the bytes, from malloc; NULL has been reported. It may free and zero a file that it
     * is done with. Unless they will be `kept`, it may stop once it has found every mistake. */
    uint8_t *(*make)(bake_job *job, file_data *files, bool kept);
    /* Takes from `old`, which was offered with the same key, what `make` would have added to the
     * info; false if that cannot serve. `*payload` is the old one, which lies in `previous`. */
    bool (*reuse)(bake_job *job, const void *old, const kiln_catalogue *previous);

    bool done; /* set once the info is whole */

    /* The baker's. */
    uint64_t first_key;
    const kiln_payload *old; /* in the previous output, if that has it */
    uint8_t *stored;         /* or else made, and not yet written */
    size_t memory;           /* the most that the job holds at once */
};

/* Reports why one of a job's files cannot be used. */
void bake_report_file(report *report, const char *noun, const char *path, const kiln_error *error);

/* malloc for a block as large as a payload. NULL has been reported, at the job's origin. */
void *bake_allocate(report *report, const bake_job *job, size_t size);

/* ---- For the baker ---- */

typedef struct payload_offer {
    const kiln_payload *payload;
    const void *info;
} payload_offer;

typedef struct job_context {
    report *report;
    kiln_codec codec;
    const kiln_catalogue *previous;
    kiln_table offers; /* by key */
    file_version (*version_of)(void *files, const char *path);
    void *files;
} job_context;

/* Looks for the payload in the previous output, and reads none of it. False if that has to wait for
 * a call that `may_read` the job's files. */
bool job_recall(const job_context *context, bake_job *job, bool may_read);
/* Sets `stored` to that payload. If it is damaged, the job is as if it had not been recalled. */
void job_fetch(const job_context *context, bake_job *job);
/* Sets `stored` if the bytes will be `kept`. A failure is reported. */
void job_make(const job_context *context, bake_job *job, bool kept);

size_t job_memory(const bake_job *job, kiln_codec codec);

#endif
