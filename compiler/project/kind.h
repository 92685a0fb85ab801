/* What the compiler needs to know of an asset kind. kinds/kinds.c lists them. */
#ifndef COMPILER_PROJECT_KIND_H
#define COMPILER_PROJECT_KIND_H

#include "compiler/bake/baker.h"

#include <cJSON.h>

typedef struct project project;

/* A constant of the generated header, such as CLIP_WALK. */
typedef struct header_name {
    const char *prefix;
    kiln_id id; /* left out if it is zeroed */
    bool label; /* any text that a designer typed: where two clash, both are left out */
} header_name;

typedef LIST(header_name) header_names;

/* Below, `info` is the kind's kiln_*_info. A function is NULL where there is nothing to do. */
typedef struct asset_kind {
    kiln_kind kind;
    kiln_kind id_space; /* the kind that it may share no ID with, or its own */

    /* The steps of a build, once documents have declared the assets. Every kind takes a step
     * before any takes the next, whatever errors there have been. */
    void (*resolve)(project *project);            /* references, and what files hold */
    void (*check)(project *project);              /* against other kinds, and the bases */
    void (*bake)(project *project, baker *baker); /* completes the infos, or adds jobs that do */
    void (*check_baked)(project *project);

    /* What users call its assets, ended by NULL, and which of those one is. */
    const char *const *nouns;
    uint32_t (*choose_noun)(const void *info);
    const char *records_label; /* in the account of a file's bytes */
    /* The rest of the asset's line in `inspect`. */
    void (*summarize)(kiln_arena *arena, const void *info, FILE *stream);
    /* Called with each record within an asset, where JSON can read better than the struct. */
    void (*adjust_json)(cJSON *json, const char *record_name, const void *record);
    /* Adds to an entry of `diff` how the payloads of two versions differ. */
    bool (*compare_payloads)(const kiln_catalogue *const catalogues[2], const void *const infos[2],
                             cJSON *entry, kiln_error *error);
    void (*list_names)(kiln_arena *arena, const void *info, header_names *names);
} asset_kind;

/* An initialiser that fails to compile unless it states every member. */
#define ASSET_KIND(a, b, c, d, e, f, g, h, i, j, k, l, m)                                          \
    { a, b, c, d, e, f, g, h, i, j, k, l, m }
#define NOUNS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline const char *kind_noun(const asset_kind *kind, const void *info) {
    return kind->nouns[kind->choose_noun ? kind->choose_noun(info) : 0];
}

static inline void header_names_add(kiln_arena *arena, header_names *names, const char *prefix,
                                    kiln_id id) {
    *list_add(arena, names) = (header_name){prefix, id, false};
}

static inline void header_labels_add(kiln_arena *arena, header_names *names, const char *prefix,
                                     kiln_id id) {
    *list_add(arena, names) = (header_name){prefix, id, true};
}

static inline void header_properties_add(kiln_arena *arena, header_names *names,
                                         kiln_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        header_labels_add(arena, names, "PROPERTY", properties.items[i].name);
        header_properties_add(arena, names, properties.items[i].members);
    }
}

#endif
