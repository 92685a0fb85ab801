/* Opening a catalogue and finding each of its sprites, against cJSON parsing their manifests. Both
 * start from files in the page cache, and neither is timed while it frees what it built. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/os/file.h"

#include <kiln/catalogue.h>

#include <cJSON.h>
#include <malloc.h>
#include <stdlib.h>

enum {
    SPRITE_COUNT = 10000,
    ROUNDS = 21,
};

typedef struct state {
    tree tree;
    const char *ids[SPRITE_COUNT];
    kiln_catalogue *catalogue;
    cJSON **documents;
} state;

/* So that each contender pays for fresh memory, as it would when a game starts, and for none of the
 * other's frees. */
static void forget_heap(void) {
    malloc_trim(0);
}

static void open_and_find(void *user) {
    state *bench = user;
    kiln_error error;
    bench->catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = bench->tree.catalogue}, &error);
    for (uint32_t i = 0; i < SPRITE_COUNT; i++) {
        if (!bench->catalogue ||
            !kiln_catalogue_find_sheet(bench->catalogue, kiln_id_of(bench->ids[i]), &error)) {
            bench_fail("%s", error.message);
        }
    }
}

static void close_catalogue(void *user) {
    kiln_release(((state *)user)->catalogue);
    forget_heap();
}

static void parse_manifests(void *user) {
    state *bench = user;
    for (uint32_t i = 0; i < bench->tree.document_count; i++) {
        file_data data;
        kiln_error error;
        if (!file_read(NULL, bench->tree.documents[i], SIZE_MAX, &data, &error)) {
            bench_fail("cannot read %s: %s", bench->tree.documents[i], error.message);
        }
        bench->documents[i] = must(cJSON_ParseWithLength(data.bytes, data.size));
        free(data.bytes);
    }
}

static void delete_manifests(void *user) {
    state *bench = user;
    for (uint32_t i = 0; i < bench->tree.document_count; i++) {
        cJSON_Delete(bench->documents[i]);
    }
    forget_heap();
}

int main(void) {
    static state bench;
    bench.tree = tree_of_sprites("open", SPRITE_COUNT);
    tree_bake(&bench.tree);
    bench.documents = arena_new(&bench.tree.arena, cJSON *, bench.tree.document_count);
    for (uint32_t i = 0; i < SPRITE_COUNT; i++) {
        bench.ids[i] = arena_format(&bench.tree.arena, "art:sprite-%u", i);
    }
    contender contenders[] = {
        {open_and_find, .after = close_catalogue, .user = &bench},
        {parse_manifests, .after = delete_manifests, .user = &bench},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("open", &contenders[0], &contenders[1]);
    tree_free(&bench.tree);
}
