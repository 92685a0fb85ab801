/* Does what the blocks of a page say, as its reader would. It needs tests/support/display.h. */
#ifndef TESTS_DOCS_READER_H
#define TESTS_DOCS_READER_H

#include "tests/docs/page.h"

typedef struct reader {
    scratch folder;
    const char *const *environment;
    /* What goes on running after its command, or NULL. */
    process *watcher;
    process *window;
} reader;

/* Saves, adds to or patches the file that the block names. */
void reader_edit(const reader *self, const block *edit);

/* Runs the commands of an `sh` block, which must succeed. One that stays running must get as far as
 * a build or a picture. Returns what the others wrote to standard error. */
const char *reader_run(reader *self, const block *commands);

/* Interrupts what is still running, which must end with status 0. */
void reader_stop(reader *self);

#endif
