#include "runtime/format/index.h"

#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/format/prefetch.h"

enum {
    SMALL_TABLE = 1024,
    LONGEST_PATH = 4096,
};

/* The slot of the asset with this hash, or the free one where it belongs. */
static inline uint32_t *probe(const kiln_index_table *table, uint64_t hash) {
    size_t mask = (size_t)(UINT64_MAX >> table->shift);
    size_t slot = (size_t)(hash * table->multiplier >> table->shift);
    while (table->slots[slot] && table->hashes[table->slots[slot] - 1] != hash) {
        slot = (slot + 1) & mask;
    }
    return &table->slots[slot];
}

static bool build_table(kiln_index_table *table, kiln_list assets, kiln_arena *arena,
                        kiln_error *error) {
    *table = (kiln_index_table){.assets = assets, .shift = 63};
    /* Sparse, since each further probe is a branch guessed wrong; more so while that costs little.
     */
    uint64_t wanted = (uint64_t)assets.count * (assets.count < SMALL_TABLE ? 16 : 3);
    while (UINT64_MAX >> table->shift < wanted) {
        table->shift--;
    }
    size_t capacity = (size_t)(UINT64_MAX >> table->shift) + 1;
    table->slots = kiln_arena_allocate(arena, capacity, sizeof *table->slots, error);
    table->hashes = table->slots
                        ? kiln_arena_allocate(arena, assets.count, sizeof *table->hashes, error)
                        : NULL;
    if (!table->hashes) {
        return false;
    }
    /* From an address, so that a file's author cannot choose names that crowd one slot. */
    table->multiplier = kiln_hash(&table->slots, sizeof table->slots, 0) | 1;
    for (uint32_t i = 0; i < assets.count; i++) {
        kiln_list_prefetch(assets, i, sizeof(kiln_id));
        const kiln_id *id = kiln_list_at(assets, i);
        uint32_t *slot = probe(table, id->hash);
        if (*slot) {
            const kiln_id *other = kiln_list_at(assets, *slot - 1);
            return kiln_fail(error, KILN_ERROR_DAMAGED, "%ss \"%s\" and \"%s\" have the same hash",
                             assets.type->name, kiln_id_text(*other), kiln_id_text(*id));
        }
        table->hashes[i] = id->hash;
        *slot = i + 1;
    }
    return true;
}

bool kiln_index_build(kiln_index *index, const kiln_contents *contents, kiln_arena *arena,
                      kiln_error *error) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (!build_table(&index->tables[kind], kiln_contents_list(contents, kind), arena, error)) {
            return false;
        }
    }
    return true;
}

const void *kiln_index_find(const kiln_index *index, kiln_kind kind, kiln_id id,
                            kiln_error *error) {
    const kiln_index_table *table = &index->tables[kind];
    uint32_t found = *probe(table, id.hash);
    if (found) {
        return kiln_list_at(table->assets, found - 1);
    }
    if (error) {
        kiln_fail(error, KILN_ERROR_NOT_FOUND, "not found");
        kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_id_text(id));
    }
    return NULL;
}

uint64_t kiln_path_respell(kiln_id path) {
    const size_t prefix = sizeof KILN_GRAPHICS_PREFIX - 1;
    size_t length = path.text ? strlen(path.text) : 0;
    if (length == 0 || length > LONGEST_PATH) {
        return 0;
    }
    if (strncmp(path.text, KILN_GRAPHICS_PREFIX, prefix) == 0) {
        return kiln_hash(path.text + prefix, length - prefix, 0);
    }
    char longer[sizeof KILN_GRAPHICS_PREFIX + LONGEST_PATH];
    memcpy(longer, KILN_GRAPHICS_PREFIX, prefix);
    memcpy(longer + prefix, path.text, length + 1);
    return kiln_hash(longer, prefix + length, 0);
}

const void *kiln_index_resolve(const kiln_index *index, kiln_kind kind, kiln_id id,
                               kiln_error *error) {
    const void *found = kiln_index_find(index, kind, id, NULL);
    if (!found && kind == KILN_KIND_IMAGE) {
        found = kiln_index_find(index, kind, (kiln_id){.hash = kiln_path_respell(id)}, NULL);
    }
    return found ? found : kiln_index_find(index, kind, id, error);
}
