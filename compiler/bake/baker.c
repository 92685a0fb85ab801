/* A build takes the first of these ways that is open to it:
 *   - nothing has changed, and the previous output stays;
 *   - that file is live and has room, and gains the new payloads and metadata;
 *   - every payload is streamed to a new file, as it is made or copied. */
#include "compiler/bake/baker.h"

#include "compiler/bake/budget.h"
#include "compiler/bake/previous.h"
#include "compiler/bake/writer.h"
#include "compiler/os/heap.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"
#include "runtime/format/payload.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>

/* Raise this with any change that gives other bytes for the same sources, so that no catalogue
 * from before it serves as a cache. */
#define BAKE_REVISION 6

/* Enough that small payloads seldom wait for their turn. */
#define LEAST_BACKLOG (4 << 20)
/* Of payloads before compression. Below this, copying them all is as quick as amending. */
#define LEAST_LIVE_SIZE (8 << 20)
/* Likewise, of those that wait in memory to be added to a live file. */
#define MOST_HELD ((size_t)256 << 20)

typedef LIST(bake_job *) job_list;

struct baker {
    kiln_arena arena;
    bake_options options;
    job_context context;
    previous_output previous;
    job_list jobs;
    job_list lacking; /* those that the previous output has no payload for */
    writer *output;
    bake_summary summary;

    job_list running;
    budget memory;
    kiln_mutex mutex; /* guards the count */
    uint32_t ended_count;
};

uint64_t bake_tool_key(void) {
    int versions[] = {BAKE_REVISION, LZ4_versionNumber(), small_version()};
    return kiln_hash(versions, sizeof versions, kiln_hash_text(KILN_VERSION, 0));
}

baker *baker_create(report *report, const bake_options *options) {
    baker *made = must(malloc(sizeof *made));
    *made = (baker){.options = *options};
    kiln_mutex_init(&made->mutex);
    if (options->output && !options->no_cache) {
        previous_open(&made->previous, options->output, options->cache, options->live);
    }
    made->context = (job_context){report, options->codec, made->previous.catalogue,
                                  .version_of = options->version_of, .files = options->files};
    return made;
}

bool baker_will_write(const baker *baker) {
    return baker->options.output && !report_failed(baker->context.report);
}

bool baker_is_live(const baker *baker) {
    return baker->options.live;
}

const kiln_catalogue *baker_previous(const baker *baker) {
    return baker->previous.catalogue;
}

void baker_offer(baker *baker, uint64_t key, const kiln_payload *payload, const void *info) {
    if (payload->codec == baker->options.codec) {
        payload_offer *added = arena_new(&baker->arena, payload_offer, 1);
        *added = (payload_offer){payload, info};
        map_put(&baker->arena, &baker->context.offers, key, added);
    }
}

void baker_add(baker *baker, bake_job *job) {
    *list_add(&baker->arena, &baker->jobs) = job;
}

/* ---- Running jobs ---- */

static void count_job(baker *baker) {
    kiln_mutex_lock(&baker->mutex);
    baker->ended_count++;
    if (baker->options.progress) {
        baker->options.progress(baker->options.user, baker->ended_count, baker->running.count);
    }
    kiln_mutex_unlock(&baker->mutex);
}

static void run_job(void *user, uint32_t turn, uint32_t worker) {
    (void)worker;
    baker *baker = user;
    bake_job *job = baker->running.items[turn];
    budget_take(&baker->memory, turn, job->memory);
    if (job->old) {
        job_fetch(&baker->context, job);
    }
    if (!job->done) {
        job_make(&baker->context, job, baker->output || baker_will_write(baker));
    }
    if (baker->output) {
        writer_add(baker->output, turn, job->stored ? job->payload : NULL, job->stored);
        job->stored = NULL;
    }
    budget_give_back(&baker->memory, job->memory);
    count_job(baker);
}

/* Largest first: no core is left alone with a large job at the end, and no buffer grows twice. */
static int compare_jobs(const void *a, const void *b) {
    const bake_job *left = *(bake_job *const *)a;
    const bake_job *right = *(bake_job *const *)b;
    int order = compare_numbers(right->size, left->size);
    return order ? order : strcmp(left->id.text, right->id.text);
}

static void share_memory(baker *baker) {
    size_t hungriest = 0;
    for (uint32_t i = 0; i < baker->running.count; i++) {
        bake_job *job = baker->running.items[i];
        job->memory = job_memory(job, baker->options.codec);
        hungriest = job->memory > hungriest ? job->memory : hungriest;
    }
    budget_init(&baker->memory, heap_available(), hungriest, baker->options.jobs);
}

static uint64_t size_of(job_list jobs) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < jobs.count; i++) {
        size += jobs.items[i]->size;
    }
    return size;
}

static size_t largest_payload(const baker *baker) {
    return kiln_payload_bound(baker->running.count ? baker->running.items[0]->size : 0);
}

static void open_output(baker *baker) {
    const bake_options *options = &baker->options;
    size_t backlog = largest_payload(baker) + LEAST_BACKLOG * (size_t)baker->memory.threads;
    backlog = backlog < baker->memory.backlog ? backlog : baker->memory.backlog;
    baker->summary.live = options->live && size_of(baker->jobs) >= LEAST_LIVE_SIZE;
    kiln_error error;
    baker->output =
        writer_open(options->output, baker->jobs.count, backlog, baker->summary.live, &error);
    if (!baker->output) {
        report_unwritten(baker->context.report, options->output, &error);
    }
}

