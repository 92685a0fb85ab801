/* What earlier builds worked out. Each result lies under a hash of all that it came from, so none
 * is ever out of date: it is only no longer asked for. Any thread may find and add results. */
#ifndef COMPILER_CACHE_CACHE_H
#define COMPILER_CACHE_CACHE_H

#include "compiler/cache/parcel.h"

typedef struct cache cache;

/* Starts from the file that was saved beside the catalogue `output`, unless that is damaged or is
 * another program's. A `resident` cache serves many builds of one process, and holds objects too.
 */
cache *cache_open(const char *output, bool resident);
/* Where that file is. */
const char *cache_path(const cache *self);
/* Writes it if anything has changed. A failure only costs the next build time. */
void cache_save(cache *self);

/* Everything below takes a NULL cache, which holds nothing. */

void cache_close(cache *self);
bool cache_is_resident(const cache *self);

/* `subject` tells apart the results that come from the same thing. */
uint64_t cache_key(const char *subject, uint64_t origin);

/* The bytes stay until cache_sweep. */
bool cache_find(cache *self, uint64_t key, parcel_reader *found);
/* Takes the parcel's bytes. */
void cache_put(cache *self, uint64_t key, parcel *value);

/* The same for a value of a known size that has no pointers. */
bool cache_find_value(cache *self, uint64_t key, void *value, size_t size);
void cache_put_value(cache *self, uint64_t key, const void *value, size_t size);

/* An object goes to one caller in each build, who may change it. */
void *cache_take_object(cache *self, uint64_t key);
/* For a resident cache, which then owns the object. With a key of 0 it lasts for this build. */
void cache_keep_object(cache *self, uint64_t key, void *object, void (*destroy)(void *object));

/* Ends a build: drops what neither it nor the last one that was `complete` had a use for. */
void cache_sweep(cache *self, bool complete);

#endif
