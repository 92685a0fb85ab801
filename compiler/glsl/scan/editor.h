/* Making a changed copy of a text, from its start to its end. */
#ifndef COMPILER_GLSL_SCAN_EDITOR_H
#define COMPILER_GLSL_SCAN_EDITOR_H

#include "compiler/support/memory.h"

#include <string.h>

/* Zeroed but for `rest`, which is the text, it has changed nothing. */
typedef struct glsl_editor {
    const char *rest; /* what is yet to be copied */
    FILE *output;
    text_stream stream;
} glsl_editor;

/* Puts `text` in place of the `length` bytes at `at`. */
static inline void glsl_edit(glsl_editor *editor, const char *at, size_t length, const char *text) {
    editor->output = editor->output ? editor->output : text_stream_open(&editor->stream);
    fwrite(editor->rest, 1, (size_t)(at - editor->rest), editor->output);
    fputs(text, editor->output);
    editor->rest = at + length;
}

/* Gives the text itself if nothing was changed. */
static inline const char *glsl_editor_finish(kiln_arena *arena, glsl_editor *editor) {
    if (!editor->output) {
        return editor->rest;
    }
    fputs(editor->rest, editor->output);
    return text_stream_close(arena, &editor->stream);
}

#endif
