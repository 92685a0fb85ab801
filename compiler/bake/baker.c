#include "compiler/bake/baker.h"

#include "compiler/bake/budget.h"
#include "compiler/bake/writer.h"
#include "compiler/os/heap.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/payload.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

/* Raise this with any change that gives other bytes for the same sources, so that no catalogue
 * from before it serves as a cache. */
#define BAKE_REVISION 3

/* Enough that small payloads seldom wait for their turn. */
#define LEAST_BACKLOG (4 << 20)

#define MAX_SOURCE_SIZE ((size_t)INT32_MAX)

typedef struct offer {
    const kiln_payload *payload;
    const void *info;
} offer;

struct baker {
    kiln_arena arena;
    report *report;
    bake_options options;
    kiln_catalogue *previous; /* whatever is wrong with that file only makes lookups miss */
    kiln_map offers;          /* by key */
    LIST(bake_job *) jobs;
    writer *output;
    budget memory;

    kiln_mutex mutex; /* guards the counts */
    uint32_t ended_count;
    uint32_t reused_count;
};

uint64_t bake_tool_key(void) {
    int versions[] = {BAKE_REVISION, LZ4_versionNumber(), small_version()};
    return kiln_hash(versions, sizeof versions, kiln_hash_text(KILN_VERSION, 0));
}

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

baker *baker_create(report *report, const bake_options *options) {
    baker *made = must(malloc(sizeof *made));
    *made = (baker){.report = report, .options = *options};
    kiln_mutex_init(&made->mutex);
    if (options->output && !options->no_cache) {
        made->previous =
            kiln_catalogue_open(&(kiln_catalogue_options){.path = options->output}, NULL);
    }
    return made;
}

bool baker_will_write(const baker *baker) {
    return baker->options.output && !report_failed(baker->report);
}

const kiln_catalogue *baker_previous(const baker *baker) {
    return baker->previous;
}

void baker_offer(baker *baker, uint64_t key, const kiln_payload *payload, const void *info) {
    if (payload->codec == baker->options.codec) {
        offer *added = arena_new(&baker->arena, offer, 1);
        *added = (offer){payload, info};
        map_put(&baker->arena, &baker->offers, key, added);
    }
}

void baker_add(baker *baker, bake_job *job) {
    *list_add(&baker->arena, &baker->jobs) = job;
}

/* ---- One job ---- */

/* The bytes that are hashed are the ones used, whatever happens to the files meanwhile. */
static bool read_files(const baker *baker, bake_job *job, file_data *files) {
    for (uint32_t i = 0; i < job->path_count; i++) {
        kiln_error error;
        if (!file_read(NULL, job->paths[i], MAX_SOURCE_SIZE, &files[i], &error)) {
            bake_report_file(baker->report, job->noun, job->paths[i], &error);
            return false;
        }
        *job->key = kiln_hash(files[i].bytes, files[i].size, *job->key);
    }
    return true;
}

/* The stored bytes from the previous output, or NULL. */
static uint8_t *reuse(const baker *baker, bake_job *job) {
    const offer *old = kiln_map_get(&baker->offers, *job->key);
    if (!old) {
        return NULL;
    }
    *job->payload = *old->payload;
    uint8_t *stored = malloc(old->payload->size);
    if (stored && kiln_catalogue_read_payload(baker->previous, old->payload, stored, NULL) &&
        job->reuse(job, old->info, stored)) {
        return stored;
    }
    free(stored);
    return NULL;
}

static uint8_t *compress(const baker *baker, bake_job *job, const uint8_t *bytes) {
    uint8_t *stored = bake_allocate(baker->report, job, kiln_payload_bound(job->size));
    if (!stored) {
        return NULL;
    }
    kiln_codec codec = baker->options.codec;
    *job->payload = codec == KILN_CODEC_SMALL
                        ? small_encode(bytes, job->size, &job->hints, stored)
                        : kiln_payload_encode(codec, bytes, job->size, stored);
    /* The writer may keep it a while, and counts only the bytes in use. */
    return must(realloc(stored, job->payload->size));
}

static void count_job(baker *baker, bool reused) {
    kiln_mutex_lock(&baker->mutex);
    baker->reused_count += reused;
    baker->ended_count++;
    if (baker->options.progress) {
        baker->options.progress(baker->options.user, baker->ended_count, baker->jobs.count);
    }
    kiln_mutex_unlock(&baker->mutex);
}

