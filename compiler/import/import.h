/* Turning an artist's files into a "2.0" document. A reader fills a draft and changes no file;
 * import_write then writes the draft, or nothing if there has been an error. */
#ifndef COMPILER_IMPORT_IMPORT_H
#define COMPILER_IMPORT_IMPORT_H

#include "compiler/import/draft.h"

/* Before any reading: whether the document's own place may be written. False has been reported. */
bool import_check_document(draft *draft);

/* Any file that art_read_file takes. */
void import_read_file(draft *draft);
/* A folder of PNG files. */
void import_read_folder(draft *draft);

typedef struct output_file {
    const char *path;
    const void *bytes;
    size_t size;
    bool unchanged; /* it held these bytes already, and was left alone */
} output_file;

/* It lives as long as the draft. */
typedef struct import_result {
    LIST(output_file) files; /* the sheets, then the document */
    const char *listing;     /* the document's path, as an index would give it */
    bool listed;
    const char *index; /* the one that should list it; NULL outside a graphics folder */
    bool index_exists;
} import_result;

bool import_write(draft *draft, import_result *result);

#endif
