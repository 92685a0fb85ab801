#include "compiler/bake/writer.h"

#include "compiler/os/jobs.h"
#include "compiler/os/replacement.h"
#include "compiler/support/memory.h"
#include "runtime/base/os.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/layout.h"

#include <stdlib.h>
#include <string.h>

/* Writes of this size on multiples of it get large pages in the kernel's cache, and take a third of
 * the time that a write for each payload does. */
#define CHUNK_SIZE ((size_t)256 << 10)
/* Work enough to be worth a thread. */
#define VERIFIED_PART_SIZE (2 << 20)
/* A live file's room is this, and half as much again as the file holds. */
#define LEAST_ROOM (8 << 20)

typedef struct early_payload {
    bool arrived;
    kiln_payload *payload;
    void *stored;
} early_payload;

struct writer {
    kiln_mutex mutex; /* guards the rest of this group */
    kiln_condition advanced;
    uint32_t turn;
    early_payload *early; /* by turn, and one more that never arrives */
    size_t backlog_left;

    /* These belong to the thread whose turn it is. */
    replacement file;
    bool live;
    kiln_arena arena;
    kiln_table written; /* payloads by checksum */
    uint64_t end;
    uint8_t *chunk; /* the bytes from chunk_offset on, which are not in the file yet */
    uint64_t chunk_offset;
    size_t chunk_used;
    kiln_error error; /* of the first write that failed */
};

static size_t header_size(const writer *writer) {
    return writer->live ? KILN_LIVE_HEADER_SIZE : KILN_HEADER_SIZE;
}

writer *writer_open(const char *path, uint32_t turn_count, size_t backlog, bool live,
                    kiln_error *error) {
    replacement file;
    if (!replacement_open(&file, path, error)) {
        return NULL;
    }
    writer *output = must(malloc(sizeof *output));
    *output = (writer){.file = file, .live = live, .backlog_left = backlog};
    output->end = header_size(output);
    output->early = arena_new(&output->arena, early_payload, (size_t)turn_count + 1);
    output->chunk = arena_new(&output->arena, uint8_t, CHUNK_SIZE);
    kiln_mutex_init(&output->mutex);
    kiln_condition_init(&output->advanced);
    return output;
}

static void write_bytes(writer *writer, uint64_t offset, const void *bytes, size_t size) {
    if (writer->error.code == KILN_OK) {
        replacement_write(&writer->file, offset, bytes, size, &writer->error);
    }
}

/* Writes the chunk from `bytes`, which is the writer's own copy unless it is whole elsewhere. */
static void flush_chunk(writer *writer, const uint8_t *bytes) {
    write_bytes(writer, writer->chunk_offset, bytes, writer->chunk_used);
    writer->chunk_offset += writer->chunk_used;
    writer->chunk_used = 0;
}

static void append(writer *writer, const uint8_t *bytes, size_t size) {
    for (size_t done = 0, part; done < size; done += part) {
        size_t room = CHUNK_SIZE - writer->chunk_used;
        part = size - done < room ? size - done : room;
        if (part < CHUNK_SIZE) {
            memcpy(writer->chunk + writer->chunk_used, bytes + done, part);
        }
        writer->chunk_used += part;
        if (part == room) {
            flush_chunk(writer, part < CHUNK_SIZE ? writer->chunk : bytes + done);
        }
    }
}

/* The only gaps are the header's place and the padding before a payload. */
static void append_at(writer *writer, uint64_t offset, const void *bytes, size_t size) {
    static const uint8_t zeros[KILN_LIVE_HEADER_SIZE + KILN_PAYLOAD_ALIGNMENT];
    append(writer, zeros, offset - writer->chunk_offset - writer->chunk_used);
    append(writer, bytes, size);
}

static void store(writer *writer, kiln_payload *payload, const void *stored) {
    const kiln_payload *equal = kiln_table_get(&writer->written, payload->checksum);
    if (equal && equal->size == payload->size) {
        payload->offset = equal->offset;
        return;
    }
    kiln_payload_place(payload, &writer->end);
    map_put(&writer->arena, &writer->written, payload->checksum, payload);
    append_at(writer, payload->offset, stored, payload->size);
}

/* The mutex is let go meanwhile, so that no thread that is only early waits for the disk. */
static void take_turn(writer *writer, kiln_payload *payload, void *stored) {
    kiln_mutex_unlock(&writer->mutex);
    if (payload) {
        store(writer, payload, stored);
    }
    free(stored);
    kiln_mutex_lock(&writer->mutex);
    writer->turn++;
}

