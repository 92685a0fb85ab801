/* The GL thread's work: building the candidate, and then publishing or refusing it. Static
 * functions are called with the lock held, and let go of it for whatever takes time. */
#include "runtime/base/error.h"
#include "runtime/library/helpers.h"

#include <math.h>

/* The payloads that the next asset waits for, or NULL if it needs none. */
static const kiln_staged_asset *payloads_for(const kiln_staging *staging, const kiln_asset *asset) {
    bool next =
        staging->consumed < staging->count && staging->items[staging->consumed].asset == asset;
    return next ? &staging->items[staging->consumed] : NULL;
}

static bool is_ready(kiln_candidate *candidate) {
    return candidate->error.code != KILN_OK || candidate->needless ||
           !kiln_builder_peek(&candidate->builder);
}

/* Builds one asset. False if its payloads are not there yet. */
static bool build_next(kiln_library *library) {
    kiln_candidate *candidate = &library->candidate;
    kiln_staging *staging = &candidate->staging;
    const kiln_staged_asset *item = payloads_for(staging, kiln_builder_peek(&candidate->builder));
    if (item && !item->decoded) {
        return false;
    }
    kiln_error error;
    kiln_mutex_unlock(&library->mutex);
    bool built =
        kiln_builder_step(&candidate->builder, item ? staging->ring + item->offset : NULL, &error);
    kiln_mutex_lock(&library->mutex);
    if (!built) {
        kiln_library_fail_candidate(library, &error);
    } else if (item) {
        staging->consumed++;
        if (kiln_staging_can_claim(staging)) {
            kiln_condition_wake_all(&library->changed);
        }
    }
    return true;
}

/* Returns whether it accepts the candidate. */
static bool ask_application(kiln_library *library) {
    const kiln_library_options *options = &library->options;
    kiln_error error = {0};
    kiln_mutex_unlock(&library->mutex);
    bool accepted = options->accept(options->user, library->candidate.builder.generation, &error);
    kiln_mutex_lock(&library->mutex);
    if (accepted) {
        return true;
    }
    if (!error.message[0]) {
        kiln_error_set(&error, error.code, NULL, "the application refused the generation");
    }
    error.code = error.code == KILN_OK ? KILN_ERROR_ARGUMENT : error.code;
    kiln_library_fail_candidate(library, &error);
    return false;
}

typedef struct refusal {
    const kiln_error *error; /* NULL if there was none */
    bool asked;              /* it answers a request, and not only a watched file or a retry */
    bool is_news;
} refusal;

static refusal record_refusal(kiln_library *library, bool by_application) {
    const kiln_candidate *candidate = &library->candidate;
    bool reopened = candidate->causes & KILN_CAUSES_TO_REOPEN;
    kiln_verdict set_aside = kiln_residency_set_aside(
        &library->acquisitions, candidate->builder.generation, !reopened || by_application);
    kiln_error *error = reopened && !set_aside.any ? &library->files_error : &library->wishes_error;
    bool asked =
        set_aside.any ? set_aside.asked : !reopened || candidate->causes & KILN_CAUSE_RELOAD;
    bool unprompted = set_aside.any ? !asked : candidate->causes == KILN_CAUSE_SECOND_LOOK;
    bool repeated = unprompted && strcmp(error->message, candidate->error.message) == 0;
    *error = candidate->error;
    if (set_aside.any) {
        library->causes |= candidate->causes | KILN_CAUSE_WISHES;
    } else if (reopened && (candidate->causes & KILN_CAUSE_WISHES)) {
        /* A bad file must not hold up the wishes that happened to travel with it. */
        library->causes |= KILN_CAUSE_WISHES | KILN_CAUSE_RETRY;
    } else {
        library->answered = candidate->request;
    }
    return (refusal){error, asked, !repeated};
}

static void record_success(kiln_library *library) {
    const kiln_candidate *candidate = &library->candidate;
    bool reopened = candidate->causes & KILN_CAUSES_TO_REOPEN;
    library->answered = candidate->request;
    if (reopened && candidate->needless) {
        return;
    }
    if (reopened) {
        library->files_error = (kiln_error){0};
    } else if (library->options.watch && library->files_error.code != KILN_OK) {
        /* What was refused may have been released, or a manual material may now supply it. */
        kiln_library_request(library, KILN_CAUSE_SECOND_LOOK);
    }
    if (!kiln_residency_grant(&library->acquisitions, candidate->builder.generation)) {
        library->wishes_error = (kiln_error){0};
    }
}

static bool is_alone(const kiln_library *library) {
    return library->thread_count == 0 && !library->options.schedule;
}

/* Called without the lock, as is the next. Returns whether another thread will free them. */
static bool hand_over(kiln_library *library, const kiln_leftovers *leftovers) {
    if (is_alone(library)) {
        return library->options.workers != KILN_NO_WORKERS &&
               leftovers->files != library->current->layers &&
               kiln_sweeper_take(&library->sweeper, leftovers);
    }
    kiln_mutex_lock(&library->mutex);
    bool has_room = !library->leftovers.files;
    if (has_room) {
        library->leftovers = *leftovers;
        kiln_condition_wake_all(&library->changed);
    }
    kiln_mutex_unlock(&library->mutex);
    return has_room;
}

