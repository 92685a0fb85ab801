/* The work on a candidate that needs no GL: planning it, and decoding its new payloads. */
#include "runtime/base/error.h"
#include "runtime/library/library.h"
#include "runtime/materials/stages.h"

/* What planning needs of the library, taken under the lock. */
typedef struct plan {
    kiln_layers *layers;
    bool may_mend; /* a refusal, so that even equal files are worth loading */
} plan;

static bool copy_manuals(const kiln_library *library, kiln_generation *generation,
                         kiln_error *error) {
    const kiln_manual_material *manuals = library->manuals.data;
    size_t count = library->manuals.size / sizeof *manuals;
    generation->manuals = kiln_arena_allocate(&generation->arena, count, sizeof *manuals, error);
    if (!generation->manuals) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        kiln_manual_material manual = manuals[i];
        manual.info.id.text = kiln_arena_copy_text(&generation->arena, manual.info.id.text, error);
        if (!manual.info.id.text) {
            return false;
        }
        kiln_retain(manual.material);
        generation->manuals[generation->manual_count++] = manual;
    }
    return true;
}

static bool begin_candidate(kiln_library *library, plan *wanted, kiln_error *error) {
    const kiln_library_options *options = &library->options;
    kiln_generation *generation = kiln_generation_create(
        &options->allocator, library->current->number + 1, options->device != NULL, error);
    bool retry = library->causes & KILN_CAUSE_RETRY;
    library->candidate = (kiln_candidate){
        .causes = library->causes & ~(unsigned)KILN_CAUSE_RETRY,
        .request = library->requested,
        .builder = {.device = options->device,
                    .generation = generation,
                    .previous = library->current},
    };
    library->causes = 0;
    library->phase = KILN_PHASE_PLANNING;
    wanted->layers = kiln_object_retain(library->layers);
    wanted->may_mend =
        library->files_error.code != KILN_OK || (retry && library->wishes_error.code != KILN_OK);
    return generation && copy_manuals(library, generation, error) &&
           (!options->on_demand ||
            kiln_residency_claim(generation, &library->acquisitions, retry, error));
}

/* Of every program, so that a library on demand does not find out in the middle of a game. */
static bool check_target(const kiln_generation *generation, const kiln_device *device,
                         kiln_error *error) {
    for (uint32_t i = 0; i < kiln_generation_count(generation, KILN_KIND_PROGRAM); i++) {
        const kiln_asset *program = &generation->assets[KILN_KIND_PROGRAM][i];
        if (!kiln_stages_check_target(device, program->info, error)) {
            kiln_blame(error, "program", kiln_asset_id(program).text);
            return kiln_blame(error, "catalogue", kiln_catalogue_get_name(program->catalogue));
        }
    }
    return true;
}

static bool plan_candidate(const kiln_library_options *options, kiln_candidate *candidate,
                           const plan *wanted, kiln_error *error) {
    kiln_generation *generation = candidate->builder.generation;
    const kiln_generation *previous = candidate->builder.previous;
    /* Wishes alone use the catalogues that are open, whatever has become of their files. */
    bool reopens = candidate->causes & KILN_CAUSES_TO_REOPEN;
    generation->layers =
        reopens ? kiln_layers_open(wanted->layers, error) : kiln_object_retain(previous->layers);
    if (!generation->layers) {
        return false;
    }
    bool unasked = !(candidate->causes & (KILN_CAUSE_RELOAD | KILN_CAUSE_WISHES));
    if (unasked && !wanted->may_mend && kiln_layers_equal(generation->layers, previous->layers)) {
        candidate->needless = true;
        return true;
    }
    if (!kiln_generation_overlay(generation, error) ||
        !kiln_generation_link(generation, previous, error) ||
        !kiln_residency_spread(generation, !options->on_demand, error) ||
        !kiln_generation_compare(generation, previous, error)) {
        return false;
    }
    candidate->needless = !reopens && generation->change_count == 0;
    if (!options->device) {
        return kiln_check_new_payloads(generation, error);
    }
    return check_target(generation, options->device, error) &&
           kiln_generation_inherit(generation, previous, error) &&
           kiln_staging_plan(&candidate->staging, generation, options->staging_bytes, error);
}

static bool plan_next(kiln_library *library, kiln_error *error) {
    plan wanted = {0};
    bool planned = begin_candidate(library, &wanted, error);
    kiln_mutex_unlock(&library->mutex);
    planned = planned && plan_candidate(&library->options, &library->candidate, &wanted, error);
    kiln_object_release(wanted.layers);
    kiln_mutex_lock(&library->mutex);
    library->phase = KILN_PHASE_BUILDING;
    return planned;
}

static bool decode_next(kiln_library *library, kiln_error *error) {
    kiln_candidate *candidate = &library->candidate;
    kiln_staged_asset *item = kiln_staging_claim(&candidate->staging);
    candidate->decoders++;
    kiln_mutex_unlock(&library->mutex);
    bool decoded = kiln_staging_decode(&candidate->staging, item, error);
    kiln_mutex_lock(&library->mutex);
    candidate->decoders--;
    item->decoded = decoded;
    item->asset->failed = !decoded;
    return decoded;
}

void kiln_library_fail_candidate(kiln_library *library, const kiln_error *error) {
    if (library->candidate.error.code == KILN_OK) {
        library->candidate.error = *error;
    }
}

bool kiln_library_can_prepare(const kiln_library *library) {
    if (library->leftovers.files) {
        return true;
    }
    if (library->phase == KILN_PHASE_BUILDING) {
        return library->candidate.error.code == KILN_OK &&
               kiln_staging_can_claim(&library->candidate.staging);
    }
    return library->phase == KILN_PHASE_IDLE && library->causes != 0;
}

static void clear_leftovers(kiln_library *library) {
    kiln_leftovers leftovers = library->leftovers;
    library->leftovers = (kiln_leftovers){0};
    kiln_mutex_unlock(&library->mutex);
    kiln_leftovers_free(&leftovers, &library->options.allocator);
    kiln_mutex_lock(&library->mutex);
}

void kiln_library_prepare_once(kiln_library *library) {
    if (library->leftovers.files) {
        clear_leftovers(library);
        return;
    }
    kiln_error error;
    bool idle = library->phase == KILN_PHASE_IDLE;
    if (!(idle ? plan_next(library, &error) : decode_next(library, &error))) {
        kiln_library_fail_candidate(library, &error);
    }
    kiln_condition_wake_all(&library->changed);
}

void kiln_library_prepare(kiln_library *library) {
    kiln_mutex_lock(&library->mutex);
    while (kiln_library_can_prepare(library)) {
        kiln_library_prepare_once(library);
    }
    library->scheduled = false;
    kiln_mutex_unlock(&library->mutex);
}
