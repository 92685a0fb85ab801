#include "compiler/bake/job.h"

#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/payload.h"

#include <stdlib.h>

#define MAX_SOURCE_SIZE ((size_t)INT32_MAX)

void bake_report_file(report *report, const char *noun, const char *path, const kiln_error *error) {
    report_add(report, code_of_read_failure(error), (place){.file = path}, "cannot use this %s: %s",
               noun, error->message);
}

void *bake_allocate(report *report, const bake_job *job, size_t size) {
    void *block = malloc(size ? size : 1);
    if (!block) {
        bake_report_file(report, job->noun, job->origin,
                         &(kiln_error){.code = KILN_ERROR_MEMORY, .message = "out of memory"});
    }
    return block;
}

/* Files count twice, since a decoder may copy them. */
size_t job_memory(const bake_job *job, kiln_codec codec) {
    size_t stored =
        kiln_payload_bound(job->size) + (codec == KILN_CODEC_SMALL ? small_memory(job->size) : 0);
    uint64_t memory =
        (uint64_t)job->size + (job->scratch_size > stored ? job->scratch_size : stored);
    for (uint32_t i = 0; i < job->path_count && !job->done; i++) {
        file_status file;
        file_examine(job->paths[i], &file, NULL);
        memory += file.size <= MAX_SOURCE_SIZE ? 2 * file.size : 0;
    }
    return memory < SIZE_MAX ? (size_t)memory : SIZE_MAX;
}

static void add_to_key(bake_job *job, uint64_t file_hash) {
    *job->key = kiln_hash(&file_hash, sizeof file_hash, *job->key);
}

/* ---- From the previous output ---- */

/* A file that cannot be read is reported when the job is made. */
static bool find_hash(file_version file, bool may_read, uint64_t *hash) {
    if (memo_find_hash(file, hash)) {
        return true;
    }
    file_data data;
    if (!may_read || !file_read(NULL, file.path, MAX_SOURCE_SIZE, &data, NULL)) {
        return false;
    }
    *hash = memo_put_hash(file, data.bytes, data.size);
    free(data.bytes);
    return true;
}

bool job_recall(const job_context *context, bake_job *job, bool may_read) {
    *job->key = job->first_key;
    for (uint32_t i = 0; i < job->path_count; i++) {
        uint64_t hash;
        if (!find_hash(context->version_of(context->files, job->paths[i]), may_read, &hash)) {
            return false;
        }
        add_to_key(job, hash);
    }
    const payload_offer *old = kiln_table_get(&context->offers, *job->key);
    if (old) {
        *job->payload = *old->payload;
        job->done = job->reuse(job, old->info, context->previous);
        job->old = job->done ? old->payload : NULL;
    }
    return true;
}

void job_fetch(const job_context *context, bake_job *job) {
    job->stored = malloc(job->old->size);
    if (!job->stored ||
        !kiln_catalogue_read_payload(context->previous, job->old, job->stored, NULL)) {
        free(job->stored);
        job->stored = NULL;
        job->old = NULL;
        job->done = false;
    }
}

/* ---- From its sources ---- */

/* The bytes that are hashed are the ones used, whatever happens to the files meanwhile. */
static bool read_files(const job_context *context, bake_job *job, file_data *files) {
    *job->key = job->first_key;
    for (uint32_t i = 0; i < job->path_count; i++) {
        kiln_error error;
        if (!file_read(NULL, job->paths[i], MAX_SOURCE_SIZE, &files[i], &error)) {
            bake_report_file(context->report, job->noun, job->paths[i], &error);
            return false;
        }
        file_version file = context->version_of(context->files, job->paths[i]);
        add_to_key(job, memo_put_hash(file, files[i].bytes, files[i].size));
    }
    return true;
}

static uint8_t *compress(const job_context *context, bake_job *job, const uint8_t *bytes) {
    uint8_t *stored = bake_allocate(context->report, job, kiln_payload_bound(job->size));
    if (!stored) {
        return NULL;
    }
    *job->payload = context->codec == KILN_CODEC_SMALL
                        ? small_encode(bytes, job->size, &job->hints, stored)
                        : kiln_payload_encode(context->codec, bytes, job->size, stored);
    /* The writer may keep it a while, and counts only the bytes in use. */
    return must(realloc(stored, job->payload->size));
}

/* Each block is taken late and freed early, to keep the peak low. */
void job_make(const job_context *context, bake_job *job, bool kept) {
    file_data *files = must(calloc(job->path_count + 1, sizeof *files));
    uint8_t *bytes = read_files(context, job, files) ? job->make(job, files, kept) : NULL;
    for (uint32_t i = 0; i < job->path_count; i++) {
        free(files[i].bytes);
    }
    free(files);
    job->done = bytes != NULL;
    job->stored = bytes && kept ? compress(context, job, bytes) : NULL;
    free(bytes);
}