/* Each block is taken late and freed early, to keep the peak low. */
static void run_job(void *user, uint32_t turn, uint32_t worker) {
    (void)worker;
    baker *baker = user;
    bake_job *job = baker->jobs.items[turn];
    budget_take(&baker->memory, turn, job->memory);
    file_data *files = must(calloc(job->path_count + 1, sizeof *files));
    bool readable = read_files(baker, job, files);
    uint8_t *stored = readable ? reuse(baker, job) : NULL;
    bool reused = stored != NULL;
    uint8_t *bytes = readable && !reused ? job->make(job, files, baker->output != NULL) : NULL;
    for (uint32_t i = 0; i < job->path_count; i++) {
        free(files[i].bytes);
    }
    free(files);
    job->done = reused || bytes;
    if (bytes && baker->output) {
        stored = compress(baker, job, bytes);
    }
    free(bytes);
    if (baker->output) {
        writer_add(baker->output, turn, stored ? job->payload : NULL, stored);
    } else {
        free(stored);
    }
    budget_give_back(&baker->memory, job->memory);
    count_job(baker, reused);
}

/* ---- All of them ---- */

/* Largest first: no core is left alone with a large job at the end, and no buffer grows twice. */
static int compare_jobs(const void *a, const void *b) {
    const bake_job *left = *(bake_job *const *)a;
    const bake_job *right = *(bake_job *const *)b;
    int order = compare_numbers(right->size, left->size);
    return order ? order : strcmp(left->id.text, right->id.text);
}

/* Files count twice, since a decoder may copy them. */
static size_t memory_of(const bake_job *job, kiln_codec codec) {
    size_t stored =
        kiln_payload_bound(job->size) + (codec == KILN_CODEC_SMALL ? small_memory(job->size) : 0);
    uint64_t memory =
        (uint64_t)job->size + (job->scratch_size > stored ? job->scratch_size : stored);
    for (uint32_t i = 0; i < job->path_count; i++) {
        file_status file;
        file_examine(job->paths[i], &file, NULL);
        memory += file.size <= MAX_SOURCE_SIZE ? 2 * file.size : 0;
    }
    return memory < SIZE_MAX ? (size_t)memory : SIZE_MAX;
}

static void share_memory(baker *baker) {
    size_t hungriest = 0;
    for (uint32_t i = 0; i < baker->jobs.count; i++) {
        bake_job *job = baker->jobs.items[i];
        job->memory = memory_of(job, baker->options.codec);
        hungriest = job->memory > hungriest ? job->memory : hungriest;
    }
    budget_init(&baker->memory, heap_available(), hungriest, baker->options.jobs);
}

static size_t largest_payload(const baker *baker) {
    return kiln_payload_bound(baker->jobs.count ? baker->jobs.items[0]->size : 0);
}

static void open_output(baker *baker) {
    const bake_options *options = &baker->options;
    size_t backlog = largest_payload(baker) + LEAST_BACKLOG * (size_t)baker->memory.threads;
    backlog = backlog < baker->memory.backlog ? backlog : baker->memory.backlog;
    kiln_error error;
    baker->output = writer_open(options->output, baker->jobs.count, backlog, &error);
    if (!baker->output) {
        report_unwritten(baker->report, options->output, &error);
    }
}

uint32_t baker_run(baker *baker) {
    list_sort(&baker->jobs, compare_jobs);
    share_memory(baker);
    if (baker_will_write(baker)) {
        open_output(baker);
    }
    jobs_run(baker->memory.threads, baker->jobs.count, run_job, baker);
    budget_destroy(&baker->memory);
    kiln_release(baker->previous);
    baker->previous = NULL;
    return baker->reused_count;
}

/* Each reads a payload back whole, into a buffer that grows by doubling. */
static uint32_t verifying_threads(const baker *baker) {
    size_t room_for = 1 + baker->memory.total / 4 / (largest_payload(baker) + 1);
    return room_for < baker->memory.threads ? (uint32_t)room_for : baker->memory.threads;
}

uint64_t baker_finish(baker *baker, const kiln_contents *contents) {
    uint64_t size = 0;
    kiln_error error;
    if (baker->output &&
        !writer_finish(baker->output, contents, verifying_threads(baker), &size, &error)) {
        report_unwritten(baker->report, baker->options.output, &error);
    }
    return size;
}

void baker_close(baker *baker) {
    kiln_error error;
    if (baker->output && report_failed(baker->report)) {
        writer_discard(baker->output);
    } else if (baker->output && !writer_commit(baker->output, baker->options.durable, &error)) {
        report_unwritten(baker->report, baker->options.output, &error);
    }
    kiln_mutex_destroy(&baker->mutex);
    kiln_arena_free(&baker->arena);
    free(baker);
}
