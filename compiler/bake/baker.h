/* Makes a catalogue's payloads on all cores, or takes them from the previous output, and writes the
 * file. It does not know what they hold. */
#ifndef COMPILER_BAKE_BAKER_H
#define COMPILER_BAKE_BAKER_H

#include "compiler/bake/job.h"

typedef struct baker baker;

typedef struct bake_options {
    const char *output; /* with NULL, jobs run only to find mistakes */
    kiln_codec codec;
    bool no_cache;
    bool durable;
    bool live;
    uint32_t jobs;
    void (*progress)(void *user, uint32_t done, uint32_t total);
    void *user;

    cache *cache;
    file_version (*version_of)(void *files, const char *path);
    void *files;
} bake_options;

typedef enum bake_outcome {
    BAKE_REPLACED,
    BAKE_AMENDED,
    BAKE_UNCHANGED, /* the previous output was the result already */
} bake_outcome;

typedef struct bake_summary {
    bake_outcome outcome;
    bool live;
    uint32_t reused_count; /* images that the previous output had */
    uint64_t size;         /* of the file, without a live one's room */
    uint64_t checksum;     /* of its header */
} bake_summary;

/* Stands for this version of the tool. Every key starts from it. */
uint64_t bake_tool_key(void);

baker *baker_create(report *report, const bake_options *options);

/* Whether there is an output, and no error so far. */
bool baker_will_write(const baker *baker);
/* Whether the output need not be the one that the sources alone would give. */
bool baker_is_live(const baker *baker);

/* The previous output, until baker_close; NULL if none may serve as a cache. */
const kiln_catalogue *baker_previous(const baker *baker);
/* Lets jobs with this key reuse a payload of the previous output, which belongs to `info`. */
void baker_offer(baker *baker, uint64_t key, const kiln_payload *payload, const void *info);

/* The job is borrowed, and may be changed until baker_run. */
void baker_add(baker *baker, bake_job *job);

/* Completes the jobs' infos. After an error they still run, so that one build reports every
 * mistake. */
void baker_run(baker *baker);

/* Gets the output ready, for a report with no error. Payloads may move until then, so it asks for
 * the contents as often as it needs them. */
bake_summary baker_finish(baker *baker, const kiln_contents *(*gather)(void *user), void *user);

/* Frees the baker, and puts the output in place unless the report has an error. */
void baker_close(baker *baker);

#endif
