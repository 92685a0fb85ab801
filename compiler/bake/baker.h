/* Makes a catalogue's payloads on all cores, or takes them from the previous output, and writes the
 * file. It does not know what they hold. */
#ifndef COMPILER_BAKE_BAKER_H
#define COMPILER_BAKE_BAKER_H

#include "compiler/bake/small.h"
#include "compiler/os/file.h"
#include "compiler/report/report.h"

#include <kiln/catalogue.h>

typedef struct baker baker;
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

    /* Within the info too. It starts as a hash of all that the bytes depend on but the files,
     * which the baker reads and adds to it. */
    uint64_t *key;
    const char *const *paths;
    uint32_t path_count;

    /* Returns the bytes, from malloc; NULL has been reported. It may free and zero a file that it
     * is done with. Unless they will be `kept`, it may stop once it has found every mistake. */
    uint8_t *(*make)(bake_job *job, file_data *files, bool kept);
    /* Takes from `old`, which was offered with the same key, what `make` would have added to the
     * info; false if that cannot serve. `*payload` and `stored` are the old ones. */
    bool (*reuse)(bake_job *job, const void *old, const void *stored);

    bool done;     /* set once the info is whole */
    size_t memory; /* the baker's: the most that the job holds at once */
};

typedef struct bake_options {
    const char *output; /* with NULL, jobs run only to find mistakes */
    kiln_codec codec;
    bool no_cache;
    bool durable;
    uint32_t jobs;
    void (*progress)(void *user, uint32_t done, uint32_t total);
    void *user;
} bake_options;

/* Stands for this version of the tool. Every key starts from it. */
uint64_t bake_tool_key(void);

/* Reports why one of a job's files cannot be used. */
void bake_report_file(report *report, const char *noun, const char *path, const kiln_error *error);

/* malloc for a block as large as a payload. NULL has been reported, at the job's origin. */
void *bake_allocate(report *report, const bake_job *job, size_t size);

baker *baker_create(report *report, const bake_options *options);

/* Whether there is an output, and no error so far. */
bool baker_will_write(const baker *baker);

/* The previous output, until baker_run returns; NULL if none may serve as a cache. */
const kiln_catalogue *baker_previous(const baker *baker);
/* Lets jobs with this key reuse a payload of the previous output, which belongs to `info`. */
void baker_offer(baker *baker, uint64_t key, const kiln_payload *payload, const void *info);

/* The job is borrowed, and may be changed until baker_run. */
void baker_add(baker *baker, bake_job *job);

/* Returns how many payloads were reused. After an error the jobs still run, so that one build
 * reports every mistake. */
uint32_t baker_run(baker *baker);

/* Completes the file aside, for a report with no error, and returns its size. */
uint64_t baker_finish(baker *baker, const kiln_contents *contents);

/* Frees the baker, and replaces the output unless the report has an error. */
void baker_close(baker *baker);

#endif
