/* What an earlier build made of one version of a file, so that the file need not be read again. */
#ifndef COMPILER_CACHE_MEMO_H
#define COMPILER_CACHE_MEMO_H

#include "compiler/cache/cache.h"

/* Zeroed, it is a version of which nothing is remembered. */
typedef struct file_version {
    cache *cache;
    const char *path;
    uint64_t stamp; /* taken before the file was read; 0 if it was not settled */
} file_version;

/* Whether the file is still that version, and so was while it was read. */
bool version_holds(file_version file);

/* `subject` names the result, as for cache_key. */
bool memo_find(file_version file, const char *subject, void *value, size_t size);
void memo_put(file_version file, const char *subject, const void *value, size_t size);

/* The same for an object that names the file's path. See cache_take_object. */
void *memo_take_object(file_version file, const char *subject);
/* The resident cache then owns the object, and offers it again only if it is `reusable`. */
void memo_keep_object(file_version file, const char *subject, void *object,
                      void (*destroy)(void *object), bool reusable);

/* A hash of a file's bytes, which most keys are made of. */
bool memo_find_hash(file_version file, uint64_t *hash);
uint64_t memo_put_hash(file_version file, const void *bytes, size_t size);

#endif
