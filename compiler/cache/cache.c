#include "compiler/cache/cache.h"

#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/os/process.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"

#include <stdlib.h>

#define MAX_FILE_SIZE ((size_t)1 << 30)

typedef struct entry {
    uint64_t key;
    void *bytes; /* or the object */
    size_t size;
    void (*destroy)(void *bytes); /* NULL where they lie in the cache's `file` */
    bool object;
    bool used;   /* by this build */
    bool needed; /* by the last complete one */
    struct entry *next;
} entry;

struct cache {
    kiln_arena arena;
    const char *path;
    uint64_t program;
    bool resident;
    file_data file;

    kiln_mutex mutex; /* over the rest */
    entry *first;
    kiln_table by_key; /* lacks those that have been replaced */
    bool changed;
};

static const kiln_allocator heap = {0};

static void add_entry(cache *self, entry added) {
    entry *item = must(malloc(sizeof *item));
    kiln_mutex_lock(&self->mutex);
    *item = added;
    item->next = self->first;
    self->first = item;
    self->changed |= item->used && !item->object;
    if (item->key && !kiln_table_put(&self->by_key, &heap, item->key, item, NULL)) {
        end_for_lack_of_memory();
    }
    kiln_mutex_unlock(&self->mutex);
}

static bool is_current(const cache *self, const entry *item) {
    return kiln_table_get(&self->by_key, item->key) == item;
}

static void free_entry(entry *item) {
    if (item->destroy) {
        item->destroy(item->bytes);
    }
    free(item);
}

/* ---- The file: a checksum, and then each result's key, size and bytes ---- */

/* It starts from the program's identity, so that another program's file is as good as damaged. */
static uint64_t checksum_of(const cache *self, const char *file, size_t size) {
    return kiln_hash(file + sizeof(uint64_t), size - sizeof(uint64_t), self->program);
}

static void load(cache *self) {
    if (!file_read(NULL, self->path, MAX_FILE_SIZE, &self->file, NULL)) {
        return;
    }
    parcel_reader from = {self->file.bytes, self->file.bytes + self->file.size, false};
    uint64_t checksum = parcel_take_number(&from);
    from.failed = from.failed || checksum != checksum_of(self, self->file.bytes, self->file.size);
    while (parcel_has_more(&from)) {
        uint64_t key = parcel_take_number(&from);
        uint64_t size = parcel_take_number(&from);
        void *bytes = (void *)parcel_take(&from, size);
        if (bytes) {
            add_entry(self, (entry){key, bytes, (size_t)size, .needed = true});
        }
    }
}

cache *cache_open(const char *output, bool resident) {
    cache *self = must(malloc(sizeof *self));
    *self = (cache){.program = process_identity(), .resident = resident};
    kiln_mutex_init(&self->mutex);
    const char *location = location_of(&self->arena, output);
    const char *name = arena_format(&self->arena, ".%s" OWN_FILE_MARK "cache", path_name(location));
    self->path = path_join(&self->arena, path_folder(&self->arena, location), name);
    load(self);
    return self;
}

const char *cache_path(const cache *self) {
    return self->path;
}

void cache_save(cache *self) {
    if (!self->changed && file_exists(self->path)) {
        return;
    }
    parcel file = {0};
    parcel_put_number(&file, 0);
    for (const entry *item = self->first; item; item = item->next) {
        if (!item->object && is_current(self, item)) {
            parcel_put_number(&file, item->key);
            parcel_put_number(&file, item->size);
            parcel_put(&file, item->bytes, item->size);
        }
    }
    uint64_t checksum = checksum_of(self, file.bytes.data, file.bytes.size);
    memcpy(file.bytes.data, &checksum, sizeof checksum);
    file_overwrite_private(self->path, file.bytes.data, file.bytes.size);
    parcel_free(&file);
    self->changed = false;
}

void cache_close(cache *self) {
    if (!self) {
        return;
    }
    for (entry *item = self->first, *next; item; item = next) {
        next = item->next;
        free_entry(item);
    }
    kiln_table_free(&self->by_key, &heap);
    kiln_mutex_destroy(&self->mutex);
    kiln_arena_free(&self->arena);
    free(self->file.bytes);
    free(self);
}

/* ---- Results ---- */

bool cache_is_resident(const cache *self) {
    return self && self->resident;
}

uint64_t cache_key(const char *subject, uint64_t origin) {
    return kiln_hash(&origin, sizeof origin, kiln_hash_text(subject, 0));
}

static const entry *use_entry(cache *self, uint64_t key, bool object) {
    if (!self) {
        return NULL;
    }
    kiln_mutex_lock(&self->mutex);
    entry *found = kiln_table_get(&self->by_key, key);
    found = found && found->object == object && !(object && found->used) ? found : NULL;
    if (found) {
        found->used = true;
    }
    kiln_mutex_unlock(&self->mutex);
    return found;
}

bool cache_find(cache *self, uint64_t key, parcel_reader *found) {
    const entry *item = use_entry(self, key, false);
    const char *bytes = item && item->size ? item->bytes : "";
    *found = (parcel_reader){bytes, bytes + (item ? item->size : 0), !item};
    return item != NULL;
}

void cache_put(cache *self, uint64_t key, parcel *value) {
    cache_put_value(self, key, value->bytes.data, value->bytes.size);
    parcel_free(value);
}

bool cache_find_value(cache *self, uint64_t key, void *value, size_t size) {
    const entry *item = use_entry(self, key, false);
    bool found = item && item->size == size;
    if (found && size) {
        memcpy(value, item->bytes, size);
    }
    return found;
}

void cache_put_value(cache *self, uint64_t key, const void *value, size_t size) {
    if (self) {
        void *copy = size ? memcpy(must(malloc(size)), value, size) : NULL;
        add_entry(self, (entry){key, copy, size, free, .used = true});
    }
}

void *cache_take_object(cache *self, uint64_t key) {
    const entry *item = use_entry(self, key, true);
    return item ? item->bytes : NULL;
}

void cache_keep_object(cache *self, uint64_t key, void *object, void (*destroy)(void *object)) {
    add_entry(self, (entry){key, object, 0, destroy, .object = true, .used = true});
}

void cache_sweep(cache *self, bool complete) {
    for (entry **link = self ? &self->first : NULL; link && *link;) {
        entry *item = *link;
        item->needed = complete ? item->used : item->needed;
        bool current = is_current(self, item);
        if (current && (item->used || item->needed)) {
            item->used = false;
            link = &item->next;
            continue;
        }
        if (current) {
            kiln_table_remove(&self->by_key, item->key);
        }
        self->changed |= !item->object;
        *link = item->next;
        free_entry(item);
    }
}
