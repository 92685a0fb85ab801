/* Streams a catalogue to a replacement file. Payloads arrive from many threads, each with a turn,
 * and are placed in order of turns, so that the bytes do not depend on who finishes first. */
#ifndef COMPILER_BAKE_WRITER_H
#define COMPILER_BAKE_WRITER_H

#include <kiln/catalogue.h>

typedef struct writer writer;

/* Payloads that come before their turn are kept, up to `backlog` bytes in all; past
 * that their threads wait. A `live` file gets room for amendments. */
writer *writer_open(const char *path, uint32_t turn_count, size_t backlog, bool live,
                    kiln_error *error);

/* Call it once for each turn, and start the turns in order. `*payload` gets its offset by the time
 * that all calls have returned. NULL passes the turn. The writer frees `stored`. A failure shows in
 * writer_finish. */
void writer_add(writer *writer, uint32_t turn, kiln_payload *payload, void *stored);

/* Adds the metadata, then reads the file back and verifies it on up to `jobs` threads. Gives its
 * size without the room, and its header's checksum. */
bool writer_finish(writer *writer, const kiln_contents *contents, uint32_t jobs, uint64_t *size,
                   uint64_t *checksum, kiln_error *error);

/* Each frees the writer. The first puts the file in its path's place; see compile_options. */
bool writer_commit(writer *writer, bool durable, kiln_error *error);
void writer_discard(writer *writer);

#endif
