/* The library's state. Requests only record what is wanted; one candidate at a time then goes from
 * planning (prepare.c), through decoding and building side by side, to its end (update.c). */
#ifndef KILN_LIBRARY_LIBRARY_H
#define KILN_LIBRARY_LIBRARY_H

#include "runtime/base/os.h"
#include "runtime/library/build.h"
#include "runtime/library/residency.h"
#include "runtime/library/sweeper.h"

/* Why a candidate is made. */
enum {
    KILN_CAUSE_RELOAD = 1,      /* the application asked */
    KILN_CAUSE_FILE = 2,        /* a watched file changed */
    KILN_CAUSE_SECOND_LOOK = 4, /* to be sure; the same refusal is not reported again */
    KILN_CAUSE_WISHES = 8,      /* residency or a manual material changed */
    KILN_CAUSE_RETRY = 16,      /* with another: what was set aside may work now */
    KILN_CAUSES_TO_REOPEN = KILN_CAUSE_RELOAD | KILN_CAUSE_FILE | KILN_CAUSE_SECOND_LOOK,
};

typedef enum kiln_phase {
    KILN_PHASE_IDLE,
    KILN_PHASE_PLANNING, /* the candidate belongs to the thread that plans it */
    KILN_PHASE_BUILDING,
} kiln_phase;

typedef struct kiln_candidate {
    unsigned causes;  /* but for KILN_CAUSE_RETRY */
    uint64_t request; /* the last one that it covers */
    kiln_builder builder;
    kiln_staging staging;
    uint32_t decoders; /* threads that are writing to the staging ring */
    bool needless;     /* it would equal the current generation */
    kiln_error error;  /* KILN_OK until something fails */
} kiln_candidate;

struct kiln_library {
    kiln_library_options options; /* whose paths and layers are no longer valid */
    kiln_thread *threads;         /* if the library watches, the first one does */
    uint32_t thread_count;

    /* Guards what follows. It is never held during a file's, the driver's or a callback's work. */
    kiln_mutex mutex;
    kiln_condition changed;
    bool stopping;
    bool scheduled; /* a job has been asked for, and has not ended */

    kiln_layers *layers;
    kiln_table acquisitions; /* see residency.h */
    kiln_buffer manuals;     /* of kiln_manual_material, sorted by ID text, which each one owns */
    unsigned causes;         /* of the next candidate */
    uint64_t requested;      /* counts the requests */
    uint64_t answered;       /* the last one that was published or refused */

    kiln_phase phase;
    kiln_candidate candidate;
    kiln_leftovers leftovers;
    char *fresh_diagnostics; /* waiting for the GL thread */
    bool diagnostics_changed;

    /* Only the GL thread writes these, so it reads them without the lock. */
    kiln_generation *current;
    kiln_error files_error;  /* KILN_OK unless the files, as they are now, were refused */
    kiln_error wishes_error; /* likewise for the wishes, those set aside included */

    /* The GL thread's alone. */
    char *diagnostics;
    bool updating;
    kiln_sweeper sweeper;

    /* The watching thread's alone. */
    uint64_t diagnostics_signature;
};

/* These four are called with the lock held. */
void kiln_library_request(kiln_library *library, unsigned cause);
bool kiln_library_can_prepare(const kiln_library *library);
/* Does one piece of work, such as decoding an image, and lets go of the lock meanwhile. */
void kiln_library_prepare_once(kiln_library *library);
/* The first failure is the one that is reported. */
void kiln_library_fail_candidate(kiln_library *library, const kiln_error *error);

/* For an entry of the library's `manuals`. */
void kiln_manual_material_drop(const kiln_manual_material *manual, const kiln_allocator *allocator);

/* Takes the present state of a new list's files as the one to compare with. */
void kiln_layers_begin_watching(kiln_layers *layers);

/* Looks once at the layers' files and at the diagnostics beside them. Takes the lock. */
void kiln_library_poll(kiln_library *library);

#endif
