/* The faces and texts that fonts name. Each is read at most once, and not at all while the cache
 * knows enough of it. What fails has been reported. */
#ifndef COMPILER_KINDS_FONT_FILES_H
#define COMPILER_KINDS_FONT_FILES_H

#include "compiler/kinds/font/written.h"

/* Set `project`, and zero the rest. */
typedef struct font_files {
    project *project;
    kiln_table by_path;
} font_files;

typedef struct font_file {
    font_path named;
    uint64_t hash;  /* of its bytes */
    file_data data; /* zeroed while it is unread */
} font_file;

/* Gives a face's file its hash, and if it is `needed` its bytes. */
bool files_find_face(font_files *files, font_path named, bool needed, font_file *found);

/* Reads one that was not needed then, on any thread. */
bool files_read_late(kiln_arena *arena, font_file *file);

/* A hash of which characters a text uses, whatever their order. */
bool files_hash_text(font_files *files, font_path named, uint64_t *hash);

const written_list *files_read_text(font_files *files, font_path named);

#endif
