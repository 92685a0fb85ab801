#include "compiler/kinds/shader/merging.h"

#include "compiler/glsl/link.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"
#include "runtime/sprites/merge.h"

#include <stdlib.h>
#include <string.h>

typedef struct candidate {
    kiln_material_info *material;
    char *reason; /* from malloc, since a job sets it */
} candidate;

/* One derived program, and the materials that gave it. */
typedef struct derivation {
    const char *vertex;
    const char *fragment;
    LIST(candidate) candidates;
} derivation;

typedef struct derivations {
    kiln_arena arena;
    kiln_map by_text;
    LIST(derivation *) all;
} derivations;

static void add_candidate(derivations *set, const kiln_merged *texts,
                          kiln_material_info *material) {
    uint64_t key = kiln_hash_text(texts->fragment.data, kiln_hash_text(texts->vertex.data, 0));
    derivation *derived = kiln_map_get(&set->by_text, key);
    if (!derived) {
        derived = arena_new(&set->arena, derivation, 1);
        derived->vertex = arena_text(&set->arena, texts->vertex.data);
        derived->fragment = arena_text(&set->arena, texts->fragment.data);
        map_put(&set->arena, &set->by_text, key, derived);
        *list_add(&set->arena, &set->all) = derived;
    }
    list_add(&set->arena, &derived->candidates)->material = material;
}

static void derive(project *project, derivations *set, kiln_material_info *material) {
    const asset *program = project_find(project, KILN_KIND_PROGRAM, material->program);
    kiln_arena scratch = {0};
    kiln_allocator allocator = arena_allocator(&scratch);
    kiln_merged texts = {0};
    kiln_error error;
    if (kiln_merge_convert(program->program, &material->contract, false, &allocator, &texts,
                           &error)) {
        add_candidate(set, &texts, material);
    } else {
        material->unmerged_reason = arena_text(&project->arena, error.message);
    }
    kiln_arena_free(&scratch);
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
            entry->reason = must(strdup(arena_format(
                &scratch, "its merged form does not compile: %s", glsl_first_error(&program))));
        } else if (!kiln_merge_check(&entry->material->contract, &program.reflection, &error)) {
            entry->reason = must(strdup(error.message));
        }
    }
    kiln_arena_free(&scratch);
}

void materials_try_merging(project *project) {
    derivations set = {0};
    const asset_list *materials = &project->assets[KILN_KIND_MATERIAL];
    for (uint32_t i = 0; i < materials->count; i++) {
        derive(project, &set, materials->items[i]->material);
    }
    jobs_run(project->jobs, set.all.count, link_derived, &set);
    for (uint32_t i = 0; i < set.all.count; i++) {
        for (uint32_t n = 0; n < set.all.items[i]->candidates.count; n++) {
            candidate entry = set.all.items[i]->candidates.items[n];
            entry.material->unmerged_reason =
                entry.reason ? arena_text(&project->arena, entry.reason) : NULL;
            free(entry.reason);
        }
    }
    kiln_arena_free(&set.arena);
}
