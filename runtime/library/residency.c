#include "runtime/library/residency.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"

/* An acquisition, as a generation's `claims` has it. */
typedef struct claim {
    const char *name; /* NULL once it has been granted */
    bool matched;
    bool at_fault;
} claim;

bool kiln_residency_claim(kiln_generation *generation, kiln_table *acquisitions, bool retry,
                          kiln_error *error) {
    kiln_arena *arena = &generation->arena;
    for (size_t i = 0; i < acquisitions->capacity; i++) {
        const kiln_table_slot *slot = &acquisitions->slots[i];
        kiln_acquisition *wanted = slot->value;
        if (wanted && retry && wanted->standing == KILN_STANDING_SET_ASIDE) {
            wanted->standing = KILN_STANDING_RETRIED;
        }
        if (!wanted || wanted->standing == KILN_STANDING_SET_ASIDE) {
            continue;
        }
        claim *made = kiln_arena_allocate(arena, 1, sizeof *made, error);
        if (!made ||
            !kiln_table_put(&generation->claims, &arena->allocator, slot->key, made, error)) {
            return false;
        }
        if (wanted->standing != KILN_STANDING_GRANTED) {
            made->name = kiln_arena_copy_text(arena, wanted->name, error);
            if (!made->name) {
                return false;
            }
        }
    }
    return true;
}

/* The hash of the other name that covers an asset: its namespace, or a path's other spelling. */
static uint64_t other_name(kiln_kind kind, const kiln_asset *asset) {
    kiln_id id = kiln_asset_id(asset);
    if (kind == KILN_KIND_IMAGE && kiln_image_is_flat(asset->info)) {
        return kiln_path_respell(id);
    }
    return kiln_hash(id.text, strcspn(id.text, ":"), 0);
}

/* Notes in the claim to a name, if there is one, that it covers the asset, and whether that failed.
 */
static bool meet_claim(const kiln_generation *generation, uint64_t name, const kiln_asset *asset) {
    claim *found = kiln_table_get(&generation->claims, name);
    if (found) {
        found->matched = true;
        found->at_fault |= asset->failed;
    }
    return found != NULL;
}

/* "atlas:ui" covers a sheet that any layer has on "atlas:ui/0", so that a mod which moves the sheet
 * does not take it from the game. */
static bool meet_atlas_claims(const kiln_generation *generation, const kiln_asset *asset) {
    bool met = false;
    for (uint32_t i = 0; i < generation->layers->count; i++) {
        const kiln_sheet_info *sheet = kiln_catalogue_find_sheet(
            generation->layers->items[i].catalogue, kiln_asset_id(asset), NULL);
        const char *page = sheet && sheet->page_count ? sheet->pages[0].text : NULL;
        met |= page && meet_claim(generation, kiln_hash(page, strcspn(page, "/"), 0), asset);
    }
    return met;
}

/* Returns whether any of the asset's names is claimed. */
static bool meet_claims(const kiln_generation *generation, kiln_kind kind,
                        const kiln_asset *asset) {
    bool met = meet_claim(generation, kiln_asset_id(asset).hash, asset);
    met |= meet_claim(generation, other_name(kind, asset), asset);
    met |= kind == KILN_KIND_SHEET && meet_atlas_claims(generation, asset);
    return met;
}

static bool check_claims(const kiln_table *claims, kiln_error *error) {
    const char *unknown = NULL;
    for (size_t i = 0; i < claims->capacity; i++) {
        claim *made = claims->slots[i].value;
        if (made && made->name && !made->matched) {
            made->at_fault = true;
            unknown = made->name;
        }
    }
    if (!unknown) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_NOT_FOUND, "no loaded catalogue has that namespace, ID or image");
    return kiln_blame(error, "acquiring", unknown);
}

bool kiln_residency_spread(kiln_generation *generation, bool everything, kiln_error *error) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        uint32_t count = kiln_generation_count(generation, kind);
        for (uint32_t i = 0; i < count; i++) {
            kiln_asset *asset = &generation->assets[kind][i];
            asset->resident =
                everything || meet_claims(generation, kind, asset) || !asset->catalogue;
        }
    }
    const kiln_reference *references = generation->references.data;
    for (size_t i = generation->references.size / sizeof *references; i-- > 0;) {
        references[i].to->resident |= references[i].from->resident;
    }
    return check_claims(&generation->claims, error);
}

bool kiln_residency_grant(kiln_table *acquisitions, const kiln_generation *generation) {
    bool waiting = false;
    for (size_t i = 0; i < acquisitions->capacity; i++) {
        const kiln_table_slot *slot = &acquisitions->slots[i];
        kiln_acquisition *wanted = slot->value;
        if (wanted && kiln_table_get(&generation->claims, slot->key)) {
            wanted->standing = KILN_STANDING_GRANTED;
        }
        waiting |= wanted && wanted->standing == KILN_STANDING_SET_ASIDE;
    }
    return waiting;
}

static void trace_failure(kiln_generation *generation) {
    const kiln_reference *references = generation->references.data;
    for (size_t i = 0; i < generation->references.size / sizeof *references; i++) {
        references[i].from->failed |= references[i].to->failed;
    }
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        uint32_t count = kiln_generation_count(generation, kind);
        for (uint32_t i = 0; i < count; i++) {
            if (generation->assets[kind][i].failed) {
                meet_claims(generation, kind, &generation->assets[kind][i]);
            }
        }
    }
}

static kiln_verdict judge(kiln_table *acquisitions, const kiln_table *claims, bool all) {
    kiln_verdict verdict = {0};
    for (size_t i = 0; i < claims->capacity; i++) {
        const claim *made = claims->slots[i].value;
        if (!made || !made->name || !(all || made->at_fault)) {
            continue;
        }
        /* One that has been released since needs no setting aside, but the fault is still its. */
        kiln_acquisition *wanted = kiln_table_get(acquisitions, claims->slots[i].key);
        verdict.any = true;
        if (wanted) {
            verdict.asked |= wanted->standing == KILN_STANDING_ASKED;
            wanted->standing = KILN_STANDING_SET_ASIDE;
        }
    }
    return verdict;
}

kiln_verdict kiln_residency_set_aside(kiln_table *acquisitions, kiln_generation *generation,
                                      bool all) {
    if (!generation || generation->claims.count == 0) {
        return (kiln_verdict){0};
    }
    trace_failure(generation);
    kiln_verdict verdict = judge(acquisitions, &generation->claims, false);
    return !verdict.any && all ? judge(acquisitions, &generation->claims, true) : verdict;
}
