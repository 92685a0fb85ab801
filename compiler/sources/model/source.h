/* Reading other tools' JSON and XML. Those formats are open-ended, so a member
 * that a reader does not know is a warning, where a manifest's would be an error. */
#ifndef COMPILER_SOURCES_MODEL_SOURCE_H
#define COMPILER_SOURCES_MODEL_SOURCE_H

#include "compiler/sources/model/art.h"

typedef struct leftover {
    const json *first;
    uint32_t count;
} leftover;

/* Set `art`, and zero the rest. */
typedef struct source {
    art *art;
    kiln_table names;
    kiln_table leftover_keys;
    LIST(leftover *) leftovers;
} source;

/* Whether `node` is an object. `keys`, parted by spaces, are the members that the reader uses or
 * that only matter to the editor; the rest are left over, unless they are empty. */
bool source_object(source *source, const json *node, const char *keys);
void source_leave(source *source, const json *member);
/* Warns once for each kind of member that was left over. */
void source_report_leftovers(const source *source);

/* json_get for a member that must be there. */
const json *source_need(const json *object, const char *key);
/* The items of an array that may be absent or empty. */
const json *source_list(const json *object, const char *key);
/* A string that may be empty, or "" for anything else. */
const char *source_text(const json *node);
/* XML's 1 and "true" count, as well as JSON's true. */
bool source_flag(const json *node);

/* The valid name for the string at `node`, which names one of the source's `what`. NULL if there is
 * none or it is taken, which has been reported. */
const char *source_name(source *source, const json *node, const char *what);

#endif
