#include "compiler/cache/memo.h"

#include "compiler/cache/stamp.h"
#include "runtime/base/hash.h"

bool version_holds(file_version file) {
    file_status status;
    return file.cache && file.stamp && file_examine(file.path, &status, NULL) &&
           stamp_of(&status) == file.stamp;
}

bool memo_find(file_version file, const char *subject, void *value, size_t size) {
    return file.stamp && cache_find_value(file.cache, cache_key(subject, file.stamp), value, size);
}

void memo_put(file_version file, const char *subject, const void *value, size_t size) {
    if (version_holds(file)) {
        cache_put_value(file.cache, cache_key(subject, file.stamp), value, size);
    }
}

static uint64_t object_key(file_version file, const char *subject) {
    return cache_key(subject, kiln_hash_text(file.path, file.stamp));
}

void *memo_take_object(file_version file, const char *subject) {
    return file.stamp ? cache_take_object(file.cache, object_key(file, subject)) : NULL;
}

void memo_keep_object(file_version file, const char *subject, void *object,
                      void (*destroy)(void *object), bool reusable) {
    uint64_t key = reusable && version_holds(file) ? object_key(file, subject) : 0;
    cache_keep_object(file.cache, key, object, destroy);
}

bool memo_find_hash(file_version file, uint64_t *hash) {
    return memo_find(file, "hash", hash, sizeof *hash);
}

uint64_t memo_put_hash(file_version file, const void *bytes, size_t size) {
    uint64_t hash = kiln_hash(bytes, size, 0);
    memo_put(file, "hash", &hash, sizeof hash);
    return hash;
}