/* `generation` may be NULL. */
static void retire(kiln_library *library, kiln_generation *generation, kiln_staging staging) {
    kiln_leftovers leftovers = {generation ? kiln_object_retain(generation->layers) : NULL,
                                staging};
    kiln_release(generation);
    kiln_device_collect(library->options.device);
    if (!leftovers.files || !hand_over(library, &leftovers)) {
        kiln_leftovers_free(&leftovers, &library->options.allocator);
    }
}

/* Publishes or refuses the candidate. */
static refusal conclude(kiln_library *library) {
    const kiln_library_options *options = &library->options;
    kiln_candidate *candidate = &library->candidate;
    bool complete = candidate->error.code == KILN_OK && !candidate->needless;
    bool publishes = complete && (!options->accept || ask_application(library));
    refusal outcome = {0};
    if (candidate->error.code == KILN_OK) {
        record_success(library);
    } else {
        outcome = record_refusal(library, complete);
    }
    kiln_generation *unused = publishes ? library->current : candidate->builder.generation;
    if (publishes) {
        library->current = candidate->builder.generation;
    }
    kiln_staging staging = candidate->staging;
    *candidate = (kiln_candidate){0};
    library->phase = KILN_PHASE_IDLE;
    kiln_condition_wake_all(&library->changed);
    kiln_mutex_unlock(&library->mutex);

    retire(library, unused, staging);
    if (publishes && options->published) {
        options->published(options->user, library->current);
    }
    if (outcome.is_news && options->refused) {
        options->refused(options->user, outcome.error);
    }
    kiln_mutex_lock(&library->mutex);
    return outcome;
}

typedef enum progress {
    PROGRESS_NONE, /* there is nothing to do, or other threads are doing it */
    PROGRESS_MADE,
    PROGRESS_READY, /* the candidate can be concluded */
} progress;

static progress advance(kiln_library *library, bool may_prepare) {
    if (library->phase == KILN_PHASE_BUILDING) {
        if (is_ready(&library->candidate)) {
            return library->candidate.decoders == 0 ? PROGRESS_READY : PROGRESS_NONE;
        }
        if (build_next(library)) {
            return PROGRESS_MADE;
        }
    }
    if (may_prepare && kiln_library_can_prepare(library)) {
        kiln_library_prepare_once(library);
        return PROGRESS_MADE;
    }
    return PROGRESS_NONE;
}

static void begin_update(kiln_library *library) {
    library->updating = true;
    kiln_mutex_lock(&library->mutex);
    if (library->diagnostics_changed) {
        kiln_free(&library->options.allocator, library->diagnostics);
        library->diagnostics = library->fresh_diagnostics;
        library->fresh_diagnostics = NULL;
        library->diagnostics_changed = false;
    }
}

static void end_update(kiln_library *library) {
    kiln_mutex_unlock(&library->mutex);
    library->updating = false;
}

static void schedule_job(kiln_library *library) {
    library->scheduled = true;
    kiln_mutex_unlock(&library->mutex);
    library->options.schedule(library->options.user, library);
    kiln_mutex_lock(&library->mutex);
}

const kiln_generation *kiln_library_update(kiln_library *library) {
    if (!library) {
        return NULL;
    }
    const kiln_library_options *options = &library->options;
    if (library->updating) {
        return library->current;
    }
    double deadline_ms = options->budget_ms > 0 ? kiln_now_ms() + options->budget_ms : INFINITY;
    if (options->watch && !KILN_HAS_THREADS) {
        kiln_library_poll(library);
    }
    begin_update(library);
    progress made;
    do {
        made = advance(library, is_alone(library));
    } while (made == PROGRESS_MADE && kiln_now_ms() < deadline_ms);
    if (made == PROGRESS_READY) {
        conclude(library);
    }
    if (options->schedule && !library->scheduled && kiln_library_can_prepare(library)) {
        schedule_job(library);
    }
    end_update(library);
    return library->current;
}

const kiln_generation *kiln_library_finish(kiln_library *library, kiln_error *error) {
    if (!kiln_have(library, "the library", error)) {
        return NULL;
    }
    if (library->updating) {
        kiln_error_set(error, KILN_ERROR_ARGUMENT, NULL, "a callback cannot finish its library");
        return NULL;
    }
    begin_update(library);
    uint64_t last_request = library->requested;
    const kiln_error *failure = NULL; /* a later candidate may clear it */
    kiln_helpers helpers = {.library = library};
    while (library->answered < last_request) {
        kiln_helpers_call(&helpers);
        progress made = advance(library, true);
        if (made == PROGRESS_READY) {
            kiln_helpers_dismiss(&helpers);
            refusal latest = conclude(library);
            failure = latest.asked ? latest.error : failure;
        } else if (made == PROGRESS_NONE) {
            kiln_condition_wait(&library->changed, &library->mutex);
        }
    }
    end_update(library);
    if (!failure || failure->code == KILN_OK) {
        return library->current;
    }
    if (error) {
        *error = *failure;
    }
    return NULL;
}