/* Either every job, into a new file; or those that are lacking, which keep what they make. */
static void run_jobs(baker *baker, bool streamed) {
    baker->running = streamed ? baker->jobs : baker->lacking;
    baker->ended_count = 0;
    list_sort(&baker->running, compare_jobs);
    share_memory(baker);
    if (streamed) {
        open_output(baker);
    }
    if (streamed && !baker->output) {
        baker->running = baker->lacking;
    }
    jobs_run(baker->memory.threads, baker->running.count, run_job, baker);
    budget_destroy(&baker->memory);
}

static void recall_job(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    baker *baker = user;
    job_recall(&baker->context, baker->running.items[index], true);
}

/* Only files that have to be read are worth a thread. */
static void recall_jobs(baker *baker) {
    for (uint32_t i = 0; i < baker->jobs.count; i++) {
        bake_job *job = baker->jobs.items[i];
        job->first_key = *job->key;
        if (baker->context.offers.count > 0 && !job_recall(&baker->context, job, false)) {
            *list_add(&baker->arena, &baker->running) = job;
        }
    }
    jobs_run(baker->options.jobs, baker->running.count, recall_job, baker);
    for (uint32_t i = 0; i < baker->jobs.count; i++) {
        if (!baker->jobs.items[i]->done) {
            *list_add(&baker->arena, &baker->lacking) = baker->jobs.items[i];
        }
    }
}

static bool may_amend(const baker *baker) {
    uint64_t held = size_of(baker->lacking);
    return baker->previous.amendable && held <= MOST_HELD && held <= heap_available() / 4;
}

void baker_run(baker *baker) {
    recall_jobs(baker);
    if (baker->lacking.count > 0) {
        run_jobs(baker, baker_will_write(baker) && !may_amend(baker));
    }
}

/* ---- The output ---- */

/* Gives their end. */
static uint64_t place_in_room(baker *baker) {
    uint64_t end = previous_end(&baker->previous);
    for (uint32_t i = 0; i < baker->lacking.count; i++) {
        kiln_payload_place(baker->lacking.items[i]->payload, &end);
    }
    return end;
}

/* False if a new file is needed. */
static bool keep_previous(baker *baker, const kiln_contents *(*gather)(void *user), void *user) {
    previous_output *previous = &baker->previous;
    uint64_t end = place_in_room(baker);
    const kiln_contents *contents = gather(user);
    bake_summary kept = {BAKE_UNCHANGED, previous->facts.live, .size = end,
                         .checksum = previous->facts.checksum};
    if (baker->lacking.count > 0 || !previous_holds(previous, contents, baker->options.live)) {
        if (!previous->amendable || !previous_plan(previous, contents, end, &kept.checksum)) {
            return false;
        }
        kept.outcome = BAKE_AMENDED;
        kept.size += previous->metadata.size;
    }
    baker->summary = kept;
    return true;
}

/* Each reads a payload back whole, into a buffer that grows by doubling. */
static uint32_t verifying_threads(const baker *baker) {
    size_t room_for = 1 + baker->memory.total / 4 / (largest_payload(baker) + 1);
    return room_for < baker->memory.threads ? (uint32_t)room_for : baker->memory.threads;
}

bake_summary baker_finish(baker *baker, const kiln_contents *(*gather)(void *user), void *user) {
    bake_summary *summary = &baker->summary;
    if (!baker->options.output) {
        gather(user);
    } else if (!baker->output && !keep_previous(baker, gather, user)) {
        run_jobs(baker, true);
    }
    kiln_error error;
    if (baker->output && baker_will_write(baker) &&
        !writer_finish(baker->output, gather(user), verifying_threads(baker), &summary->size,
                       &summary->checksum, &error)) {
        report_unwritten(baker->context.report, baker->options.output, &error);
    }
    for (uint32_t i = 0; i < baker->jobs.count; i++) {
        summary->reused_count += baker->jobs.items[i]->old && baker->jobs.items[i]->is_image;
    }
    return *summary;
}

static bool amend(baker *baker, kiln_error *error) {
    for (uint32_t i = 0; i < baker->lacking.count; i++) {
        const bake_job *job = baker->lacking.items[i];
        if (!amendment_write(&baker->previous.file, job->payload->offset, job->stored,
                             job->payload->size, error)) {
            return false;
        }
    }
    return previous_commit(&baker->previous, error);
}

void baker_close(baker *baker) {
    kiln_error error;
    bool wanted = baker_will_write(baker);
    bool written = !wanted || baker->summary.outcome != BAKE_AMENDED || amend(baker, &error);
    if (baker->output && wanted) {
        written = writer_commit(baker->output, baker->options.durable, &error);
    } else if (baker->output) {
        writer_discard(baker->output);
    }
    if (!written) {
        report_unwritten(baker->context.report, baker->options.output, &error);
    }
    previous_close(&baker->previous);
    for (uint32_t i = 0; i < baker->lacking.count; i++) {
        free(baker->lacking.items[i]->stored);
    }
    kiln_mutex_destroy(&baker->mutex);
    kiln_arena_free(&baker->arena);
    free(baker);
}