static void take_early_turns(writer *writer) {
    while (writer->early[writer->turn].arrived) {
        early_payload *next = &writer->early[writer->turn];
        take_turn(writer, next->payload, next->stored);
        writer->backlog_left += next->payload ? next->payload->size : 0;
        kiln_condition_wake_all(&writer->advanced);
    }
}

void writer_add(writer *writer, uint32_t turn, kiln_payload *payload, void *stored) {
    size_t size = payload ? payload->size : 0;
    kiln_mutex_lock(&writer->mutex);
    while (turn != writer->turn && size > writer->backlog_left) {
        kiln_condition_wait(&writer->advanced, &writer->mutex);
    }
    if (turn == writer->turn) {
        take_turn(writer, payload, stored);
        take_early_turns(writer);
        kiln_condition_wake_all(&writer->advanced);
    } else {
        writer->early[turn] = (early_payload){true, payload, stored};
        writer->backlog_left -= size;
    }
    kiln_mutex_unlock(&writer->mutex);
}

static bool read_back(void *file, uint64_t offset, void *buffer, size_t size) {
    return kiln_file_read_at(file, offset, buffer, size);
}

typedef struct verification {
    const kiln_catalogue *catalogue;
    uint32_t part_count;
    kiln_error *errors; /* one for each part */
} verification;

static void verify_part(void *user, uint32_t part, uint32_t worker) {
    (void)worker;
    const verification *work = user;
    kiln_catalogue_verify_bytes(work->catalogue, part, work->part_count, &work->errors[part]);
}

static bool verify(writer *writer, uint32_t jobs, uint64_t size, kiln_error *error) {
    kiln_file file = {.handle = writer->file.handle, .size = size};
    kiln_catalogue_options options = {.source = {.size = size, .read_at = read_back, .user = &file},
                                      .name = "what was written"};
    kiln_catalogue *catalogue = kiln_catalogue_open(&options, error);
    if (!catalogue) {
        return false;
    }
    uint32_t part_count = (uint32_t)(size / VERIFIED_PART_SIZE) + 1;
    verification work = {catalogue, part_count, arena_new(&writer->arena, kiln_error, part_count)};
    jobs_run(jobs, part_count, verify_part, &work);
    kiln_release(catalogue);
    for (const kiln_error *found = work.errors; found < work.errors + part_count; found++) {
        if (found->code != KILN_OK) {
            return kiln_fail(error, found->code, "%s", found->message);
        }
    }
    return true;
}

/* Gives the file's size. The room takes no disk until it is used. */
static uint64_t add_room(writer *writer, uint8_t *header, uint64_t used) {
    uint64_t size = used + used / 2 + LEAST_ROOM;
    kiln_header_make_live(header, size);
    write_bytes(writer, size - 1, "", 1);
    return size;
}

bool writer_finish(writer *writer, const kiln_contents *contents, uint32_t jobs, uint64_t *size,
                   uint64_t *checksum, kiln_error *error) {
    const kiln_allocator heap = {0};
    uint8_t header[KILN_LIVE_HEADER_SIZE];
    kiln_buffer metadata = {0};
    uint64_t file_size = 0;
    if (kiln_contents_encode(contents, writer->end, header, &metadata, &heap, &writer->error)) {
        append_at(writer, writer->end, metadata.data, metadata.size);
        flush_chunk(writer, writer->chunk);
        *size = writer->end + metadata.size;
        file_size = writer->live ? add_room(writer, header, *size) : *size;
        write_bytes(writer, 0, header, header_size(writer));
        *checksum = kiln_header_checksum(header);
    }
    kiln_buffer_free(&metadata, &heap);
    if (writer->error.code != KILN_OK) {
        return kiln_fail(error, writer->error.code, "%s", writer->error.message);
    }
    return verify(writer, jobs, file_size, error);
}

static void destroy(writer *writer) {
    kiln_condition_destroy(&writer->advanced);
    kiln_mutex_destroy(&writer->mutex);
    kiln_arena_free(&writer->arena);
    free(writer);
}

bool writer_commit(writer *writer, bool durable, kiln_error *error) {
    writer->file.expendable = !durable;
    bool ok = replacement_commit(&writer->file, error);
    destroy(writer);
    return ok;
}

void writer_discard(writer *writer) {
    replacement_discard(&writer->file);
    destroy(writer);
}
