#include "compiler/kinds/shader/merging.h"

#include "compiler/cache/cache.h"
#include "compiler/glsl/link.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/sprites/derive/derive.h"

#include <stdlib.h>
#include <string.h>

#define UNCONVERTED "it cannot be converted, and so reads its image as it lies: "

typedef struct candidate {
    kiln_material_info *material;
    kiln_derivation how;
    char *refusal; /* from malloc, since a job sets it */
} candidate;

/* One derived program, and the materials that gave it. */
typedef struct derivation {
    const char *vertex;
    const char *fragment;
    LIST(candidate) candidates;
} derivation;

typedef struct verdict {
    const kiln_material_info *material;
    uint64_t key;
} verdict;

typedef struct derivations {
    kiln_arena arena;
    cache *cache;
    kiln_table by_text;
    LIST(derivation *) all;
    LIST(verdict) fresh; /* those that the cache lacks */
} derivations;

static void add_candidate(derivations *set, const kiln_derived *texts, candidate entry) {
    uint64_t key = kiln_hash_text(texts->fragment.data, kiln_hash_text(texts->vertex.data, 0));
    derivation *derived = kiln_table_get(&set->by_text, key);
    if (!derived) {
        derived = arena_new(&set->arena, derivation, 1);
        derived->vertex = arena_text(&set->arena, texts->vertex.data);
        derived->fragment = arena_text(&set->arena, texts->fragment.data);
        map_put(&set->arena, &set->by_text, key, derived);
        *list_add(&set->arena, &set->all) = derived;
    }
    *list_add(&set->arena, &derived->candidates) = entry;
}

static void note_unconverted(project *project, kiln_material_info *material, const char *reason) {
    material->unmerged_reason = arena_format(&project->arena, UNCONVERTED "%s", reason);
}

/* Gives the material the verdict of an earlier build, or notes that this one must keep it. */
static bool recall(project *project, derivations *set, kiln_material_info *material,
                   const kiln_program_info *program, target_set targets) {
    uint64_t origin = kiln_record_hash(&kiln_contract_record, &material->contract);
    for (bake_target i = 0; i < TARGET_COUNT; i++) {
        if (targets_have(targets, i)) {
            kiln_program_info stages = program_for_target(program, i);
            origin = kiln_hash_text(stages.fragment.glsl,
                                    kiln_hash_text(stages.vertex.glsl, origin + i));
        }
    }
    verdict wanted = {material, cache_key("merging", origin)};
    parcel_reader found;
    if (!cache_find(set->cache, wanted.key, &found)) {
        *list_add(&set->arena, &set->fresh) = wanted;
        return false;
    }
    const char *reason = parcel_take_text(&found);
    material->unmerged_reason = reason ? arena_text(&project->arena, reason) : NULL;
    return true;
}

static void remember(const derivations *set) {
    for (uint32_t i = 0; i < set->fresh.count; i++) {
        parcel value = {0};
        parcel_put_text(&value, set->fresh.items[i].material->unmerged_reason);
        cache_put(set->cache, set->fresh.items[i].key, &value);
    }
}

static void convert(project *project, derivations *set, const kiln_program_info *stages,
                    candidate entry) {
    kiln_arena scratch = {0};
    kiln_allocator allocator = arena_allocator(&scratch);
    kiln_derived texts = {0};
    kiln_error error;
    if (kiln_derive(stages, &entry.material->contract, entry.how, &allocator, &texts, &error)) {
        add_candidate(set, &texts, entry);
    } else {
        note_unconverted(project, entry.material, error.message);
    }
    kiln_arena_free(&scratch);
}

static void derive(project *project, derivations *set, kiln_material_info *material) {
    const asset *program = project_find(project, KILN_KIND_PROGRAM, material->program);
    const kiln_contract *contract = &material->contract;
    kiln_error error;
    bool takes_quads = material->pass_count
                           ? kiln_fail(&error, KILN_ERROR_GEOMETRY, "its passes draw meshes")
                           : kiln_quads_check(contract, &error);
    bool merges = takes_quads && kiln_derive_check_merging(contract, &error);
    material->unmerged_reason = merges ? NULL : arena_text(&project->arena, error.message);
    /* A base's program may lack a target. */
    target_set targets = project->targets & targets_of(program->program);
    if (!takes_quads || recall(project, set, material, program->program, targets)) {
        return;
    }
    for (bake_target i = 0; i < TARGET_COUNT; i++) {
        if (targets_have(targets, i)) {
            kiln_program_info stages = program_for_target(program->program, i);
            kiln_derivation how = {.image = kiln_quads_find_image(contract),
                                   .unmerged = !merges,
                                   .es = i == TARGET_ES};
            convert(project, set, &stages, (candidate){material, how, NULL});
        }
    }
}

static void link_derived(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const derivation *derived = ((derivations *)user)->all.items[index];
    kiln_arena scratch = {0};
    glsl_program program = glsl_link(&scratch, derived->vertex, derived->fragment);
    for (uint32_t i = 0; i < derived->candidates.count; i++) {
        candidate *entry = &derived->candidates.items[i];
        kiln_error error;
        if (!program.linked) {
            entry->refusal = must(strdup(arena_format(
                &scratch, "its converted form does not compile: %s", glsl_first_error(&program))));
        } else if (!kiln_derive_check_linked(&entry->material->contract, entry->how,
                                             &program.reflection, &error)) {
            entry->refusal = must(strdup(error.message));
        }
    }
    kiln_arena_free(&scratch);
}

void materials_try_merging(project *project) {
    if (project->merging_tried) {
        return;
    }
    project->merging_tried = true;
    derivations set = {.cache = tree_cache(project->tree)};
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        derive(project, &set, materials->items[i]->material);
    }
    jobs_run(project->jobs, set.all.count, link_derived, &set);
    for (uint32_t i = 0; i < set.all.count; i++) {
        for (uint32_t n = 0; n < set.all.items[i]->candidates.count; n++) {
            candidate entry = set.all.items[i]->candidates.items[n];
            if (entry.refusal) {
                note_unconverted(project, entry.material, entry.refusal);
            }
            free(entry.refusal);
        }
    }
    remember(&set);
    kiln_arena_free(&set.arena);
}

const char *material_unconverted_cause(project *project, const asset *material) {
    if (material->document && !report_failed(project->report)) {
        materials_try_merging(project);
    }
    const char *reason = material->material->unmerged_reason;
    size_t length = strlen(UNCONVERTED);
    return reason && strncmp(reason, UNCONVERTED, length) == 0 ? reason + length : NULL;
}
