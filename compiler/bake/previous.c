#include "compiler/bake/previous.h"

#include "compiler/cache/stamp.h"

#define SOUND "sound catalogue"
#define OPENED "opened catalogue"

static const kiln_allocator heap = {0};

static bool is_vouched_for(const previous_output *self, const file_status *status) {
    uint64_t checksum;
    return cache_find_value(self->version.cache, cache_key(SOUND, stamp_of(status)), &checksum,
                            sizeof checksum) &&
           checksum == self->facts.checksum;
}

/* Another process may have changed or replaced the file since it was examined. */
static bool open_to_amend(previous_output *self) {
    file_status status;
    if (!amendment_open(&self->file, self->version.path, &status)) {
        return false;
    }
    bool same = is_vouched_for(self, &status);
    if (!same) {
        amendment_close(&self->file);
    }
    return same;
}

static kiln_catalogue *open_catalogue(const char *path) {
    return kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, NULL);
}

static void release(void *catalogue) {
    kiln_release(catalogue);
}

void previous_open(previous_output *self, const char *path, cache *cache, bool to_amend) {
    timestamp now = timestamp_last_tick();
    file_status status;
    file_examine(path, &status, NULL);
    *self = (previous_output){.catalogue =
                                  cache_take_object(cache, cache_key(OPENED, stamp_of(&status))),
                              .version = {cache, path, stamp_if_settled(&status, now)}};
    if (self->catalogue) {
        kiln_retain(self->catalogue);
    } else {
        self->catalogue = open_catalogue(path);
    }
    if (self->catalogue) {
        self->facts = kiln_catalogue_get_facts(self->catalogue);
        self->vouched = is_vouched_for(self, &status);
        self->amendable = to_amend && self->vouched && self->facts.live && open_to_amend(self);
    }
}

void previous_close(previous_output *self) {
    if (self->amendable) {
        amendment_close(&self->file);
    }
    kiln_release(self->catalogue);
    kiln_buffer_free(&self->metadata, &heap);
    *self = (previous_output){0};
}

void previous_vouch(cache *cache, const char *path, uint64_t checksum) {
    uint64_t stamp = cache ? stamp_seal(path) : 0;
    if (stamp) {
        cache_put_value(cache, cache_key(SOUND, stamp), &checksum, sizeof checksum);
    }
    /* Now, while nobody is waiting for it. */
    kiln_catalogue *opened = stamp && cache_is_resident(cache) ? open_catalogue(path) : NULL;
    if (opened) {
        cache_keep_object(cache, cache_key(OPENED, stamp), opened, release);
    }
}

/* Gives the header's checksum. */
static uint64_t encode(const previous_output *self, const kiln_contents *contents, uint64_t end,
                       uint8_t header[KILN_LIVE_HEADER_SIZE], kiln_buffer *metadata) {
    if (!kiln_contents_encode(contents, end, header, metadata, &heap, NULL)) {
        end_for_lack_of_memory();
    }
    if (self->facts.live) {
        kiln_header_make_live(header, self->facts.file_size);
    }
    return kiln_header_checksum(header);
}

static bool verify(const previous_output *self) {
    bool sound = kiln_catalogue_verify_bytes(self->catalogue, 0, 1, NULL);
    if (sound && !self->facts.live) {
        memo_put(self->version, SOUND, &self->facts.checksum, sizeof self->facts.checksum);
    }
    return sound;
}

bool previous_holds(const previous_output *self, const kiln_contents *contents, bool live_allowed) {
    if (!self->catalogue || (self->facts.live && !live_allowed)) {
        return false;
    }
    uint8_t header[KILN_LIVE_HEADER_SIZE];
    kiln_buffer metadata = {0};
    uint64_t checksum = encode(self, contents, self->facts.metadata_offset, header, &metadata);
    kiln_buffer_free(&metadata, &heap);
    return checksum == self->facts.checksum && (self->vouched || verify(self));
}

uint64_t previous_end(const previous_output *self) {
    uint64_t end = self->facts.metadata_offset;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        end += self->facts.metadata_sizes[kind];
    }
    return end;
}

/* Opening reads nothing but the header and the metadata. */
static bool read_planned(void *user, uint64_t offset, void *buffer, size_t size) {
    const previous_output *self = user;
    if (offset >= self->metadata_offset) {
        memcpy(buffer, (const char *)self->metadata.data + (offset - self->metadata_offset), size);
    } else {
        memset(buffer, 0, size);
        memcpy(buffer, self->header, size < sizeof self->header ? size : sizeof self->header);
    }
    return true;
}

bool previous_plan(previous_output *self, const kiln_contents *contents, uint64_t end,
                   uint64_t *checksum) {
    self->metadata_offset = end;
    *checksum = encode(self, contents, end, self->header, &self->metadata);
    kiln_source planned = {self->facts.file_size, read_planned, NULL, self};
    kiln_catalogue *opened =
        kiln_catalogue_open(&(kiln_catalogue_options){.source = planned}, NULL);
    kiln_release(opened);
    return opened != NULL;
}

bool previous_commit(previous_output *self, kiln_error *error) {
    return amendment_write(&self->file, self->metadata_offset, self->metadata.data,
                           self->metadata.size, error) &&
           amendment_write(&self->file, 0, self->header, sizeof self->header, error);
}
