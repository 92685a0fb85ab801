#include "compiler/support/memory.h"

#include <stdlib.h>

FILE *text_stream_open(text_stream *stream) {
    return stream->file = must(open_memstream(&stream->bytes, &stream->size));
}

const char *text_stream_close(kiln_arena *arena, text_stream *stream) {
    bool failed = ferror(stream->file);
    if (fclose(stream->file) != 0 || failed) {
        end_for_lack_of_memory();
    }
    const char *text = arena_slice(arena, must(stream->bytes), stream->size);
    free(stream->bytes);
    return text;
}
